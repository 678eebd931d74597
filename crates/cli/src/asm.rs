//! `gridstep asm`: assembles one file, or converts an object file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use gridstep_language::Diagnostic;
use gridstep_lc3::{Block, MAX_FILE_BYTES, Unit, object};
use gridstep_text::{RawFile, counted, decode, is_binary};
use serde_json::{Value, json};

use crate::files::{FileKind, extension};
use crate::{CommandError, diagnostics, files, output};

#[derive(Args)]
pub struct Asm {
    /// A source, .obj, .hex or .bin file, or - for standard input
    file: PathBuf,
    /// Write a .obj, .hex, .bin, .sym or .lst file; may be repeated
    ///
    /// A classic .obj, a .hex or a .bin file holds one block, so each but the one that a run starts at goes to a file such as NAME-x5000.obj.
    #[arg(short, long, value_name = "PATH")]
    output: Vec<PathBuf>,
    /// The kind of .obj file to write [default: classic]
    #[arg(long, value_name = "KIND")]
    format: Option<ObjFormat>,
    /// Print each line beside its address and words
    #[arg(long, conflicts_with = "json")]
    listing: bool,
    /// Print the blocks, symbols and diagnostics as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum ObjFormat {
    /// What lc3as writes and lc3sim reads
    #[value(alias = "lc3sim")]
    Classic,
    /// What lc3tools reads, with every block in one file
    Lc3tools,
}

impl Asm {
    pub fn run(self) -> Result<ExitCode, CommandError> {
        if self.format.is_some() && !self.output.iter().any(|path| extension(path) == "obj") {
            return Err(CommandError::Usage(
                "error: --format is for a .obj file, and none is to be written\nhelp: add `-o NAME.obj`".into(),
            ));
        }
        let kinds = self
            .output
            .iter()
            .map(|path| Kind::of(path, self.format))
            .collect::<Result<Vec<_>, _>>()?;
        let unit = read_unit(&self.file)?;
        if self.json {
            output::print_json(|out| writeln!(out, "{}", to_json(&unit)))?;
        } else {
            diagnostics::show_all(&unit);
        }
        if unit.assembly.has_errors() {
            return if self.json {
                Ok(ExitCode::FAILURE)
            } else {
                Err(not_assembled(&unit))
            };
        }
        let mut report = summary(&unit);
        let outputs = self.output.iter().zip(kinds);
        let outputs = Vec::from_iter(outputs.flat_map(|(path, kind)| kind.files(path, &unit)));
        (outputs.iter()).try_for_each(|(path, _)| self.check_output(path))?;
        for (path, contents) in outputs {
            files::write(&path, contents)?;
            report += &format!("wrote {}\n", path.display());
        }
        if self.listing {
            report = object::write_listing(&unit);
        }
        if !self.json {
            output::print(|out| out.write_all(report.as_bytes()))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn check_output(&self, path: &Path) -> Result<(), CommandError> {
        if files::are_same(path, &self.file) {
            return Err(CommandError::Usage(format!(
                "error: {} is the input file\nhelp: write to another name",
                path.display()
            )));
        }
        let (name, recognises): (_, fn(&[u8]) -> bool) = match &*extension(path) {
            "obj" => ("an object file", |bytes| {
                // A source has lines, and few objects are lines of printable characters.
                let is_text = |text: &str| text.contains('\n') && !text.contains('\0');
                !is_text(&decode(bytes)) || is_binary(&decode(bytes))
            }),
            // People write programs in these two forms too, and comments or spaces show it.
            "hex" => ("a file of bare words", |bytes| has_only_words(bytes, 4)),
            "bin" => ("a file of bare words", |bytes| has_only_words(bytes, 16)),
            "sym" => ("a symbol table", |bytes| {
                bytes.starts_with(b"// Symbol table")
            }),
            _ => ("a listing", |bytes| bytes.starts_with(b"Addr ")),
        };
        FileKind { name, recognises }.check(path)
    }
}

fn has_only_words(bytes: &[u8], digits: usize) -> bool {
    let is_word = |line: &str| line.len() == digits && line.chars().all(|c| c.is_ascii_hexdigit());
    decode(bytes).lines().all(is_word)
}

pub fn read_unit(path: &Path) -> Result<Unit, CommandError> {
    Ok(Unit::read(
        &path.to_string_lossy(),
        &RawFile::new(&files::read(path, MAX_FILE_BYTES)?),
    ))
}

/// The closing line for a file whose errors have already been shown.
pub fn not_assembled(unit: &Unit) -> CommandError {
    let errors = unit
        .assembly
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error())
        .count();
    CommandError::Input(format!(
        "error: {} has {}",
        unit.name,
        counted(errors, "error")
    ))
}

/// What an output file holds.
enum Kind {
    EachBlock(fn(&Block) -> Vec<u8>),
    Whole(fn(&Unit) -> Vec<u8>),
}

impl Kind {
    fn of(path: &Path, format: Option<ObjFormat>) -> Result<Kind, CommandError> {
        Ok(match extension(path).as_str() {
            "obj" if let Some(ObjFormat::Lc3tools) = format => Kind::Whole(object::write_lc3tools),
            "obj" => Kind::EachBlock(object::write_obj),
            "hex" => Kind::EachBlock(|block| object::write_hex(block).into()),
            "bin" => Kind::EachBlock(|block| object::write_bin(block).into()),
            "sym" => Kind::Whole(|unit| object::write_sym(&unit.assembly).into()),
            "lst" => Kind::Whole(|unit| object::write_listing(unit).into()),
            _ => {
                return Err(CommandError::Usage(format!(
                    "error: cannot tell what to write to {}\nhelp: end its name with .obj, .hex, .bin, .sym or .lst",
                    path.display()
                )));
            }
        })
    }

    fn files(self, path: &Path, unit: &Unit) -> Vec<(PathBuf, Vec<u8>)> {
        let write = match self {
            Kind::Whole(write) => return vec![(path.to_owned(), write(unit))],
            Kind::EachBlock(write) => write,
        };
        let later = |block: &Block| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-x{:04X}.", block.origin));
            name.push(path.extension().unwrap_or_default());
            path.with_file_name(name)
        };
        let blocks = unit.assembly.blocks_from_start().enumerate();
        blocks
            .filter(|(index, block)| *index == 0 || !block.words.is_empty())
            .map(|(index, block)| {
                (
                    if index == 0 {
                        path.to_owned()
                    } else {
                        later(block)
                    },
                    write(block),
                )
            })
            .collect()
    }
}

fn summary(unit: &Unit) -> String {
    let line = |block: &Block| {
        format!(
            "{}: {} at x{:04X}\n",
            unit.name,
            counted(block.words.len(), "word"),
            block.origin
        )
    };
    unit.assembly.blocks.iter().map(line).collect()
}

fn to_json(unit: &Unit) -> Value {
    let assembly = &unit.assembly;
    // Words beside an error are guesses, which a script must not load.
    let blocks = if assembly.has_errors() {
        &[][..]
    } else {
        &assembly.blocks
    };
    let mut symbols = BTreeMap::new();
    for symbol in assembly.symbols.iter() {
        symbols.entry(&symbol.name).or_insert(symbol.address);
    }
    json!({
        "blocks": Value::from_iter(blocks.iter().map(|block| json!({"origin": block.origin, "words": block.words}))),
        "symbols": symbols,
        "diagnostics": Value::from_iter(assembly.diagnostics.iter().map(diagnostic_json)),
    })
}

fn diagnostic_json(diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": diagnostic.severity.as_str(),
        "code": diagnostic.code,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "range": diagnostic.range,
        "fix": diagnostic.fixes.first().map(|fix| json!({"range": fix.range, "replacement": fix.replacement})),
    })
}
