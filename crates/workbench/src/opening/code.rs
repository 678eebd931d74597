//! Reads a file of code. Mistakes in the code are no error here, since the editor shows those.

use gridstep_grid::{InputError, Level, Rules};
use gridstep_judge::{c, lc3};
use gridstep_language::{Language, SourceFile};
use gridstep_lc3::Unit;
use gridstep_text::RawFile;

use crate::code::lc3::analysis;
use crate::{PASTED, Toolkit};

#[derive(Default)]
pub(super) struct OpenedCode {
    pub files: Vec<SourceFile>,
    /// Whether it is more than a header or data, such as `Jungle.asm`.
    pub is_program: bool,
    /// The game that it plays, if it plays one.
    pub game: Option<Rules>,
    /// The level that it holds as data, unless that is only the sample that a starter comes with.
    pub level: Option<Level>,
}

type Opened = Result<OpenedCode, InputError>;

pub(super) fn open(toolkit: &Toolkit, language: Language, name: &str, bytes: &[u8]) -> Opened {
    match language {
        Language::C => open_c(toolkit, name, bytes),
        Language::Lc3 => open_lc3(toolkit, name, bytes),
    }
}

fn open_c(toolkit: &Toolkit, name: &str, bytes: &[u8]) -> Opened {
    let mut files = vec![c::read(name, bytes)?];
    let game = toolkit.game_of(Language::C, &files);
    if name == PASTED {
        files[0].name = format!("{}.c", game.map_or("pasted", |rules| rules.id));
    }
    // A file with no `main` is a header or a helper, which joins the open program.
    let mut words = (files[0].text).split(|c: char| !c.is_alphanumeric() && c != '_');
    Ok(OpenedCode {
        is_program: words.any(|word| word == "main"),
        game,
        level: None,
        files,
    })
}

fn open_lc3(toolkit: &Toolkit, name: &str, bytes: &[u8]) -> Opened {
    let mut files = lc3::read(name, bytes)?;
    for file in files.iter_mut().filter(|file| file.name == PASTED) {
        file.name = "pasted.asm".into();
    }
    let unit = Unit::read(name, &RawFile::new(bytes));
    let found = analysis::of_file(&unit);
    Ok(OpenedCode {
        is_program: lc3::is_program(&unit),
        game: toolkit.game_of(Language::Lc3, &files),
        level: (found.level.and_then(Result::ok)).filter(|_| !found.has_starters_level),
        files,
    })
}
