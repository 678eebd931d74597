//! The checker's verdict on a mutant, set against the oracle's.

use gridstep_course::check::{Check, Options};
use gridstep_course::{Code, SourceFile};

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

pub fn fate(mutant: &Mutant, oracle: &Oracle) -> Fate {
    let code = Code {
        files: vec![SourceFile {
            name: "mutant.asm".into(),
            text: mutant.source.clone(),
        }],
        ..Code::default()
    };
    let report = Check::new(&code, &Options::default()).finish();
    assert_eq!(report.error, None, "{}", mutant.change);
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
