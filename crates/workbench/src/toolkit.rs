//! The languages and the tools for courses, which the workbench is handed.

use std::rc::Rc;
use std::sync::Arc;

use gridstep_assignments::ASSEMBLER;
use gridstep_assignments::exercise::Engine;
use gridstep_grid::Rules;
use gridstep_judge::{Assignment, Build, Fit};
use gridstep_language::{Code, Language, SourceFile};

use crate::Workbench;
use crate::code::toolchain::Toolchain;
use crate::code::{c::C, lc3::Lc3};
use crate::lessons::{CourseReader, CourseWriter, TomlReader, TomlWriter};

/// Levels are played without any of these. A screen that needs one stays empty until it is there, and
/// a message that needs one does nothing.
#[derive(Clone, Default)]
pub struct Toolkit {
    pub toolchains: Vec<Rc<dyn Toolchain>>,
    /// The built-in assignments. A lecturer's exercise does without them, unless it is based on one.
    pub assignments: Vec<Arc<dyn Assignment>>,
    pub courses: Option<Rc<dyn CourseReader>>,
    pub engines: Vec<&'static Engine>,
    pub writer: Option<Rc<dyn CourseWriter>>,
    /// Without it, a file that came in another encoding is downloaded as UTF-8.
    pub encoder: Option<Encoder>,
}

/// [`SourceFile::bytes`], which needs the tables of every encoding.
pub type Encoder = fn(&SourceFile) -> Vec<u8>;

impl Toolkit {
    /// `site_files` are the site's course file, if it has one, and the files that it names.
    pub fn complete(site_files: Vec<SourceFile>) -> Self {
        Self {
            toolchains: vec![Rc::new(Lc3), Rc::new(C)],
            assignments: gridstep_assignments::built_in(),
            engines: vec![Engine::LC3, Engine::C],
            writer: Some(Rc::new(TomlWriter::default())),
            encoder: Some(SourceFile::bytes),
            courses: Some(Rc::new(TomlReader::new(site_files, Some(ASSEMBLER)))),
        }
    }

    pub fn toolchain(&self, language: Language) -> Option<Rc<dyn Toolchain>> {
        self.toolchains
            .iter()
            .find(|one| one.language() == language)
            .cloned()
    }

    pub fn assignments_in(&self, language: Language) -> Vec<Arc<dyn Assignment>> {
        let all = self.assignments.iter();
        Vec::from_iter(all.filter(|one| one.language() == language).cloned())
    }

    /// The game that these files play, where that is certain.
    pub(crate) fn game_of(&self, language: Language, files: &[SourceFile]) -> Option<Rules> {
        let build = Build::new(Code {
            files: files.into(),
            ..Code::default()
        });
        let mut assignments = self.assignments_in(language).into_iter();
        assignments.find(|one| one.fit(&build) == Fit::Own)?.rules()
    }

    pub fn has_assembler(&self) -> bool {
        self.courses.iter().any(|reader| reader.has_assembler())
    }

    pub fn engine(&self, language: Language) -> Option<&'static Engine> {
        (self.engines.iter().copied()).find(|one| one.language == language)
    }
}

impl Workbench {
    pub fn toolkit(&self) -> &Toolkit {
        &self.toolkit
    }

    pub(crate) fn use_toolkit(&mut self, toolkit: Toolkit) {
        self.toolkit = toolkit;
        if self.awaits_engine() {
            self.course = None;
        }
        self.resume_course();
    }
}
