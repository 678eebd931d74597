//! A program's output set against the right report.

use gridstep_text::{quote, sentence};

use super::ReportValues;
use super::lines::{Line, Lines, ink};
use super::misreading::{Game, Misreading};
use super::slips::{Slip, SlipKind, Slips};
use crate::rules::blocks::{COUNTS, HEADING};
use crate::rules::simba::Drawing;
use crate::{Board, Cell, Cells, Command, Level, Picture, Piece, Play, Position, Rules, SIZE};

/// Every difference is in one of the three lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub squares: Vec<Square>,
    pub counts: Vec<Count>,
    pub slips: Vec<Slip>,
    /// What the output says, if it has a whole board with one man, and every count.
    pub(super) report: Option<ReportValues>,
}

/// A square that the output draws wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub cell: Cell,
    pub expected: Piece,
    /// `.`, `O` or `@` where that is plainly meant, and otherwise the character as printed.
    pub found: char,
}

/// A count that the output has wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// As in the report: `Valid moves`.
    pub name: &'static str,
    pub expected: u32,
    pub found: i64,
}

impl Comparison {
    /// Compares any bytes with the report at the end of `play`, which is a play of Blocks.
    pub fn new(play: &Play, output: &[u8]) -> Self {
        let end = play.position(play.len());
        let text = gridstep_text::decode(output);
        let lines = Lines::find(&text);
        let mut slips = Slips::default();
        check_presence(&lines, &text, &mut slips);
        if let Some(heading) = lines.heading {
            slips.check_line(heading, HEADING);
        }
        let drawn = read_rows(&lines.rows, &mut slips);
        let counts = wrong_counts(&lines, &end, &mut slips);
        slips.check_file(output, &text);
        let wrong = |cell: Cell| {
            let (expected, found) = (end.board[cell], drawn[cell.index()]?);
            (found != expected.symbol()).then_some(Square {
                cell,
                expected,
                found,
            })
        };
        Self {
            squares: Cell::all().filter_map(wrong).collect(),
            counts,
            slips: slips.0,
            report: report(&drawn, &lines),
        }
    }

    /// Whether the output is the report, to the byte.
    pub fn is_exact(&self) -> bool {
        self.squares.is_empty() && self.counts.is_empty() && self.slips.is_empty()
    }

    /// Whether the whole board and every count are there and right, however they are written.
    pub fn has_right_values(&self) -> bool {
        self.report.is_some() && self.squares.is_empty() && self.counts.is_empty()
    }

    /// As [`Comparison::has_right_values`], whatever the total of commands is.
    pub fn has_right_values_but_for_the_total(&self) -> bool {
        let is_total = |count: &Count| count.name == COUNTS[0];
        self.report.is_some() && self.squares.is_empty() && self.counts.iter().all(is_total)
    }

    /// Whether the output has all of the report's lines, right or wrong.
    pub fn has_every_line(&self) -> bool {
        (self.slips.iter()).all(|slip| slip.kind != SlipKind::MissingLine)
    }

    /// Whether a program with just these misreadings prints the same board and counts.
    pub fn is_explained_by(&self, play: &Play, misreadings: &[Misreading]) -> bool {
        let mut game = Game::new(&play.position(0), misreadings);
        let repeats = misreadings.contains(&Misreading::LastMoveTwice);
        let repeated = play.commands().last().filter(|_| repeats);
        for command in play.commands().iter().chain(repeated) {
            if let Command::Go(code) = *command {
                game.step(code);
            }
        }
        self.report == Some(game.report(misreadings))
    }

    /// A sentence for each wrong square, each wrong count and each kind of slip, in that order.
    pub fn differences(&self) -> Vec<String> {
        let squares = self.squares.iter().map(|square| {
            let (cell, found) = (square.cell, quote(&square.found.to_string()));
            let (symbol, name) = (square.expected.symbol(), square.expected.name());
            sentence(&format!(
                "{cell} should be `{symbol}` ({name}), but is {found}"
            ))
        });
        let counts = self.counts.iter().map(|count| {
            let Count {
                name,
                expected,
                found,
            } = count;
            format!("{name} should be {expected}, but is {found}.")
        });
        let slips = self.slips.iter().map(|slip| match slip.kind {
            SlipKind::NoFinalNewline => {
                sentence(&slip.to_string()) + " Copying from a terminal can cause this."
            }
            _ => sentence(&slip.to_string()),
        });
        squares.chain(counts).chain(slips).collect()
    }

    /// The right final layout, and then the output's, with its wrong squares marked.
    pub fn pictures(&self, level: &Level, play: &Play) -> [Picture; 2] {
        let right = Picture::of(level, &play.position(play.len()));
        let mut theirs = right.clone();
        for square in &self.squares {
            let (line, column) = Drawing::place_of(square.cell);
            theirs.board[square.cell] = square.found_piece().unwrap_or_default();
            theirs.faults.push((line, column));
            if square.found_piece().is_none() {
                theirs.strays.push((line, column, square.found.into()));
            }
        }
        [right, theirs]
    }
}

impl Square {
    /// What the output draws, unless its symbol is none of the report's.
    pub fn found_piece(self) -> Option<Piece> {
        piece_of(self.found)
    }
}

/// The symbol on each cell, where the output has one.
type Drawn = [Option<char>; SIZE * SIZE];

fn piece_of(symbol: char) -> Option<Piece> {
    let pieces = [Piece::Empty, Piece::Block, Piece::Man];
    pieces.into_iter().find(|piece| piece.symbol() == symbol)
}

/// Notes the lines that are missing, extra or out of order.
fn check_presence(lines: &Lines, text: &str, slips: &mut Slips) {
    let mut missing = |what: String| {
        slips.note(SlipKind::MissingLine, None, &format!("missing: {what}"));
    };
    if lines.heading.is_none() {
        missing(format!("the line `{HEADING}`"));
    }
    for _ in lines.rows.len()..SIZE {
        missing(format!(
            "a row of the board, which has {} of its 8",
            lines.rows.len()
        ));
    }
    for (name, _) in (COUNTS.iter().zip(lines.counts)).filter(|(_, line)| line.is_none()) {
        missing(format!("the line `{name}:` with its number"));
    }
    let numbers = lines.numbers();
    if let Some((number, extra)) = (1..).zip(text.lines()).find(|(n, _)| !numbers.contains(n)) {
        let message = match extra.trim() {
            "" => "an extra blank line".into(),
            _ => format!("an extra line, {}", quote(extra)),
        };
        slips
            .note(SlipKind::ExtraLine, Some(number), &message)
            .times = lines.total - numbers.len();
    }
    if let Some(pair) = numbers.windows(2).find(|pair| pair[0] > pair[1]) {
        let message = format!("out of order: it belongs after line {}", pair[0]);
        slips.note(SlipKind::Order, Some(pair[1]), &message);
    }
}

fn read_rows(rows: &[Line], slips: &mut Slips) -> Drawn {
    let has = |symbol| rows.iter().any(|row| ink(row.text).contains(symbol));
    // Only the board as a whole tells whether `0` is an empty square or a block.
    let is_numbers = has('2') && !has('.') && !has('@');
    let mut drawn = [None; SIZE * SIZE];
    for (&row, drawn) in rows.iter().zip(drawn.chunks_mut(SIZE)) {
        let symbols = ink(row.text);
        let mut note = |kind, message: &str| {
            slips.note(kind, Some(row.number), message);
        };
        if is_numbers {
            let message =
                "the board is printed as numbers: draw `.` for 0, `O` for 1 and `@` for 2";
            note(SlipKind::Numbers, message);
        } else if symbols.contains('0') {
            note(
                SlipKind::ZeroForO,
                "the digit `0` where a block is the capital letter `O`",
            );
        }
        let length = symbols.chars().count();
        if length != SIZE {
            note(
                SlipKind::RowLength,
                &format!("a row of {length} squares, expected 8"),
            );
        }
        slips.check_line(row, &symbols.replace('o', "O"));
        for (square, symbol) in drawn.iter_mut().zip(symbols.chars()) {
            *square = Some(match (symbol, is_numbers) {
                ('0', true) => '.',
                ('1', true) | ('0' | 'o', _) => 'O',
                ('2', true) => '@',
                _ => symbol,
            });
        }
    }
    drawn
}

fn wrong_counts(lines: &Lines, end: &Position, slips: &mut Slips) -> Vec<Count> {
    let mut wrong = Vec::new();
    for ((name, expected), line) in (Rules::BLOCKS.counts)(end).into_iter().zip(lines.counts) {
        let Some((line, found)) = line else { continue };
        slips.check_line(line, &format!("{name}: {found}"));
        if found != i64::from(expected) {
            wrong.push(Count {
                name,
                expected,
                found,
            });
        }
    }
    wrong
}

fn report(drawn: &Drawn, lines: &Lines) -> Option<ReportValues> {
    let mut board = Board::EMPTY;
    for cell in Cell::all() {
        board[cell] = piece_of(drawn[cell.index()]?)?;
    }
    let mut counts = [0; COUNTS.len()];
    for (count, line) in counts.iter_mut().zip(lines.counts) {
        *count = line?.1.try_into().ok()?;
    }
    let men = Cells::holding(&board, Piece::Man);
    Some(ReportValues {
        blocks: Cells::holding(&board, Piece::Block),
        man: men.iter().next().filter(|_| men.len() == 1)?,
        counts,
    })
}
