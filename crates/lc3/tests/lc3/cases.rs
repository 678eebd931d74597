//! Runs every case in tests/cases/*.toml. A diagnostic or finding that a case does not list fails it.

use std::collections::BTreeMap;
use std::fs;

use gridstep_language::Stop;
use gridstep_lc3::{Debugger, Edition, Program, Reg, Settings, Unit};
use serde::Deserialize;

use crate::{HALTING, source};

#[derive(Deserialize)]
struct File {
    case: Vec<Lc3Case>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Lc3Case {
    name: String,
    /// ` | ` separates lines. Without an `.ORIG`, it goes between `.ORIG x3000` (line 1) and `.END`.
    source: String,
    /// Adds no `.ORIG` or `.END`.
    bare: bool,

    // With any of these, the case is only assembled.
    assembles: bool,
    /// The first block, in hex.
    words: Option<String>,
    /// The line of the only diagnostic.
    error: Option<usize>,
    warning: Option<usize>,
    /// Each as `LINE CODE`.
    diagnostics: Vec<String>,

    /// The lines that are warned of as `lc3tools-differs`. Such a case is still run.
    lc3tools_differs: Vec<usize>,

    edition: Option<u8>,
    editions: Vec<u8>,
    ignore_privilege: bool,
    input: String,
    /// `halt` unless given; `any` is not checked.
    stop: Option<String>,
    /// Without the halting line. At the limit, how it starts.
    output: Option<String>,
    /// The code of the first finding.
    finding: Option<String>,
    /// Each as `LINE CODE`.
    findings: Vec<String>,
    pc: Option<u16>,
    /// `r0` to `r7`. Any other field fails the case.
    #[serde(flatten)]
    registers: BTreeMap<String, u16>,
}

#[test]
fn every_case() {
    let (mut count, mut failed) = (0, Vec::new());
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let file: File =
            toml::from_str(&fs::read_to_string(entry.unwrap().path()).unwrap()).unwrap();
        for case in file.case {
            count += 1;
            if std::panic::catch_unwind(|| case.check()).is_err() {
                failed.push(case.name);
            }
        }
    }
    assert!(
        count > 0 && failed.is_empty(),
        "of {count} cases, these failed: {failed:#?}"
    );
}

impl Lc3Case {
    fn check(&self) {
        let text = if self.bare {
            self.source.replace(" | ", "\n")
        } else {
            source(&self.source)
        };
        let unit = Unit::from_source("case.asm", &text);
        let (differences, found): (Vec<_>, Vec<_>) =
            (unit.assembly.diagnostics.iter()).partition(|one| one.code == "lc3tools-differs");
        let lines = Vec::from_iter(differences.iter().map(|one| one.line));
        assert_eq!(lines, self.lc3tools_differs);
        if let Some(line) = self.error.or(self.warning) {
            let found: Vec<_> = found.iter().map(|d| (d.line, d.is_error())).collect();
            assert_eq!(found, [(line, self.error.is_some())]);
        } else {
            let found: Vec<_> = found
                .iter()
                .map(|d| format!("{} {}", d.line, d.code))
                .collect();
            assert_eq!(found, self.diagnostics);
        }
        if let Some(expected) = &self.words {
            let words: Vec<_> = unit.assembly.blocks[0]
                .words
                .iter()
                .map(|word| format!("{word:04X}"))
                .collect();
            assert_eq!(&words.join(" "), expected);
        } else if found.is_empty() && !self.assembles {
            let program = Program::link(vec![unit]).unwrap();
            let only = [self.edition.unwrap_or(3)];
            for &edition in if self.editions.is_empty() {
                &only[..]
            } else {
                &self.editions
            } {
                self.run(
                    program.clone(),
                    if edition == 2 {
                        Edition::Second
                    } else {
                        Edition::Third
                    },
                );
            }
        }
    }

    fn run(&self, program: Program, edition: Edition) {
        let settings = Settings {
            edition,
            ignore_privilege: self.ignore_privilege,
            ..Settings::default()
        };
        let mut debugger = Debugger::new(program, settings);
        debugger.type_keys(self.input.as_bytes());
        let stop = match debugger.run(200_000) {
            Stop::Halted => "halt",
            Stop::Input => "input",
            Stop::Budget => "limit",
            Stop::Fault(_) => "fault",
            other => panic!("{other:?}"),
        };
        let (machine, expected_stop) = (debugger.machine(), self.stop.as_deref().unwrap_or("halt"));
        assert!(
            expected_stop == stop || expected_stop == "any",
            "stopped by {stop}"
        );
        if let Some(code) = &self.finding {
            assert_eq!(
                machine.findings().next().map(|f| f.code),
                Some(code.as_str())
            );
        } else {
            let found = machine
                .findings()
                .map(|f| format!("{} {}", f.site.place.unwrap().line, f.code));
            assert_eq!(found.collect::<Vec<_>>(), self.findings);
        }
        let output = machine.console().text();
        match (&self.output, stop) {
            (None, _) => {}
            (Some(expected), "halt") => assert_eq!(output, format!("{expected}{HALTING}")),
            (Some(expected), "limit") => assert!(output.starts_with(expected)),
            (Some(expected), _) => assert_eq!(&output, expected),
        }
        for (name, &value) in &self.registers {
            assert_eq!(machine.register(Reg::parse(name).unwrap()), value, "{name}");
        }
        assert!(
            self.pc.is_none_or(|pc| pc == machine.cpu().pc()),
            "the PC is x{:04X}",
            machine.cpu().pc()
        );
    }
}
