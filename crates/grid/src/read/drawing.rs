//! A jungle as the console draws it: one grid, or a whole session.

use gridstep_text::quote;

use super::rows::{JUNGLE, too_few_rows};
use super::{Below, Found, after, lines, place};
use crate::rules::simba::DRAWING_SIZE;
use crate::script::{self, offset_in};
use crate::{Board, Cell, Command, InputError, Rules, SIZE};

const OUTER_WALL: &str = "+-+-+-+-+-+-+-+-+";

/// The top wall of the first drawing, if the text has one.
pub(super) fn find(text: &str) -> Option<&str> {
    let mut pairs = lines(text).zip(lines(text).skip(1));
    let (top, _) = pairs.find(|(line, next)| *line == OUTER_WALL && next.contains('|'))?;
    Some(top)
}

/// Reads the first drawing that is not empty, since a session starts with one that is.
pub(super) fn read<'a>(text: &'a str, first_top: &'a str) -> Result<Found<'a>, InputError> {
    let (mut board, mut below) = grid(text, first_top)?;
    let mut above = &text[..offset_in(text, first_top)];
    if board == Board::EMPTY
        && let Some(top) = find(below)
    {
        (board, below) = grid(text, top)?;
    }
    if let Some(numbers) = lines(above).last().filter(|line| line.starts_with('0')) {
        above = &text[..offset_in(text, numbers)];
    }
    let is_session = ["Jungle Loaded", "Enter Move", "Goodbye!"]
        .iter()
        .any(|words| below.contains(words));
    Ok(Found {
        board,
        rules: if below.contains("LIFE_COUNT") {
            Rules::LIVES
        } else {
            Rules::SIMBA
        },
        legend: JUNGLE.legend,
        above,
        below: if is_session {
            Below::Typed(typed_keys(below))
        } else {
            Below::Script(below)
        },
    })
}

/// Reads the drawing under the wall `top`, and gives the text after it. Walls are only a trail,
/// so open ones make no difference.
fn grid<'a>(text: &'a str, top: &'a str) -> Result<(Board, &'a str), InputError> {
    let at = |error: InputError, part: &str| error.at(text, offset_in(text, part));
    let mut board = Board::EMPTY;
    let mut lines = lines(after(text, top));
    let mut last = top;
    for row in 0..SIZE {
        let Some(line) = lines.next().filter(|line| line.contains('|')) else {
            return Err(at(too_few_rows(row), last));
        };
        let drawn = line.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
        let marks: Vec<&str> = drawn
            .split_inclusive(|_| true)
            .take(DRAWING_SIZE + 1)
            .collect();
        let is_wall = |mark: &&str| *mark == "|" || mark.trim().is_empty();
        if marks.len() != DRAWING_SIZE || !marks.iter().step_by(2).all(is_wall) {
            let error = InputError::new(
                format!(
                    "found {}, expected a row like `| |#| | | | | | |`",
                    quote(drawn)
                ),
                "a row is 17 characters: copy it again, keeping its spaces",
            );
            return Err(at(error, drawn));
        }
        for (cell, mark) in Cell::all()
            .skip(row * SIZE)
            .zip(marks.iter().skip(1).step_by(2))
        {
            if !mark.trim().is_empty() {
                (JUNGLE.piece(mark))
                    .and_then(|piece| place(&mut board, cell, piece))
                    .map_err(|error| at(error, mark))?;
            }
        }
        last = match lines.next() {
            Some(wall) if wall.starts_with('+') => wall,
            found => {
                let error = InputError::new(
                    format!(
                        "found {}, expected a wall line like `{OUTER_WALL}`",
                        found.map_or("nothing".into(), quote)
                    ),
                    "copy all 17 lines of the drawing",
                );
                return Err(at(error, found.unwrap_or(line)));
            }
        };
    }
    Ok((board, after(text, last)))
}

/// The keys echoed after each prompt, as a script.
fn typed_keys(session: &str) -> String {
    let rules = Rules::SIMBA;
    let commands: Vec<Command> = lines(session)
        .filter_map(|line| line.split_once("right(l)"))
        .filter_map(|(_, rest)| rest.split_once(':')?.1.trim_start().chars().next())
        .map(|key| {
            rules
                .direction_of(key)
                .map_or(Command::Key(key), Command::Go)
        })
        .collect();
    script::write(rules, &commands)
}
