//! Every file that can be made from what is open.

use std::rc::Rc;

use gridstep_assignments::simba::list;
use gridstep_document::level_file;
use gridstep_grid::InputError;

use crate::{Screen, Workbench, sentences};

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
        let (code, level) = (self.code(), self.level_in_sight());
        let screen = self.code_screen();
        let bytes = self
            .toolkit
            .encoder
            .unwrap_or(|file| file.saved_as.lay_out(&file.text).into());
        let sources = code
            .files
            .iter()
            .map(|file| Download::new(&file.name, bytes(file)));
        if self.screen == Screen::Writing {
            let about = "Your own copy, to edit and to mark with. It is not for students.";
            let mut offers = self.students_copies();
            offers.push(Offer::new(about, sources.collect()));
            return offers;
        }
        let mut offers = Vec::new();
        if !code.files.is_empty() {
            offers.push(Offer::new(
                "Your source, to keep or to hand in.",
                sources.collect(),
            ));
        }
        if let Some(level) = level {
            let about = "The exercise's own file, with the board and the moves.";
            offers.push(Offer::or_refusal(
                about,
                level.rules.file_name,
                level.exercise_file(),
            ));
            let source = match screen {
                Some(screen) => {
                    (screen.run_for()).and_then(|own| own.level_as_source(screen.build(), level))
                }
                None => list::file(level, None),
            };
            let about = "The board as the linked list that an LC-3 program loads.";
            offers.extend(
                source.map(|file| Offer::new(about, vec![Download::new(file.name, file.text)])),
            );
        }
        let (about, stem) = match (level, code.files.first()) {
            (None, Some(file)) => (
                "A Gridstep file, with all the source and its settings.",
                file.name
                    .rsplit_once('.')
                    .map_or(&*file.name, |(stem, _)| stem),
            ),
            _ => (
                "A level file, with the board, moves, title, notes and any source.",
                level.map_or("", |level| &level.title),
            ),
        };
        let name = format!("{}.gridstep.json", stem_for(stem));
        offers.push(Offer::or_refusal(
            about,
            &name,
            level_file::write_checked(self.document()),
        ));
        offers.extend(screen.map_or(Vec::new(), |screen| {
            screen.toolchain().products(screen.build())
        }));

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
