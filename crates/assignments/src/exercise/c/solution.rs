//! Compiles the cases' code with the lecturer's solution, to find the lecturer's own mistakes.

use super::CSubject;
use super::driver::Driver;
use crate::exercise::Exercise;
use crate::exercise::part::{OwnCase, OwnPart};
use crate::toml_file::TomlError;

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
        let build = self.built_solution().filter(|_| self.supplies_main());
        // A solution that is itself broken says nothing about a case.
        let Some(Ok(mut solution)) = build.as_ref().map(|own| CSubject::new(self, own, 0)) else {
            return Ok(());
        };
        let mistake = self.first_visible_cases().find_map(|(part, _, case)| {
            solution
                .prepare(Some(&Driver::new(part, case)?))
                .err()?
                .code_error
        });
        mistake.map_or(Ok(()), |error| {
            let before = self.text().split_inclusive('\n').take(error.line - 1);
            let start = before.map(str::len).sum();
            Err(TomlError::new(
                self.text(),
                start..start,
                error.message,
                error.help,
            ))
        })
    }
}
