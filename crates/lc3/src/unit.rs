//! One file of a program, whatever its format.

use gridstep_language::{Diagnostic, SourceFile};
use gridstep_text::RawFile;

use crate::asm::{Assembly, Block, Symbols, assemble};
use crate::diagnostic::DiagnosticCode;
use crate::{MAX_FILE_BYTES, object};

/// A named file, read as far as it could be. What is wrong with it is in its diagnostics.
#[derive(Clone, Debug)]
pub struct Unit {
    pub name: String,
    pub format: Format,
    /// What the ranges and line numbers refer to. Empty for a file that is not text.
    pub text: String,
    pub assembly: Assembly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Source,
    /// Big-endian words, the origin first.
    Obj,
    /// The object file of lc3tools.
    Lc3ToolsObj,
    Hex,
    Bin,
}

/// Reads each of a program's files, and gives each diagnostic the index of its file.
pub fn assemble_all(files: &[SourceFile]) -> Vec<Unit> {
    let mut units: Vec<Unit> = files.iter().map(Unit::of).collect();
    for (file, unit) in units.iter_mut().enumerate() {
        for diagnostic in &mut unit.assembly.diagnostics {
            diagnostic.file = file;
        }
    }
    units
}

impl Unit {
    /// Assembles a file's text, or reads its words.
    pub fn of(file: &SourceFile) -> Unit {
        Unit::read(&file.name, &RawFile::of_text(&file.text))
    }

    /// Reads a file in any [`Format`].
    pub fn read(name: &str, file: &RawFile) -> Unit {
        let bytes = file.bytes;
        if bytes.len() > MAX_FILE_BYTES {
            return Unit::without_text(name, Format::Source, Assembly::too_large());
        }
        let format = Format::detect(name, file);
        let read_text: fn(&str) -> Assembly = match format {
            Format::Obj => return Unit::without_text(name, format, object::read_obj(bytes)),
            Format::Lc3ToolsObj => {
                return Unit::without_text(name, format, object::read_lc3tools(bytes));
            }
            Format::Source => assemble,
            Format::Hex => |text| object::read_words(text, Format::Hex),
            Format::Bin => |text| object::read_words(text, Format::Bin),
        };
        let text = file.text();
        if is_binary(text) {
            return Unit::without_text(name, format, Assembly::failed(not_text()));
        }
        Unit {
            name: name.to_owned(),
            format,
            assembly: read_text(text),
            text: text.into(),
        }
    }

    /// Assembles text from an editor.
    pub fn from_source(name: &str, source: &str) -> Unit {
        let (name, text) = (name.to_owned(), source.to_owned());
        Unit {
            name,
            format: Format::Source,
            text,
            assembly: assemble(source),
        }
    }

    /// Wraps generated blocks, to link them with a program.
    pub fn from_blocks(name: &str, blocks: Vec<Block>) -> Unit {
        Unit::without_text(
            name,
            Format::Obj,
            Assembly {
                blocks,
                ..Assembly::default()
            },
        )
    }

    /// Drops the blocks that `keep` refuses, and forgets their lines and labels.
    pub fn retain_blocks(&mut self, mut keep: impl FnMut(&Block) -> bool) {
        let assembly = &mut self.assembly;
        let kept: Vec<bool> = assembly.blocks.iter().map(&mut keep).collect();
        // A label belongs to the last block that starts before it in the text.
        let symbols = assembly.symbols.iter().filter(|symbol| {
            let after = assembly
                .blocks
                .partition_point(|block| block.range.start <= symbol.range.start);
            after == 0 || kept[after - 1]
        });
        assembly.symbols = Symbols::new(symbols.cloned().collect());
        let new_indices: Vec<usize> = kept
            .iter()
            .scan(0, |count, &is_kept| {
                Some(std::mem::replace(count, *count + usize::from(is_kept)))
            })
            .collect();
        assembly.lines.retain(|line| kept[line.block]);
        for line in &mut assembly.lines {
            line.block = new_indices[line.block];
        }
        let mut kept = kept.into_iter();
        assembly.blocks.retain(|_| kept.next() == Some(true));
    }

    fn without_text(name: &str, format: Format, assembly: Assembly) -> Unit {
        Unit {
            name: name.to_owned(),
            format,
            text: String::new(),
            assembly,
        }
    }
}

impl Format {
    /// Recognises a file by its content, and by its name where the content leaves doubt.
    pub fn detect(name: &str, file: &RawFile) -> Format {
        if file.bytes.starts_with(object::LC3TOOLS_MAGIC) {
            return Format::Lc3ToolsObj;
        }
        let (named, text) = (Format::named(name), file.text());
        if is_binary(text) {
            let is_obj = named == Some(Format::Obj) || looks_like_obj(file.bytes);
            return if is_obj { Format::Obj } else { Format::Source };
        }
        if has_origin(text) {
            return Format::Source;
        }
        object::format_of_words(text)
            .or(named)
            .unwrap_or(Format::Source)
    }

    /// The format that a file's extension claims.
    pub fn named(name: &str) -> Option<Format> {
        let (_, extension) = name.rsplit_once('.')?;
        match extension.to_ascii_lowercase().as_str() {
            "asm" => Some(Format::Source),
            "obj" => Some(Format::Obj),
            "hex" => Some(Format::Hex),
            "bin" => Some(Format::Bin),
            _ => None,
        }
    }
}

/// A source may hold any bytes in its comments, so one with an `.ORIG` is text regardless.
fn is_binary(text: &str) -> bool {
    gridstep_text::is_binary(text) && !has_origin(text)
}

/// Any even run of bytes is a classic object file, so a picture would be one too. A file not named
/// .obj must therefore start with a round origin, and not look like UTF-16 without its mark.
fn looks_like_obj(bytes: &[u8]) -> bool {
    let (words, odd_byte) = bytes.as_chunks();
    let is_utf16 = words.iter().take(8).all(|&[_, low]| low == 0);
    matches!(words, [[0x01..0xFE, 0x00 | 0x80], ..]) && odd_byte.is_empty() && !is_utf16
}

/// Whether a line starts with `.ORIG`, perhaps after a label. Comments do not count, and nor does
/// a sentence that mentions it further along.
pub fn has_origin(text: &str) -> bool {
    let separates = |c: char| c.is_whitespace() || matches!(c, ':' | ',' | '\u{FEFF}' | '\u{200B}');
    text.split(['\n', '\r'])
        .filter_map(|line| line.split(';').next())
        .filter(|code| !code.trim_start().starts_with('/'))
        .flat_map(|code| {
            code.split(separates)
                .filter(|word| !word.is_empty())
                .take(2)
        })
        .any(|word| word.eq_ignore_ascii_case(".ORIG"))
}

fn not_text() -> Diagnostic {
    DiagnosticCode::NotText.at(
        0..0,
        "this file is neither text nor an LC-3 object file",
        "save the program as plain text; an object file's name ends in .obj",
    )
}
