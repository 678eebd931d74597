//! Reads files of ready-made words.

use gridstep_language::Diagnostic;
use gridstep_text::quote;

use super::{LC3TOOLS_MAGIC, LC3TOOLS_VERSION};
use crate::asm::lexer::lines;
use crate::asm::{Line, MEMORY_WORDS};
use crate::diagnostic::{DiagnosticCode, DiagnosticList};
use crate::isa::USER_MEMORY;
use crate::{Assembly, Block, Format, WordKind};

pub(crate) fn read_obj(bytes: &[u8]) -> Assembly {
    // Any even run of bytes reads as words, but real code always has bytes that do not print.
    if bytes.len() > 4
        && bytes
            .iter()
            .all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    {
        return damaged("this is text, not an object file of lc3as or lc3tools".into());
    }
    let (pairs, rest) = bytes.as_chunks();
    let mut words = pairs.iter().copied().map(u16::from_be_bytes);
    if !rest.is_empty() {
        return damaged(format!(
            "this object file ends in the middle of a word, at byte {}",
            bytes.len()
        ));
    }
    let blocks = words
        .next()
        .map(|origin| Block::new(origin, words.collect(), WordKind::Unknown));
    checked(blocks.into_iter().collect())
}

pub(crate) fn read_lc3tools(bytes: &[u8]) -> Assembly {
    let Some(mut rest) = bytes[LC3TOOLS_MAGIC.len()..].strip_prefix(LC3TOOLS_VERSION) else {
        return damaged("this lc3tools object file is not of version 1.1".into());
    };
    let mut blocks: Vec<Block> = Vec::new();
    while !rest.is_empty() {
        let offset = bytes.len() - rest.len();
        let Some((value, is_origin)) = take_record(&mut rest) else {
            return damaged(format!(
                "this object file ends in the middle of the record at byte {offset}"
            ));
        };
        match blocks.last_mut() {
            _ if is_origin => blocks.push(Block::new(value, Vec::new(), WordKind::Unknown)),
            Some(block) => push(block, value),
            None => return damaged("this object file does not start with an origin".into()),
        }
    }
    checked(blocks)
}

/// Reads a .hex or a .bin file.
pub(crate) fn read_words(text: &str, format: Format) -> Assembly {
    let (mut assembly, mut report) = (Assembly::default(), DiagnosticList::default());
    for (number, start, written) in entries(text) {
        let range = start..start + written.len();
        let word = parse_word(written, format).unwrap_or_else(|| {
            let help = match format {
                Format::Hex => {
                    "write four hex digits on each line, such as `F025`; a comment starts with `;`"
                }
                _ => "write sixteen 0s and 1s on each line; a comment starts with `;`",
            };
            let message = format!("{} is not a 16-bit word", quote(written));
            report.add(DiagnosticCode::BadObject.at(range.clone(), message, help));
            0
        });
        let Some(block) = assembly.blocks.first_mut() else {
            assembly.blocks.push(Block {
                range,
                ..Block::new(word, Vec::new(), WordKind::Unknown)
            });
            continue;
        };
        let Ok(address) = u16::try_from(block.addresses().end) else {
            report.add(Diagnostic {
                range,
                ..past_end(block)
            });
            break;
        };
        push(block, word);
        assembly.lines.push(Line {
            number,
            address,
            len: 1,
            block: 0,
            mnemonic: None,
        });
    }
    if assembly.blocks.is_empty() {
        return checked(Vec::new());
    }
    assembly.diagnostics = report.finish(text);
    assembly
}

/// Whether the text starts as a .hex or a .bin file does, with an origin and then a word.
pub(crate) fn format_of_words(text: &str) -> Option<Format> {
    [Format::Hex, Format::Bin].into_iter().find(|&format| {
        let words = entries(text)
            .take(2)
            .filter_map(|(_, _, written)| parse_word(written, format));
        words.count() == 2
    })
}

/// Whether text can hardly be anything but a .hex or a .bin file.
///
/// Lines of four digits, or of sixteen 0s and 1s, may be any numbers. It takes an origin such as
/// x3000, a built-in trap, or a hex word with a letter in it to settle the matter.
pub fn is_plainly_words(text: &str) -> bool {
    let Some(format) = format_of_words(text) else {
        return false;
    };
    let words =
        entries(text).filter_map(|(_, _, written)| Some((written, parse_word(written, format)?)));
    words.enumerate().any(|(index, (written, word))| {
        let is_usual_origin = index == 0 && USER_MEMORY.contains(&word) && word % 0x100 == 0;
        let is_trap = matches!(word, 0xF020..=0xF025);
        is_usual_origin || is_trap || written.contains(char::is_alphabetic)
    })
}

/// The number, offset and text of each line that holds more than a comment.
fn entries(text: &str) -> impl Iterator<Item = (usize, usize, &str)> {
    (1..)
        .zip(lines(text))
        .filter_map(|(number, (offset, line))| {
            let code = line.split(';').next()?.trim_end();
            let written = code.trim_start();
            (!written.is_empty()).then(|| (number, offset + code.len() - written.len(), written))
        })
}

fn parse_word(written: &str, format: Format) -> Option<u16> {
    let (digits, radix, count) = match format {
        Format::Hex => {
            let bare = ["0x", "0X", "x", "X"]
                .iter()
                .find_map(|prefix| written.strip_prefix(prefix));
            (bare.unwrap_or(written).to_owned(), 16, 4)
        }
        _ => (written.split_whitespace().collect(), 2, 16),
    };
    let is_whole = digits.len() == count && digits.chars().all(|digit| digit.is_digit(radix));
    u16::from_str_radix(&digits, radix)
        .ok()
        .filter(|_| is_whole)
}

/// Takes a value and whether it is an origin, and passes over the source line after them.
fn take_record(bytes: &mut &[u8]) -> Option<(u16, bool)> {
    let (&[low, high, is_origin, ref length @ ..], rest) = bytes.split_first_chunk::<7>()?;
    *bytes = rest.get(u32::from_le_bytes(*length) as usize..)?;
    Some((u16::from_le_bytes([low, high]), is_origin != 0))
}

fn push(block: &mut Block, word: u16) {
    block.words.push(word);
    block.kinds.push(WordKind::Unknown);
}

fn checked(blocks: Vec<Block>) -> Assembly {
    match blocks
        .iter()
        .find(|block| block.addresses().end > MEMORY_WORDS)
    {
        Some(block) => Assembly::failed(past_end(block)),
        None if blocks.is_empty() => damaged("this object file is empty".into()),
        None => Assembly {
            blocks,
            ..Assembly::default()
        },
    }
}

fn past_end(block: &Block) -> Diagnostic {
    let message = format!(
        "the block at x{:04X} goes past xFFFF, the end of memory",
        block.origin
    );
    DiagnosticCode::PastEndOfMemory.at(0..0, message, "check that the first word is the origin")
}

fn damaged(message: String) -> Assembly {
    let help = "assemble it again, or open its source instead";
    Assembly::failed(DiagnosticCode::BadObject.at(0..0, message, help))
}
