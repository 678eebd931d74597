//! A board written as eight rows of eight values.

use gridstep_text::{counted, quote};

use super::{Below, Found, after, is_moves, lines, place};
use crate::script::{offset_in, separates_numbers, without_comment};
use crate::{Board, Cell, InputError, Piece, Rules, SIZE};

/// One way of writing cells.
pub(super) struct Form {
    rules: Rules,
    symbols: &'static [(char, Piece)],
    pub legend: &'static str,
}

const NUMBERS: Form = Form {
    rules: Rules::BLOCKS,
    symbols: &[('0', Piece::Empty), ('1', Piece::Block), ('2', Piece::Man)],
    legend: "0 empty, 1 block or 2 man",
};

const PICTURE: Form = Form {
    rules: Rules::BLOCKS,
    symbols: &[
        ('.', Piece::Empty),
        ('O', Piece::Block),
        ('o', Piece::Block),
        ('@', Piece::Man),
    ],
    legend: "`.` empty, `O` block or `@` man",
};

pub(super) const JUNGLE: Form = Form {
    rules: Rules::SIMBA,
    symbols: &[
        ('.', Piece::Empty),
        ('#', Piece::Hyena),
        ('*', Piece::Simba),
        ('I', Piece::Simba),
        ('H', Piece::Home),
        ('F', Piece::Friend),
    ],
    legend: "`.` empty, `#` hyena, `*` Simba, `H` home or `F` friend",
};

impl Form {
    /// The form that explains most of the text's first rows.
    pub fn best_for(text: &str, rules: Option<Rules>) -> Result<&'static Self, InputError> {
        let suits = |form: &Form| rules.is_none_or(|rules| rules.or_variant(form.rules).is_ok());
        let (score, best) = [&JUNGLE, &PICTURE, &NUMBERS]
            .into_iter()
            .map(|form| (form.score(text), form))
            .max_by_key(|&(score, form)| (score, suits(form)))
            .unwrap_or((0, &NUMBERS));
        if score == 0 {
            let found = lines(text).next();
            return Err(InputError::new(
                format!(
                    "found {}, expected a board of 8 rows",
                    found.map_or("nothing".into(), quote)
                ),
                format!("write 8 lines of 8 values, each {}", best.legend),
            )
            .at(text, found.map_or(0, |line| offset_in(text, line))));
        }
        Ok(best)
    }

    pub fn piece(&self, value: &str) -> Result<Piece, InputError> {
        let mut characters = value.chars();
        let piece = characters.next().and_then(|symbol| self.lookup(symbol));
        piece
            .filter(|_| characters.next().is_none())
            .ok_or_else(|| {
                InputError::new(
                    format!("found {}, expected {}", quote(value), self.legend),
                    match value {
                        "0" if self.lookup('O').is_some() => {
                            "a block is the letter `O`, not a zero"
                        }
                        "O" | "o" if self.lookup('0').is_some() => {
                            "an empty square is a zero, not a letter"
                        }
                        _ => "change this value to one of those; the moves go below the eighth row",
                    },
                )
            })
    }

    fn lookup(&self, symbol: char) -> Option<Piece> {
        let (_, piece) = self.symbols.iter().find(|(own, _)| *own == symbol)?;
        Some(*piece)
    }

    fn score(&self, text: &str) -> usize {
        let known = |row: &str| row.chars().filter(|&c| self.lookup(c).is_some()).count();
        self.rows(text)
            .take(SIZE)
            .map(|row| known(row).min(SIZE))
            .sum()
    }

    /// The lines from the first row on, without comments.
    fn rows<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        lines(text)
            .map(|line| without_comment(line).trim_end())
            .filter(|line| !line.chars().all(separates_numbers))
            .skip_while(|line| !self.is_meant_as_row(line))
    }

    /// Tells the first row from a title. A row with a typo in it still counts, so that the typo is
    /// reported where it is and never passed over.
    fn is_meant_as_row(&self, line: &str) -> bool {
        let is_own =
            |c: char| self.lookup(c).is_some() || c.is_ascii_digit() && self.lookup('0').is_some();
        let marks = || line.chars().filter(|&c| !separates_numbers(c));
        let own = marks().filter(|&c| is_own(c)).count();
        let foreign = marks().count() - own;
        let is_divider = own > SIZE + 2 && marks().all(|c| matches!(c, '#' | '*'));
        match foreign {
            _ if is_divider || line.starts_with(';') => false,
            0 => own >= 4 || self.is_short_row(line),
            1 => own >= 5,
            _ => {
                own >= 5 && values(line).take(SIZE + 1).count() == SIZE && own + foreign <= SIZE + 1
            }
        }
    }

    /// Whether a line of under four values is a row all the same: `0 0` and `...` are, but `10`,
    /// `8 8` and `###` are likelier to be titles.
    fn is_short_row(&self, line: &str) -> bool {
        let least = if line.contains(separates_numbers) {
            2
        } else {
            3
        };
        let has_empty = line.chars().any(|c| self.lookup(c) == Some(Piece::Empty));
        has_empty && self.has_only_pieces(line) && values(line).count() >= least
    }

    fn may_be_damaged_row(&self, line: &str) -> bool {
        let pieces = values(line).filter(|value| self.piece(value).is_ok());
        self.has_only_pieces(line)
            || (line.contains(separates_numbers) && pieces.count() > SIZE / 2)
    }

    fn has_only_pieces(&self, line: &str) -> bool {
        line.chars()
            .all(|c| separates_numbers(c) || self.lookup(c).is_some())
    }

    /// Reads one row onto the board. An error comes with the part of `line` at fault.
    fn read_row<'a>(
        &self,
        board: &mut Board,
        row: usize,
        line: &'a str,
    ) -> Result<(), (&'a str, InputError)> {
        let count = values(line).count();
        if count != SIZE {
            let error = InputError::new(
                format!(
                    "found {} in {}, expected a row of 8",
                    counted(count, "value"),
                    quote(line)
                ),
                match row {
                    0 => "give the row 8 values, or start it with `//` if it is a title",
                    _ => "give each of the 8 rows 8 values",
                },
            );
            return Err((line, error));
        }
        for (cell, value) in Cell::all().skip(row * SIZE).zip(values(line)) {
            (self.piece(value))
                .and_then(|piece| place(board, cell, piece))
                .map_err(|error| (value, error))?;
        }
        Ok(())
    }
}

pub(super) fn read<'a>(text: &'a str, form: &Form) -> Result<Found<'a>, InputError> {
    let mut board = Board::EMPTY;
    let mut rows = form.rows(text).peekable();
    let first = rows.peek().copied().unwrap_or(text);
    let mut last = first;
    let above = &text[..offset_in(text, first)];
    let at = |(part, error): (&str, InputError)| error.at(text, offset_in(text, part));
    // A lone code where a row belongs is the first move, not a row of one.
    let starts_moves = |line: &str| {
        let rest = &text[offset_in(text, line)..];
        line.len() == 1 || (!form.has_only_pieces(line) && is_moves(form.rules, rest))
    };
    for row in 0..SIZE {
        let Some(line) = rows.next_if(|line| !starts_moves(line)) else {
            // With a row missing, a line of pieces above the board is that row, and not a title.
            if let Some(title) = lines(above)
                .last()
                .filter(|line| form.may_be_damaged_row(line))
            {
                form.read_row(&mut board, 0, title).map_err(at)?;
            }
            return Err(at((rows.next().unwrap_or(last), too_few_rows(row))));
        };
        form.read_row(&mut board, row, line).map_err(at)?;
        last = line;
    }
    let below = after(text, last);
    let is_row = |line: &&str| {
        let pieces: Result<Vec<_>, _> =
            values(line).take(SIZE + 1).map(|v| form.piece(v)).collect();
        pieces.is_ok_and(|pieces| pieces.len() == SIZE && pieces.contains(&Piece::Empty))
    };
    if let Some(ninth) = rows.next().filter(is_row) {
        let error = InputError::new(
            "found a ninth row, expected 8 rows and then the moves",
            "remove one row",
        );
        return Err(error.at(text, offset_in(text, ninth)));
    }
    Ok(Found {
        board,
        rules: form.rules,
        legend: form.legend,
        above,
        below: Below::Script(below),
    })
}

pub(super) fn picture(
    rules: Rules,
    rows: &[impl AsRef<str>],
) -> Result<Board, (usize, InputError)> {
    if rows.len() != SIZE {
        return Err((rows.len().saturating_sub(1), too_few_rows(rows.len())));
    }
    let form = if rules.has_walls { &JUNGLE } else { &PICTURE };
    let mut board = Board::EMPTY;
    for (row, line) in rows.iter().enumerate() {
        (form.read_row(&mut board, row, line.as_ref())).map_err(|(_, error)| (row, error))?;
    }
    match Cell::all().find(|&cell| !rules.allows(board[cell])) {
        None => Ok(board),
        Some(cell) => Err((
            cell.row(),
            InputError::new(
                format!(
                    "found a {}, which {} does not have",
                    board[cell].name(),
                    rules.name
                ),
                format!("remove it, or change the rules to `{}`", Rules::LIVES.id),
            ),
        )),
    }
}

/// Whether a line is eight of the numbers in a Blocks board. `1` and `2` are moves as well.
pub(super) fn is_whole_row(line: &str) -> bool {
    NUMBERS.has_only_pieces(line) && values(line).count() == SIZE
}

pub(super) fn too_few_rows(count: usize) -> InputError {
    InputError::new(
        format!("found {}, expected 8", counted(count, "row")),
        "give the board 8 rows; the moves come after them",
    )
}

/// The values in a row: those between separators, or each character of a row that has none.
fn values(line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    let line = line.trim_matches(separates_numbers);
    if line.contains(separates_numbers) {
        Box::new(
            line.split(separates_numbers)
                .filter(|value| !value.is_empty()),
        )
    } else {
        Box::new(line.split_inclusive(|_| true))
    }
}
