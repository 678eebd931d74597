//! `gridstep run` for C.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridstep_c::{Debugger, Leak, Setup};
use gridstep_grid::{MAX_FILE_BYTES, Rules, read};
use gridstep_judge::c::written_files;
use gridstep_language::{Diagnostic, Finding, Goal, SourceFile, Stop};
use gridstep_text::{Encoding, grouped, listed, quote};
use serde_json::{Value, json};

use super::{JSON_LIMIT, Run};
use crate::output::legible;
use crate::{CommandError, c_source, diagnostics, files, output, play, terminal};

/// The steps between two prints.
const SLICE: u64 = 100_000;

impl Run {
    pub(super) fn run_c(&self, sources: &[SourceFile]) -> Result<ExitCode, CommandError> {
        if self.start.is_some() || self.ignore_privilege {
            return Err(CommandError::Usage(
                "error: --start and --ignore-privilege are for LC-3\nhelp: leave them out for C"
                    .into(),
            ));
        }
        let setup = Setup {
            files: self.data_files()?,
            arguments: self.arguments.clone(),
            garbage_seed: self.seed,
            ..Setup::default()
        };
        if let Some(folder) = &self.written {
            files::make_empty_folder(folder)?;
        }
        let has_halted = match self.json {
            true => self.run_c_for_json(sources, setup)?,
            false => self.run_c_live(sources, setup)?,
        };
        Ok(ExitCode::from(u8::from(!has_halted)))
    }

    /// Each `--file`, under its own name and as it was typed, and the level beside the source.
    fn data_files(&self) -> Result<Vec<(String, Vec<u8>)>, CommandError> {
        let beside = self
            .files
            .iter()
            .map(|source| source.with_file_name(Rules::BLOCKS.file_name));
        let level: Option<PathBuf> = beside.into_iter().find(|path| path.is_file());
        let mut found: Vec<(String, Vec<u8>)> = Vec::new();
        for path in self.file.iter().chain(&level) {
            let bytes = files::read(path, MAX_FILE_BYTES)?;
            read::check_size(bytes.len())
                .map_err(|error| play::refusal(&path.to_string_lossy(), &error))?;
            let own_name = path.file_name().map(Path::new);
            for name in own_name.into_iter().chain([&**path]) {
                let name = files::with_slashes(&name.to_string_lossy());
                if found.iter().all(|(taken, _)| *taken != name) {
                    found.push((name, bytes.clone()));
                }
            }
        }
        Ok(found)
    }

    /// Gives the program `--input`, or no input at all with `--json`.
    fn prepare(&self, mut debugger: Debugger) -> Debugger {
        if self.json || self.input.is_some() {
            debugger.type_text(self.input.as_deref().unwrap_or_default());
            debugger.end_input();
        }
        debugger.set_goal(Goal::Continue);
        debugger
    }

    fn run_c_for_json(&self, sources: &[SourceFile], setup: Setup) -> Result<bool, CommandError> {
        let compilation = gridstep_c::compile(sources);
        let diagnostic = |one: &Diagnostic| {
            json!({
                "severity": one.severity.as_str(),
                "code": one.code,
                "file": sources.get(one.file).map(|source| &source.name),
                "line": one.line,
                "column": one.column,
                "message": one.message,
                "help": one.help,
            })
        };
        let finding = |one: &Finding| {
            json!({
                "code": one.code,
                "kind": one.kind.as_str(),
                "file": one.site.place.and_then(|place| sources.get(place.file)).map(|source| &source.name),
                "line": one.site.place.map(|place| place.line),
                "message": one.message,
                "help": one.help,
            })
        };
        let leak = |one: Leak| {
            json!({
                "file": sources.get(one.place.file).map(|source| &source.name),
                "line": one.place.line,
                "blocks": one.blocks,
                "bytes": one.bytes,
            })
        };
        let mut debugger =
            (compilation.program).map(|program| self.prepare(Debugger::new(program, setup)));
        let stop = match debugger
            .as_mut()
            .map(|one| one.run(self.limit.unwrap_or(JSON_LIMIT)))
        {
            None => "error",
            Some(Stop::Halted) => "halt",
            Some(Stop::Fault(_)) => "fault",
            Some(_) => "limit",
        };
        let debugger = debugger.as_ref();
        let encoding = debugger.map_or(Encoding::UTF_8, |one| one.program().encoding);
        let written = debugger.into_iter().flat_map(Debugger::written_files);
        let result = json!({
            "stop": stop,
            "output": encoding.show(debugger.map_or(&[], Debugger::output)),
            "written": Value::from_iter(written.map(|(name, bytes)| (name, encoding.show(bytes)))),
            "exit_code": debugger.and_then(Debugger::exit_code),
            "diagnostics": Value::from_iter(compilation.diagnostics.iter().map(diagnostic)),
            "findings": Value::from_iter(debugger.into_iter().flat_map(Debugger::findings).map(finding)),
            "leaks": Value::from_iter(debugger.into_iter().flat_map(Debugger::leaks).map(leak)),
        });
        output::print_json(|out| writeln!(out, "{result}"))?;
        if let Some((folder, debugger)) = self.written.as_ref().zip(debugger) {
            files::fill_folder(folder, &written_files(debugger))?;
        }
        Ok(stop == "halt")
    }

    /// Runs for a person, who sees output and findings as they come, and types a line when asked.
    fn run_c_live(&self, sources: &[SourceFile], setup: Setup) -> Result<bool, CommandError> {
        let mut debugger = self.prepare(Debugger::new(
            c_source::program(sources, &gridstep_c::compile(sources))?,
            setup,
        ));
        debugger.pause_on_warnings = true;
        let limit = self.limit.unwrap_or(u64::MAX);
        let mut has_halted = false;
        output::print_exact(|out| {
            let encoding = debugger.program().encoding;
            let printed = Printed {
                out: legible(out, io::stdout().is_terminal(), encoding),
                errors: legible(io::stderr(), io::stderr().is_terminal(), encoding),
                output: 0,
                error_writes: 0,
            };
            has_halted = drive(&mut debugger, sources, limit, printed)?;
            Ok(())
        })?;
        let written = written_files(&debugger);
        match &self.written {
            Some(folder) => files::fill_folder(folder, &written)?,
            None if written.is_empty() => {}
            None => output::note(&format!(
                "the program wrote {} in memory only: add `--written FOLDER` to save what it writes",
                listed(written.iter().map(|(name, _)| quote(name)))
            )),
        }
        Ok(has_halted)
    }
}

/// Runs to the end, a fault or the limit, and says whether it was the end.
fn drive(
    debugger: &mut Debugger,
    sources: &[SourceFile],
    limit: u64,
    mut printed: Printed,
) -> io::Result<bool> {
    loop {
        let stop = debugger.run(SLICE.min(limit.saturating_sub(debugger.work())));
        printed.catch_up(debugger)?;
        let finish_line = || {
            if debugger.output().last().is_some_and(|&last| last != b'\n') {
                output::message("");
            }
        };
        match stop {
            Stop::Budget if debugger.work() < limit => {}
            Stop::Input => type_a_line(debugger),
            Stop::Halted => {
                let status = debugger.exit_code().filter(|&status| status != 0);
                let status =
                    status.map(|status| format!("the program ended with exit status {status}"));
                let notes = Vec::from_iter(status.into_iter().chain(debugger.leaks_in_words()));
                if !notes.is_empty() {
                    finish_line();
                }
                notes.iter().for_each(|note| output::note(note));
                return Ok(true);
            }
            Stop::Warning(ref finding) | Stop::Fault(ref finding) => {
                finish_line();
                diagnostics::show_finding_in_c(sources, finding);
                if matches!(stop, Stop::Fault(_)) {
                    return Ok(false);
                }
            }
            _ => {
                finish_line();
                let place = debugger.place().and_then(|place| {
                    Some(format!(
                        " at {}:{}",
                        sources.get(place.file)?.name,
                        place.line
                    ))
                });
                let (place, limit) = (place.unwrap_or_default(), grouped(limit));
                output::note(&format!("stopped{place}, after the limit of {limit} steps"));
                return Ok(false);
            }
        }
    }
}

/// Where a run's standard output and error go, and how much of each has been passed on.
struct Printed<'a> {
    out: Box<dyn Write + 'a>,
    errors: Box<dyn Write>,
    output: usize,
    error_writes: usize,
}

impl Printed<'_> {
    /// Passes on the rest of both, in the order in which the program wrote them.
    fn catch_up(&mut self, debugger: &Debugger) -> io::Result<()> {
        let mut print_to = |end: usize| {
            self.out.write_all(&debugger.output()[self.output..end])?;
            self.output = end;
            self.out.flush()
        };
        for write in &debugger.error_writes()[self.error_writes..] {
            print_to(write.after_output)?;
            // As with any message, there is nowhere to say that this failed.
            let _ = self
                .errors
                .write_all(&debugger.console()[write.in_console.clone()]);
        }
        self.error_writes = debugger.error_writes().len();
        print_to(debugger.output().len())
    }
}

/// The terminal does its own editing and echo, as for a compiled program, and Ctrl-D ends the input.
fn type_a_line(debugger: &mut Debugger) {
    let mut line = Vec::new();
    let read = (io::stdin().lock().take(MAX_FILE_BYTES as u64)).read_until(b'\n', &mut line);
    let line = terminal::with_plain_line_ends(line);
    match str::from_utf8(&line) {
        Ok(text) if io::stdin().is_terminal() => debugger.type_text(text),
        _ => debugger.type_input(&line),
    }
    if read.is_err() || !line.ends_with(b"\n") {
        debugger.end_input();
    }
}
