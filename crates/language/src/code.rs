//! A program as it was written: files in a language, and how to run them.

use gridstep_text::SavedAs;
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
    #[serde(default, skip_serializing_if = "Inputs::is_empty")]
    pub inputs: Inputs,
}

/// C, assembly, or the words of a `.hex` or `.bin` file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    /// Its lines end in `\n`, however they were saved.
    pub text: String,
    #[serde(default, skip_serializing_if = "SavedAs::is_plain")]
    pub saved_as: SavedAs,
}

/// What a person gives a C program to run with. A check has its own, and ignores these.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    /// `argv`, after the program's name.
    pub arguments: Vec<String>,
    pub files: Vec<DataFile>,
}

/// A file that a program reads or writes, byte for byte.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataFile {
    pub name: String,
    pub bytes: Vec<u8>,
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
        SourceFile::new(format!("main.{}", self.extension()), text)
    }
}

impl SourceFile {
    /// A file that was made here, and not read from a disk.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> SourceFile {
        SourceFile {
            name: name.into(),
            text: text.into(),
            saved_as: SavedAs::default(),
        }
    }

    pub fn read(name: &str, bytes: &[u8]) -> SourceFile {
        let (text, saved_as) = SavedAs::read(bytes);
        SourceFile {
            saved_as,
            ..SourceFile::new(name, text)
        }
    }

    /// The file as it is to be saved.
    pub fn bytes(&self) -> Vec<u8> {
        self.saved_as.write(&self.text)
    }
}

impl Inputs {
    pub const MAX_ARGUMENTS: usize = 1000;

    pub fn are_too_many(&self) -> bool {
        self.arguments.len() > Self::MAX_ARGUMENTS || self.files.len() > Code::MAX_FILES
    }

    pub fn is_empty(&self) -> bool {
        self.arguments.is_empty() && self.files.is_empty()
    }
}

impl Code {
    /// The most files that one program may have.
    pub const MAX_FILES: usize = 32;

    /// `None` while it has no file.
    pub fn language(&self) -> Option<Language> {
        Some(Language::of_file(&self.files.first()?.name))
    }

    /// Whether each file is UTF-8 as Linux saves it.
    pub fn is_saved_plainly(&self) -> bool {
        self.files.iter().all(|file| file.saved_as.is_plain())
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
            ..Code::default()
        }
    }
}

impl Place {
    /// Stands for the machine's own source, such as the LC-3's trap routines.
    pub const SYSTEM_FILE: usize = usize::MAX;
}
