//! Drafts in local storage, a key each, so that tabs that edit different drafts never meet.

use gridstep_course::draft::Draft;
use web_sys::Storage;

const KEY_PREFIX: &str = "gridstep.draft.";

#[derive(Default)]
pub struct Drafts {
    /// What storage refused, kept for as long as the tab lives.
    unstored: Vec<(String, Draft)>,
    /// The stored text of the open draft, as this tab last read or wrote it.
    last_seen: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Full,
    Blocked,
}

#[derive(Clone, PartialEq)]
pub struct Listed {
    pub id: String,
    /// The stored text, where it cannot be read.
    pub draft: Result<Draft, String>,
}

impl Drafts {
    pub fn new_id() -> String {
        let random = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
        format!("{:x}-{random:x}", js_sys::Date::now() as u64)
    }

    pub fn is_blocked() -> bool {
        storage().is_none()
    }

    pub fn has_unstored(&self) -> bool {
        !self.unstored.is_empty()
    }

    /// How this tab's last save of a draft went.
    pub fn last_save(&self, id: &str) -> Result<(), Refusal> {
        match self.held(id) {
            None => Ok(()),
            Some(_) if Self::is_blocked() => Err(Refusal::Blocked),
            Some(_) => Err(Refusal::Full),
        }
    }

    /// The newest first.
    pub fn list(&self) -> Vec<Listed> {
        let mut ids: Vec<String> = self.unstored.iter().map(|(id, _)| id.clone()).collect();
        if let Some(storage) = storage() {
            let keys = (0..storage.length().unwrap_or(0)).filter_map(|i| storage.key(i).ok()?);
            for key in keys {
                let id = key
                    .strip_prefix(KEY_PREFIX)
                    .filter(|id| self.held(id).is_none());
                ids.extend(id.map(String::from));
            }
        }
        let mut listed: Vec<Listed> = Vec::new();
        let changed = |entry: &Listed| entry.draft.as_ref().map_or(0, |draft| draft.changed);
        for id in ids {
            if let Some(draft) = self.find(&id) {
                let entry = Listed { id, draft };
                listed.insert(
                    listed.partition_point(|e| changed(e) > changed(&entry)),
                    entry,
                );
            }
        }
        listed
    }

    /// Reads a draft in order to edit it.
    pub fn open(&mut self, id: &str) -> Option<Draft> {
        let draft = self.find(id)?.ok()?;
        self.last_seen = stored(id);
        Some(draft)
    }

    /// Whether saving the open draft would overwrite another tab's change.
    pub fn changed_elsewhere(&self, id: &str) -> bool {
        stored(id).is_some_and(|text| Some(text) != self.last_seen)
    }

    /// Stores a draft, or else holds it in memory: see [`Drafts::last_save`].
    pub fn save(&mut self, id: &str, draft: Draft) {
        let text = draft.write();
        self.unstored.retain(|(own, _)| own != id);
        if storage().is_some_and(|storage| storage.set_item(&key(id), &text).is_ok()) {
            self.last_seen = Some(text);
        } else {
            self.unstored.push((id.into(), draft));
        }
    }

    pub fn delete(&mut self, id: &str) {
        self.unstored.retain(|(own, _)| own != id);
        // Should this fail, the draft is still listed, which says as much.
        let _ = storage().map(|storage| storage.remove_item(&key(id)));
    }

    fn held(&self, id: &str) -> Option<&Draft> {
        let (_, draft) = self.unstored.iter().find(|(own, _)| own == id)?;
        Some(draft)
    }

    fn find(&self, id: &str) -> Option<Result<Draft, String>> {
        match self.held(id) {
            Some(draft) => Some(Ok(draft.clone())),
            None => stored(id).map(|text| Draft::read(&text).map_err(|_| text)),
        }
    }
}

fn storage() -> Option<Storage> {
    super::window().local_storage().ok()?
}

fn key(id: &str) -> String {
    format!("{KEY_PREFIX}{id}")
}

fn stored(id: &str) -> Option<String> {
    storage()?.get_item(&key(id)).ok()?
}
