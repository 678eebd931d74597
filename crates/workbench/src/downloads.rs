//! Every file that can be made from what is open.

use std::rc::Rc;

use gridstep_course::list;
use gridstep_document::level_file;
use gridstep_grid::{InputError, Level};

use crate::{Workbench, sentences};

#[derive(Clone, Debug, PartialEq)]
pub struct Download {
    pub name: String,
    pub bytes: Rc<[u8]>,
}

/// Files of one kind, or the reason that there are none.
#[derive(Clone, PartialEq)]
pub struct Offer {
    pub about: String,
    pub files: Vec<Download>,
}

impl Download {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into().into(),
        }
    }
}

impl Offer {
    pub(crate) fn new(about: impl Into<String>, files: Vec<Download>) -> Self {
        Self {
            about: about.into(),
            files,
        }
    }

    fn or_refusal(about: &str, name: &str, text: Result<String, InputError>) -> Self {
        match text {
            Ok(text) => Self::new(about, vec![Download::new(name, text)]),
            Err(error) => Self::new(
                format!("`{name}` cannot be made. {}", sentences(&error)),
                Vec::new(),
            ),
        }
    }
}

impl Workbench {
    /// The source comes first, since that is what a student hands in. No two files have one name.
    pub fn downloads(&self) -> Vec<Offer> {
        let (code, level) = (self.code(), self.playback().level());
        let language = self.code_screen().map(|screen| screen.language());
        let sources = code
            .files
            .iter()
            .map(|file| Download::new(&file.name, &*file.text));
        let products = language.map_or(Vec::new(), |language| language.products(code));
        if self.is_writing() {
            let about = "Your own copy, to edit and to mark with. It is not for students.";
            return (products
                .into_iter()
                .chain([Offer::new(about, sources.collect())]))
            .collect();
        }
        let mut offers = Vec::new();
        if !code.files.is_empty() {
            offers.push(Offer::new(
                "Your source, to keep or to hand in.",
                sources.collect(),
            ));
        }
        if self.code_screen().is_none_or(|screen| screen.uses_board()) {
            let about = "The exercise's own file, with the board and the moves.";
            offers.push(Offer::or_refusal(
                about,
                level.rules.file_name,
                level.exercise_file(),
            ));
            offers.extend(match language {
                Some(language) => language.level_as_data(code, level),
                None => jungle_list(level, list::usual_head(level.rules)),
            });
        }
        offers.push(Offer::or_refusal(
            "A level file, with the board, moves, title, notes and any source.",
            &format!("{}.gridstep.json", stem_for(&level.title)),
            level_file::write_checked(self.document()),
        ));
        offers.extend(products);

        let mut names: Vec<String> = Vec::new();
        for file in offers.iter_mut().flat_map(|offer| &mut offer.files) {
            while names.contains(&file.name) {
                file.name.insert_str(0, "new-");
            }
            names.push(file.name.clone());
        }
        offers
    }
}

/// A whole jungle as `Jungle.asm`, with its head pointer at `head`.
pub(crate) fn jungle_list(level: &Level, head: u16) -> Option<Offer> {
    (level.rules.has_walls && level.rules.start(&level.board).is_ok()).then(|| {
        let file = Download::new(list::FILE_NAME, list::write(&level.board, head));
        Offer::new(
            "The board as the linked list that an LC-3 program loads.",
            vec![file],
        )
    })
}

/// A title as the stem of a file name.
fn stem_for(title: &str) -> String {
    let words: Vec<&str> = (title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty()))
    .collect();
    match words.is_empty() {
        true => "level".into(),
        false => format!("{:.60}", words.join("-")).to_ascii_lowercase(),
    }
}
