//! Saving the open document as a draft, and deleting and restoring drafts.

use std::rc::Rc;

use gridstep_document::backup::{self, Backup};
use gridstep_document::course::stored::StoredCourse;
use gridstep_text::counted;

use super::courses::has_work;
use super::{Keeping, Refusal, Workspace};
use crate::storage::downloads::Download;
use crate::{Address, Dialog, Effect, Notice};

#[derive(Clone)]
pub enum DraftAction {
    /// Saves the open document now, though it has not changed.
    Save,
    /// Opens an earlier draft, and makes it the newest, so that it is the one to come back to.
    ReturnTo(Address),
    Delete(String),
    /// Puts drafts back, each given as its id and its text.
    Restore(Vec<(String, String)>),
}

#[derive(Clone)]
pub enum StorageEvent {
    /// The answer to [`Effect::Store`].
    Written {
        key: String,
        refusal: Option<Refusal>,
    },
    /// Another tab has written or erased a key.
    Changed { key: String, text: Option<String> },
    /// Every key and text, after a time in which changes may have been missed.
    Read(Vec<(String, String)>),
    /// The browser has agreed to [`Effect::AskToKeepStorage`].
    MadePermanent,
}

/// Whether the browser may clear its storage without being told to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Permanence {
    #[default]
    MayBeCleared,
    /// Safari erases a site's storage after seven days without a visit.
    ErasedAfterAWeek,
    Kept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// There is nothing of the person's own to save yet.
    Untouched,
    Saved,
    NotSaved,
    ChangedElsewhere,
}

impl Workspace {
    pub fn save_state(&self) -> SaveState {
        match &self.keeping {
            Keeping::OnFirstChange(_) => SaveState::Untouched,
            Keeping::Submission(_) => SaveState::NotSaved,
            Keeping::Draft { id, text } => match self.drafts.get(id) {
                Some(entry) if entry.refusal.is_some() => SaveState::NotSaved,
                Some(entry) if entry.text == *text => SaveState::Saved,
                Some(_) => SaveState::ChangedElsewhere,
                None => SaveState::NotSaved,
            },
        }
    }

    /// Whether the document or its breakpoints have changed since they were opened or saved.
    pub(crate) fn has_changes(&self) -> bool {
        let (document, breakpoints) = &self.last_saved;
        !Rc::ptr_eq(document, self.session.document()) || breakpoints != self.session.breakpoints()
    }

    pub(crate) fn save_changes(&mut self) {
        if self.has_changes() {
            self.save();
        }
        if self.last_change.is_some() && !std::mem::replace(&mut self.has_asked_to_keep, true) {
            self.effects.push(Effect::AskToKeepStorage);
            if self.permanence == Permanence::ErasedAfterAWeek {
                let warning = "Safari erases drafts after seven days without a visit.";
                self.add_notice(Notice::news(warning).offering("Keep a copy", Dialog::Drafts));
            }
        }
    }

    /// It stands until it is dismissed or every draft is saved, whatever else is said meanwhile.
    pub(crate) fn storage_warning(&self) -> Option<Notice> {
        Some(Notice::problem(match self.refusal? {
            Refusal::Full if !self.drafts.has_unsaved() => return None,
            Refusal::Full => {
                "The browser's storage is full, so your latest changes are not saved. \
                 Delete an old draft under File, Drafts, or use Download."
            }
            Refusal::Blocked if self.is_embedded => {
                "The browser blocks storage here, so your work is not saved. \
                 Use Open the full page to keep it."
            }
            Refusal::Blocked => {
                "The browser blocks storage here, so drafts are not saved once this tab closes. \
                 Use Download or Share to keep your work."
            }
        }))
    }

    /// Goes on in a new draft, for a change that is about to be made. Gives the way back to the old one.
    pub(crate) fn branch(&mut self) -> Option<Address> {
        let old = self.keep_version()?;
        self.become_new_draft();
        Some(old)
    }

    /// Makes sure that a draft holds the open document as it is now, and gives that draft's address.
    pub(crate) fn keep_version(&mut self) -> Option<Address> {
        if self.save_state() != SaveState::Saved {
            self.save();
        }
        self.draft_id().map(|id| Address::Draft(id.into()))
    }

    pub(crate) fn act_on_drafts(&mut self, action: DraftAction) {
        match action {
            DraftAction::Save => {
                self.notice = None;
                self.save();
            }
            DraftAction::ReturnTo(address) => {
                self.go(&address);
                if self.address() == address {
                    self.save();
                }
            }
            DraftAction::Delete(id) => {
                self.effects.extend(self.drafts.delete(&id));
                self.effects.extend(self.courses.erase_unused(&self.drafts));
                if self.draft_id() == Some(&id) {
                    self.effects.push(Effect::ReplaceHistory(Address::Start));
                }
            }
            DraftAction::Restore(drafts) => {
                self.notice = None;
                self.restore(drafts);
            }
        }
    }

    /// All the drafts as one file.
    pub fn backup(&self) -> Download {
        let entries = self.drafts.iter();
        let drafts = entries.map(|entry| (entry.id.clone(), entry.text.to_string()));
        let courses = self
            .courses
            .iter()
            .filter(|own| has_work(own, &self.drafts));
        let all = Backup {
            drafts: drafts.collect(),
            courses: courses.cloned().collect(),
        };
        Download::new("gridstep-drafts.json", backup::write(all))
    }

    /// Gives the number of drafts that were added.
    pub(crate) fn restore_backups(&mut self, backups: Vec<Backup>) -> usize {
        let mut count = 0;
        for Backup { drafts, courses } in backups {
            for course in courses {
                let key = self.new_id();
                self.courses.take_in(StoredCourse { key, ..course });
            }
            count += self.restore(drafts);
        }
        count
    }

    /// Stores each course that has come to have work, or has changed.
    pub(crate) fn store_courses(&mut self) {
        self.effects.extend(self.courses.store(&self.drafts));
    }

    pub(super) fn note_storage(&mut self, all: &[(String, String)]) {
        self.drafts.note_all(all);
        self.courses.note_all(all);
    }

    /// Leaves the open draft as it is stored. Its next change is saved as a new draft.
    pub(crate) fn keep_draft_as_it_is(&mut self) {
        self.keeps_draft_as_it_is = true;
    }

    /// Adds the drafts that are not here already, and gives their number. None is ever overwritten.
    pub(crate) fn restore(&mut self, drafts: Vec<(String, String)>) -> usize {
        let mut count = 0;
        for (id, text) in drafts {
            if self.drafts.iter().all(|entry| *entry.text != text) {
                let id = if self.drafts.get(&id).is_some() {
                    self.new_id()
                } else {
                    id
                };
                self.effects.push(self.drafts.write(&id, text.into()));
                if self.draft_id() == Some(&id) {
                    self.effects
                        .push(Effect::ReplaceHistory(Address::Draft(id)));
                }
                count += 1;
            }
        }
        count
    }

    /// Once the list of drafts has closed, a notice offers to undo what was deleted in it.
    pub(crate) fn offer_deleted_drafts(&mut self) {
        let deleted = self.drafts.set_deleted_aside();
        if !deleted.is_empty() {
            let notice = Notice::news(format!("Deleted {}.", counted(deleted.len(), "draft")));
            self.add_notice(notice.offering("Undo that", DraftAction::Restore(deleted)));
        }
    }

    pub(crate) fn hear_from_storage(&mut self, event: StorageEvent) {
        let was_saved = self.save_state() == SaveState::Saved;
        match event {
            StorageEvent::Written { key, refusal } => {
                self.courses.note_result(&key, refusal.is_some());
                if self.drafts.note_result(&key, refusal) {
                    self.refusal = refusal.or(self.refusal);
                }
                return;
            }
            StorageEvent::Changed { key, text } => {
                if let Some(text) = &text {
                    self.make_way_for(&key, text);
                }
                self.drafts.note_change(&key, text.as_deref());
                self.courses.note_change(&key, text.as_deref());
                if text.is_none() {
                    self.effects.extend(self.drafts.retry_refused());
                    self.courses.retry_refused();
                }
            }
            StorageEvent::Read(all) => {
                for (key, text) in &all {
                    self.make_way_for(key, text);
                }
                self.note_storage(&all);
            }
            StorageEvent::MadePermanent => self.permanence = Permanence::Kept,
        }
        if was_saved && self.save_state() == SaveState::NotSaved {
            let notice = Notice::news("This draft was deleted in another tab.");
            self.notice = Some(notice.offering("Save it again", DraftAction::Save));
        }
    }

    /// Gives a refused draft a new id if another tab has since written under its old one, as saving it
    /// later would overwrite that tab's work.
    fn make_way_for(&mut self, key: &str, text: &str) {
        let Some(old) = self.drafts.overtaken_by(key, text) else {
            return;
        };
        let new = self.new_id();
        self.drafts.change_id(&old, &new);
        if let Keeping::Draft { id, .. } = &mut self.keeping
            && *id == old
        {
            id.clone_from(&new);
            self.effects
                .push(Effect::ReplaceHistory(Address::Draft(new)));
        }
    }

    pub(crate) fn become_new_draft(&mut self) {
        let id = self.new_id();
        self.keeps_draft_as_it_is = false;
        self.effects
            .push(Effect::PushHistory(Address::Draft(id.clone())));
        self.keeping = Keeping::Draft {
            id,
            text: "".into(),
        };
    }

    pub(crate) fn note_saved(&mut self) {
        let document = self.session.document().clone();
        self.last_saved = (document, self.session.breakpoints().to_vec());
    }

    pub(crate) fn save(&mut self) {
        self.note_saved();
        let id = match &self.keeping {
            Keeping::Submission(_) => return,
            Keeping::OnFirstChange(_) => self.new_id(),
            Keeping::Draft { .. } if self.save_state() == SaveState::ChangedElsewhere => {
                self.add_notice(Notice::news(
                    "Another tab changed this draft, so this tab now saves a separate copy. \
                     Both are under Drafts.",
                ));
                self.new_id()
            }
            Keeping::Draft { .. } if self.keeps_draft_as_it_is => self.new_id(),
            Keeping::Draft { id, .. } => id.clone(),
        };
        self.keeps_draft_as_it_is = false;
        self.courses.retry_refused();
        // The draft saved last must be the newest, even within a millisecond or if the clock is put back.
        let changed = (self.last_change).map_or(self.now, |last| self.now.max(last + 1));
        self.last_change = Some(changed);
        let text: Rc<str> = self.session.as_draft(changed).write().into();
        self.effects.push(self.drafts.write(&id, text.clone()));
        self.effects
            .push(Effect::ReplaceHistory(Address::Draft(id.clone())));
        self.keeping = Keeping::Draft { id, text };
    }

    pub(crate) fn new_id(&mut self) -> String {
        loop {
            self.ids_given += 1;
            let id = format!("{:x}-{:x}-{:x}", self.now, self.tab, self.ids_given);
            if self.drafts.get(&id).is_none() {
                return id;
            }
        }
    }
}
