//! The program's files, laid end to end so that one number is a position in any of them.

use std::ops::Range;

use super::{Place, Source, SourceRange};

/// Positions from here on are in text that Gridstep supplies.
pub const SYSTEM_START: u32 = 1 << 30;

#[derive(Debug)]
pub struct File {
    pub name: String,
    pub text: String,
    /// The position of the first byte.
    pub start: u32,
    line_starts: Vec<usize>,
}

impl File {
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
    pub fn new(sources: &[Source]) -> Files {
        let mut end = 0;
        let files = sources.iter().map(|Source { name, text }| {
            let start = end;
            end += text.len() as u32 + 1;
            let breaks = text
                .match_indices(['\n', '\r'])
                .filter(|(at, _)| !text[*at..].starts_with("\r\n"));
            File {
                name: name.clone(),
                text: text.clone(),
                start,
                line_starts: [0]
                    .into_iter()
                    .chain(breaks.map(|(at, _)| at + 1))
                    .collect(),
            }
        });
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

    pub fn text(&self, range: SourceRange) -> &str {
        self.locate(range)
            .map_or("", |(place, bytes)| &self.0[place.file].text[bytes])
    }
}
