//! This tab's copy of the drafts in the browser's storage.
//!
//! Each draft has a key of its own, so tabs that edit different drafts never meet.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::rc::Rc;

use gridstep_document::draft::StoredDraft;

use crate::Effect;

const KEY_PREFIX: &str = "gridstep.draft.";

#[derive(Default)]
pub struct Drafts {
    entries: Vec<DraftEntry>,
}

#[derive(Clone, PartialEq)]
pub struct DraftEntry {
    pub id: String,
    pub text: Rc<str>,
    /// Why storage would not take this text, which then lasts only as long as the tab.
    pub refusal: Option<Refusal>,
    /// It is gone from storage, but can be brought back for as long as the tab lasts.
    pub is_deleted: bool,
    /// It keeps its place until the list has closed, so that nothing moves under the pointer.
    is_set_aside: bool,
    /// What storage is last known to hold under this id.
    stored: Option<Rc<str>>,
    read: OnceCell<Option<StoredDraft>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Full,
    Blocked,
}

impl DraftEntry {
    fn new(id: &str, text: Rc<str>) -> Self {
        Self {
            id: id.into(),
            stored: Some(text.clone()),
            text,
            refusal: None,
            is_deleted: false,
            is_set_aside: false,
            read: OnceCell::new(),
        }
    }

    /// Gives `None` for a draft that is damaged, or that a newer Gridstep wrote.
    pub fn read(&self) -> Option<&StoredDraft> {
        (self.read.get_or_init(|| StoredDraft::read(&self.text).ok())).as_ref()
    }

    pub(crate) fn changed(&self) -> u64 {
        self.read().map_or(0, |stored| stored.draft.changed)
    }

    fn store(&self) -> Effect {
        Effect::Store {
            key: format!("{KEY_PREFIX}{}", self.id),
            text: self.text.to_string(),
        }
    }
}

impl Drafts {
    /// Every draft, the newest first, and then those that were deleted before the list last closed.
    pub fn listed(&self) -> Vec<&DraftEntry> {
        let mut listed: Vec<_> = self.entries.iter().collect();
        listed.sort_by_key(|entry| (entry.is_set_aside, Reverse(entry.changed())));
        listed
    }

    pub fn iter(&self) -> impl Iterator<Item = &DraftEntry> {
        self.entries.iter().filter(|entry| !entry.is_deleted)
    }

    pub fn has_unsaved(&self) -> bool {
        self.iter().any(|entry| entry.refusal.is_some())
    }

    pub(super) fn get(&self, id: &str) -> Option<&DraftEntry> {
        self.iter().find(|entry| entry.id == id)
    }

    pub(super) fn write(&mut self, id: &str, text: Rc<str>) -> Effect {
        let old = self.get(id);
        let entry = DraftEntry {
            refusal: old.and_then(|old| old.refusal),
            stored: old.and_then(|old| old.stored.clone()),
            ..DraftEntry::new(id, text)
        };
        let effect = entry.store();
        self.entries.retain(|old| old.id != id);
        self.entries.push(entry);
        effect
    }

    /// Deleting makes room, so the drafts that storage refused are tried again.
    pub(super) fn delete(&mut self, id: &str) -> Vec<Effect> {
        for entry in self.entries.iter_mut().filter(|entry| entry.id == id) {
            entry.is_deleted = true;
        }
        let key = format!("{KEY_PREFIX}{id}");
        let erase = [Effect::Erase { key }];
        erase.into_iter().chain(self.retry_refused()).collect()
    }

    pub(super) fn retry_refused(&self) -> impl Iterator<Item = Effect> {
        let refused = self.iter().filter(|entry| entry.refusal.is_some());
        refused.map(DraftEntry::store)
    }

    /// The id of a refused draft, if this text under its key is another tab's doing.
    pub(super) fn overtaken_by(&self, key: &str, text: &str) -> Option<String> {
        let entry = self.get(key.strip_prefix(KEY_PREFIX)?)?;
        (entry.refusal.is_some() && entry.stored.as_deref() != Some(text)).then(|| entry.id.clone())
    }

    pub(super) fn change_id(&mut self, old: &str, new: &str) {
        for entry in self.entries.iter_mut().filter(|entry| entry.id == old) {
            (entry.id, entry.stored) = (new.into(), None);
        }
    }

    /// Moves the newly deleted drafts to the end of the list, and gives the id and text of each.
    pub(super) fn set_deleted_aside(&mut self) -> Vec<(String, String)> {
        let mut deleted = Vec::new();
        for entry in self.entries.iter_mut().filter(|entry| entry.is_deleted) {
            if !std::mem::replace(&mut entry.is_set_aside, true) {
                deleted.push((entry.id.clone(), entry.text.to_string()));
            }
        }
        deleted
    }

    /// Notes how a write went, and says whether that differs from the write before.
    pub(super) fn note_result(&mut self, key: &str, refusal: Option<Refusal>) -> bool {
        let id = key.strip_prefix(KEY_PREFIX);
        let entry = self.entries.iter_mut().find(|entry| Some(&*entry.id) == id);
        entry.is_some_and(|entry| {
            if refusal.is_none() {
                entry.stored = Some(entry.text.clone());
            }
            std::mem::replace(&mut entry.refusal, refusal) != refusal
        })
    }

    /// Takes up what storage now holds under a key. A draft that exists only in this tab stays.
    pub(super) fn note_change(&mut self, key: &str, text: Option<&str>) {
        let Some(id) = key.strip_prefix(KEY_PREFIX) else {
            return;
        };
        let is_settled = |entry: &DraftEntry| entry.refusal.is_some() || Some(&*entry.text) == text;
        if !self.get(id).is_some_and(is_settled) {
            self.entries.retain(|entry| entry.id != id);
            self.entries
                .extend(text.map(|text| DraftEntry::new(id, text.into())));
        }
    }

    /// Takes up all that storage now holds.
    pub(super) fn note_all(&mut self, storage: &[(String, String)]) {
        let is_stored = |id: &str| {
            storage
                .iter()
                .any(|(key, _)| key.strip_prefix(KEY_PREFIX) == Some(id))
        };
        (self.entries)
            .retain(|entry| entry.is_deleted || entry.refusal.is_some() || is_stored(&entry.id));
        for (key, text) in storage {
            self.note_change(key, Some(text));
        }
    }
}
