//! Loads a C program for Run, with what the visible cases give it.

use gridstep_c::{Outline, Setup};
use gridstep_judge::c::{load_program, setup};
use gridstep_judge::{Build, Loaded};
use gridstep_language::{Diagnostic, SourceFile};

use super::driver::Driver;
use super::{errors_of, given_files};
use crate::exercise::Exercise;
use crate::exercise::part::OwnCase;

impl Exercise {
    pub(in crate::exercise) fn load_c(
        &self,
        build: &Build,
        files: &[SourceFile],
    ) -> Result<Loaded, Vec<Diagnostic>> {
        let own = self.compile_whole(build);
        match &own.program {
            Some(program) => {
                let mut setup = setup(files, program.encoding, None);
                setup.command = self.command();
                let sample = self.sample_with_files().into_iter();
                (setup.files).extend(sample.flat_map(|case| given_files(case, program.encoding)));
                Ok(load_program(program.clone(), build.code(), setup))
            }
            None if errors_of(&own).iter().all(|one| self.excuses(one)) => {
                self.load_without_main(build)
            }
            None => Err(own.diagnostics.clone()),
        }
    }

    /// The case whose files a program is given when it is run by hand.
    pub(in crate::exercise) fn sample_with_files(&self) -> Option<&OwnCase> {
        (self.cases()).find(|case| !case.is_hidden && !case.c.files.is_empty())
    }

    /// The program is run by the first visible case that can call it.
    fn load_without_main(&self, build: &Build) -> Result<Loaded, Vec<Diagnostic>> {
        let outline = Outline::of(&build.code().files);
        let sample = self.0.parts.iter().find_map(|part| {
            let case = (part.cases.iter()).find(|case| !case.is_hidden && case.c.code.is_some())?;
            let driven = Driver::new(part, case)?.after(build, self.makeup(), &outline);
            let program = driven.compile(self.awaited()).program?;
            Some((self.setup_for(case, program.encoding), program))
        });
        let (setup, program) = match sample {
            Some(sample) => sample,
            None => {
                let alone = self.without_main(build, &outline);
                (Setup::default(), alone.program.ok_or(alone.diagnostics)?)
            }
        };
        Ok(load_program(program, build.code(), setup))
    }
}
