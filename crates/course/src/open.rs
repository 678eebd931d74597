//! Opens a file as a level or as code, and finds the jungle in a program.

use gridstep_document::is_c;
use gridstep_document::open::{Content, check_code_size, is_c_file, recognise, recognise_for};
use gridstep_grid::{InputError, Level, Rules};
use gridstep_lc3::{Format, Unit, disassemble};

use crate::{Code, Document, SourceFile, list};

pub enum Opened {
    Level(Document),
    /// C or LC-3 code. It may have errors, which are for the editor to show.
    Code {
        /// One file, but for an object file with several blocks.
        files: Vec<SourceFile>,
        /// Whether it holds an instruction, and so is more than data such as `Jungle.asm`.
        is_program: bool,
        /// The jungle in its linked list, or what is wrong with that. `None` if it has no list.
        jungle: Option<Result<Level, InputError>>,
    },
}

/// Reads a level or code in any form. The name counts only where the content leaves doubt.
pub fn file(name: &str, bytes: &[u8]) -> Result<Opened, InputError> {
    let unit = match recognise(name, bytes)? {
        Content::Level(document) => return Ok(Opened::Level(document)),
        Content::Code if is_c_file(name, bytes) => {
            return Ok(Opened::Code {
                files: vec![c_file(name, bytes)?],
                is_program: true,
                jungle: None,
            });
        }
        Content::Code => Unit::read(name, bytes),
        Content::Toml => return Err(is_an_exercise()),
        Content::Drafts(_) | Content::Marks => return Err(is_for_the_page()),
    };
    let assembly = &unit.assembly;
    let files = match (unit.text.is_empty(), assembly.diagnostics.first()) {
        (true, Some(error)) if !bytes.is_empty() => {
            return Err(InputError::new(&error.message, &error.help));
        }
        (true, None) if unit.format != Format::Source => hex_files(&unit)?,
        _ => vec![SourceFile {
            name: name.into(),
            text: unit.text.clone(),
        }],
    };
    Ok(Opened::Code {
        files,
        is_program: assembly.blocks.iter().any(|block| block.holds_code()),
        jungle: list::is_in(&unit).then(|| list::read(&unit)),
    })
}

/// Reads a level in any form, a linked list included. `rules` says which game to expect, where the
/// caller knows.
pub fn level(bytes: &[u8], rules: Option<Rules>) -> Result<Document, InputError> {
    let unit = || Unit::read("", bytes);
    let mut document = match recognise_for(rules, "", bytes) {
        Ok(Content::Level(document)) => document,
        Ok(Content::Code) if is_c_file("", bytes) => {
            return Err(InputError::new(
                "this file is a C program, not a level",
                "name the level that it reads, such as blocks1.txt",
            ));
        }
        Ok(Content::Code) => list::read(&unit())?.into(),
        Ok(Content::Toml) => return Err(is_an_exercise()),
        Ok(Content::Drafts(_) | Content::Marks) => return Err(is_for_the_page()),
        // With no name to go by, a .hex file of digits alone is known only by the list in it.
        Err(refusal) => list::read(&Some(unit()).filter(list::is_in).ok_or(refusal)?)?.into(),
    };
    if let Some(expected) = rules {
        document.level.rules = expected.or_variant(document.level.rules)?;
    }
    Ok(document)
}

/// Reads a file of C. An extension tells the language, so C that has another name gains `.c`.
pub fn c_file(name: &str, bytes: &[u8]) -> Result<SourceFile, InputError> {
    check_code_size(bytes)?;
    let text = gridstep_text::decode(bytes);
    if gridstep_text::is_binary(&text) {
        return Err(InputError::new(
            "this is not a text file",
            "save the program as plain text, then open that file",
        ));
    }
    let name = match name.trim_end_matches(".txt") {
        "" => "blocks.c".into(),
        name if is_c(name) => name.into(),
        name => format!("{name}.c"),
    };
    Ok(SourceFile { name, text })
}

fn is_an_exercise() -> InputError {
    InputError::new(
        "this file is an exercise or a course, not one level or program",
        "open it in Gridstep's page, or give an exercise to `gridstep check --exercise`",
    )
}

fn is_for_the_page() -> InputError {
    InputError::new(
        "this file is a backup of drafts or a class's marks, not one level or program",
        "open it in Gridstep's page, then download what you need",
    )
}

/// An object file as text that an editor can show: a `.hex` file for each block.
fn hex_files(unit: &Unit) -> Result<Vec<SourceFile>, InputError> {
    let blocks = &unit.assembly.blocks;
    if blocks.len() > Code::MAX_FILES {
        return Err(InputError::new(
            format!("this object file has more than {} blocks", Code::MAX_FILES),
            "open its source instead",
        ));
    }
    let stem = unit
        .name
        .rsplit_once('.')
        .map_or(&*unit.name, |(stem, _)| stem);
    let files = blocks.iter().map(|block| {
        let mut text = format!("{:04X} ; the origin\n", block.origin);
        let is_code = block.holds_code();
        for (address, &word) in block.addresses().zip(&block.words) {
            let meaning = match word {
                0x20..0x7F => format!("'{}'", char::from(word as u8)),
                _ if is_code => disassemble(word, address as u16, |_| None),
                _ => format!("#{}", word as i16),
            };
            text += &format!("{word:04X} ; x{address:04X} {meaning}\n");
        }
        let name = match blocks.len() {
            1 => format!("{stem}.hex"),
            _ => format!("{stem}-x{:04X}.hex", block.origin),
        };
        SourceFile { name, text }
    });
    Ok(files.collect())
}
