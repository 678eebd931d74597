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

/// The line that a failure shows, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    NoLine,
    /// It is shown as the line to change, and is one that was mutated.
    MutatedLine,
    /// It is shown as where the run broke off or lost a register, and was mutated.
    SeenAtMutatedLine,
    /// It is shown as that, and was not mutated.
    SeenAtOtherLine,
    /// It is shown as the line to change, and was not mutated.
    Innocent,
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
    let failures = report.parts.iter().filter_map(|one| one.failure.as_ref());
    let aims = failures.map(|failure| {
        let Some(line) = &failure.line else {
            return Aim::NoLine;
        };
        let is_to_change = (line.reason.iter()).any(|why| why.starts_with("A small change"));
        match (is_to_change, mutant.lines.contains(&line.number)) {
            (true, true) => Aim::MutatedLine,
            (true, false) => Aim::Innocent,
            (false, true) => Aim::SeenAtMutatedLine,
            (false, false) => Aim::SeenAtOtherLine,
        }
    });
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
