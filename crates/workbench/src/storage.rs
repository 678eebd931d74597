//! What is open, and where it is kept.
//!
//! A link or a gallery level becomes a new draft at its first change, and a file at once, so opening
//! one thing never replaces another.

mod courses;
pub mod downloads;
mod drafts;
pub(crate) mod preferences;
mod saving;
mod sharing;

use std::rc::Rc;

use gridstep_document::course::stored::fingerprint;
use gridstep_document::draft::{Draft, StoredDraft};
use gridstep_document::{Breakpoint, Document, LessonRecord, gallery, link};
use gridstep_grid::Level;
use gridstep_judge::is_toml;
use gridstep_text::quote;

pub use drafts::{DraftEntry, Drafts, Refusal};
pub use saving::{DraftAction, Permanence, SaveState, StorageEvent};

use courses::Courses;

use crate::marks::handover::Submission;
use crate::play::is_sample;
use crate::session::Session;
use crate::{Address, Dialog, Effect, Message, Mode, Notice, Speed, Startup};

pub struct Workspace {
    pub(crate) session: Session,
    pub(crate) notice: Option<Notice>,
    /// Why storage last refused a draft, until the person dismisses the warning.
    refusal: Option<Refusal>,
    pub(crate) effects: Vec<Effect>,
    /// The time of the message that is being handled.
    pub(crate) now: u64,
    keeping: Keeping,
    /// The document and breakpoints as they were last opened or saved.
    last_saved: (Rc<Document>, Vec<Breakpoint>),
    drafts: Drafts,
    pub(crate) courses: Courses,
    /// Whether the open draft is to be left as it is, and its next change saved as a new one.
    keeps_draft_as_it_is: bool,
    permanence: Permanence,
    is_embedded: bool,
    /// The time given to the draft that this tab last saved.
    last_change: Option<u64>,
    has_asked_to_keep: bool,
    tab: u32,
    ids_given: u32,
}

/// How the open document is kept.
enum Keeping {
    /// It is not stored until the person first changes it. Until then, this address opens it again.
    OnFirstChange(Address),
    /// It is stored as a draft. `text` is that draft as this tab last read or wrote it, so if storage
    /// holds any other text, another tab has changed it.
    Draft { id: String, text: Rc<str> },
    /// A marker is looking at a student's code, which must never reach storage.
    Submission(Rc<Submission>),
}

impl Workspace {
    pub(crate) fn new(startup: Startup) -> Self {
        let sample = Rc::new(Document::from(first_level().level));
        let is_embedded = startup.mode == Mode::Embedded;
        let mut workspace = Self {
            session: Session::new(0, untouched(sample.clone(), 0, None), Speed::USUAL),
            notice: None,
            // Most embeds are only read, so one says nothing until there is work to lose.
            refusal: (startup.storage.is_none() && !is_embedded).then_some(Refusal::Blocked),
            effects: Vec::new(),
            now: startup.now,
            keeping: Keeping::OnFirstChange(Address::Start),
            last_saved: (sample, Vec::new()),
            drafts: Drafts::default(),
            courses: Courses::default(),
            keeps_draft_as_it_is: false,
            permanence: startup.permanence,
            is_embedded,
            last_change: None,
            has_asked_to_keep: false,
            tab: startup.tab,
            ids_given: 0,
        };
        workspace.note_saved();
        workspace.note_storage(&startup.storage.unwrap_or_default());
        if let Err(problem) = workspace.visit(&startup.address) {
            let resumed = workspace.resume();
            match startup.address {
                // The browser's history named the draft, and the person did not, so its deletion is no error.
                Address::Draft(_) => workspace.effects.push(Effect::ReplaceHistory(resumed)),
                _ => workspace.notice = Some(Notice::problem(problem)),
            }
        }
        workspace
    }

    pub fn drafts(&self) -> &Drafts {
        &self.drafts
    }

    pub fn permanence(&self) -> Permanence {
        self.permanence
    }

    /// The id of the draft that the open document is saved as.
    pub fn draft_id(&self) -> Option<&String> {
        match &self.keeping {
            Keeping::Draft { id, .. } => Some(id),
            _ => None,
        }
    }

    /// An `id` for an exercise or a course that is begun now.
    pub(crate) fn id_for_file(&self) -> String {
        fingerprint(&[&format!("{}-{}-{}", self.now, self.tab, self.session.id())])
    }

    /// The submission that a marker is looking at.
    pub fn submission(&self) -> Option<&Rc<Submission>> {
        match &self.keeping {
            Keeping::Submission(submission) => Some(submission),
            _ => None,
        }
    }

    /// Where the open document can be found again.
    pub fn address(&self) -> Address {
        match &self.keeping {
            Keeping::OnFirstChange(address) => address.clone(),
            Keeping::Draft { id, .. } if self.drafts.get(id).is_some() => {
                Address::Draft(id.clone())
            }
            _ => Address::Start,
        }
    }

    pub(crate) fn go(&mut self, address: &Address) {
        match self.visit(address) {
            Ok(()) => self.effects.push(Effect::PushHistory(address.clone())),
            Err(problem) => self.notice = Some(Notice::problem(problem)),
        }
    }

    /// Follows the browser's Back or Forward.
    pub(crate) fn arrive_at(&mut self, address: &Address) {
        if let Err(problem) = self.visit(address) {
            self.notice = Some(Notice::problem(problem));
        }
    }

    /// Opens a document as a new draft.
    pub(crate) fn start(&mut self, document: Document, lesson: Option<LessonRecord>) {
        self.start_draft(untouched(document.into(), 0, lesson));
    }

    /// Opens a document without storing it. It becomes a draft when it is first changed.
    pub(crate) fn show_unsaved(&mut self, address: &Address, stored: StoredDraft) {
        self.show(stored, Keeping::OnFirstChange(address.clone()));
    }

    /// Opens a level as a new draft, to which the program and its breakpoints come along.
    pub(crate) fn carry_program_to(&mut self, level: Level, lesson: Option<LessonRecord>) {
        if self.submission().is_some() {
            return self.session.swap_level(level);
        }
        let mut stored = self.session.as_draft(0);
        let draft = &mut stored.draft;
        for document in [&mut draft.document, &mut draft.original] {
            Rc::make_mut(document).level = Some(level.clone());
        }
        (draft.step, stored.lesson) = (0, lesson);
        self.start_draft(stored);
    }

    pub(crate) fn show_submission(
        &mut self,
        submission: Rc<Submission>,
        document: Document,
        lesson: Option<LessonRecord>,
    ) {
        self.show(
            untouched(document.into(), 0, lesson),
            Keeping::Submission(submission),
        );
    }

    /// Opens the document as it first was, in a new draft. If that was only a level, the program that
    /// the person has written since comes along.
    pub(crate) fn restore_original(&mut self) {
        let (original, lesson) = (
            Document::clone(self.session.original()),
            self.session.lesson.clone(),
        );
        if let Some(submission) = self.submission() {
            return self.show_submission(submission.clone(), original, lesson);
        }
        let changed = self.keep_version();
        match original.level {
            Some(level) if original.code.files.is_empty() => self.carry_program_to(level, lesson),
            _ => self.start(original, lesson),
        }
        self.tell_with_undo("This is the original again.", changed);
    }

    /// Tells of a change, with a button that goes back to the draft `earlier`. Any notice that the change
    /// itself gave is kept after this one.
    pub(crate) fn tell_with_undo(&mut self, news: &str, earlier: Option<Address>) {
        let mut notice = Notice::news(news);
        if let Some(address) = earlier {
            notice = notice.offering("Undo that", DraftAction::ReturnTo(address));
            notice.text += " The earlier version is under Drafts.";
        }
        self.notice = Notice::join(Some(notice), self.notice.take());
    }

    pub(crate) fn dismiss_notices(&mut self) {
        (self.notice, self.refusal) = (None, None);
    }

    pub(crate) fn start_draft(&mut self, stored: StoredDraft) {
        self.show(stored, Keeping::OnFirstChange(Address::Start));
        self.become_new_draft();
        self.save();
    }

    pub(crate) fn add_notice(&mut self, notice: Notice) {
        self.notice = Notice::join(self.notice.take(), Some(notice));
    }

    /// Shows an address, or says why not and leaves the session as it is.
    fn visit(&mut self, address: &Address) -> Result<(), String> {
        let (document, step) = match address {
            Address::Start | Address::Marks | Address::Submission => {
                let resumed = self.resume();
                self.effects.push(Effect::ReplaceHistory(resumed));
                return Ok(());
            }
            // The workbench opens a course, since only it can read one.
            Address::Course(_) => return Ok(()),
            Address::Draft(id) => {
                let changed =
                    (self.open_draft(id)).ok_or("That draft was deleted, or cannot be read.")?;
                self.point_to_newer_source(changed);
                return Ok(());
            }
            Address::Level(id) => {
                let unknown =
                    || format!("There is no level {}. Choose one under Levels.", quote(id));
                (gallery::level(id).ok_or_else(unknown)?.level.into(), 0)
            }
            Address::Link(fragment) => link::read(fragment).map_err(|error| error.to_string())?,
        };
        self.show_unsaved(address, untouched(document.into(), step, None));
        let document = self.session.original().clone();
        let is_own_version = |StoredDraft { draft, .. }: &StoredDraft| {
            draft.original == document && draft.document != document
        };
        if self.is_embedded {
            self.resume_embedded(&document);
        } else {
            self.offer_draft(
                self.newest_draft(&is_own_version),
                "You have changed this before. That version is under Drafts.",
            );
        }
        Ok(())
    }

    /// An embed's address never comes to name its draft, so the work is found by what it began as.
    fn resume_embedded(&mut self, original: &Document) {
        let is_own = |own: &StoredDraft| own.lesson.is_none() && *own.draft.original == *original;
        if let Some(id) = self.newest_draft(&is_own) {
            self.open_draft(&id);
            if self.session.has_original() {
                let notice = Notice::news("This is your work from before.");
                self.add_notice(notice.offering("Start again", Message::RestoreOriginal));
            }
        }
    }

    /// The id of the newest draft that fits.
    pub(crate) fn newest_draft(&self, fits: &dyn Fn(&StoredDraft) -> bool) -> Option<String> {
        let fitting = self
            .drafts
            .iter()
            .filter(|entry| entry.read().is_some_and(fits));
        Some(fitting.max_by_key(|entry| entry.changed())?.id.clone())
    }

    /// Shows the newest draft, or the sample on a first visit, and gives its address.
    fn resume(&mut self) -> Address {
        // An embed shows what its page chose, and not whatever the person last did elsewhere.
        let address = match self.newest_draft(&|_| !self.is_embedded) {
            Some(id) => Address::Draft(id),
            None => Address::Level(first_level().id.into()),
        };
        self.arrive_at(&address);
        if self.drafts.iter().any(|entry| entry.read().is_none()) {
            let notice = Notice::problem(
                "A stored draft is damaged, or comes from a newer Gridstep, and cannot be read. \
                 It is untouched, and you can download or delete it.",
            );
            self.add_notice(notice.offering("Show the drafts", Dialog::Drafts));
        }
        address
    }

    /// Gives the time of the draft's last change.
    fn open_draft(&mut self, id: &str) -> Option<u64> {
        let entry = self.drafts.get(id)?;
        let (stored, changed) = (entry.read()?.clone(), entry.changed());
        let (id, text) = (id.into(), entry.text.clone());
        self.show(stored, Keeping::Draft { id, text });
        Some(changed)
    }

    fn point_to_newer_source(&mut self, changed: u64) {
        let document = self.session.document().clone();
        if let Some(shown) = document.code.files.first() {
            let own_lesson = self.courses.place_of(self.session.lesson());
            let is_newer = |StoredDraft {
                                draft: other,
                                lesson,
                                ..
                            }: &StoredDraft| {
                let mut files = other.document.code.files.iter();
                other.changed > changed
                    && self.courses.place_of(lesson.as_ref()) == own_lesson
                    && files.any(|file| file.name == shown.name && file != shown)
            };
            let news = format!("There is a newer version of {} under Drafts.", shown.name);
            self.offer_draft(self.newest_draft(&is_newer), &news);
        }
    }

    /// Offers to open a draft, so that the person does not think that work lost.
    pub(crate) fn offer_draft(&mut self, id: Option<String>, news: &str) {
        if let Some(id) = id {
            let open = Message::Go(Address::Draft(id));
            self.add_notice(Notice::news(news).offering("Open it", open));
        }
    }

    fn show(&mut self, stored: StoredDraft, keeping: Keeping) {
        self.session = Session::new(self.session.id() + 1, stored, self.session.speed());
        (self.keeping, self.keeps_draft_as_it_is, self.notice) = (keeping, false, None);
        self.note_saved();
        self.offer_deleted_drafts();
    }
}

fn first_level() -> gallery::Entry {
    gallery::levels().next().expect("levels/ has a level")
}

pub(crate) fn untouched(
    document: Rc<Document>,
    step: usize,
    lesson: Option<LessonRecord>,
) -> StoredDraft {
    StoredDraft {
        draft: Draft {
            original: document.clone(),
            document,
            step,
            changed: 0,
        },
        breakpoints: Vec::new(),
        lesson,
    }
}

/// What a document is called in the list of drafts, and the level to draw there.
///
/// A program is named after its file, unless the person has chosen or made its level. That also covers
/// drafts of version 1, in which a program with no board is stored with a sample level.
pub fn name_and_level(document: &Document) -> (&str, Option<&Level>) {
    let file = document.code.files.first();
    let is_incidental =
        |level: &&Level| file.is_some_and(|file| is_toml(&file.name) || is_sample(level));
    match (
        document
            .level
            .as_ref()
            .filter(|level| !is_incidental(level)),
        file,
    ) {
        (Some(level), _) if !level.title.is_empty() => (&level.title, Some(level)),
        (None, Some(file)) => (&file.name, None),
        (level, _) => ("Untitled", level),
    }
}
