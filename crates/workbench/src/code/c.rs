//! C, as the code screen uses it.

use std::sync::Arc;

use gridstep_c::{Interactive, LIBRARY};
use gridstep_document::gallery;
use gridstep_grid::InputError;
use gridstep_judge::{Assignment, Build, Listing, Loaded, c};
use gridstep_language::{Diagnostic, Language, SourceFile};

use super::CodeScreen;
use super::toolchain::{FileAnalysis, Keyword, Name, OpenedCode, Toolchain};

pub struct C;

impl Toolchain for C {
    fn language(&self) -> Language {
        Language::C
    }

    fn assignments(&self) -> Vec<Arc<dyn Assignment>> {
        gridstep_assignments::in_c()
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

    fn open(&self, name: &str, bytes: &[u8]) -> Result<OpenedCode, InputError> {
        let mut files = vec![c::read(name, bytes)?];
        let game = <dyn Toolchain>::game_of(self, &files);
        if name == crate::PASTED {
            files[0].name = format!("{}.c", game.map_or("pasted", |rules| rules.id));
        }
        // A file with no `main` is a header or a helper, which joins the open program.
        let mut words = (files[0].text).split(|c: char| !c.is_alphanumeric() && c != '_');
        Ok(OpenedCode {
            is_program: words.any(|word| word == "main"),
            game,
            level: None,
            files,
        })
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
