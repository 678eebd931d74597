//! The languages and the tools for courses, which the workbench is handed.

use std::rc::Rc;

use gridstep_assignments::exercise::Engine;
use gridstep_language::{Language, SourceFile};

use crate::Workbench;
use crate::code::toolchain::Toolchain;
use crate::code::{c::C, lc3::Lc3};
use crate::lessons::{CourseReader, CourseWriter, TomlReader, TomlWriter};

/// Levels are played without any of these. A screen that needs one stays empty until it is there, and
/// a message that needs one does nothing.
#[derive(Clone, Default)]
pub struct Toolkit {
    pub toolchains: Vec<Rc<dyn Toolchain>>,
    pub courses: Option<Rc<dyn CourseReader>>,
    pub engines: Vec<&'static Engine>,
    pub writer: Option<&'static dyn CourseWriter>,
}

impl Toolkit {
    /// `site_files` are the site's course file, if it has one, and the files that it names.
    pub fn complete(site_files: Vec<SourceFile>) -> Self {
        Self {
            toolchains: vec![Rc::new(Lc3), Rc::new(C)],
            engines: vec![Engine::LC3, Engine::C],
            writer: Some(&TomlWriter),
            courses: Some(Rc::new(TomlReader::new(site_files, Vec::new()))),
        }
    }

    pub fn toolchain(&self, language: Language) -> Option<Rc<dyn Toolchain>> {
        self.toolchains
            .iter()
            .find(|one| one.language() == language)
            .cloned()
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
