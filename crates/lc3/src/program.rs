//! Several files as one program, with the map between addresses and lines.

use gridstep_language::{Diagnostic, Place};

use crate::asm::{
    Line, MEMORY_WORDS, describe_span, overlaps, parse_character, parse_word, start_of,
};
use crate::diagnostic::{DiagnosticCode, DiagnosticList};
use crate::isa::USER_MEMORY;
use crate::{Block, Symbol, Unit, WordKind, disassemble};

/// Files that have no errors and do not overlap.
#[derive(Clone, Debug)]
pub struct Program {
    units: Vec<Unit>,
    entry: u16,
    lines: Index,
    labels: Vec<(u16, String)>,
    blocks: Index,
}

impl Program {
    /// Joins files. The run starts at the first block that holds an instruction.
    ///
    /// The error is the first in one of the files, or an overlap. Its `file` is an index into `units`.
    pub fn link(units: Vec<Unit>) -> Result<Program, Box<Diagnostic>> {
        check(&units)?;
        let start = start_of(units.iter().flat_map(|unit| &unit.assembly.blocks));
        let mut labels = Vec::new();
        for unit in &units {
            labels.extend(
                unit.assembly
                    .symbols
                    .iter()
                    .map(|s| (s.address, s.name.clone())),
            );
        }
        labels.sort_by_key(|&(address, _)| address);
        Ok(Program {
            entry: start.map_or(USER_MEMORY.start, |block| block.origin),
            lines: Index::new(&units, |unit| {
                unit.assembly
                    .lines
                    .iter()
                    .map(|l| (l.address, l.len))
                    .collect()
            }),
            blocks: Index::new(&units, |unit| {
                unit.assembly
                    .blocks
                    .iter()
                    .map(|b| (b.origin, b.words.len()))
                    .collect()
            }),
            labels,
            units,
        })
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// Every file's blocks, in the order given.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.units.iter().flat_map(|unit| &unit.assembly.blocks)
    }

    /// Where a run starts, unless [`Settings::entry`](crate::Settings::entry) says otherwise.
    pub fn entry(&self) -> u16 {
        self.entry
    }

    /// A label from the first file that has it.
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.units
            .iter()
            .find_map(|unit| unit.assembly.symbols.get(name))
    }

    /// The value that a person means by typed text: a label's address, a number, or a character in
    /// single quotes. As in an operand, `B1` is a label if one is spelt exactly so.
    pub fn word(&self, text: &str) -> Option<u16> {
        let text = text.trim();
        let label = self.label_meant_by(text).map(|label| label.address);
        label
            .or_else(|| parse_word(text))
            .or_else(|| parse_character(text))
    }

    /// As [`Program::word`], except that four bare hex digits, such as `3000`, are hex.
    pub fn address(&self, text: &str) -> Option<u16> {
        let text = text.trim();
        let is_bare_hex = text.len() == 4 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_bare_hex && self.label_meant_by(text).is_none() {
            return u16::from_str_radix(text, 16).ok();
        }
        self.word(text)
    }

    /// The first label of an address.
    pub fn label_at(&self, address: u16) -> Option<&str> {
        let first = self.labels.partition_point(|(other, _)| *other < address);
        let (found, name) = self.labels.get(first)?;
        (*found == address).then_some(name)
    }

    /// The line that made the word at an address.
    pub fn place_of(&self, address: u16) -> Option<Place> {
        self.line_at(address).map(|(file, line)| Place {
            file,
            line: line.number,
        })
    }

    /// The address of the first word on or after a line, so that a label's own line has one too.
    pub fn address_of(&self, place: Place) -> Option<u16> {
        let lines = &self.units.get(place.file)?.assembly.lines;
        let line = lines.get(lines.partition_point(|line| line.number < place.line))?;
        Some(line.address)
    }

    /// The file that loaded an address. An object file has no lines, but has this.
    pub fn unit_at(&self, address: u16) -> Option<&Unit> {
        self.blocks.find(address).map(|(file, _)| &self.units[file])
    }

    /// `None` where the program loads nothing.
    pub fn kind_at(&self, address: u16) -> Option<WordKind> {
        let (file, index) = self.blocks.find(address)?;
        let block = &self.units[file].assembly.blocks[index];
        block
            .kinds
            .get(usize::from(address - block.origin))
            .copied()
    }

    /// Disassembles a word with this program's labels.
    pub fn disassemble(&self, word: u16, address: u16) -> String {
        disassemble(word, address, |target| self.label_at(target))
    }

    pub(crate) fn label_meant_by(&self, text: &str) -> Option<&Symbol> {
        self.units.iter().find_map(|unit| {
            let symbols = &unit.assembly.symbols;
            Some(symbols.at(symbols.index_of_operand(text)?))
        })
    }

    pub(crate) fn line_at(&self, address: u16) -> Option<(usize, &Line)> {
        let (file, index) = self.lines.find(address)?;
        Some((file, &self.units[file].assembly.lines[index]))
    }
}

/// Finds which of the files' blocks, or lines, holds an address.
#[derive(Clone, Debug)]
struct Index(Vec<Entry>);

#[derive(Clone, Debug)]
struct Entry {
    start: u16,
    len: usize,
    file: usize,
    item: usize,
}

impl Index {
    fn new(units: &[Unit], spans: fn(&Unit) -> Vec<(u16, usize)>) -> Index {
        let mut entries = Vec::new();
        for (file, unit) in units.iter().enumerate() {
            let spans = spans(unit).into_iter().enumerate();
            entries.extend(spans.map(|(item, (start, len))| Entry {
                start,
                len,
                file,
                item,
            }));
        }
        entries.retain(|entry| entry.len > 0);
        entries.sort_by_key(|entry| entry.start);
        Index(entries)
    }

    fn find(&self, address: u16) -> Option<(usize, usize)> {
        let entry = self.0[..self.0.partition_point(|entry| entry.start <= address)].last()?;
        (usize::from(address - entry.start) < entry.len).then_some((entry.file, entry.item))
    }
}

fn check(units: &[Unit]) -> Result<(), Box<Diagnostic>> {
    let error = |file, diagnostic| Err(Box::new(Diagnostic { file, ..diagnostic }));
    let mut blocks = Vec::new();
    for (file, unit) in units.iter().enumerate() {
        if let Some(diagnostic) = unit.assembly.diagnostics.iter().find(|d| d.is_error()) {
            return error(file, diagnostic.clone());
        }
        blocks.extend(unit.assembly.blocks.iter().map(|block| (file, block)));
    }
    let spans: Vec<_> = blocks.iter().map(|(_, block)| block.addresses()).collect();
    let blame = |index: usize, code: DiagnosticCode, complaint: String, help| {
        let (file, block) = blocks[index];
        let message = format!("the block at {} {complaint}", describe_span(&spans[index]));
        let mut report = DiagnosticList::default();
        report.add(code.at(block.range.clone(), message, help));
        error(file, report.finish(&units[file].text).remove(0))
    };
    if let Some(index) = spans.iter().position(|span| span.end > MEMORY_WORDS) {
        return blame(
            index,
            DiagnosticCode::PastEndOfMemory,
            "goes past the end of memory".into(),
            "use a lower origin",
        );
    }
    if let Some(&(earlier, later)) = overlaps(&spans).first() {
        let other = &units[blocks[earlier].0].name;
        let complaint = format!("overlaps {} in {other}", describe_span(&spans[earlier]));
        return blame(
            later,
            DiagnosticCode::OverlappingBlocks,
            complaint,
            "change one `.ORIG`, or leave out one of the files",
        );
    }
    Ok(())
}
