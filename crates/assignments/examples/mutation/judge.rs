//! The checker's verdict on a mutant, set against the oracle's.

use gridstep_assignments::{in_lc3, meant_by};
use gridstep_judge::{Build, Options, Report};
use gridstep_language::SourceFile;

use super::mutants::Mutant;
use super::oracle::{Difference, Oracle};

pub const SOLUTIONS: [(&str, &str); 2] = [
    (
        "simba",
        include_str!("../../../../levels/solutions/02-simba-solution.asm"),
    ),
    (
        "simba-lives",
        include_str!("../../../../levels/solutions/05-lives-solution.asm"),
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Failed,
    /// It passes with a warning, and its results are right.
    Warned,
    /// It passes, and only text that no contract fixes is different.
    OtherText,
    /// It passes, and the oracle finds no difference.
    Same,
    /// The checker is milder than the oracle.
    Missed,
    /// The checker is harsher than the oracle.
    Wronged,
}

/// Where the line that a failure names lies, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    NoLine,
    MutatedLine,
    MutatedRoutine,
    Elsewhere,
}

pub fn check(mutant: &Mutant) -> Report {
    let build = Build::new(SourceFile::new("mutant.asm", mutant.source.clone()));
    let assignment = meant_by(&build, &in_lc3()).unwrap();
    let report = gridstep_judge::check(assignment, build.into(), Options::default()).finish();
    assert_eq!(report.error, None, "{}", mutant.change);
    report
}

/// The worst of the lines that a report's failures name. `None` if it passes.
pub fn aim(mutant: &Mutant, report: &Report) -> Option<Aim> {
    let symbols = gridstep_lc3::assemble(&mutant.source).symbols;
    let labels = report.parts.iter().filter_map(|one| symbols.get(&one.name));
    // In the solutions a routine runs from its label to the next one's, and the main program is first.
    let routine_of = |line| labels.clone().filter(|label| label.line <= line).count();
    let failures = report.parts.iter().filter_map(|one| one.failure.as_ref());
    let aims = failures.map(
        |failure| match failure.line.as_ref().map(|line| line.number) {
            None => Aim::NoLine,
            Some(line) if line == mutant.line => Aim::MutatedLine,
            Some(line) if routine_of(line) == routine_of(mutant.line) => Aim::MutatedRoutine,
            Some(_) => Aim::Elsewhere,
        },
    );
    aims.max()
}

pub fn fate(mutant: &Mutant, report: &Report, oracle: &Oracle) -> Fate {
    match (report.passed(), oracle.compare(mutant)) {
        (false, Difference::Wrong) => Fate::Failed,
        (false, _) => Fate::Wronged,
        (true, Difference::Wrong) => Fate::Missed,
        (true, Difference::Untidy) if report.warning_count() > 0 => Fate::Warned,
        _ if report.warning_count() > 0 => Fate::Wronged,
        (true, Difference::Untidy) => Fate::Missed,
        (true, Difference::FreeText) => Fate::OtherText,
        (true, Difference::None) => Fate::Same,
    }
}
