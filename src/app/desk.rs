//! What is open, and where it is kept. A link or gallery level becomes a new draft on its first
//! change, and a file at once, so opening one thing never replaces another.

use std::rc::Rc;

use gridstep_course::draft::Draft;
use gridstep_course::{Code, Document, gallery, link};
use gridstep_grid::quote;

use crate::browser::address::Place;
use crate::browser::drafts::{Drafts, Listed, Refusal};
use crate::state::notice::Notice;
use crate::state::session::{Action, Session, View};
use crate::state::speed::Speed;

pub struct Desk {
    session: Session,
    /// How many documents have been opened, which tells one from the next.
    opened: u32,
    drafts: Drafts,
    /// False inside another site's page, whose storage and history are left alone.
    keeps_drafts: bool,
    /// The id of the draft that the session is saved as.
    saved_as: Option<String>,
    pub notice: Option<Notice>,
}

impl Desk {
    pub fn new(keeps_drafts: bool) -> Self {
        let example = gallery::levels().next().expect("levels/ has a level");
        let document = Rc::new(example.document);
        let mut desk = Self {
            session: Session::new(document.clone(), document, 0, Speed::USUAL),
            opened: 0,
            drafts: Drafts::default(),
            keeps_drafts,
            saved_as: None,
            notice: None,
        };
        desk.follow_address();
        if desk.opened == 0 {
            // The address led nowhere. Its notice stays, over the work that was last open.
            let notice = desk.notice.take();
            desk.resume();
            desk.notice = notice;
        }
        if keeps_drafts && Drafts::is_blocked() && desk.notice.is_none() {
            desk.notice = Some(storage_notice(Refusal::Blocked));
        }
        desk
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn view(&self) -> &View {
        self.session.view()
    }

    pub fn opened(&self) -> u32 {
        self.opened
    }

    pub fn drafts(&self) -> &Drafts {
        &self.drafts
    }

    pub fn saved_as(&self) -> Option<&str> {
        self.saved_as.as_deref()
    }

    pub fn apply(&mut self, action: Action) {
        let before = self.view().document.clone();
        self.session.apply(action);
        if !Rc::ptr_eq(&before, &self.view().document) {
            self.save();
        }
    }

    pub fn set_code(&mut self, code: Code) {
        self.session.set_code(code);
        self.save();
    }

    pub fn go(&mut self, place: &Place) {
        if self.visit(place) && self.keeps_drafts {
            place.push();
        }
    }

    pub fn follow_address(&mut self) {
        self.visit(&Place::current());
    }

    /// Opens a document that becomes a draft on its first change.
    pub fn preview(&mut self, document: Rc<Document>) {
        self.show(document.clone(), document, 0);
    }

    /// Opens a document as a new draft.
    pub fn start(&mut self, document: Rc<Document>) {
        self.preview(document);
        if self.keeps_drafts {
            let id = Drafts::new_id();
            Place::Draft(id.clone()).push();
            self.saved_as = Some(id);
            self.save();
        }
    }

    pub fn restore_original(&mut self) {
        self.start(self.session.original().clone());
        let news = "This is the original again. Your changed version is kept under Drafts.";
        self.notice.get_or_insert(Notice::news(news));
    }

    pub fn delete_draft(&mut self, id: &str) {
        self.drafts.delete(id);
        match &self.saved_as {
            Some(own) if own == id => self.saved_as = None,
            Some(own) if self.drafts.last_save(own).is_err() => self.save(),
            _ => {}
        }
    }

    /// Shows a place, or says why not and leaves the session as it is.
    fn visit(&mut self, place: &Place) -> bool {
        let found = match place {
            Place::Start => {
                self.resume().replace();
                return true;
            }
            Place::Draft(id) => {
                if let Some(changed) = self.open_draft(id) {
                    self.point_to_newer_source(changed);
                    return true;
                }
                Err("That draft was deleted, or is damaged and cannot be read.".into())
            }
            Place::Level(id) => {
                (gallery::level(id).map(|entry| (entry.document, 0))).ok_or_else(|| {
                    format!("There is no level {}. Choose one under Levels.", quote(id))
                })
            }
            Place::Link(fragment) => link::read(fragment).map_err(|error| error.to_string()),
        };
        match found {
            Ok((document, step)) => {
                let document = Rc::new(document);
                self.show(document.clone(), document.clone(), step);
                let is_own =
                    |draft: &Draft| draft.original == document && draft.document != document;
                self.point_to_draft(
                    is_own,
                    "You have changed this before. That version is under Drafts.",
                );
                true
            }
            Err(problem) => {
                self.notice = Some(Notice::problem(problem));
                false
            }
        }
    }

    /// Shows the newest draft, or the example on a first visit, and gives its place.
    fn resume(&mut self) -> Place {
        let listed = self.listed();
        let place = match listed.iter().find(|entry| entry.draft.is_ok()) {
            Some(newest) => {
                self.open_draft(&newest.id);
                Place::Draft(newest.id.clone())
            }
            None => {
                let example =
                    Place::Level(gallery::levels().next().map_or("", |entry| entry.id).into());
                self.visit(&example);
                example
            }
        };
        if listed.iter().any(|entry| entry.draft.is_err()) {
            self.notice = Some(Notice::problem(
                "A stored draft is damaged, or comes from a newer Gridstep, and cannot be read. \
                 It is untouched: download or delete it under Drafts.",
            ));
        }
        place
    }

    /// Gives the time of its last change.
    fn open_draft(&mut self, id: &str) -> Option<u64> {
        let draft = self.drafts.open(id)?;
        self.show(draft.document, draft.original, draft.step);
        self.saved_as = Some(id.into());
        Some(draft.changed)
    }

    fn point_to_newer_source(&mut self, changed: u64) {
        let document = self.view().document.clone();
        if let Some(own) = document.code.files.first() {
            let is_newer = |other: &Draft| {
                let mut files = other.document.code.files.iter();
                other.changed > changed && files.any(|file| file.name == own.name && file != own)
            };
            let news = format!("Under Drafts there is a newer version of {}.", own.name);
            self.point_to_draft(is_newer, &news);
        }
    }

    /// Work that is safe in another draft still looks lost, unless the page says where it is.
    fn point_to_draft(&mut self, fits: impl Fn(&Draft) -> bool, news: &str) {
        if self
            .listed()
            .iter()
            .any(|entry| entry.draft.as_ref().is_ok_and(&fits))
        {
            self.notice = Some(Notice::news(news));
        }
    }

    fn listed(&self) -> Vec<Listed> {
        match self.keeps_drafts {
            true => self.drafts.list(),
            false => Vec::new(),
        }
    }

    fn show(&mut self, document: Rc<Document>, original: Rc<Document>, step: usize) {
        self.session = Session::new(document, original, step, self.view().speed);
        self.opened += 1;
        self.saved_as = None;
        self.notice = None;
    }

    fn save(&mut self) {
        if !self.keeps_drafts {
            return;
        }
        let id = match self.saved_as.take() {
            Some(id) if self.drafts.changed_elsewhere(&id) => {
                self.notice = Some(Notice::news(
                    "Another tab changed this draft, so this tab now saves a separate copy. \
                     Both are under Drafts.",
                ));
                Drafts::new_id()
            }
            saved_as => saved_as.unwrap_or_else(Drafts::new_id),
        };
        let draft = Draft {
            document: self.view().document.clone(),
            original: self.session.original().clone(),
            step: self.view().step,
            changed: js_sys::Date::now() as u64,
        };
        let last_result = self.drafts.last_save(&id);
        self.drafts.save(&id, draft);
        let result = self.drafts.last_save(&id);
        if result != last_result {
            self.notice = result.err().map(storage_notice);
        }
        Place::Draft(id.clone()).replace();
        self.saved_as = Some(id);
    }
}

fn storage_notice(refusal: Refusal) -> Notice {
    Notice::problem(match refusal {
        Refusal::Full => {
            "The browser's storage is full, so this draft is not saved. \
             Delete an old one under Drafts, or use Download."
        }
        Refusal::Blocked => {
            "The browser blocks storage here, so drafts are not saved once this tab closes. \
             Use Download or Share to keep your work."
        }
    })
}
