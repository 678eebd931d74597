//! A function that the exercise calls, and that is not written yet, fails only the cases that reach it.

use std::collections::BTreeSet;

use gridstep_c::{Compilation, Definition, Outline, borrowed_words, compile_unfinished, words_in};
use gridstep_judge::Build;
use gridstep_language::Diagnostic;
use gridstep_text::quote;

use crate::exercise::outcome::Complaint;
use crate::exercise::{Exercise, ExerciseFile};

/// The names in the lecturer's C, but for those of the helpers in `support`, which no student may call.
fn awaited_names(exercise: &ExerciseFile) -> BTreeSet<String> {
    let parts = exercise.parts.iter();
    let supports = || parts.clone().flat_map(|part| &part.c.support);
    let codes = (parts.clone().flat_map(|part| &part.cases)).flat_map(|case| &case.c.code);
    let snippets = supports().chain(codes).map(|own| &own.text);
    let texts = snippets.chain(exercise.makeup.provided.iter().map(|file| &file.text));
    let mut names = BTreeSet::from_iter(texts.flat_map(|text| words_in(text)));
    for support in supports() {
        names = &names - &(&words_in(&support.text) - &borrowed_words(&support.text));
    }
    names
}

impl Exercise {
    pub(super) fn awaited(&self) -> &BTreeSet<String> {
        self.0.awaited.get_or_init(|| awaited_names(&self.0))
    }

    /// With `main`, if a case runs the whole program.
    pub(in crate::exercise) fn called_functions(&self) -> BTreeSet<String> {
        let mut names = self.awaited().clone();
        if self.cases().any(|case| case.c.code.is_none()) {
            names.insert("main".into());
        }
        names
    }

    /// Whether an error says only that a function which the exercise names is not written.
    pub(in crate::exercise) fn awaits(&self, error: &Diagnostic) -> bool {
        undefined_in(error.code, &error.message).is_some_and(|name| self.awaited().contains(name))
    }

    pub(in crate::exercise) fn lacks_every_function(&self, build: &Build) -> bool {
        let is_called = |own: &Definition| {
            own.is_function
                && own.name != "main"
                && self.makeup().is_own(build.code(), own.place.file)
                && self.awaited().contains(&own.name)
        };
        (self.supplies_main() || self.provided_main().is_some())
            && !Outline::of(&build.code().files)
                .definitions
                .iter()
                .any(is_called)
    }

    /// The program with its own `main`, or with the provided one.
    pub(super) fn compile_whole(&self, build: &Build) -> Compilation {
        let strict = build.compilation();
        match strict.diagnostics.iter().any(|one| self.awaits(one)) {
            true => compile_unfinished(&build.code().files, self.awaited()),
            false => strict.clone(),
        }
    }
}

/// The function that an error or a fault says is not defined.
pub fn undefined_in<'a>(code: &str, message: &'a str) -> Option<&'a str> {
    (message.split('`').nth(1)).filter(|_| code == "undefined-function")
}

/// The compiler's errors may suggest what the student has called it.
pub fn no_function<'a>(
    name: &str,
    (build, outline): (&Build, &Outline),
    errors: impl Iterator<Item = &'a Diagnostic>,
) -> Complaint {
    let errors = errors.filter(|error| undefined_in(error.code, &error.message) == Some(name));
    let mut meant = (errors.flat_map(|error| &error.fixes)).filter(|fix| fix.replacement != "main");
    let near = meant.find_map(|fix| outline.find(&fix.replacement));
    Complaint {
        help: Some(match near {
            Some(own) => format!("it has {}, so check the spelling", quote(&own.name)),
            None => "write it, with the name and the types that the brief gives".into(),
        }),
        line: near.and_then(|own| build.line(own.place)),
        ..Complaint::new(format!("the program has no function {}", quote(name)))
    }
}
