//! The check against an exercise, as class marking sees it.

use std::sync::Arc;

use gridstep_document::{has_main, is_c};
use gridstep_marking::{
    self as marking, AssignmentName, Neighbour, Rejection, RejectionKind, Sifted,
};

use super::base::Base;
use super::{Contents, Exercise, Language, Options};
use crate::{SourceFile, simba};

/// Marks an exercise. A submission is what its base would take, or else any program in its language.
pub struct Grader {
    exercise: Exercise,
    options: Options,
    /// The base's grader, or else one that knows the files of the exercise's language.
    built_in: Arc<dyn marking::Grader>,
}

impl Grader {
    pub fn new(exercise: Exercise, options: Options) -> Grader {
        let built_in = match (exercise.0.base, exercise.language()) {
            (Some(base), _) => base.grader(&options),
            (None, Language::C) => Base::BLOCKS.grader(&options),
            (None, Language::Lc3) => Arc::new(simba::Grader::default()),
        };
        Grader {
            exercise,
            options,
            built_in,
        }
    }

    /// A file that cannot be read gives a grader whose every report says why.
    pub(crate) fn of_text(text: &str, options: Options) -> Grader {
        let exercise = Exercise::read(text).unwrap_or_else(|error| {
            Exercise(Arc::new(Contents {
                unready: Some(error),
                ..Contents::default()
            }))
        });
        Grader::new(exercise, options)
    }

    /// Why a source is not a program, though a file of notes or data may look like one.
    fn objection(&self, name: &str, file: &SourceFile) -> Option<(RejectionKind, &'static str)> {
        let notes = (RejectionKind::OtherProgram, "it is not a program");
        if self.exercise.language() == Language::C {
            let is_program = has_main(&file.text)
                && !marking::name_as_sent(name)
                    .to_ascii_lowercase()
                    .starts_with("readme");
            return (!is_c(name) && !is_program).then_some(notes);
        }
        let assembly = file.unit().assembly;
        match assembly.has_errors() {
            true => (!name.to_ascii_lowercase().ends_with(".asm")).then_some(notes),
            false => (!assembly.blocks.iter().any(|block| block.holds_code()))
                .then_some((RejectionKind::Data, "it has no instruction")),
        }
    }
}

impl marking::Grader for Grader {
    fn assignment(&self) -> AssignmentName {
        self.exercise.name()
    }

    fn columns(&self) -> Vec<String> {
        let built_in = self
            .exercise
            .0
            .base
            .iter()
            .flat_map(|_| self.built_in.columns());
        let own = self.exercise.checked_parts().map(|part| part.name.clone());
        built_in.chain(own).collect()
    }

    fn source_extensions(&self) -> &[&str] {
        self.built_in.source_extensions()
    }

    fn object_extensions(&self) -> &[&str] {
        self.built_in.object_extensions()
    }

    fn linked_extensions(&self) -> &[&str] {
        self.built_in.linked_extensions()
    }

    fn no_submission(&self) -> String {
        match (self.exercise.0.base, self.exercise.language()) {
            (Some(_), _) => self.built_in.no_submission(),
            (None, Language::Lc3) => "no file here is an LC-3 program".into(),
            (None, Language::C) => "no file here is a C program".into(),
        }
    }

    fn fits(&self, name: &str, bytes: &[u8]) -> bool {
        matches!(self.sift(name, bytes), Sifted::Submission(..))
    }

    fn sift(&self, name: &str, bytes: &[u8]) -> Sifted {
        self.sift_among(name, bytes, &[])
    }

    fn sift_among(&self, name: &str, bytes: &[u8], neighbours: &[Neighbour]) -> Sifted {
        let has_base = self.exercise.0.base.is_some();
        let (code, built_in) = match self.built_in.sift_among(name, bytes, neighbours) {
            Sifted::Submission(code, check) => (code, has_base.then_some(check)),
            Sifted::Rejected(Rejection {
                code: Some(code), ..
            }) if !has_base => {
                if let Some((kind, reason)) = code
                    .files
                    .first()
                    .and_then(|file| self.objection(name, file))
                {
                    let (reason, code) = (reason.into(), Some(code));
                    return Sifted::Rejected(Rejection { kind, reason, code });
                }
                (code, None)
            }
            rejected => return rejected,
        };
        let check = self.exercise.check_after(built_in, &code, &self.options);
        Sifted::Submission(code, check)
    }
}
