//! The assembler. It reads on past every mistake, so an editor can call it on each keystroke.
//!
//! ```
//! let assembly = gridstep_lc3::assemble(".ORIG x3000\nLOOP BR LOPP\n.END");
//! assert_eq!(assembly.symbols.get("LOOP").unwrap().address, 0x3000);
//! assert_eq!(assembly.diagnostics[0].fixes[0].replacement, "LOOP");
//! ```

mod advice;
mod character;
mod encode;
mod full_width;
mod labels;
mod layout;
pub(crate) mod lc3tools;
pub(crate) mod lexer;
mod mnemonic;
mod number;
mod operand;
mod parser;
mod spelling;
mod string;
mod symbols;
mod transplant;

use std::ops::Range;

use gridstep_language::Diagnostic;

pub use character::parse_character;
pub use mnemonic::{MNEMONICS, Mnemonic};
pub use number::parse_word;
pub use symbols::{Symbol, Symbols};
pub use transplant::transplant;

use crate::MAX_FILE_BYTES;
use crate::diagnostic::{DiagnosticCode, DiagnosticList};

/// Assembles one file. Ranges in the result are bytes of `source`.
pub fn assemble(source: &str) -> Assembly {
    if source.len() > MAX_FILE_BYTES {
        return Assembly::too_large();
    }
    let mut report = DiagnosticList::default();
    let parsed = parser::parse(source, &mut report);
    let layout = layout::lay_out(&parsed, &mut report);
    let mut assembly = encode::encode(&parsed, layout, &mut report);
    if !report.has_errors() {
        lc3tools::compare(source, &parsed, &assembly, &mut report);
    }
    assembly.diagnostics = report.finish(source);
    assembly
}

/// The contents of one file. Where there are errors, it holds what could be worked out.
#[derive(Clone, Debug, Default)]
pub struct Assembly {
    pub blocks: Vec<Block>,
    pub symbols: Symbols,
    /// The lines that put words in memory, in order.
    pub lines: Vec<Line>,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// Words that lie together in memory: one `.ORIG` to its `.END`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub origin: u16,
    pub words: Vec<u16>,
    /// One for each word.
    pub kinds: Vec<WordKind>,
    /// Where the text gives the origin.
    pub range: Range<usize>,
}

/// What a word is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Instruction,
    /// From `.FILL`, `.STRINGZ`, or `.BLKW` with a value.
    Data,
    /// From `.BLKW`: zero, but not set.
    Reserved,
    /// From an object file, which does not say.
    Unknown,
}

/// Where a line's words went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    pub address: u16,
    /// How many words.
    pub len: usize,
    /// An index into [`Assembly::blocks`].
    pub block: usize,
    /// `None` in a .hex or .bin file, and for an unknown opcode.
    pub mnemonic: Option<&'static Mnemonic>,
}

impl Assembly {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The blocks in the order for an object file. Other simulators start at the first, so that is
    /// the one at which a run starts here.
    pub fn blocks_from_start(&self) -> impl Iterator<Item = &Block> {
        let start = start_of(&self.blocks);
        let is_other =
            move |block: &&Block| start.is_some_and(|start| !std::ptr::eq(start, *block));
        start.into_iter().chain(self.blocks.iter().filter(is_other))
    }

    /// The line with this number, if it puts words in memory.
    pub fn line(&self, number: usize) -> Option<&Line> {
        let index = self.lines.binary_search_by_key(&number, |line| line.number);
        index.ok().map(|index| &self.lines[index])
    }

    /// The words of one of this assembly's lines.
    pub fn words(&self, line: &Line) -> &[u16] {
        let block = &self.blocks[line.block];
        &block.words[usize::from(line.address - block.origin)..][..line.len]
    }

    pub(crate) fn failed(diagnostic: Diagnostic) -> Assembly {
        Assembly {
            diagnostics: vec![diagnostic],
            ..Assembly::default()
        }
    }

    pub(crate) fn too_large() -> Assembly {
        Assembly::failed(DiagnosticCode::FileTooLarge.at(
            0..0,
            "this file is larger than the limit of 2 MB",
            "check that it is an LC-3 program, or split it into several files",
        ))
    }
}

impl Block {
    /// A block whose words are all of one kind.
    pub fn new(origin: u16, words: Vec<u16>, kind: WordKind) -> Block {
        Block {
            origin,
            kinds: vec![kind; words.len()],
            words,
            range: 0..0,
        }
    }

    /// The addresses that it fills. They are `usize` because the end may be x10000.
    pub fn addresses(&self) -> Range<usize> {
        usize::from(self.origin)..usize::from(self.origin) + self.words.len()
    }

    pub fn contains(&self, address: u16) -> bool {
        self.addresses().contains(&usize::from(address))
    }

    /// Whether it holds an instruction.
    ///
    /// An object file does not say, so there it takes a built-in trap, `RET` or `RTI` to count.
    pub fn holds_code(&self) -> bool {
        self.words
            .iter()
            .zip(&self.kinds)
            .any(|(word, kind)| match kind {
                WordKind::Instruction => true,
                WordKind::Unknown => matches!(word, 0xF020..=0xF025 | 0xC1C0 | 0x8000),
                WordKind::Data | WordKind::Reserved => false,
            })
    }
}

/// The block at which a run starts: the first that holds an instruction, or else the first.
pub(crate) fn start_of<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Option<&'a Block> {
    blocks.into_iter().min_by_key(|block| !block.holds_code())
}

/// The number of words in memory.
pub(crate) const MEMORY_WORDS: usize = 1 << 16;

/// Pairs of indices whose spans share an address, the smaller index first.
///
/// Every span that overlaps another is in some pair, and there are fewer pairs than spans.
pub(crate) fn overlaps(spans: &[Range<usize>]) -> Vec<(usize, usize)> {
    let mut order: Vec<usize> = (0..spans.len()).collect();
    order.retain(|&index| !spans[index].is_empty());
    order.sort_by_key(|&index| spans[index].start);
    let mut pairs = Vec::new();
    let Some((&(mut furthest), rest)) = order.split_first() else {
        return pairs;
    };
    for &next in rest {
        if spans[next].start < spans[furthest].end {
            pairs.push((next.min(furthest), next.max(furthest)));
        }
        if spans[next].end > spans[furthest].end {
            furthest = next;
        }
    }
    pairs
}

/// Writes a span that is not empty as `x3000–x3004`.
pub(crate) fn describe_span(span: &Range<usize>) -> String {
    match span.len() {
        1 => format!("x{:04X}", span.start),
        _ => format!("x{:04X}–x{:04X}", span.start, span.end - 1),
    }
}
