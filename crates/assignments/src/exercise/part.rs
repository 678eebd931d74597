//! The parts and cases that an exercise file sets.

use std::ops::Range;

use gridstep_judge::lc3::{Setting, Target, Word};
use gridstep_judge::output::OutputMatch;
use gridstep_lc3::Reg;

use super::c::{CCase, CPart};
use super::constraints::Constraints;
use super::pattern::Pattern;

#[derive(Debug, Default)]
pub(super) struct OwnPart {
    /// Its place among all the parts in the file.
    pub index: usize,
    pub name: String,
    pub about: String,
    /// The subroutine's label. Without one, the whole program is run.
    pub call: Option<String>,
    /// Whether a whole LC-3 program must halt.
    pub halts: bool,
    pub keeps: Vec<Reg>,
    /// The places whose values come from the solution, each with its number of words.
    pub results: Vec<(Target, usize)>,
    /// The instructions, or steps of C, that one case may take.
    pub limit: u64,
    /// The same, once a case has used that up and so failed the part.
    pub limit_after_endless: u64,
    /// How many hidden cases were left out of this copy.
    pub withheld: usize,
    pub constraints: Constraints,
    pub c: CPart,
    pub cases: Vec<OwnCase>,
}

#[derive(Debug, Default)]
pub(super) struct OwnCase {
    /// Where it starts in the file.
    pub range: Range<usize>,
    pub set: Vec<Setting>,
    pub expect: Vec<Setting>,
    pub input: String,
    pub output: Option<String>,
    pub matches: Option<Pattern>,
    pub c: CCase,
    pub compare: OutputMatch,
    /// Cases of one kind earn partial credit together. A case without one is a kind of its own.
    pub kind: Option<String>,
    pub is_hidden: bool,
}

impl OwnPart {
    /// The part's results for which a case has no value yet.
    pub fn missing_results<'a>(
        &'a self,
        case: &'a OwnCase,
    ) -> impl Iterator<Item = &'a (Target, usize)> {
        let is_given = |target| case.expect.iter().any(|own| own.target.is(target));
        (self.results.iter()).filter(move |(target, _)| !is_given(target))
    }

    /// The LC-3 labels that its cases need.
    pub fn labels(&self) -> impl Iterator<Item = &String> {
        let settings = || (self.cases.iter()).flat_map(|case| case.set.iter().chain(&case.expect));
        let results = self.results.iter().map(|(target, _)| target);
        let targets =
            (settings().map(|setting| &setting.target).chain(results)).filter_map(|target| {
                match target {
                    Target::Label(label) => Some(label),
                    _ => None,
                }
            });
        let values =
            (settings().flat_map(|setting| &setting.words)).filter_map(|word| match word {
                Word::AddressOf(label) => Some(label),
                _ => None,
            });
        targets.chain(values).chain(&self.call)
    }

    /// Whether a case's code can fail a program without printing, by `assert` or by a leak.
    pub fn judges_silently(&self, case: &OwnCase) -> bool {
        let mut texts = case.c.code.iter().chain(&self.c.support);
        case.c.code.is_some()
            && (self.c.fails_leaks || texts.any(|own| own.text.contains("assert")))
    }

    /// Whether a case says all that it should about what must happen.
    pub fn is_answered(&self, case: &OwnCase) -> bool {
        case.is_judged()
            && case.c.writes_to_fill.is_empty()
            && self.missing_results(case).next().is_none()
    }
}

impl OwnCase {
    /// Whether it asks anything of the result. A routine that does nothing keeps every register.
    pub fn is_judged(&self) -> bool {
        self.judges_output() || !self.expect.is_empty() || self.c.is_judged()
    }

    pub fn judges_output(&self) -> bool {
        self.output.is_some() || self.matches.is_some()
    }

    /// How much it gives the program. The smallest case that fails is the easiest to follow.
    pub fn size(&self) -> usize {
        let words = self.set.iter().map(|setting| setting.words.len());
        words.sum::<usize>() + self.c.size() + self.input.len()
    }
}
