//! Compiles a case's code with the lecturer's solution, to find the lecturer's own mistakes.

use gridstep_c::Outline;
use gridstep_judge::Build;
use gridstep_language::Diagnostic;

use super::driver::Driver;
use super::errors_of;
use crate::exercise::Exercise;
use crate::exercise::part::{OwnCase, OwnPart};
use crate::toml_file::TomlError;

pub const MISFIT: &str = "the case's code does not compile with the solution";

/// The exercise's own solution, which tells whose fault it is when a case's code does not compile.
pub struct Solution<'a> {
    exercise: &'a Exercise,
    build: Build,
    outline: Outline,
}

impl Solution<'_> {
    pub fn of(exercise: &Exercise) -> Option<Solution<'_>> {
        let build = exercise.built_solution()?;
        let outline = Outline::of(&build.code().files);
        Some(Solution {
            exercise,
            build,
            outline,
        })
    }

    /// The first error, after its line in the exercise's file.
    pub fn mistake_in(&self, driver: &Driver) -> Option<(usize, Diagnostic)> {
        let Solution {
            exercise,
            build,
            outline,
        } = self;
        let compilation = driver
            .after(build, exercise.makeup(), outline)
            .compile(exercise.awaited());
        let error = *errors_of(&compilation).first()?;
        // A solution that is itself broken says nothing about the case.
        exercise.without_main(build, outline).program?;
        Some((driver.line_in_file(build, error), error.clone()))
    }
}

impl Exercise {
    /// Each comes with its index in its part. The students' copy is not made in slices, so it tries only these.
    pub(super) fn first_visible_cases(&self) -> impl Iterator<Item = (&OwnPart, usize, &OwnCase)> {
        const MOST_TRIED: usize = 100;
        let all = self.0.parts.iter().flat_map(|part| {
            (part.cases.iter().enumerate()).map(move |(index, case)| (part, index, case))
        });
        all.filter(|(.., case)| !case.is_hidden).take(MOST_TRIED)
    }

    /// Refuses visible `code` that does not compile with the solution, since students could only take that as their own fault.
    pub(in crate::exercise) fn check_code(&self) -> Result<(), TomlError> {
        let Some(solution) = self.supplies_main().then(|| Solution::of(self)).flatten() else {
            return Ok(());
        };
        let mistake = (self.first_visible_cases())
            .find_map(|(part, _, case)| solution.mistake_in(&Driver::new(part, case)?));
        mistake.map_or(Ok(()), |(line, error)| {
            let before = self.text().split_inclusive('\n').take(line - 1);
            let start = before.map(str::len).sum();
            let message = format!("{MISFIT}: {}", error.message);
            Err(TomlError::new(
                self.text(),
                start..start,
                message,
                error.help,
            ))
        })
    }
}
