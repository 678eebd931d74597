//! The script's text with the current move, problems and unused moves marked.

use std::ops::Range;

use yew::prelude::*;

use gridstep_workbench::session::Playback;

/// More than the textarea can show at once.
const WINDOW_LINES: usize = 40;
const WINDOW_COLUMNS: usize = 200;

/// The part of an unwrapped script that starts at this line and column, counted from 0.
pub fn window(playback: &Playback, text: &str, line: usize, column: usize) -> Html {
    let mut start = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        start += line.len();
        (start - line.len(), line.trim_end_matches('\n'))
    });
    let clipped = lines.skip(line).take(WINDOW_LINES).map(|(start, line)| {
        let offset = |column| {
            start
                + line
                    .char_indices()
                    .nth(column)
                    .map_or(line.len(), |(at, _)| at)
        };
        html! { <>{marked(playback, text, offset(column)..offset(column + WINDOW_COLUMNS))}{"\n"}</> }
    });
    clipped.collect()
}

pub fn marked(playback: &Playback, text: &str, shown: Range<usize>) -> Html {
    let script = &playback.script;
    let current = playback
        .step
        .checked_sub(1)
        .and_then(|index| script.range(index));
    let unused_from = playback
        .play()
        .and_then(|play| script.range(play.len()))
        .map(|range| range.start);
    let problems = script.problems();
    let problems =
        &problems[problems.partition_point(|problem| problem.range.end <= shown.start)..];
    let mut problems = problems.iter().peekable();

    let mut parts = Vec::new();
    let mut start = shown.start;
    while start < shown.end {
        while problems
            .next_if(|problem| problem.range.end <= start)
            .is_some()
        {}
        let problem = problems.peek();
        let marks = [
            (current.clone(), "current"),
            (unused_from.map(|from| from..text.len()), "unused"),
            (
                problem.map(|problem| problem.range.clone()),
                if problem.is_some_and(|problem| problem.is_error()) {
                    "error"
                } else {
                    "invalid"
                },
            ),
        ];
        // Up to wherever a mark next starts or ends.
        let (mut end, mut class) = (shown.end, Classes::new());
        for (range, name) in marks {
            match range {
                Some(range) if range.start > start => end = end.min(range.start),
                Some(range) if range.end > start => {
                    end = end.min(range.end);
                    class.push(name);
                }
                _ => {}
            }
        }
        let part = &text[start..end];
        parts.push(match class.is_empty() {
            true => html! { {part} },
            false => html! { <mark {class}>{part}</mark> },
        });
        start = end;
    }
    parts.into_iter().collect()
}
