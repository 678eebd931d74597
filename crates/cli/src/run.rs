//! `gridstep run`: links files and runs them.

mod c;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use gridstep_assignments::simba;
use gridstep_judge::{FileKind, stand_ins_in_words};
use gridstep_language::{Finding, Language, Stop};
use gridstep_lc3::machine::{Console, MAX_WARNINGS};
use gridstep_lc3::{Debugger, Edition, MAX_FILE_BYTES, Machine, Program, Settings, Unit};
use gridstep_text::RawFile;
use serde_json::{Value, json};

use crate::asm::not_assembled;
use crate::terminal::Keyboard;
use crate::{CommandError, c_source, diagnostics, files, output};

const JSON_LIMIT: u64 = 100_000_000;
/// The instructions between two prints. The console keeps only the end of its output, which must
/// hold all that so many can write.
const SLICE: u64 = Console::KEPT as u64;

#[derive(Args)]
pub struct Run {
    /// C files (.c and .h), or LC-3 source, .obj, .hex or .bin files, which are loaded together
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The keys to type. Without this or --json, they come from standard input
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true)]
    input: Option<String>,
    /// A file that a C program may open. It also sees a blocks1.txt that lies beside its source
    #[arg(long, value_name = "PATH")]
    file: Vec<PathBuf>,
    /// Save the files that a C program writes in this folder, which must be new or empty
    #[arg(long, value_name = "FOLDER")]
    written: Option<PathBuf>,
    /// The edition of the textbook to follow
    #[arg(long, default_value_t = 3, value_name = "2|3", value_parser = clap::value_parser!(u8).range(2..=3))]
    edition: u8,
    /// Let the program touch system memory and the device registers
    #[arg(long)]
    ignore_privilege: bool,
    /// Stop after this many instructions, or steps of C [default: none, or 100000000 with --json]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Start with random registers and unset memory, made from this number
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start at this label or address, in place of the first block of code
    #[arg(long, value_name = "PLACE")]
    start: Option<String>,
    /// Print the output, the registers and the findings as JSON when the run ends
    #[arg(long)]
    json: bool,
    /// The arguments for a C program's `main`
    #[arg(last = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
}

impl Run {
    pub fn run(mut self) -> Result<ExitCode, CommandError> {
        (self.files, self.file) = (files::matching(&self.files), files::matching(&self.file));
        let read = |path| files::read(path, MAX_FILE_BYTES).map(|bytes| (path, bytes));
        let files = self.files.iter().map(PathBuf::as_path).map(read);
        let (in_c, others): (Vec<_>, Vec<_>) = (files.collect::<Result<Vec<_>, _>>()?.into_iter())
            .partition(|(path, bytes)| {
                FileKind::of(&path.to_string_lossy(), &RawFile::new(bytes), None)
                    == FileKind::Code(Language::C)
            });
        match (&in_c[..], &others[..]) {
            ([], _) if !self.file.is_empty() => Err(CommandError::Usage(
                "error: --file is for C\nhelp: to load data into the LC-3, name it beside the program".into(),
            )),
            ([], _) if self.written.is_some() || !self.arguments.is_empty() => Err(CommandError::Usage(
                "error: --written and arguments after `--` are for C\nhelp: leave them out for LC-3".into(),
            )),
            ([], _) => {
                let units = others.iter().map(|(path, bytes)| Unit::read(&path.to_string_lossy(), &RawFile::new(bytes)));
                self.run_lc3(link(units.collect())?)
            }
            (_, []) => {
                let sources = in_c.iter().map(|(path, bytes)| c_source::source(path, bytes));
                self.run_c(&sources.collect::<Result<Vec<_>, _>>()?)
            }
            (_, [(other, _), ..]) => Err(CommandError::Usage(format!(
                "error: {0} is not C, but the other files are\nhelp: to let the program open it, write `--file {0}`",
                other.display()
            ))),
        }
    }

    fn run_lc3(&self, program: Program) -> Result<ExitCode, CommandError> {
        let settings = self.settings(&program)?;
        if simba::lacks_jungle(program.units()) {
            output::note(
                "this Save Simba program needs a jungle: name its file too, such as Jungle.asm",
            );
        }
        let mut debugger = Debugger::new(program, settings);
        if let Some(words) = stand_ins_in_words(&simba::stand_in(&mut debugger)) {
            output::note(&words);
        }
        debugger.type_keys(self.input.as_deref().unwrap_or_default().as_bytes());
        let mut halted = false;
        let run = |out: &mut dyn Write| {
            let stop = if self.json {
                self.run_for_json(&mut debugger, out)?
            } else {
                self.run_live(&mut debugger, out)?
            };
            halted = stop == Stop::Halted;
            Ok(())
        };
        if self.json {
            output::print_json(run)?;
        } else {
            output::print_exact(run)?;
        }
        Ok(if halted {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }

    fn settings(&self, program: &Program) -> Result<Settings, CommandError> {
        let find = |place: &str| {
            // Scripts rely on bare digits being decimal, though the page reads `3000` as hex.
            let label = program.symbol(place).map(|symbol| symbol.address);
            label.or_else(|| program.word(place)).ok_or_else(|| {
                CommandError::Usage(format!("error: cannot start at `{place}`\nhelp: give one of the program's labels, or an address such as x3000"))
            })
        };
        Ok(Settings {
            edition: if self.edition == 2 {
                Edition::Second
            } else {
                Edition::Third
            },
            ignore_privilege: self.ignore_privilege,
            seed: self.seed,
            entry: self.start.as_deref().map(find).transpose()?,
        })
    }

    /// Runs to the end, and then prints one object.
    fn run_for_json(&self, debugger: &mut Debugger, out: &mut dyn Write) -> io::Result<Stop> {
        let mut output = Vec::new();
        let stop = drive(
            debugger,
            self.limit.unwrap_or(JSON_LIMIT),
            None,
            &mut output,
        )?;
        writeln!(out, "{}", to_json(debugger.machine(), &stop, &output))?;
        Ok(stop)
    }

    /// Runs for a person, who sees output and findings as they come.
    fn run_live(&self, debugger: &mut Debugger, out: &mut dyn Write) -> io::Result<Stop> {
        debugger.pause_on_warnings = true;
        let keyboard = self.input.is_none().then(Keyboard::open);
        let stop = drive(
            debugger,
            self.limit.unwrap_or(u64::MAX),
            keyboard.as_ref(),
            out,
        )?;
        let machine = debugger.machine();
        if stop != Stop::Halted {
            finish_line(machine);
        }
        if machine.findings().count() >= MAX_WARNINGS {
            output::note(&format!("warnings stop after the first {MAX_WARNINGS}"));
        }
        // From 7 on, these are a bell, a backspace and a tab, which a program may mean.
        if let Some(digit) = machine.console().tail().iter().find(|&&byte| byte < 7) {
            output::note(&format!(
                "it printed x0{digit}, which has no picture: to print the digit {digit}, add x30 to it before `OUT`"
            ));
        }
        match &stop {
            Stop::Fault(fault) => diagnostics::show_finding_in_lc3(machine.program(), fault),
            Stop::Input => output::note(&format!(
                "the program waits for a key at {}, and there are no more",
                position(machine)
            )),
            Stop::Budget => output::note(&format!(
                "stopped at {}, after the limit of {} instructions",
                position(machine),
                machine.steps()
            )),
            _ => {}
        }
        Ok(stop)
    }
}

fn link(units: Vec<Unit>) -> Result<Program, CommandError> {
    units.iter().for_each(diagnostics::show_all);
    if let Some(unit) = units.iter().find(|unit| unit.assembly.has_errors()) {
        return Err(not_assembled(unit));
    }
    Program::link(units.clone()).map_err(|error| {
        let unit = &units[error.file];
        diagnostics::show(Some((&unit.name, &unit.text)), &error);
        CommandError::Input("error: these files cannot be loaded together".into())
    })
}

/// Runs to a halt, a fault, the last key, or the limit, which is [`Stop::Budget`].
fn drive(
    debugger: &mut Debugger,
    limit: u64,
    keyboard: Option<&Keyboard>,
    out: &mut dyn Write,
) -> io::Result<Stop> {
    let mut printed = 0;
    loop {
        let stop = debugger.run(SLICE.min(limit - debugger.machine().steps()));
        let machine = debugger.machine();
        out.write_all(machine.console().since(printed))?;
        out.flush()?;
        printed = machine.console().total();
        let keys = match &stop {
            Stop::Budget if machine.steps() < limit => keyboard
                .filter(|_| machine.queued_keys().len() == 0)
                .and_then(Keyboard::typed),
            Stop::Input if let Some(keys) = keyboard.and_then(Keyboard::wait) => Some(keys),
            Stop::Warning(warning) => {
                finish_line(machine);
                diagnostics::show_finding_in_lc3(machine.program(), warning);
                None
            }
            _ => return Ok(stop),
        };
        debugger.type_keys(&keys.unwrap_or_default());
    }
}

/// Keeps a message off the end of the program's last line, without adding to its output.
fn finish_line(machine: &Machine) {
    if machine
        .console()
        .tail()
        .last()
        .is_some_and(|&last| last != b'\n')
    {
        output::message("");
    }
}

fn position(machine: &Machine) -> String {
    let (program, pc) = (machine.program(), machine.program_cpu().pc());
    match program.place_of(pc) {
        Some(place) => format!("{}:{}", program.units()[place.file].name, place.line),
        None => format!("x{pc:04X}"),
    }
}

fn to_json(machine: &Machine, stop: &Stop, output: &[u8]) -> Value {
    let program = machine.program();
    let finding = |finding: &Finding| {
        let source = finding.site.place.map(|place| &program.units()[place.file]);
        json!({
            "code": finding.code,
            "kind": finding.kind.as_str(),
            "file": source.or(finding.site.address.and_then(|at| program.unit_at(at))).map(|unit| &unit.name),
            "line": finding.site.place.map(|place| place.line),
            "address": finding.site.address,
            "message": finding.message,
            "help": finding.help,
        })
    };
    let cpu = machine.program_cpu();
    json!({
        "stop": match stop {
            Stop::Halted => "halt",
            Stop::Input => "input",
            Stop::Fault(_) => "fault",
            _ => "limit",
        },
        "output": Console::decode(output),
        "registers": cpu.registers(),
        "pc": cpu.pc(),
        "psr": cpu.psr(),
        "instructions": machine.steps(),
        "findings": Value::from_iter(machine.findings().map(finding)),
    })
}
