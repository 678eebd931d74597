//! Writes what the assembler made.

use std::collections::BTreeMap;

use super::{LC3TOOLS_MAGIC, LC3TOOLS_VERSION};
use crate::asm::lexer::lines;
use crate::{Assembly, Block, Unit, disassemble};

/// A classic .obj file, which holds one block.
pub fn write_obj(block: &Block) -> Vec<u8> {
    image(block).flat_map(u16::to_be_bytes).collect()
}

/// The .obj file of lc3tools, which holds every block, and each line beside its first word.
pub fn write_lc3tools(unit: &Unit) -> Vec<u8> {
    let mut bytes = [LC3TOOLS_MAGIC, LC3TOOLS_VERSION].concat();
    let mut record = |value: u16, is_origin: bool, text: &str| {
        bytes.extend(value.to_le_bytes());
        bytes.push(is_origin.into());
        bytes.extend((text.len() as u32).to_le_bytes());
        bytes.extend(text.as_bytes());
    };
    let texts: Vec<&str> = lines(&unit.text).map(|(_, text)| text.trim()).collect();
    let placed = unit.assembly.lines.iter();
    let numbers = BTreeMap::from_iter(placed.map(|line| (usize::from(line.address), line.number)));
    for block in unit.assembly.blocks_from_start() {
        record(
            block.origin,
            true,
            unit.text.get(block.range.clone()).unwrap_or_default(),
        );
        for (address, &word) in block.addresses().zip(&block.words) {
            let text = numbers
                .get(&address)
                .and_then(|number| texts.get(number - 1));
            record(word, false, text.unwrap_or(&""));
        }
    }
    bytes
}

pub fn write_hex(block: &Block) -> String {
    image(block).map(|word| format!("{word:04X}\n")).collect()
}

pub fn write_bin(block: &Block) -> String {
    image(block).map(|word| format!("{word:016b}\n")).collect()
}

/// A .sym file, with the header that other tools look for.
pub fn write_sym(assembly: &Assembly) -> String {
    let mut text = String::from(
        "// Symbol table\n// Scope level 0:\n//\tSymbol Name       Page Address\n//\t----------------  ------------\n",
    );
    for symbol in assembly.symbols.iter() {
        text += &format!("//\t{:<16}  {:04X}\n", symbol.name, symbol.address);
    }
    text
}

/// Each line of the text beside its address and words. An object file is disassembled.
pub fn write_listing(unit: &Unit) -> String {
    let assembly = &unit.assembly;
    let columns = |address: usize, word: u16| format!("x{address:04X}  x{word:04X}  {word:016b}");
    let mut listing = format!("{:<30}  {:>5}  Source\n", "Addr   Hex    Binary", "Line");
    let mut row = |columns: &str, line: &str, text: &str| {
        listing += format!("{columns:<30}  {line:>5}  {text}").trim_end();
        listing.push('\n');
    };
    if unit.text.is_empty() {
        for (address, &word) in assembly
            .blocks
            .iter()
            .flat_map(|b| b.addresses().zip(&b.words))
        {
            row(
                &columns(address, word),
                "",
                &disassemble(word, address as u16, |_| None),
            );
        }
    }
    for (number, (_, text)) in (1..).zip(lines(&unit.text)) {
        let mut words = assembly.line(number).into_iter().flat_map(|line| {
            let addressed = (usize::from(line.address)..).zip(assembly.words(line));
            addressed.map(|(address, &word)| columns(address, word))
        });
        row(&words.next().unwrap_or_default(), &number.to_string(), text);
        words.for_each(|word| row(&word, "", ""));
    }
    listing
}

fn image(block: &Block) -> impl Iterator<Item = u16> {
    std::iter::once(block.origin).chain(block.words.iter().copied())
}
