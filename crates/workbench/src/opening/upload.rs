//! A file on its way in: chosen, and then read.

use std::any::Any;
use std::rc::Rc;

use gridstep_document::open::{self, Content};
use gridstep_grid::{InputError, read};
use gridstep_language::SourceFile;
use gridstep_text::RawFile;

use crate::Screen;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// Code joins the open program, even if it is a program itself.
    Add,
    /// Each file is for the open C program to read, whatever it holds.
    Data,
    /// The code is earlier work, some of whose routines the open program needs.
    BringIn,
    /// They are test files, or a zip of them, for a new exercise.
    TestFiles,
    /// They are a class to mark, unless there are test files among them.
    TestFilesOrClass,
    /// Text that is not a whole level or program goes into Moves, where it was pasted.
    PasteIntoMoves,
}

/// A file that was chosen, dropped or pasted, and has not been read yet.
#[derive(Clone, Debug)]
pub struct ChosenFile {
    /// The path from the top of what was chosen. A folder's path ends in `/`.
    pub path: String,
    pub size: u64,
    /// The browser's own object, which the model only hands back.
    pub handle: Rc<dyn Any>,
}

/// A file that has been read and recognised.
pub struct Upload {
    pub file: ChosenFile,
    pub(crate) bytes: Result<Rc<[u8]>, InputError>,
    /// The bytes decoded, if they are text.
    pub(crate) text: Option<Rc<str>>,
    pub(crate) content: Result<Content, InputError>,
}

impl Upload {
    pub fn new(file: ChosenFile, read: Result<Rc<[u8]>, InputError>) -> Self {
        let raw = RawFile::new(read.as_deref().unwrap_or_default());
        Self {
            text: (read.as_ref().ok()).and_then(|_| read::text(&raw).ok().map(Rc::from)),
            content: read
                .clone()
                .and_then(|_| open::content(&file.path, raw.bytes)),
            file,
            bytes: read,
        }
    }

    /// The screen that edits it. A level, a backup or a file that is refused has none.
    pub fn editor(&self) -> Option<Screen> {
        match self.content {
            Ok(Content::Code(language)) => Some(Screen::Code(language)),
            Ok(Content::Toml) => Some(Screen::Writing),
            _ => None,
        }
    }

    pub(crate) fn as_source(&self) -> SourceFile {
        let bytes = self.bytes.as_deref().ok().filter(|_| self.text.is_some());
        SourceFile::read(&self.file.path, bytes.unwrap_or_default())
    }
}

impl ChosenFile {
    /// Its handle is its own bytes, as a `Vec<u8>`.
    pub(crate) fn pasted(text: &str) -> Self {
        Self {
            path: crate::PASTED.into(),
            size: text.len() as u64,
            handle: Rc::new(text.as_bytes().to_vec()),
        }
    }
}

impl PartialEq for ChosenFile {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.handle, &other.handle)
    }
}
