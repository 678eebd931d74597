//! The tests of the checker and of class marking, as one binary so that they link once.

mod blame;
mod class;
mod correct;
mod fairness;
mod kinds;
mod mutation;
mod recognition;
mod released;
mod replay;
mod reports;
mod sheets;
mod wording;
mod zips;

use gridstep_course::check::{Check, Options, Report, Status, Verdict};
use gridstep_course::{Assignment, Code, SourceFile};

const SIMBA: &str = include_str!("../../../../levels/solutions/02-simba-solution.asm");
const LIVES: &str = include_str!("../../../../levels/solutions/05-lives-solution.asm");
const SIMBA_STARTER: &str = include_str!("../../../../levels/programs/01-simba-starter.asm");
const LIVES_STARTER: &str = include_str!("../../../../levels/programs/04-lives-starter.asm");
const PROGRAM_3: &str = include_str!("programs/program3.asm");

fn code(source: &str) -> Code {
    Code {
        files: vec![SourceFile {
            name: "Program4.asm".into(),
            text: source.into(),
        }],
        ..Code::default()
    }
}

fn check(source: &str) -> Report {
    check_with(source, Options::default())
}

fn check_with(source: &str, options: Options) -> Report {
    Check::new(&code(source), &options).finish()
}

/// Checks only the routines of Program 3, which is ten times as quick.
fn check_part_one(source: &str) -> Report {
    let options = Options {
        assignment: Assignment::from_id("jungle"),
        ..Options::default()
    };
    check_with(source, options)
}

fn verdict<'a>(report: &'a Report, name: &str) -> &'a Verdict {
    let found = report.routines.iter().find(|verdict| verdict.name == name);
    found.unwrap_or_else(|| panic!("no {name}: {}", report.headline()))
}

/// The names of the entries that do not pass.
fn wrong(report: &Report) -> Vec<&'static str> {
    assert_eq!(report.error, None);
    let wrong = report.routines.iter().filter(|v| v.status != Status::Pass);
    wrong.map(|verdict| verdict.name).collect()
}

#[track_caller]
fn assert_clean(report: &Report) {
    let warnings = Vec::from_iter(report.routines.iter().flat_map(|v| &v.warnings));
    assert_eq!(report.headline(), "Everything passes.", "{warnings:?}");
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{text:?} lacks {words:?}");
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
