//! The files that a case gives a C program, and those that the program must leave behind.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gridstep_judge::Exhibit;
use gridstep_judge::output::{OutputMatch, shortened};
use gridstep_language::SourceFile;
use gridstep_text::{Encoding, counted, quote};
use toml::de::DeValue;
use toml_edit::{InlineTable, Value};

use crate::exercise::outcome::{Complaint, wrong_text};
use crate::exercise::read::MAX_NAME;
use crate::exercise::trial::on_one_line;
use crate::toml_file::{Field, MAX_TEXT, Read};

const MAX_FILES: usize = 8;

#[derive(Debug)]
pub struct CaseFile {
    pub name: String,
    contents: Contents,
}

#[derive(Debug)]
enum Contents {
    /// A program reads and writes it in the encoding of its own strings.
    Text(String),
    Bytes(Vec<u8>),
}

pub fn read(field: &Field) -> Read<Vec<CaseFile>> {
    const WANTED: &str = "{ \"a.txt\" = \"…\" } or { \"a.bmp\" = { base64 = \"…\" } }, with the file's name in quotes";
    let table = field.table(WANTED)?;
    field.within(table.fields.len(), MAX_FILES, "files")?;
    let file = |file: &Field| {
        let contents = match file.value {
            // TOML also reads a name with a dot and no quotes as a table.
            DeValue::Table(_) => match &file.table(WANTED)?.fields[..] {
                [only] if only.name == "base64" => Contents::Bytes(bytes(only)?),
                _ => return Err(file.wrong(WANTED)),
            },
            _ => Contents::Text(file.text(MAX_TEXT)?.into()),
        };
        let name = file.name.into();
        Ok(CaseFile { name, contents })
    };
    table.fields.iter().map(file).collect()
}

pub fn names(field: &Field) -> Read<Vec<String>> {
    let items = field.list(MAX_FILES, "[\"out.txt\"]")?;
    (items.iter().map(|item| Ok(item.line(MAX_NAME)?.into()))).collect()
}

fn bytes(field: &Field) -> Read<Vec<u8>> {
    // The `base64` command breaks its output into lines.
    let letters = String::from_iter(field.text(2 * MAX_TEXT)?.split_whitespace());
    let bytes = STANDARD.decode(letters).map_err(|_| {
        field.error(
            "this is not base64",
            "paste what the command `base64 FILE` prints",
        )
    })?;
    field.within(bytes.len(), MAX_TEXT, "bytes")?;
    Ok(bytes)
}

impl CaseFile {
    /// A file that a solution has written.
    pub fn written(name: &str, bytes: &[u8], encoding: Encoding) -> CaseFile {
        let text = encoding.show(bytes);
        let is_plain = !text.contains(|one: char| one.is_control() && !"\n\t".contains(one));
        let contents = match is_plain && encoding.encode(&text) == bytes {
            true => Contents::Text(text),
            false => Contents::Bytes(bytes.into()),
        };
        let name = name.into();
        CaseFile { name, contents }
    }

    pub fn size(&self) -> usize {
        match &self.contents {
            Contents::Text(text) => text.len(),
            Contents::Bytes(bytes) => bytes.len(),
        }
    }

    pub fn bytes(&self, encoding: Encoding) -> Vec<u8> {
        match &self.contents {
            Contents::Text(text) => encoding.encode(text),
            Contents::Bytes(bytes) => bytes.clone(),
        }
    }

    pub fn as_text(&self) -> Option<SourceFile> {
        match &self.contents {
            Contents::Text(text) => Some(SourceFile::new(&self.name, text)),
            Contents::Bytes(_) => None,
        }
    }

    /// Its text, or its first bytes.
    pub fn whole(&self) -> String {
        self.as_text()
            .map_or_else(|| self.preview(), |file| file.text)
    }

    /// Its start, for a report.
    pub fn preview(&self) -> String {
        match &self.contents {
            _ if self.size() == 0 => "empty".into(),
            Contents::Text(text) => shortened(text),
            Contents::Bytes(bytes) => format!("{}: {}", counted(bytes.len(), "byte"), hex(bytes)),
        }
    }

    /// Its contents as an exercise's file gives them.
    pub fn to_toml(&self) -> Value {
        match &self.contents {
            Contents::Text(text) => on_one_line(text),
            Contents::Bytes(bytes) => {
                InlineTable::from_iter([("base64", STANDARD.encode(bytes))]).into()
            }
        }
    }

    /// How what a program wrote differs from this.
    pub fn complaint(
        &self,
        actual: &[u8],
        compare: OutputMatch,
        encoding: Encoding,
    ) -> Option<Complaint> {
        let file = format!("the file {}", quote(&self.name));
        let (words, [expected, actual]) = match &self.contents {
            Contents::Text(expected) => {
                let actual = encoding.show(actual);
                let words = wrong_text(expected, &actual, compare)?;
                let texts = [shortened(expected), shortened(&actual)];
                (words.replacen("its output", &file, 1), texts)
            }
            Contents::Bytes(expected) => {
                let both = [expected, actual];
                let longest = expected.len().max(actual.len());
                let at = (0..longest).find(|&at| expected.get(at) != actual.get(at))?;
                let words = match both.map(|bytes| bytes.get(at)) {
                    [Some(wanted), Some(found)] => format!(
                        "the byte at offset {at} of {file} should be 0x{wanted:02X}, but is 0x{found:02X}"
                    ),
                    _ => {
                        let [wanted, found] = both.map(|bytes| counted(bytes.len(), "byte"));
                        format!("{file} should have {wanted}, but has {found}")
                    }
                };
                let from = at - at % SHOWN_BYTES;
                (
                    words,
                    both.map(|bytes| format!("from offset {from}: {}", hex(&bytes[from..]))),
                )
            }
        };
        let exhibit = |caption, text| Exhibit::Text { caption, text };
        Some(Complaint {
            exhibits: vec![
                exhibit(format!("Expected {}", self.name), expected),
                exhibit("What it wrote".into(), actual),
            ],
            ..Complaint::new(words)
        })
    }
}

const SHOWN_BYTES: usize = 16;

fn hex(bytes: &[u8]) -> String {
    let shown = bytes
        .iter()
        .take(SHOWN_BYTES)
        .map(|byte| format!("{byte:02X}"));
    let rest = (bytes.len() > SHOWN_BYTES).then(|| "…".to_owned());
    Vec::from_iter(shown.chain(rest)).join(" ")
}
