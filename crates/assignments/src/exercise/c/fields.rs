//! The fields of a part and of a case that only C has.

use std::sync::OnceLock;

use gridstep_language::Inputs;
use gridstep_text::{line_column, quote};

use super::files::{self, CaseFile};
use crate::toml_file::{Field, MAX_TEXT, Read, Table};

#[derive(Debug, Default)]
pub struct CPart {
    /// What stands before the `code` of each case.
    pub support: Option<Snippet>,
    pub fails_leaks: bool,
}

#[derive(Debug, Default)]
pub struct CCase {
    /// The body of a `main` that takes the place of the student's.
    pub code: Option<Snippet>,
    /// The share of the output that the student's own code prints.
    pub prints: Option<String>,
    /// That share in a run of the file's solution, which is made once for a whole class.
    pub solution_prints: OnceLock<String>,
    pub args: Vec<String>,
    pub files: Vec<CaseFile>,
    pub exit: Option<u8>,
    pub writes: Vec<CaseFile>,
    /// The files that must be written, whose contents are still to come from a solution.
    pub writes_to_fill: Vec<String>,
}

/// The lecturer's C, and the lines of the exercise's file at which it starts and ends.
#[derive(Debug)]
pub struct Snippet {
    pub text: String,
    first_line: usize,
    last_line: usize,
}

impl CPart {
    pub fn read<'a>(table: &Table, mut cases: impl Iterator<Item = &'a CCase>) -> Read<CPart> {
        let support = table.optional("support", |field| {
            match cases.any(|case| case.code.is_some()) {
                true => Snippet::read(field),
                false => Err(field.name_error(
                    "no case of this part has `code`, so nothing would use its `support`",
                    "add `code` to a case, or give students a whole file with `provide`",
                )),
            }
        })?;
        let leaks = table.optional("leaks", |field| match field.value.as_str() {
            Some("fail") => Ok(true),
            Some("ignore") => Ok(false),
            _ => Err(field.wrong("\"fail\" or \"ignore\"")),
        })?;
        Ok(CPart {
            support,
            fails_leaks: leaks.unwrap_or(false),
        })
    }
}

impl CCase {
    pub fn read(table: &Table) -> Read<CCase> {
        let exit = table.optional("exit", |field| field.integer(0..=u8::MAX.into()))?;
        let mut case = CCase {
            code: table.optional("code", Snippet::read)?,
            prints: table.optional("prints", |field| field.text(MAX_TEXT).map(String::from))?,
            args: table.optional("args", args)?.unwrap_or_default(),
            files: table.optional("files", files::read)?.unwrap_or_default(),
            exit: exit.map(|status| status as u8),
            ..CCase::default()
        };
        match table.get("writes") {
            Some(field) if field.value.is_array() => case.writes_to_fill = files::names(field)?,
            Some(field) => case.writes = files::read(field)?,
            None => {}
        }
        Ok(case)
    }

    /// Whether it asks for anything but output.
    pub fn is_judged(&self) -> bool {
        self.exit.is_some() || !self.writes.is_empty() || !self.writes_to_fill.is_empty()
    }

    /// Its arguments as they would be typed, if it has any.
    pub fn command_line(&self) -> Option<String> {
        let typed = |word: &String| match word.is_empty() || word.contains(char::is_whitespace) {
            true => format!("{word:?}"),
            false => word.clone(),
        };
        (!self.args.is_empty()).then(|| Vec::from_iter(self.args.iter().map(typed)).join(" "))
    }

    /// Its code and its arguments, each in a few words. Long code is only shown beside the sentence.
    pub fn in_words(&self) -> impl Iterator<Item = String> {
        let code = self.code.iter().map(|code| match quote(code.text.trim()) {
            quoted if quoted.ends_with("…`") || code.text.contains('\n') => {
                "the case's code".into()
            }
            quoted => format!("the code {quoted}"),
        });
        code.chain((self.command_line()).map(|line| format!("the arguments {}", quote(&line))))
    }

    /// How many bytes it gives the program.
    pub fn size(&self) -> usize {
        let texts = self.code.iter().map(|code| &code.text).chain(&self.args);
        let files = self.files.iter().map(CaseFile::size);
        texts.map(String::len).chain(files).sum()
    }
}

impl Snippet {
    fn read(field: &Field) -> Read<Snippet> {
        let text = field.text(MAX_TEXT)?.trim_end();
        if text.is_empty() {
            return Err(field.wrong("some C between ''' and '''"));
        }
        let line = |offset| line_column(field.file, offset).0;
        // TOML drops a new line that comes straight after the opening quotes.
        let starts_below = field.source().get(3..4) == Some("\n");
        Ok(Snippet {
            text: text.into(),
            first_line: line(field.range.start) + usize::from(starts_below),
            last_line: line(field.range.end),
        })
    }

    /// The line of the exercise's file that holds one of its own, which are counted from 0.
    pub fn line_in_file(&self, line: usize) -> usize {
        (self.first_line + line).min(self.last_line)
    }
}

fn args(field: &Field) -> Read<Vec<String>> {
    const WANTED: &str = "a list such as [\"-n\", \"3\"], with each argument in quotes";
    let argument = |item: &Field| match item.value.as_str() {
        Some(text) if !text.contains('\0') => Ok(item.text(MAX_TEXT)?.to_owned()),
        _ => Err(item.wrong(WANTED)),
    };
    let items = field.list(Inputs::MAX_ARGUMENTS, WANTED)?;
    items.iter().map(argument).collect()
}
