//! C, as the code screen uses it.

use gridstep_c::{Interactive, LIBRARY};
use gridstep_document::gallery;
use gridstep_judge::{Build, Listing, Loaded, c};
use gridstep_language::{Diagnostic, Language, SourceFile};

use super::CodeScreen;
use super::toolchain::{FileAnalysis, Keyword, Name, Toolchain};

pub struct C;

impl Toolchain for C {
    fn language(&self) -> Language {
        Language::C
    }

    fn keywords(&self) -> Vec<Keyword> {
        let functions = LIBRARY.iter();
        functions
            .map(|one| Keyword {
                name: one.name,
                operands: one.parameters,
                summary: one.summary,
            })
            .collect()
    }

    fn examples(&self) -> Vec<Listing> {
        gallery::c_examples().collect()
    }

    fn new_file(&self) -> SourceFile {
        SourceFile::new("new.c", String::new())
    }

    fn analyse(&self, build: &Build) -> Vec<FileAnalysis> {
        let mut files = Vec::from_iter(build.code().files.iter().map(|_| FileAnalysis::default()));
        for found in &build.compilation().diagnostics {
            files[found.file].diagnostics.push(found.clone());
        }
        for one in &build.compilation().names {
            files[one.file].names.push(Name {
                name: one.name.clone(),
                line: one.line,
                detail: one.detail.clone(),
                is_routine: one.is_function,
            });
        }
        files
    }

    fn load(&self, build: &Build) -> Result<Loaded, Vec<Diagnostic>> {
        c::load(build, &[])
    }
}

/// The machine of a code screen, for the views that only C has.
pub fn debugger(screen: &CodeScreen) -> Option<&Interactive> {
    c::interactive(screen.run()?.debugger())
}
