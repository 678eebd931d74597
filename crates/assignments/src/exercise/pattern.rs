//! A case's `matches`: a regular expression that the output must hold.

use gridstep_judge::output::OutputMatch;
use gridstep_text::{printable, quote};
use regex_lite::{Regex, RegexBuilder};

use super::outcome::Complaint;
use crate::toml_file::{Field, Read, Table};

const MAX_PATTERN: usize = 1_000;
/// A search takes time in proportion to the built pattern, which `a{99}{99}` makes large.
const MAX_BUILT_BYTES: usize = 32 << 10;

#[derive(Debug)]
pub(super) struct Pattern(Regex);

impl Pattern {
    pub fn of_case(case: &Table) -> Read<Option<Pattern>> {
        match (case.get("matches"), case.get("output")) {
            (Some(field), Some(_)) => Err(field.name_error(
                "a case has `output` or `matches`, and not both",
                "remove one of them",
            )),
            _ => case.optional("matches", Pattern::read),
        }
    }

    fn read(field: &Field) -> Read<Pattern> {
        let mut builder = RegexBuilder::new(field.text(MAX_PATTERN)?);
        let built = builder.multi_line(true).size_limit(MAX_BUILT_BYTES).build();
        let regex = built.map_err(|error| {
            field.error(
                format!("this regular expression cannot be used: {error}"),
                r"write it between single quotes, with a backslash before a sign that stands for itself, as in '\$\d+'",
            )
        })?;
        let anything = String::from_iter((' '..='~').chain(['\n']));
        match regex.is_match("") && regex.is_match(&anything) {
            true => Err(field.error(
                format!("any output holds {}", quote(regex.as_str())),
                "name something that must be printed",
            )),
            false => Ok(Pattern(regex)),
        }
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// What `compare` ignores may be left out of the output, if that makes it match.
    pub fn complaint(&self, output: &str, compare: OutputMatch) -> Option<Complaint> {
        let tidied =
            || String::from_iter(compare.lines(output).into_iter().map(|line| line + "\n"));
        let is_held =
            self.0.is_match(output) || compare != OutputMatch::Exact && self.0.is_match(&tidied());
        (!is_held).then(|| {
            Complaint::new(format!(
                "its output should hold something that matches the pattern `{}`, but does not",
                printable(&self.as_str().replace('\n', r"\n"))
            ))
        })
    }
}
