//! The C that is made of a case's `code` and its part's `support`, and whose fault it is when that goes wrong.

use std::collections::BTreeSet;

use gridstep_c::{Driven, Outline, borrowed_words, headers_needed_by, types_expected_by, words_in};
use gridstep_judge::{Build, Makeup};
use gridstep_language::{Diagnostic, Place};
use gridstep_text::quote;

use super::fields::Snippet;
use super::unwritten::{no_function, undefined_in};
use crate::exercise::outcome::Complaint;
use crate::exercise::part::{OwnCase, OwnPart};

/// It takes the place of a program's `main` where no case does.
pub const EMPTY: &str = "// Your program has no main, and no case can call it yet. Press Check to see why.\nint main(void) {\n}\n";

const HEADING: &str = "// This case follows your own code, and takes the place of your main.\n";
const USUAL_HEADERS: [&str; 3] = ["stdio.h", "stdlib.h", "string.h"];

pub struct Driver<'a> {
    pub text: String,
    pub is_hidden: bool,
    /// The lecturer's pieces, each with the line of the text at which it starts.
    pieces: Vec<(usize, &'a Snippet)>,
}

impl<'a> Driver<'a> {
    pub fn new(part: &'a OwnPart, case: &'a OwnCase) -> Option<Driver<'a>> {
        let code = case.c.code.as_ref()?;
        let (mut text, mut pieces) = (String::from(HEADING), Vec::new());
        let snippets = part.c.support.iter().chain([code]);
        let mut headers = headers_needed_by(&String::from_iter(
            snippets.flat_map(|own| [&*own.text, "\n"]),
        ));
        headers.extend(USUAL_HEADERS);
        text.extend(
            headers
                .iter()
                .map(|header| format!("#include <{header}>\n")),
        );
        text += "\n";
        if let Some(support) = &part.c.support {
            pieces.push((text.lines().count() + 1, support));
            text += &format!("{}\n\n", support.text);
        }
        text += match case.c.args.is_empty() && !words_in(&code.text).contains("argc") {
            true => "int main(void) {\n",
            false => "int main(int argc, char *argv[]) {\n",
        };
        pieces.push((text.lines().count() + 1, code));
        // After a backslash, the indent might be inside a string.
        let indent = if code.text.contains("\\\n") {
            ""
        } else {
            "    "
        };
        text.extend(code.text.lines().map(|line| format!("{indent}{line}\n")));
        text += "}\n";
        Some(Driver {
            text,
            is_hidden: case.is_hidden,
            pieces,
        })
    }

    /// Its keywords and names, without those that it defines for itself.
    pub fn words(&self) -> BTreeSet<String> {
        borrowed_words(&self.text)
    }

    pub fn after<'b>(&self, build: &Build, makeup: &Makeup, outline: &'b Outline) -> Driven<'b> {
        let students = makeup.own_files(build.code()).count();
        Driven::new(&build.code().files, students, outline, &self.text)
    }

    /// The line of the exercise's file that a diagnostic is about, or else the first of the case's code.
    pub fn line_in_file(&self, build: &Build, error: &Diagnostic) -> usize {
        let mut pieces = self.pieces.iter().rev();
        let found =
            pieces.find(|(start, _)| *start <= error.line && is_in_driver(build, error.place()));
        match found {
            Some((start, piece)) => piece.line_in_file(error.line - start),
            None => self.pieces[self.pieces.len() - 1].1.line_in_file(0),
        }
    }

    /// A type that the program lacks shows as a mistake of grammar, on the line that first names it.
    pub fn missing_type(
        &self,
        build: &Build,
        outline: &Outline,
        error: &Diagnostic,
    ) -> Option<String> {
        let mut types = types_expected_by(&self.text).into_iter();
        let found = types.find(|(line, name)| *line == error.line && outline.find(name).is_none());
        found
            .map(|(_, name)| name)
            .filter(|_| is_in_driver(build, error.place()))
    }

    /// Why it cannot be compiled with a program, for the student who wrote that.
    pub fn misfit(&self, build: &Build, outline: &Outline, errors: &[&Diagnostic]) -> Complaint {
        if let Some(name) =
            (errors.first()).and_then(|error| self.missing_type(build, outline, error))
        {
            return Complaint {
                help: Some("define it with `typedef`, as the starter or the brief does".into()),
                ..Complaint::new(format!("the program has no type {}", quote(&name)))
            };
        }
        let mut undefined = errors
            .iter()
            .filter_map(|one| undefined_in(one.code, &one.message));
        if let Some(name) = undefined.find(|name| outline.find(name).is_none()) {
            return no_function(name, (build, outline), errors.iter().copied());
        }
        let (words, line) = match errors.first() {
            Some(error) => (&*error.message, self.function_at(build, outline, error)),
            None => ("", None),
        };
        Complaint {
            help: Some(CHECK_TYPES.into()),
            line: line.and_then(|place| build.line(place)),
            ..Complaint::new(format!("the code does not fit the program: {words}"))
        }
    }

    /// Whether a warning is about the types in this text's call of one of the program's functions.
    pub fn is_about_call(&self, build: &Build, outline: &Outline, warning: &Diagnostic) -> bool {
        !matches!(warning.code, "unused-variable" | "missing-prototype")
            && is_in_driver(build, warning.place())
            && self.function_at(build, outline, warning).is_some()
    }

    /// Points a failure at the function that such a warning is about.
    pub fn add_doubt(
        &self,
        complaint: &mut Complaint,
        (build, outline): (&Build, &Outline),
        warning: &Diagnostic,
    ) {
        let words = &warning.message;
        complaint.help = Some(format!("in the case's code, {words}; {CHECK_TYPES}"));
        complaint.line =
            (self.function_at(build, outline, warning)).and_then(|own| build.line(own));
    }

    /// The heading of the program's function that a diagnostic's line calls, if it is one of this text.
    fn function_at(&self, build: &Build, outline: &Outline, found: &Diagnostic) -> Option<Place> {
        if !is_in_driver(build, found.place()) {
            return Some(found.place());
        }
        let words = words_in(self.text.lines().nth(found.line - 1)?);
        let mut called = outline.definitions.iter();
        Some(
            called
                .find(|own| own.is_function && words.contains(&own.name))?
                .place,
        )
    }
}

const CHECK_TYPES: &str =
    "check that each function, its parameters and its result are exactly as the brief gives them";

pub fn is_in_driver(build: &Build, place: Place) -> bool {
    place.file >= build.code().files.len()
}
