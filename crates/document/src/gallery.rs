//! The levels and programs that come with Gridstep: the files in `levels/`, compiled in.

use gridstep_grid::Rules;

use crate::level_file::{self, LevelFile};
use crate::{Code, Document, Settings, SourceFile, json};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The file's name without its number and extension. Links use it, so it never changes.
    pub id: &'static str,
    pub document: Document,
    /// What the level says that its script comes to.
    pub result: String,
}

/// A program. All but its id comes from its first comments, such as `; Title: Hello` in LC-3 or
/// `// Title: Hello` in C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// The file's name without its number and extension.
    pub id: &'static str,
    pub title: &'static str,
    /// One sentence.
    pub about: &'static str,
    /// The game that it plays, if it plays one.
    pub rules: Option<Rules>,
    pub source: &'static str,
}

/// A program as the page offers it: an [`Example`], or a worked solution that the site has given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub title: String,
    pub about: String,
    pub rules: Option<Rules>,
    /// It lacks the opening comments that describe it to the gallery.
    pub code: Code,
}

impl Example {
    /// Its one file, with the settings that it needs.
    pub fn code(&self) -> Code {
        let mut code = self.student_code();
        code.files[0].text = self.source.into();
        code
    }

    /// As [`Example::code`], without the opening comments that describe it to the gallery.
    pub fn student_code(&self) -> Code {
        self.listing().code
    }

    pub fn listing(&self) -> Listing {
        Listing::read(self.id, self.source)
    }
}

impl Listing {
    pub fn read(file_name: &str, source: &str) -> Listing {
        let has = |setting| header(source, SETTINGS).contains(setting);
        let is_header = |line: &&str| {
            comment(line).is_some_and(|text| HEADERS.iter().any(|name| text.starts_with(name)))
        };
        let lines = source.split_inclusive('\n').skip_while(is_header);
        let file = SourceFile {
            name: match source.starts_with(C_COMMENT) {
                true => C_FILE_NAME.into(),
                false => format!("{}.asm", id_of(file_name)),
            },
            text: (lines.skip_while(|line| matches!(line.trim(), "" | ";"))).collect(),
        };
        Listing {
            title: header(source, TITLE).into(),
            about: header(source, ABOUT).into(),
            rules: Rules::from_id(header(source, RULES)),
            code: Code {
                files: vec![file],
                settings: Settings {
                    second_edition: has("second-edition"),
                    ignore_privilege: has("ignore-privilege"),
                    ..Settings::default()
                },
            },
        }
    }
}

const TITLE: &str = "Title:";
const ABOUT: &str = "About:";
const RULES: &str = "Rules:";
const SETTINGS: &str = "Settings:";
const HEADERS: [&str; 4] = [TITLE, ABOUT, RULES, SETTINGS];
const C_COMMENT: &str = "//";
/// The name that the exercise asks for.
const C_FILE_NAME: &str = "blocks.c";

/// In the order of the files' numbers. The first is what a first visit shows.
pub fn levels() -> impl Iterator<Item = Entry> {
    const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));
    FILES.iter().map(|&(name, text)| {
        let read = || {
            let mut file: LevelFile = json::read(text, level_file::VERSION)?;
            Ok(Entry {
                id: id_of(name),
                result: std::mem::take(&mut file.result),
                document: file.into_document(text)?,
            })
        };
        read().unwrap_or_else(|error: gridstep_grid::InputError| panic!("levels/{name}: {error}"))
    })
}

pub fn level(id: &str) -> Option<Entry> {
    levels().find(|entry| entry.id == id)
}

/// The LC-3 programs in `levels/programs`, in the order of the files' numbers.
pub fn lc3_examples() -> impl Iterator<Item = Example> {
    examples(include!(concat!(env!("OUT_DIR"), "/lc3_examples.rs")))
}

/// As [`lc3_examples`], for C.
pub fn c_examples() -> impl Iterator<Item = Example> {
    examples(include!(concat!(env!("OUT_DIR"), "/c_examples.rs")))
}

/// The names of the files in `levels/solutions`. The page holds none of them, and asks its site for
/// each, so that a lecturer can delete them.
pub const SOLUTION_FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/solution_files.rs"));

/// The LC-3 examples and solutions, in the order of the files' numbers. A build with `GRIDSTEP_NO_SOLUTIONS` set
/// lacks those in `levels/solutions`.
pub fn programs() -> impl Iterator<Item = Example> {
    examples(include!(concat!(env!("OUT_DIR"), "/programs.rs")))
}

/// As [`programs`], for C.
pub fn c_programs() -> impl Iterator<Item = Example> {
    examples(include!(concat!(env!("OUT_DIR"), "/c_programs.rs")))
}

fn examples(files: &'static [(&str, &str)]) -> impl Iterator<Item = Example> {
    files.iter().map(|&(name, source)| Example {
        id: id_of(name),
        title: header(source, TITLE),
        about: header(source, ABOUT),
        rules: Rules::from_id(header(source, RULES)),
        source,
    })
}

/// One of the LC-3 [`programs`].
pub fn program(id: &str) -> Option<Example> {
    programs().find(|example| example.id == id)
}

/// The rest of the opening comment that starts with `name`, or nothing.
fn header<'a>(source: &'a str, name: &str) -> &'a str {
    let mut comments = source.lines().map_while(comment);
    (comments.find_map(|line| line.strip_prefix(name))).map_or("", str::trim)
}

/// The text of a line that is a comment, in either language.
fn comment(line: &str) -> Option<&str> {
    let text = line.strip_prefix(';').or(line.strip_prefix(C_COMMENT));
    text.map(str::trim_start)
}

fn id_of(file_name: &str) -> &str {
    let name = file_name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
