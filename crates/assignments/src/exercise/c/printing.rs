//! Where the lecturer's code is `main`, a student's function must not print that code's output for it.

use std::collections::BTreeMap;

use gridstep_c::{Debugger, Definition};
use gridstep_judge::c::Harness;
use gridstep_judge::slices::finish;
use gridstep_judge::{Build, QuotedLine, Unchecked};
use gridstep_text::quote;

use super::driver::Driver;
use super::{CSubject, shown};
use crate::exercise::Exercise;
use crate::exercise::outcome::{Complaint, wrong_output};
use crate::exercise::part::{OwnCase, OwnPart};

/// Code that names none of these prints nothing by itself.
const FOR_PRINTING: [&str; 5] = ["printf", "puts", "putchar", "vprintf", "stdout"];

/// A run's output, by whose code printed it.
pub struct Shares {
    students: String,
    lecturers: String,
    /// The first line of the student's that printed.
    line: Option<QuotedLine>,
}

impl Shares {
    pub fn of(debugger: &Debugger, build: &Build) -> Shares {
        let (output, all) = (debugger.output(), debugger.own_printing());
        let (mut students, mut lecturers, mut end) = (Vec::new(), Vec::new(), 0);
        for printing in all {
            lecturers.extend(&output[end..printing.bytes.start]);
            students.extend(&output[printing.bytes.clone()]);
            end = printing.bytes.end;
        }
        lecturers.extend(&output[end..]);
        let encoding = debugger.program().encoding;
        Shares {
            students: shown(&students, encoding),
            lecturers: shown(&lecturers, encoding),
            line: all.first().and_then(|first| build.line(first.place)),
        }
    }

    /// Whether the output would be wrong without the student's share.
    fn rests_on_student(&self, case: &OwnCase) -> bool {
        !is_blank(&self.students)
            && (case.matches.is_none() || wrong_output(case, &self.lecturers).is_some())
    }

    /// The student's share, or nothing if the case would pass without it.
    pub(super) fn needed_in(&self, case: &OwnCase) -> String {
        match self.rests_on_student(case) {
            true => self.students.clone(),
            false => String::new(),
        }
    }
}

impl CSubject<'_> {
    /// Whether the output of a case needs to be told apart.
    pub(super) fn has_shares(&self, case: &OwnCase) -> bool {
        case.c.code.is_some() || case.c.prints.is_some() || self.exercise.provided_main().is_some()
    }

    /// What is wrong with the student's share of an output that is right as a whole.
    pub(super) async fn imitation(
        &mut self,
        (part, case): (&OwnPart, &OwnCase),
        shares: &Shares,
        steps: u64,
    ) -> Option<Complaint> {
        if !case.judges_output() {
            return None;
        }
        if let Some(own) = self.macro_that_prints_unasked() {
            let words = format!(
                "the macro {} can print from within a provided file, so Gridstep cannot tell who \
                 printed what. Write it as a function",
                quote(&own.name)
            );
            self.mistake.get_or_insert(Unchecked::by_gridstep(words));
        }
        if !shares.rests_on_student(case) {
            return None;
        }
        let Some(wanted) = self.students_share(part, case, steps).await else {
            if self.code_may_print(part, case) {
                self.mistake.get_or_insert(Unchecked::by_gridstep(format!(
                    "in the part {}, a function prints where the exercise's own code can too, and \
                     it does not say whether it may. Print only what the brief asks for. \
                     Whoever set it can add `prints` or a solution",
                    quote(&part.name)
                )));
            }
            return None;
        };
        // The whole output has been compared already, and `compare` may have let its spaces differ.
        let squeezed = |text: &str| String::from_iter(text.split_whitespace());
        let words = match &case.c.code {
            Some(_) if is_blank(wanted) => {
                "it prints something that the case's own code should print".into()
            }
            None if is_blank(wanted) => {
                "it prints something that the provided code should print".into()
            }
            _ if case.matches.is_some() || squeezed(wanted) == squeezed(&shares.students) => {
                return None;
            }
            _ => format!(
                "its functions should themselves print {}, but print {}",
                quote(wanted.trim()),
                quote(shares.students.trim())
            ),
        };
        Some(Complaint {
            help: Some(
                "give the result back to the caller, and print only what the brief asks for".into(),
            ),
            line: shares.line.clone(),
            ..Complaint::new(words)
        })
    }

    /// What a macro prints counts as printed by the file that writes it out.
    fn macros_that_print(&self) -> Vec<&Definition> {
        let prints =
            |own: &Definition| FOR_PRINTING.iter().any(|&name| own.uses.contains_key(name));
        let library_prints = |own: &Definition| {
            let mut called = own.uses.keys().filter_map(|name| self.outline().find(name));
            called.any(|called| !self.is_own(called) && prints(called))
        };
        let mut macros = self.macros_in_provided_files();
        macros.retain(|own| prints(own) || library_prints(own));
        macros
    }

    /// One of those that neither the starter nor the solution has.
    fn macro_that_prints_unasked(&self) -> Option<&Definition> {
        let is_asked_for = |name: &str| {
            let starter = Build::new(self.exercise.starter());
            let models = [Some(starter), self.exercise.built_solution()];
            (models.iter().flatten())
                .flat_map(|build| CSubject::new(&self.exercise, build, 0))
                .any(|model| model.macros_that_print().iter().any(|own| own.name == name))
        };
        (self.macros_that_print().into_iter()).find(|own| !is_asked_for(&own.name))
    }

    /// Whether a copy of the file could not do without `prints`, going by a solution's run.
    pub(super) fn needs_prints(&self, part: &OwnPart, case: &OwnCase, shares: &Shares) -> bool {
        self.exercise.0.solution.is_empty() && !is_blank(&shares.lecturers)
            || shares.rests_on_student(case) && self.code_may_print(part, case)
    }

    /// What the student's code is meant to print: the case's `prints`, or else what the solution's does.
    async fn students_share<'c>(
        &self,
        part: &OwnPart,
        case: &'c OwnCase,
        steps: u64,
    ) -> Option<&'c str> {
        if let Some(known) = (case.c.prints.as_ref()).or(case.c.solution_prints.get()) {
            return Some(known);
        }
        let build = self.exercise.built_solution()?;
        let mut solution = CSubject::new(&self.exercise, &build, 0).ok()?;
        let shares = solution.shares_in(part, case, steps).await?;
        Some(
            case.c
                .solution_prints
                .get_or_init(|| shares.needed_in(case)),
        )
    }

    /// `None` if it fails the case.
    async fn shares_in(&mut self, part: &OwnPart, case: &OwnCase, steps: u64) -> Option<Shares> {
        let outcome = self.run_as_a_whole(part, case, steps).await;
        outcome.shares.filter(|_| outcome.complaint.is_none())
    }

    fn code_may_print(&self, part: &OwnPart, case: &OwnCase) -> bool {
        let names = match Driver::new(part, case) {
            Some(driver) => self.driven(&driver).names_used(),
            None => {
                let mut reached = self.outline().reached_from(["main"].into_iter());
                let file = self.outline().find("main").map(|own| own.place.file);
                reached.retain(|own| Some(own.place.file) == file && !self.is_own(own));
                Vec::from_iter(reached.iter().flat_map(|own| own.uses.keys().cloned()))
            }
        };
        names.iter().any(|name| FOR_PRINTING.contains(&&**name))
    }
}

impl Exercise {
    /// The `prints` that stand in for the solution in the students' copy, by the indexes of part and case.
    /// A case that runs for long is left to `fill`.
    pub(in crate::exercise) fn prints_for_students(&self) -> BTreeMap<(usize, usize), String> {
        let has_main = self.supplies_main() || self.provided_main().is_some();
        let build = has_main.then(|| self.built_solution()).flatten();
        let Some(mut solution) = build
            .as_ref()
            .and_then(|own| CSubject::new(self, own, 0).ok())
        else {
            return BTreeMap::new();
        };
        let unsaid = self
            .first_visible_cases()
            .filter(|(.., case)| case.c.prints.is_none());
        let prints = unsaid.filter_map(|(part, index, case)| {
            let shares = finish(solution.shares_in(part, case, Harness::STEPS_FOR_A_RETRY))?;
            let is_shared = !is_blank(&shares.lecturers) || solution.code_may_print(part, case);
            is_shared.then(|| ((part.index, index), shares.needed_in(case)))
        });
        prints.collect()
    }
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}
