//! The courses that this tab knows of. Each is stored once, and only while a draft is work on it.

use gridstep_document::LessonRecord;
use gridstep_document::course::stored::StoredCourse;

use super::Drafts;
use crate::Effect;

const KEY_PREFIX: &str = "gridstep.course.";

#[derive(Default)]
pub struct Courses {
    entries: Vec<(StoredCourse, State)>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Stored,
    /// Storage lacks it, or has an earlier version.
    Unstored,
    Refused,
}

impl Courses {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &StoredCourse> {
        self.entries.iter().map(|(course, _)| course)
    }

    /// The course that has the edition with this fingerprint.
    pub(crate) fn of(&self, edition: &str) -> Option<&StoredCourse> {
        self.iter().find(|course| course.has(edition))
    }

    /// It is the same for all work on one lesson.
    pub(super) fn place_of<'a>(&'a self, lesson: Option<&'a LessonRecord>) -> Option<[&'a str; 2]> {
        let LessonRecord { edition, title, .. } = lesson?;
        Some([self.of(edition).map_or(edition, |own| &own.key), title])
    }

    /// Adds a course, or joins it to the one whose editions it belongs with.
    pub(crate) fn take_in(&mut self, course: StoredCourse) {
        let known = (self.iter().find(|own| shares_an_edition(own, &course))).or_else(|| {
            self.iter()
                .filter(|own| own.is_edition_of(&course))
                .max_by_key(|own| own.seen)
        });
        let joined = match known {
            Some(own) if course.seen >= own.seen && !own.has(course.newest_edition()) => {
                own.followed_by(&course)
            }
            Some(own) => StoredCourse {
                key: own.key.clone(),
                ..course.followed_by(own)
            },
            None => course,
        };
        if known != Some(&joined) {
            self.set(joined, State::Unstored);
        }
    }

    /// Replaces the course with the same key. One that is left with no edition is erased.
    pub(crate) fn put(&mut self, course: StoredCourse) -> Option<Effect> {
        let erase = course.editions.is_empty().then(|| Effect::Erase {
            key: key_of(&course),
        });
        self.set(course, State::Unstored);
        erase
    }

    pub(super) fn store(&mut self, drafts: &Drafts) -> Vec<Effect> {
        let mut effects = Vec::new();
        for (course, state) in &mut self.entries {
            if *state == State::Unstored && has_work(course, drafts) {
                *state = State::Stored;
                effects.push(Effect::Store {
                    key: key_of(course),
                    text: course.write(),
                });
            }
        }
        effects
    }

    /// The tab still knows them, so one is stored again if a deletion is undone.
    pub(super) fn erase_unused(&mut self, drafts: &Drafts) -> Vec<Effect> {
        let mut effects = Vec::new();
        for (course, state) in &mut self.entries {
            if !has_work(course, drafts)
                && std::mem::replace(state, State::Unstored) != State::Unstored
            {
                effects.push(Effect::Erase {
                    key: key_of(course),
                });
            }
        }
        self.retry_refused();
        effects
    }

    pub(super) fn retry_refused(&mut self) {
        for (_, state) in &mut self.entries {
            if *state == State::Refused {
                *state = State::Unstored;
            }
        }
    }

    pub(super) fn note_result(&mut self, key: &str, is_refused: bool) {
        if is_refused {
            self.set_state(key, State::Refused);
        }
    }

    /// Takes up what storage now holds under a key, and keeps any edition that only this tab has seen.
    pub(super) fn note_change(&mut self, key: &str, text: Option<&str>) {
        let text = text.filter(|_| key.starts_with(KEY_PREFIX));
        let read = text.and_then(|text| StoredCourse::read(text).ok());
        let Some(course) = read.filter(|own| key_of(own) == key) else {
            return self.set_state(key, State::Unstored);
        };
        let is_unstored_part = |(own, state): &mut (StoredCourse, State)| {
            *state != State::Stored
                && (shares_an_edition(own, &course) || own.is_edition_of(&course))
        };
        let unstored = Vec::from_iter(self.entries.extract_if(.., is_unstored_part));
        self.set(course, State::Stored);
        unstored.into_iter().for_each(|(own, _)| self.take_in(own));
    }

    /// Takes up all that storage now holds.
    pub(super) fn note_all(&mut self, storage: &[(String, String)]) {
        for (course, state) in &mut self.entries {
            let own = key_of(course);
            if storage.iter().all(|(key, _)| *key != own) {
                *state = State::Unstored;
            }
        }
        for (key, text) in storage {
            self.note_change(key, Some(text));
        }
    }

    fn set(&mut self, course: StoredCourse, state: State) {
        self.entries.retain(|(own, _)| own.key != course.key);
        if !course.editions.is_empty() {
            self.entries.push((course, state));
        }
    }

    fn set_state(&mut self, key: &str, new: State) {
        for (course, state) in &mut self.entries {
            if key.strip_prefix(KEY_PREFIX) == Some(&course.key) {
                *state = new;
            }
        }
    }
}

pub(super) fn has_work(course: &StoredCourse, drafts: &Drafts) -> bool {
    let mut lessons = drafts
        .iter()
        .filter_map(|entry| entry.read()?.lesson.as_ref());
    lessons.any(|lesson| course.has(&lesson.edition))
}

fn shares_an_edition(one: &StoredCourse, other: &StoredCourse) -> bool {
    one.editions.iter().any(|edition| other.has(edition))
}

fn key_of(course: &StoredCourse) -> String {
    format!("{KEY_PREFIX}{}", course.key)
}
