//! A program as it was written: files in a language, and how to run them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Lc3,
    C,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    pub files: Vec<SourceFile>,
    pub settings: Settings,
}

/// C, assembly, or the words of a `.hex` or `.bin` file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The book's 2nd edition of the LC-3 in place of its 3rd.
    pub second_edition: bool,
    pub ignore_privilege: bool,
    /// Fills registers and free memory with values from this seed, in place of zeros.
    pub random_seed: Option<u32>,
    /// Where to start, in place of the first block that holds an instruction.
    pub start: Option<u16>,
}

/// A line of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// An index into the program's files, or [`Place::SYSTEM_FILE`].
    pub file: usize,
    /// Counted from 1.
    pub line: usize,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::Lc3, Language::C];

    /// Its name in a file and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Language::Lc3 => "lc3",
            Language::C => "c",
        }
    }

    pub fn from_id(id: &str) -> Option<Language> {
        (Language::ALL.into_iter()).find(|one| one.id().eq_ignore_ascii_case(id))
    }

    pub fn name(self) -> &'static str {
        match self {
            Language::Lc3 => "LC-3",
            Language::C => "C",
        }
    }

    /// The language of a program's file. LC-3 goes by many extensions, so it takes all that are not C's.
    pub fn of_file(name: &str) -> Language {
        match name.rsplit_once('.') {
            Some((_, "c" | "C" | "h" | "H")) => Language::C,
            _ => Language::Lc3,
        }
    }

    /// The extension of a source file, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Language::Lc3 => "asm",
            Language::C => "c",
        }
    }

    /// The smallest program to start from.
    pub fn empty_program(self) -> SourceFile {
        let text = match self {
            Language::Lc3 => "        .ORIG x3000\n        HALT\n\n        .END\n",
            Language::C => "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n",
        };
        SourceFile {
            name: format!("main.{}", self.extension()),
            text: text.into(),
        }
    }
}

impl Code {
    /// The most files that one program may have.
    pub const MAX_FILES: usize = 32;

    /// `None` while it has no file.
    pub fn language(&self) -> Option<Language> {
        Some(Language::of_file(&self.files.first()?.name))
    }

    /// Whether two programs are the same but for their spacing and the comments at the ends of lines.
    pub fn has_same_words_as(&self, other: &Code) -> bool {
        self.words() == other.words()
    }

    fn words(&self) -> String {
        let comment = match self.language() {
            Some(Language::C) => "//",
            _ => ";",
        };
        let lines = self.files.iter().flat_map(|file| file.text.lines());
        let code = lines.filter_map(|line| line.split(comment).next());
        code.flat_map(str::split_whitespace).collect()
    }
}

impl From<SourceFile> for Code {
    fn from(file: SourceFile) -> Code {
        Code {
            files: vec![file],
            settings: Settings::default(),
        }
    }
}

impl Place {
    /// Stands for the machine's own source, such as the LC-3's trap routines.
    pub const SYSTEM_FILE: usize = usize::MAX;
}
