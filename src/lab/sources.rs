//! The files as they are written now: assembled, with their breakpoints.

use gridstep_course::{Code, FileError};
use gridstep_lc3::{Diagnostic, Unit};

use super::lines;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    pub file: String,
    pub line: usize,
    /// As typed. Empty for none.
    pub condition: String,
}

pub struct Sources {
    code: Code,
    /// One for each file, and never none.
    units: Vec<Unit>,
    /// What keeps files from linking that each assemble.
    link_error: Option<(String, Diagnostic)>,
    breakpoints: Vec<Breakpoint>,
    /// Goes up whenever a file changes.
    pub version: u32,
}

impl Sources {
    pub fn new(code: Code) -> Self {
        Self {
            units: code.files.iter().map(|file| file.unit()).collect(),
            code,
            link_error: None,
            breakpoints: Vec::new(),
            version: 0,
        }
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn unit(&self, name: &str) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.name == name)
    }

    /// Assembles the files again, and keeps each breakpoint with its line.
    pub fn update(&mut self, code: Code) {
        if code == self.code {
            return;
        }
        let old = std::mem::replace(self, Self::new(code));
        self.version = old.version.wrapping_add(1);
        let follow = |point: &Breakpoint| {
            let (old, new) = (old.unit(&point.file)?, self.unit(&point.file)?);
            let line = lines::follow(&old.text, &new.text, point.line)?;
            Some(Breakpoint {
                line,
                ..point.clone()
            })
        };
        self.breakpoints = old.breakpoints.iter().filter_map(follow).collect();
    }

    /// Takes what loading the files came to.
    pub fn note_errors(&mut self, errors: Option<&Vec<FileError>>) {
        let each_assembles = !self.units.iter().any(|unit| unit.assembly.has_errors());
        let error = errors
            .and_then(|errors| errors.first())
            .filter(|_| each_assembles);
        self.link_error = error.map(|error| {
            let file = self.units.get(error.file).unwrap_or(&self.units[0]);
            (file.name.clone(), error.diagnostic.clone())
        });
    }

    /// Each with its file's name: the errors, and then the warnings.
    pub fn problems(&self) -> impl Iterator<Item = (&str, &Diagnostic)> {
        let of_kind = move |is_error: bool| {
            self.units.iter().flat_map(move |unit| {
                let found = unit.assembly.diagnostics.iter();
                found
                    .filter(move |d| d.is_error() == is_error)
                    .map(|d| (&*unit.name, d))
            })
        };
        let linking = self.link_error.iter().map(|(name, error)| (&**name, error));
        linking.chain([true, false].into_iter().flat_map(of_kind))
    }

    pub fn first_error(&self) -> Option<(String, usize)> {
        let (name, error) = self
            .problems()
            .next()
            .filter(|(_, found)| found.is_error())?;
        Some((name.into(), error.line))
    }

    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    pub fn toggle_breakpoint(&mut self, file: &str, line: usize) {
        match self
            .breakpoints
            .iter()
            .position(|own| own.file == file && own.line == line)
        {
            Some(index) => self.remove_breakpoint(index),
            None => self.breakpoints.push(Breakpoint {
                file: file.into(),
                line,
                condition: String::new(),
            }),
        }
    }

    pub fn remove_breakpoint(&mut self, index: usize) {
        if index < self.breakpoints.len() {
            self.breakpoints.remove(index);
        }
    }

    pub fn set_condition(&mut self, index: usize, condition: String) {
        if let Some(breakpoint) = self.breakpoints.get_mut(index) {
            breakpoint.condition = condition;
        }
    }
}
