//! A course system's table of students, as read from its export and as written for its import.

use csv::{QuoteStyle, ReaderBuilder, StringRecord};

use super::layout::id_column;
use super::{Gradebook, GradebookError, MAX_ROSTER_BYTES};
use crate::cells::{self, BYTE_ORDER_MARK};
use crate::class::is_number;

/// How far down the headings are looked for, since a spreadsheet may have added a title.
const MOST_TITLE_ROWS: usize = 20;

pub(super) struct Roster {
    pub book: Gradebook,
    pub headings: Vec<String>,
    /// Each is as long as the headings.
    pub rows: Vec<Vec<String>>,
    /// The column that the system knows a student by.
    pub id_column: usize,
    separator: u8,
    has_mark: bool,
}

impl Roster {
    pub fn new(book: Gradebook, headings: &[&str]) -> Roster {
        Roster {
            book,
            headings: headings.iter().map(|&heading| heading.into()).collect(),
            rows: Vec::new(),
            id_column: 0,
            separator: b',',
            has_mark: false,
        }
    }

    pub fn read(book: Gradebook, bytes: &[u8]) -> Result<Roster, GradebookError> {
        if bytes.len() > MAX_ROSTER_BYTES {
            return Err(GradebookError::RosterTooLarge);
        }
        let text = gridstep_text::decode(bytes);
        if gridstep_text::is_binary(&text) || bytes.starts_with(b"PK\x03\x04") {
            return Err(GradebookError::RosterNotText);
        }
        let find_headings = |separator| {
            let top = Vec::from_iter(records(&text, separator).take(MOST_TITLE_ROWS));
            let (at, id) =
                (0..top.len()).find_map(|at| Some((at, id_column(book, &top[at..])?)))?;
            Some((top[at].clone(), at, id, separator))
        };
        let (headings, at, id_column, separator) = (b",;\t".iter().copied())
            .filter_map(find_headings)
            .max_by_key(|(headings, ..)| headings.len())
            .ok_or(GradebookError::NotARoster(book))?;
        let row = |record: StringRecord| {
            let has_extra = record.iter().skip(headings.len()).any(has_text);
            let has_open_quote = record.len() < headings.len() && record.as_slice().contains('\n');
            if has_extra || has_open_quote {
                let line = record.position().map_or(1, |place| place.line());
                return Err(GradebookError::BrokenRow { line });
            }
            let cell = |index| record.get(index).unwrap_or_default().to_owned();
            Ok((0..headings.len()).map(cell).collect())
        };
        let rows = records(&text, separator).skip(at + 1).map(row);
        Ok(Roster {
            rows: rows.collect::<Result<_, _>>()?,
            id_column,
            // Semicolons stay, since they go with decimal commas. Not every system reads tabs.
            separator: if separator == b';' { b';' } else { b',' },
            has_mark: matches!(
                bytes,
                [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]
            ),
            ..Roster::new(book, &Vec::from_iter(&headings))
        })
    }

    pub fn text(&self) -> String {
        let quotes = match self.book {
            Gradebook::Blackboard => QuoteStyle::Always,
            _ => QuoteStyle::Necessary,
        };
        let mut text = String::from(if self.has_mark { BYTE_ORDER_MARK } else { "" });
        let rows = [&self.headings].into_iter().chain(&self.rows);
        text.extend(rows.map(|row| cells::record(row, self.separator, quotes)));
        text
    }

    /// A comma where the roster's own numbers have one, as in `10,00`.
    pub fn decimal_point(&self) -> &'static str {
        let has_comma = |cell: &String| {
            (cell.trim().split_once(',')).is_some_and(|(whole, decimals)| {
                is_number(whole) && is_number(decimals) && decimals.len() != 3
            })
        };
        match self.rows.iter().flatten().any(has_comma) {
            true => ",",
            false => ".",
        }
    }
}

/// The rows that are not blank.
fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    (ReaderBuilder::new().has_headers(false).flexible(true))
        .delimiter(separator)
        .from_reader(text.as_bytes())
        .into_records()
        .map(|record| record.expect("text in memory can be read, and rows may be of any length"))
        .filter(|record| record.iter().any(has_text))
}

fn has_text(cell: &str) -> bool {
    !cell.trim().is_empty()
}
