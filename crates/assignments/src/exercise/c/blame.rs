//! Tells when the lecturer's own C may be why it does not fit a program. That costs no student marks.

use gridstep_c::{Compilation, Outline, compile_unfinished, words_in};
use gridstep_judge::{Build, Unchecked};
use gridstep_language::Diagnostic;
use regex_lite::Regex;

use super::driver::{Driver, is_in_driver};
use super::{CSubject, errors_of};
use crate::exercise::Exercise;

/// The errors that a case's own text is to blame for, whatever program it follows.
const OF_GRAMMAR: [&str; 9] = [
    "syntax",
    "missing-semicolon",
    "extra-brace",
    "unclosed",
    "curly-quotes",
    "stray-character",
    "bad-character",
    "bad-number",
    "bad-directive",
];

impl CSubject<'_> {
    /// Why what the compiler has found in a case's code is not held against the student, where no solution can tell.
    pub(super) fn doubt_about_case(
        &self,
        driver: &Driver,
        found: &Diagnostic,
    ) -> Option<Unchecked> {
        let (exercise, build) = (&self.exercise, self.build);
        if exercise.solution().is_some()
            || !is_in_driver(build, found.place())
            || driver.missing_type(build, self.outline(), found).is_some()
        {
            return None;
        }
        let line = driver.line_in_file(build, found);
        if OF_GRAMMAR.contains(&found.code) {
            return Some(is_broken(format!("on line {line} of its file")));
        }
        let place = format!("line {line} of the exercise's file");
        exercise.doubt(build, (&driver.text, &place), found, driver.is_hidden)
    }
}

impl Exercise {
    /// Why an error in a provided file is not held against the student.
    pub(super) fn doubt_about_provided_files(
        &self,
        build: &Build,
        whole: &Compilation,
    ) -> Option<Unchecked> {
        let first_error = |build: &Build, whole: &Compilation| {
            let first = errors_of(whole)
                .into_iter()
                .find(|one| !self.excuses(one))?;
            let file = build.code().files.get(first.file)?;
            let place = format!("line {} of {}", first.line, file.name);
            (self.makeup().provides(&file.name)).then(|| (first.clone(), place))
        };
        let (error, place) = first_error(build, whole)?;
        match self.built_solution() {
            Some(own) => first_error(&own, &self.compile_whole(&own))
                .map(|(_, place)| is_broken(format!("on {place}"))),
            None => self.doubt(
                build,
                (&build.code().files[error.file].text, &place),
                &error,
                false,
            ),
        }
    }

    /// With no solution to tell by, a student is blamed only for not doing what they were told.
    fn doubt(
        &self,
        build: &Build,
        (text, place): (&str, &str),
        found: &Diagnostic,
        is_hidden: bool,
    ) -> Option<Unchecked> {
        let line = text.lines().nth(found.line - 1).unwrap_or_default();
        let problem = match found.code {
            _ if self.told().is_silent_on(found) => {
                "uses a name that neither the starter nor the brief mentions"
            }
            "undeclared" | "undefined-function" | "unknown-field" | "unknown-type"
            | "redefined" => return None,
            // Such a copy gives no marks, so its student is better served by the other parts' verdicts.
            _ if self.withheld_cases() > 0 => return None,
            _ if self.lacks_every_function(build) || self.has_other_heading(build, line) => {
                return None;
            }
            _ => {
                "does not fit the program, and no prototype in the exercise shows the program to be wrong"
            }
        };
        // The compiler's words may quote a hidden case.
        let words = match is_hidden {
            true => String::new(),
            false => format!(" ({})", found.message),
        };
        Some(Unchecked::by_gridstep(format!(
            "{place} {problem}{words}. Whoever set it can check it with a solution and `gridstep exercise try`"
        )))
    }

    /// Whether a function that a line calls is not as the brief, the starter or a provided file declares it.
    fn has_other_heading(&self, build: &Build, line: &str) -> bool {
        const MOST_TRIED: usize = 16;
        let heading = Regex::new(r"(?:\w+[ \t*]+)+(\w+)\s*\([^()]*\)").expect("it is valid");
        let (called, outline) = (words_in(line), Outline::of(&build.code().files));
        let texts = self.told_texts();
        let told = texts.iter().flat_map(|text| heading.captures_iter(text));
        let told = told.filter(|own| called.contains(&own[1]));
        let defined = told.filter_map(|own| Some((outline.find(&own[1])?.place.file, own)));
        defined.take(MOST_TRIED).any(|(file, heading)| {
            let mut files = build.code().files.clone();
            let last_line = files[file].text.lines().count();
            files[file].text += &format!("\n{};\n", &heading[0]);
            let compilation = compile_unfinished(&files, self.awaited());
            (compilation.diagnostics.iter()).any(|one| {
                one.code == "conflicting-types" && one.file == file && one.line > last_line
            })
        })
    }
}

fn is_broken(place: String) -> Unchecked {
    Unchecked::by_gridstep(format!(
        "the exercise's own code does not compile, {place}. \
         Whoever set it can see why with `gridstep exercise try`"
    ))
}
