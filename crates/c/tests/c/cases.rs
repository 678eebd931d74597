//! Runs the small programs of `tests/cases`, where `c.toml` says what a case can hold.

use gridstep_c::{Debugger, Setup, compile};
use gridstep_language::Stop;
use serde::Deserialize;

use crate::running::{PLENTY, debugger, source};

#[derive(Deserialize)]
struct Cases {
    case: Vec<CCase>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct CCase {
    name: String,
    source: String,
    input: String,
    output: Option<String>,
    stop: Option<String>,
    finding: Option<String>,
    warning: bool,
}

/// Gives what went wrong, if anything did.
fn run(case: &CCase) -> Option<String> {
    let sources = [source(&case.source)];
    let marked = sources[0]
        .text
        .lines()
        .position(|line| line.contains("// here"));
    let marked = marked.map(|index| index + 1);
    let stop = case.stop.as_deref().unwrap_or("halt");
    let compilation = compile(&sources);
    let diagnostics = &compilation.diagnostics;
    let is_marked = diagnostics
        .iter()
        .any(|it| Some(it.line) == marked && it.is_error() == (stop == "error"));
    if (case.warning || stop == "error") && !is_marked {
        return Some(format!(
            "nothing is said of the marked line: {diagnostics:?}"
        ));
    }
    let Some(program) = compilation.program else {
        return (stop != "error").then(|| format!("{diagnostics:?}"));
    };
    let mut debugger = Debugger::new(program, Setup::default());
    debugger.type_input(case.input.as_bytes());
    debugger.end_input();
    let stopped = match debugger.run(PLENTY) {
        Stop::Halted => "halt",
        Stop::Fault(_) => "fault",
        Stop::Budget => "limit",
        _ => "something else",
    };
    let output = String::from_utf8_lossy(debugger.output());
    let findings = debugger.findings();
    let found = findings
        .iter()
        .map(|it| (it.code, it.site.place.map(|place| place.line)));
    let is_right = stopped == stop
        && found.eq(case.finding.as_deref().map(|code| (code, marked)))
        && case.output.as_ref().is_none_or(|wanted| *wanted == output);
    (!is_right).then(|| format!("{stopped}, {output:?}, {findings:?}"))
}

fn run_all(text: &str) {
    let Cases { case: cases } = toml::from_str(text).unwrap();
    let failures = cases
        .iter()
        .filter_map(|case| Some(format!("{}: {}\n", case.name, run(case)?)));
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn one_program_of_each_kind_gives_its_result() {
    run_all(include_str!("../cases/c.toml"));
}

#[test]
fn correct_programs_print_what_gcc_s_do_with_no_finding() {
    run_all(include_str!("../cases/language.toml"));
}

#[test]
fn what_one_gcc_takes_runs_and_what_all_refuse_is_an_error() {
    run_all(include_str!("../cases/compilers.toml"));
}

#[test]
fn each_mistake_is_found_on_its_line() {
    run_all(include_str!("../cases/findings.toml"));
}

#[test]
fn the_wording_of_findings() {
    let mut page = String::new();
    for text in [
        include_str!("../cases/c.toml"),
        include_str!("../cases/findings.toml"),
    ] {
        let Cases { case: cases } = toml::from_str(text).unwrap();
        for case in cases.iter().filter(|case| case.finding.is_some()) {
            let mut debugger = debugger(&case.source);
            debugger.type_input(case.input.as_bytes());
            debugger.end_input();
            debugger.run(PLENTY);
            for found in debugger.findings() {
                let (name, kind) = (&case.name, found.kind.as_str());
                page += &format!(
                    "# {name}\n{kind}: {}\nhelp: {}\n\n",
                    found.message, found.help
                );
            }
        }
    }
    insta::assert_snapshot!(page);
}
