//! Compiles a case's code with the lecturer's solution, to find the lecturer's own mistakes.

use gridstep_c::Outline;
use gridstep_judge::{Assignment, Build};
use gridstep_language::Diagnostic;

use super::driver::Driver;
use super::errors_of;
use crate::exercise::Exercise;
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
            .compile(&exercise.0.awaited);
        let error = *errors_of(&compilation).first()?;
        // A solution that is itself broken says nothing about the case.
        exercise.without_main(build, outline).program?;
        Some((driver.line_in_file(build, error), error.clone()))
    }
}

impl Exercise {
    /// Refuses visible `code` that does not compile with the solution, since students could only take that as their own fault.
    pub(in crate::exercise) fn check_code(&self) -> Result<(), TomlError> {
        /// This is not done in slices.
        const MOST_COMPILED: usize = 100;
        let Some(solution) = self.supplies_main().then(|| Solution::of(self)).flatten() else {
            return Ok(());
        };
        let drivers = self.0.parts.iter().flat_map(|part| {
            let visible = part.cases.iter().filter(|case| !case.is_hidden);
            visible.filter_map(move |case| Driver::new(part, case))
        });
        let mistake = (drivers.take(MOST_COMPILED)).find_map(|driver| solution.mistake_in(&driver));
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
