//! The exact report or console text for the moves so far.

use gridstep_grid::rules::Output as Kind;
use gridstep_text::{counted, grouped};
use gridstep_workbench::{Dialog, Message, Notice};
use web_sys::Element;
use yew::prelude::*;

use crate::ui::context::use_dispatch;
use crate::ui::script::PlaybackProps;
use crate::ui::widgets::CopyButton;

/// Each move prints a whole grid, so a console of more moves than this shows only its end.
const MOVES_SHOWN_WHOLE: usize = 200;
const MOVES_AT_END: usize = 20;
/// This many moves print 45 MB of console text.
const MOVES_COPIED: usize = 100_000;

#[component]
pub fn Output(PlaybackProps { playback }: &PlaybackProps) -> Html {
    let dispatch = use_dispatch();
    let is_console = matches!(playback.level.rules.output, Kind::Console { .. });
    let is_cut = is_console && playback.step > MOVES_SHOWN_WHOLE;
    let hidden = if is_cut {
        playback.step - MOVES_AT_END
    } else {
        0
    };
    // The report of no moves at all would pass for the answer.
    let is_unstarted = !is_console && playback.step == 0 && playback.length() > 0;
    let text: Option<String> = playback
        .play()
        .filter(|_| !is_unstarted)
        .map(|play| play.output_parts(hidden..playback.step).collect());
    let region = use_node_ref();
    use_effect_with(text.clone(), {
        let region = region.clone();
        move |_| {
            if let Some(region) = region.cast::<Element>() {
                region.set_scroll_top(if is_console {
                    region.scroll_height()
                } else {
                    0
                });
            }
        }
    });
    let whole = Callback::from({
        let (playback, dispatch) = (playback.clone(), dispatch.clone());
        move |()| {
            if is_console && playback.step > MOVES_COPIED {
                dispatch.send(Message::Notify(Some(Notice::problem(
                    "The console is too long to copy after 100,000 moves. \
                     Download the jungle, and `gridstep simba` prints all of it.",
                ))));
                return None;
            }
            Some(playback.play()?.output(playback.step))
        }
    });
    let (step, length) = (playback.step, playback.length());
    let remark = if hidden > 0 {
        Some(format!(
            "The first {} moves are not shown, but are copied.",
            grouped(hidden as u64)
        ))
    } else {
        (0 < step && step < length).then(|| {
            format!(
                "After {} of {}",
                grouped(step as u64),
                counted(length, "move")
            )
        })
    };
    html! {
        <div class={classes!("output", "card", is_console.then_some("jungles"))}>
            <div class="heading">
                <h2>{"Output"}</h2>
                <span class="hint">{remark}</span>
                if !is_unstarted {
                    <CopyButton label="Copy output" text={whole} />
                }
            </div>
            <pre ref={region} class="scrolls" role="region" aria-label="Output" tabindex="0">
                if is_unstarted {
                    <span class="placeholder">{"Press Run to see the report that a right program prints."}</span>
                }
                {text}
            </pre>
            if !is_console {
                {dispatch.button("Test my program", Dialog::Compare).icon("class").html()}
            }
        </div>
    }
}
