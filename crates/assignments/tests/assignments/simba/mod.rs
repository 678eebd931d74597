//! Save Simba: its checker, its board in a running program, and the marking of a class.

mod blame;
mod class;
mod correct;
mod fairness;
mod kinds;
mod mutation;
mod program_3;
mod recognition;
mod replay;
mod reports;
mod running;
mod sheets;
mod wording;
mod zips;

use gridstep_assignments::{in_lc3, meant_by};
use gridstep_judge::{Case, Exhibit, Failure, Part, Status};

use crate::*;

const SIMBA: &str = include_str!("../../../../../levels/solutions/02-simba-solution.asm");
const LIVES: &str = include_str!("../../../../../levels/solutions/05-lives-solution.asm");
const SIMBA_STARTER: &str = include_str!("../../../../../levels/programs/01-simba-starter.asm");
const LIVES_STARTER: &str = include_str!("../../../../../levels/programs/04-lives-starter.asm");
const PROGRAM_3: &str = include_str!("programs/program3.asm");

fn code(source: &str) -> Code {
    file("Program4.asm", source).into()
}

/// The assignment that a program is for, or else Program 4, as on the command line.
fn assignment(build: &Build) -> Arc<dyn Assignment> {
    meant_by(build, &in_lc3()).or(by_id("simba")).unwrap()
}

fn check(source: &str) -> Report {
    check_with(source, Options::default())
}

fn check_with(source: &str, options: Options) -> Report {
    let id = assignment(&Build::new(code(source))).name().id;
    report_on(&id, code(source), options)
}

fn check_as(id: &str, source: &str) -> Report {
    report_on(id, code(source), Options::default())
}

/// Checks only the routines of Program 3, which is ten times as quick.
fn check_part_one(source: &str) -> Report {
    // The source is often a whole game, which the headline would otherwise remark on.
    Report {
        meant_for: None,
        ..check_as("jungle", source)
    }
}

/// Sets a case up in the debugger.
fn debug(source: &str, case: &Case, options: Options) -> Result<Loaded, String> {
    let build = Build::new(code(source));
    assignment(&build).debug(&build, case, options)
}

fn failure(report: &Report, name: &str) -> Failure {
    verdict(report, name).failure.clone().unwrap()
}

fn verdict<'a>(report: &'a Report, name: &str) -> &'a Part {
    let found = report.parts.iter().find(|verdict| verdict.name == name);
    found.unwrap_or_else(|| panic!("no {name}: {}", report.headline()))
}

/// The names of the entries that do not pass.
fn wrong(report: &Report) -> Vec<&str> {
    assert_eq!(report.error, None);
    let wrong = report.parts.iter().filter(|v| v.status != Status::Pass);
    wrong.map(|verdict| &*verdict.name).collect()
}

#[track_caller]
fn assert_clean(report: &Report) {
    let warnings = Vec::from_iter(report.parts.iter().flat_map(|v| &v.warnings));
    assert_eq!(report.headline(), "Everything passes.", "{warnings:?}");
}

/// Replaces text that occurs once. In the new text ` | ` ends a line.
#[track_caller]
fn edit(source: &str, old: &str, new: &str) -> String {
    assert_eq!(source.matches(old).count(), 1, "{old}");
    source.replace(old, &new.replace(" | ", "\n"))
}

/// Puts lines at the start of a routine.
#[track_caller]
fn starting_with(source: &str, label: &str, lines: &str) -> String {
    edit(
        source,
        &format!("\n{label}\n"),
        &format!("\n{label}\n{lines}\n"),
    )
}

/// A source up to a heading in it.
fn up_to<'a>(source: &'a str, heading: &str) -> &'a str {
    source.split_once(heading).unwrap().0
}
