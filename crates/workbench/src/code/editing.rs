//! The files in the editor, which the code screen and the writing screen both have.

use std::rc::Rc;

use gridstep_document::Document;
use gridstep_language::{Code, Diagnostic, SourceFile};

use super::toolchain::FileAnalysis;
use super::{Request, SourceLine, Tab};
use crate::{EditorCommand, Effect};

pub struct Editing {
    /// The session's document, with a starter if it has no code of its own.
    pub(super) document: Rc<Document>,
    /// One for each file, in their order.
    pub(super) analyses: Vec<FileAnalysis>,
    /// The name of the file in the editor.
    pub(super) shown: String,
    /// One of the system's own files, which a step has led into. It cannot be edited.
    pub(super) system_file: Option<SourceFile>,
    pub(super) tab: Tab,
    /// A narrow window has room for the source or for a tab, and this says which.
    pub(super) shows_source: bool,
    pub(super) effects: Vec<Effect>,
}

impl Editing {
    /// The document must have a file.
    pub(crate) fn new(document: Rc<Document>, analyses: Vec<FileAnalysis>, tab: Tab) -> Self {
        Self {
            document,
            analyses,
            shown: String::new(),
            system_file: None,
            tab,
            shows_source: tab != Tab::Brief,
            effects: Vec::new(),
        }
    }

    /// It is replaced whenever the source or the level changes, so its identity tells of a change.
    pub fn document(&self) -> &Rc<Document> {
        &self.document
    }

    pub fn code(&self) -> &Code {
        &self.document.code
    }

    pub fn tab(&self) -> Tab {
        self.tab
    }

    pub fn shows_source(&self) -> bool {
        self.shows_source
    }

    pub fn shown(&self) -> &SourceFile {
        let files = &self.code().files;
        let mut all = files.iter().chain(&self.system_file);
        all.find(|file| file.name == self.shown)
            .unwrap_or(&files[0])
    }

    pub fn analyses(&self) -> &[FileAnalysis] {
        &self.analyses
    }

    /// There is none for a file of the system's.
    pub fn analysis(&self, name: &str) -> Option<&FileAnalysis> {
        let (_, analysis) = self.files().find(|(file, _)| file.name == name)?;
        Some(analysis)
    }

    /// The errors and then the warnings, each with the name of its file.
    pub fn diagnostics(&self) -> impl Iterator<Item = (&str, &Diagnostic)> {
        let all = self.files().flat_map(|(file, analysis)| {
            (analysis.diagnostics.iter()).map(|diagnostic| (&*file.name, diagnostic))
        });
        (all.clone().filter(|(_, one)| one.is_error()))
            .chain(all.filter(|(_, one)| !one.is_error()))
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics().any(|(_, one)| one.is_error())
    }

    /// An error in data that an assignment has added to the program goes to the last file.
    pub(super) fn add_errors(&mut self, errors: Vec<Diagnostic>) {
        for error in errors {
            let file = error.file.min(self.analyses.len() - 1);
            self.analyses[file].diagnostics.push(error);
        }
    }

    pub fn definition(&self, name: &str) -> Option<SourceLine> {
        self.files().find_map(|(file, analysis)| {
            let mut names = analysis.names.iter();
            let defined = names.find(|defined| defined.name.eq_ignore_ascii_case(name))?;
            Some(SourceLine {
                file: file.name.clone(),
                number: defined.line,
            })
        })
    }

    pub(crate) fn replace(&mut self, document: Rc<Document>, analyses: Vec<FileAnalysis>) {
        (self.document, self.analyses) = (document, analyses);
    }

    /// Answers the requests that only change what is in sight. The others need a program.
    pub(crate) fn handle(&mut self, request: Request) {
        match request {
            Request::ShowTab(tab) => (self.tab, self.shows_source) = (tab, false),
            Request::ShowSource => self.shows_source = true,
            Request::ShowFile(name) => (self.shown, self.shows_source) = (name, true),
            Request::GoToLine(SourceLine { file, number }) => {
                (self.shown, self.shows_source) = (file, true);
                self.effects
                    .push(Effect::Editor(EditorCommand::GoToLine(number)));
            }
            _ => {}
        }
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = (&SourceFile, &FileAnalysis)> + Clone {
        self.code().files.iter().zip(&self.analyses)
    }
}
