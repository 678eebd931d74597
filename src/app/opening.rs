//! Opening what is chosen, dropped or pasted.

use std::rc::Rc;

use gridstep_course::open::{self, Opened};
use gridstep_course::{Code, Document, gallery};
use gridstep_grid::read;
use gridstep_lc3::Unit;
use web_sys::{File, FileSystemEntry};
use yew::platform::spawn_local;

use super::{App, Dialog, Message};
use crate::browser::address::Place;
use crate::browser::files::{self, Upload};
use crate::browser::folders::{self, Found};
use crate::lab::Request;
use crate::state::editing::Edit;
use crate::state::notice::Notice;
use crate::state::session::Action;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    /// Code joins the open program, even if it is a program itself.
    Add,
}

/// Longer text is mended in an editor of the person's own.
const LONGEST_MENDED: usize = 100_000;

impl App {
    /// Reads files in the background. A class goes to the marker, as does all while that is shown.
    pub(super) fn open_files(&self, chosen: Vec<File>, purpose: Purpose) {
        let is_zip = |file: &File| file.name().to_ascii_lowercase().ends_with(".zip");
        let is_class = self.dialog == Some(Dialog::Mark)
            || chosen.len() > Code::MAX_FILES
            || chosen.iter().any(is_zip);
        let send = self.send.clone();
        spawn_local(async move {
            if !is_class || purpose == Purpose::Add {
                let uploads = files::upload(chosen.clone()).await;
                if purpose == Purpose::Add || !are_submissions(&uploads) {
                    return send.emit(Message::Uploaded(uploads, purpose));
                }
            }
            send.emit(Message::Mark(chosen.into_iter().map(Found::from).collect()));
        });
    }

    pub(super) fn open_folders(&self, entries: Vec<FileSystemEntry>) {
        let send = self.send.clone();
        spawn_local(async move { send.emit(Message::Mark(folders::walk(entries).await)) });
    }

    /// Each level becomes a draft, and all the code becomes one program.
    pub(super) fn open_uploads(&mut self, uploads: Vec<Upload>, purpose: Purpose) {
        let (mut code, mut has_program, mut own_jungle) = (Vec::new(), false, None);
        let mut first_refusal = None;
        for Upload { name, bytes } in uploads {
            let opened = bytes
                .as_deref()
                .map_err(Clone::clone)
                .and_then(|bytes| open::file(&name, bytes));
            match opened {
                Ok(Opened::Level(document)) => self.start_level(document),
                Ok(Opened::Code {
                    files,
                    is_program,
                    jungle,
                }) => {
                    code.extend(files);
                    has_program |= is_program;
                    own_jungle = own_jungle.or(jungle.and_then(Result::ok));
                }
                Err(error) => {
                    let text = bytes.and_then(|bytes| read::text(&bytes)).ok();
                    first_refusal.get_or_insert(Notice {
                        refused: text
                            .filter(|text| text.len() < LONGEST_MENDED)
                            .map(Rc::from),
                        ..Notice::refusal(&name, &error)
                    });
                }
            }
        }
        for file in code.iter_mut().filter(|file| file.name == PASTED) {
            file.name = "pasted.asm".into();
        }
        if !code.is_empty() {
            self.open_code(code, has_program && purpose == Purpose::Open, own_jungle);
        }
        self.desk.notice = first_refusal.or(self.desk.notice.take());
    }

    /// Opens pasted text: a level, a program, or a whole link.
    pub(super) fn open_text(&mut self, text: String) {
        if let Some(place) = pasted_link(&text) {
            return self.desk.go(&place);
        }
        let (name, bytes) = (PASTED.into(), Ok(text.into_bytes()));
        self.open_uploads(vec![Upload { name, bytes }], Purpose::Open);
    }

    pub(super) fn open_gallery_level(&mut self, id: &str) {
        let Document { level, code } = &*self.desk.view().document;
        let is_spare = || {
            !code.files.is_empty() && gallery::levels().any(|entry| entry.document.level == *level)
        };
        match gallery::level(id).filter(|_| self.panel.is_some()) {
            // The gallery still has the level that goes, so the program keeps to one draft.
            Some(entry) if is_spare() => {
                self.dialog = None;
                self.desk
                    .apply(Action::Edit(Edit::Level(entry.document.level.into())));
                self.change_lab(|lab| lab.handle(Request::Reset));
            }
            Some(entry) => self.start_level(entry.document),
            None => self.desk.go(&Place::Level(id.into())),
        }
    }

    /// With the panel open, the program comes along: the level is another board to try it on.
    pub(super) fn start_level(&mut self, mut document: Document) {
        if self.panel.is_some() && document.code.files.is_empty() {
            document.code = self.desk.view().document.code.clone();
        }
        self.desk.start(Rc::new(document));
    }
}

/// Whether several files are each a whole assignment, and so cannot be parts of one program.
fn are_submissions(uploads: &[Upload]) -> bool {
    let is_assignment = |Upload { name, bytes }: &&Upload| {
        let unit = bytes.as_ref().map(|bytes| Unit::read(name, bytes));
        unit.is_ok_and(|unit| unit.assembly.symbols.get("GRID").is_some())
    };
    uploads.len() > 1 && uploads.iter().filter(is_assignment).count() > 1
}

/// The name that pasted text goes by.
pub const PASTED: &str = "pasted text";

/// The place in a whole link, whichever copy of Gridstep it points at.
pub fn pasted_link(text: &str) -> Option<Place> {
    let (address, fragment) = text.trim().split_once('#')?;
    let is_link = address.contains("://") && !text.trim().contains(char::is_whitespace);
    is_link.then(|| Place::parse(fragment))
}
