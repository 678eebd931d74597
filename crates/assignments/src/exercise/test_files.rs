//! Starts an exercise from what a lecturer already has: `1.in` with `1.out`, and perhaps a solution.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use gridstep_judge::c::has_main;
use gridstep_language::Language;
use gridstep_text::{counted, decode, is_binary, listed, listed_up_to, words_and_numbers};
use toml_writer::ToTomlValue;

use super::Exercise;
use super::trial::on_one_line;
use crate::toml_file::{MAX_TEXT, VERSION};

pub const NO_TEST_FILES: &str =
    "There are no test files here. Name each case's input and output as `1.in` and `1.out`.";

const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "stdin"];
const OUTPUT_WORDS: [&str; 6] = ["out", "output", "outputs", "stdout", "ans", "expected"];
const HIDDEN_WORDS: [&str; 3] = ["hidden", "secret", "private"];
const STARTER_WORDS: [&str; 3] = ["starter", "skeleton", "template"];
const SOLUTION_WORDS: [&str; 4] = ["solution", "solutions", "sol", "reference"];

/// A new exercise file, which has no `id` yet.
pub struct Started {
    pub text: String,
    /// What was made of the files, in a few sentences.
    pub summary: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

/// A file that has been read as text.
struct Text<'a> {
    path: &'a str,
    text: String,
}

/// The words that a case's two paths share. A number comes with its value, so that 2 sorts before 10.
type CaseName = Vec<(Option<u64>, String)>;

#[derive(Default)]
struct Sorted<'a> {
    cases: BTreeMap<CaseName, [Option<Text<'a>>; 2]>,
    sources: Vec<Text<'a>>,
    brief: Option<Text<'a>>,
    unused: Vec<&'a str>,
    /// The folders that hold every file. Their names say nothing of what one source is.
    top: &'a str,
}

/// Takes each file's path, with its bytes or why there are none. Without a `language`, it is that of the
/// sources, or else C. An error is a sentence or two.
pub fn from_test_files(
    files: &[(String, Result<Vec<u8>, impl Display>)],
    language: Option<Language>,
) -> Result<Started, String> {
    let mut sorted = Sorted {
        top: shared_folders(files.iter().map(|(path, _)| &**path)),
        ..Sorted::default()
    };
    for (path, bytes) in files {
        sorted.take(path, bytes.as_deref())?;
    }
    if sorted.cases.is_empty() {
        return Err(NO_TEST_FILES.into());
    }
    let of_sources = sorted
        .sources
        .first()
        .map(|own| Language::of_file(own.path));
    let language = language.or(of_sources);
    let started = sorted.start(language);
    match Exercise::read(&started.text) {
        Ok(_) => Ok(started),
        Err(error) => Err(format!(
            "These files do not fit in an exercise, because {}.",
            error.message
        )),
    }
}

impl<'a> Sorted<'a> {
    fn take(&mut self, path: &'a str, bytes: Result<&[u8], &impl Display>) -> Result<(), String> {
        let name = file_name(path).to_lowercase();
        let is_source = [".c", ".h", ".asm"].iter().any(|own| name.ends_with(own));
        let is_brief = self.brief.is_none() && ["readme.md", "brief.md"].contains(&&*name);
        let side = side_of(path);
        if side.is_none() && !is_source && !is_brief {
            self.unused.push(path);
            return Ok(());
        }
        let text = decode(bytes.map_err(|why| format!("Cannot use {path}: {why}."))?);
        if is_binary(&text) {
            // A compiler leaves its program in `a.out`.
            self.unused.push(path);
            return match side.is_some() && name != "a.out" {
                true => Err(format!("Cannot use {path}: it is not text.")),
                false => Ok(()),
            };
        }
        if !is_source && text.len() > MAX_TEXT {
            return Err(format!(
                "Cannot use {path}: it is larger than the limit of {} kB.",
                MAX_TEXT / 1000
            ));
        }
        let file = Text { path, text };
        match side {
            Some(side) => {
                let case = self.cases.entry(case_name(path)).or_default();
                if let Some(other) = case[side as usize].replace(file) {
                    return Err(format!(
                        "{} and {path} seem to be the same file of one case. Remove one of them.",
                        other.path
                    ));
                }
            }
            None if is_source => self.sources.push(file),
            None => self.brief = Some(file),
        }
        Ok(())
    }

    /// Takes out the sources in a language whose paths are wanted.
    fn sources_where(
        &mut self,
        language: Language,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<Text<'a>> {
        let fits = |own: &mut Text| {
            Language::of_file(own.path) == language && is_wanted(&own.path[self.top.len()..])
        };
        self.sources.extract_if(.., fits).collect()
    }

    fn start(mut self, known: Option<Language>) -> Started {
        let language = known.unwrap_or(Language::C);
        let is_solution = |path: &str| has_word(path, &SOLUTION_WORDS);
        let is_starter = |path: &str| has_word(path, &STARTER_WORDS);
        // Students get the starter, so a path that says both is that only beside a sure solution.
        let mut solutions =
            self.sources_where(language, |path| is_solution(path) && !is_starter(path));
        if solutions.is_empty() {
            solutions = self.sources_where(language, is_solution);
        }
        let starters = self.sources_where(language, is_starter);
        if solutions.is_empty() {
            solutions = self.sources_where(language, |_| true);
        }
        let [starters, solutions] = [starters, solutions].map(|mut files| {
            if !is_one_program(&files, language) {
                self.sources.append(&mut files);
            }
            files
        });
        let brief = self
            .brief
            .as_ref()
            .map_or("Say here what the program should do.\n", |own| &own.text);
        let mut text = format!(
            "gridstep = {VERSION}\ntitle = {}\nlanguage = \"{}\"\n\
             compare = \"trimmed\"     # This ignores spaces at a line's end, and blank lines at the very end.\n\
             brief = {}\n",
            on_one_line(&title(self.top)),
            language.id(),
            brief.to_toml_value()
        );
        text += &programs(&starters, &solutions, language);
        text += "\n[[part]]\nname = \"output\"\npoints = 10\n";
        let (hidden, visible): (Vec<_>, Vec<_>) =
            self.cases.values().partition(|own| is_hidden(own));
        text.extend(visible.into_iter().chain(hidden).map(case));

        let mut summary = self.cases_in_words();
        let roles = [
            ("solution", &solutions[..]),
            ("starter", &starters),
            ("brief", self.brief.as_slice()),
        ];
        for (role, files) in roles.into_iter().filter(|(_, files)| !files.is_empty()) {
            let names = listed(files.iter().map(|own| file_name(own.path)));
            summary.push(format!("The {role} is {names}."));
        }
        summary.extend(
            known
                .is_none()
                .then(|| "There is no solution, so the language is taken to be C.".into()),
        );
        self.unused.extend(self.sources.iter().map(|own| own.path));
        if !self.unused.is_empty() {
            summary.push(format!(
                "Not used: {}.",
                listed_up_to(5, self.unused.into_iter().map(file_name))
            ));
        }
        Started {
            text,
            summary: summary.join(" "),
        }
    }

    fn cases_in_words(&self) -> Vec<String> {
        let hidden = self.cases.values().filter(|own| is_hidden(own)).count();
        let unanswered = self
            .cases
            .values()
            .filter(|[_, output]| output.is_none())
            .count();
        let all = counted(self.cases.len(), "case");
        let mut words = vec![match hidden {
            0 => format!("Made {all}, with none hidden from students."),
            _ => format!("Made {all}, with {hidden} hidden from students."),
        }];
        words.extend((unanswered > 0).then(|| {
            format!(
                "The output of {} is still to be filled in.",
                counted(unanswered, "case")
            )
        }));
        words
    }
}

/// Several files are one program if they are C, have one `main`, and have names of their own.
fn is_one_program(files: &[Text], language: Language) -> bool {
    let names = BTreeSet::from_iter(files.iter().map(|own| file_name(own.path)));
    let mains = files.iter().filter(|own| has_main(&own.text)).count();
    files.len() == 1 || language == Language::C && mains == 1 && names.len() == files.len()
}

/// The fields `submit`, `starter` and `solution`.
fn programs(starters: &[Text], solutions: &[Text], language: Language) -> String {
    let table = |heading: &str, name: &str, text: &str| {
        format!(
            "\n{heading}\nname = {}\ntext = {}\n",
            on_one_line(name),
            text.to_toml_value()
        )
    };
    let is_spread = starters.len().max(solutions.len()) > 1;
    let mut text = String::new();
    if is_spread {
        let names = BTreeSet::from_iter(
            starters
                .iter()
                .chain(solutions)
                .map(|own| file_name(own.path)),
        );
        text += &format!("submit = {}\n", Vec::from_iter(names).to_toml_value());
    } else if let ([], [solution]) = (starters, solutions)
        && !has_word(file_name(solution.path), &SOLUTION_WORDS)
    {
        // Students hand in a file of the starter's name, which a homework finds their work by.
        text += &table(
            "[starter]",
            file_name(solution.path),
            &language.empty_program().text,
        );
    }
    for (field, files) in [("starter", starters), ("solution", solutions)] {
        let heading = match is_spread {
            true => format!("[[{field}]]"),
            false => format!("[{field}]"),
        };
        text.extend(
            files
                .iter()
                .map(|own| table(&heading, file_name(own.path), &own.text)),
        );
    }
    text
}

fn case(files: &[Option<Text>; 2]) -> String {
    let first = files
        .iter()
        .flatten()
        .next()
        .map_or("", |own| file_name(own.path));
    let mut text = format!(
        "\n[[part.case]]    # {}\n",
        first.replace(char::is_control, " ")
    );
    for (field, file) in ["input", "output"].iter().zip(files) {
        text.extend(
            file.iter()
                .map(|own| format!("{field} = {}\n", on_one_line(&own.text))),
        );
    }
    text + if is_hidden(files) {
        "hidden = true\n"
    } else {
        ""
    }
}

fn is_hidden(files: &[Option<Text>; 2]) -> bool {
    files.iter().flatten().any(|own| {
        HIDDEN_WORDS
            .iter()
            .any(|word| own.path.to_lowercase().contains(word))
    })
}

/// `1.in`, `input1.txt` and `in/1.txt` are all inputs.
fn side_of(path: &str) -> Option<Side> {
    let side = |word: &str| {
        (INPUT_WORDS.contains(&word).then_some(Side::Input))
            .or(OUTPUT_WORDS.contains(&word).then_some(Side::Output))
    };
    let path = path.to_lowercase();
    let (stem, extension) = file_name(&path).rsplit_once('.')?;
    match extension {
        "txt" => (words_and_numbers(stem)
            .iter()
            .rev()
            .find_map(|word| side(word)))
        .or_else(|| side(path.rsplit('/').nth(1)?)),
        _ => side(extension),
    }
}

fn case_name(path: &str) -> CaseName {
    let mut words = words_and_numbers(path);
    words.retain(|word| {
        ![&INPUT_WORDS[..], &OUTPUT_WORDS, &["txt"]]
            .iter()
            .any(|all| all.contains(&&**word))
    });
    words
        .into_iter()
        .map(|word| (word.parse().ok(), word))
        .collect()
}

/// The start that all the paths share, up to a `/`.
fn shared_folders<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let first = paths.clone().next().unwrap_or_default();
    let mut starts = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
    (starts.find(|start| paths.clone().all(|path| path.starts_with(start)))).unwrap_or_default()
}

/// The name of the outermost of those folders.
fn title(folders: &str) -> String {
    let name = (folders.split('/').next())
        .unwrap_or_default()
        .trim_end_matches(".zip")
        .replace(char::is_control, " ");
    match name.trim() {
        "" => "New exercise".into(),
        name => format!("{name:.60}"),
    }
}

fn has_word(path: &str, wanted: &[&str]) -> bool {
    words_and_numbers(path)
        .iter()
        .any(|word| wanted.contains(&&**word))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}
