//! The program's files, laid end to end so that one number is a position in any of them.

use std::ops::Range;

use gridstep_language::{Place, SourceFile};
use gridstep_text::Encoding;

use super::raw_diagnostic::Edit;
use crate::parser::SourceRange;

/// Positions from here on are in text that Gridstep supplies.
pub const SYSTEM_START: u32 = 1 << 30;

pub fn is_system(range: SourceRange) -> bool {
    range.start >= SYSTEM_START
}

#[derive(Debug)]
pub struct File {
    pub name: String,
    pub text: String,
    /// The encoding of its strings and characters.
    pub encoding: Encoding,
    /// The position of the first byte.
    pub start: u32,
    line_starts: Vec<usize>,
}

impl File {
    pub fn is_header(&self) -> bool {
        self.name.to_ascii_lowercase().ends_with(".h")
    }

    /// Counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.line_starts[self.line(offset) - 1]
    }

    /// In characters, counted from 1.
    pub fn column(&self, offset: usize) -> usize {
        let before = self.text[self.line_start(offset)..offset].chars();
        before.filter(|&c| c != '\u{FEFF}').count() + 1
    }
}

#[derive(Debug, Default)]
pub struct Files(pub Vec<File>);

impl Files {
    pub fn new(sources: &[SourceFile]) -> Files {
        let mut end = 0;
        let files = sources.iter().map(
            |SourceFile {
                 name,
                 text,
                 saved_as,
             }| {
                let start = end;
                end += text.len() as u32 + 1;
                let breaks = text
                    .match_indices(['\n', '\r'])
                    .filter(|(at, _)| !text[*at..].starts_with("\r\n"));
                File {
                    name: name.clone(),
                    text: text.clone(),
                    encoding: saved_as.encoding.for_strings_in(text),
                    start,
                    line_starts: [0]
                        .into_iter()
                        .chain(breaks.map(|(at, _)| at + 1))
                        .collect(),
                }
            },
        );
        Files(files.collect())
    }

    /// The place where a range starts and its bytes in that file, unless Gridstep supplied it.
    pub fn locate(&self, range: SourceRange) -> Option<(Place, Range<usize>)> {
        let after = self.0.partition_point(|file| file.start <= range.start);
        let index = after
            .checked_sub(1)
            .filter(|_| range.start < SYSTEM_START)?;
        let file = &self.0[index];
        let offset = |position: u32| {
            let offset = position.saturating_sub(file.start) as usize;
            file.text.floor_char_boundary(offset)
        };
        let start = offset(range.start);
        let place = Place {
            file: index,
            line: file.line(start),
        };
        Some((place, start..offset(range.end).max(start)))
    }

    pub fn encoding_at(&self, range: SourceRange) -> Encoding {
        (self.locate(range)).map_or(Encoding::UTF_8, |(place, _)| self.0[place.file].encoding)
    }

    pub fn text(&self, range: SourceRange) -> &str {
        self.locate(range)
            .map_or("", |(place, bytes)| &self.0[place.file].text[bytes])
    }

    /// The text of a range's first line before it, and of its last line after it.
    pub fn around(&self, range: SourceRange) -> (&str, &str) {
        let Some((place, bytes)) = self.locate(range) else {
            return ("", "");
        };
        let file = &self.0[place.file];
        let next_line = file.line_starts.get(file.line(bytes.end));
        let end = next_line.copied().unwrap_or(file.text.len());
        let before = &file.text[file.line_start(bytes.start)..bytes.start];
        (before, &file.text[bytes.end..end])
    }

    /// The blanks that start the line on which a range starts.
    pub fn indent(&self, range: SourceRange) -> &str {
        let (before, _) = self.around(range);
        &before[..before.len() - before.trim_start_matches([' ', '\t']).len()]
    }

    pub fn starts_line(&self, range: SourceRange) -> bool {
        matches!(self.around(range).0.trim_end(), "" | "\u{FEFF}")
    }

    /// The edit that removes a range, and its line if nothing else is on it.
    pub fn removal(&self, range: SourceRange) -> Edit {
        let (before, after) = self.around(range);
        if !self.starts_line(range) || !after.trim_start().is_empty() {
            return (range, String::new());
        }
        let (start, end) = (
            range.start - before.len() as u32,
            range.end + after.len() as u32,
        );
        (SourceRange::new(start, end), String::new())
    }

    /// The edit that puts `line` on a line of its own before a range, with the file's line end.
    pub fn line_before(&self, range: SourceRange, line: &str) -> Option<Edit> {
        let file = &self.0[self.locate(range)?.0.file];
        let end = if file.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let before = self.around(range).0.trim_start_matches('\u{FEFF}');
        Some(if before.trim_end().is_empty() {
            (
                SourceRange::at(range.start - before.len() as u32),
                format!("{line}{end}"),
            )
        } else {
            (
                SourceRange::at(range.start),
                format!("{} ", line.trim_start()),
            )
        })
    }

    /// The edit that includes a standard header in the file of a range.
    pub fn inclusion(&self, range: SourceRange, header: &str) -> Option<Edit> {
        let file = &self.0[self.locate(range)?.0.file];
        let mark = if file.text.starts_with('\u{FEFF}') {
            3
        } else {
            0
        };
        self.line_before(
            SourceRange::at(file.start + mark),
            &format!("#include <{header}>"),
        )
    }
}

/// The start of a text, with each run of white space as one blank, for quoting.
pub fn squeezed(text: &str) -> String {
    const MOST_WORDS: usize = 48;
    Vec::from_iter(text.split_ascii_whitespace().take(MOST_WORDS)).join(" ")
}

/// Source text on one line, in backticks.
pub fn quote_code(text: &str) -> String {
    gridstep_text::quote(&squeezed(text))
}
