//! Going through a course. The work on each lesson is in its drafts.

use gridstep_document::course::stored::fingerprint;
use gridstep_document::course::{Lesson, Task};
use gridstep_document::draft::StoredDraft;
use gridstep_document::{Document, LessonRecord, link};
use gridstep_language::Code;
use gridstep_text::quote;

use super::{CourseAction, CourseReader, Edition, OpenCourse, PREVIEW};
use crate::code::files::personal;
use crate::storage::{DraftEntry, Workspace, untouched};
use crate::{Address, Effect, Screen, Workbench};

/// What ends a link that carries someone's own work to another page, which keeps it at once.
pub const OWN_WORK: &str = "&mine";

/// What the browser's history makes of going to a lesson.
#[derive(Clone, Copy)]
pub enum Arrival {
    NewEntry,
    /// The entry is made to name the lesson, so that Back leads to the same one.
    CurrentEntry,
    /// A file becomes a draft at once, which keeps a lecturer's copy out of the address.
    AsDraft,
}

impl Workspace {
    fn arrive(&mut self, address: Address, arrival: Arrival) {
        match arrival {
            Arrival::AsDraft if self.draft_id().is_none() => {
                self.become_new_draft();
                self.save();
            }
            Arrival::CurrentEntry => self.effects.push(Effect::ReplaceHistory(address)),
            _ => self.effects.push(Effect::PushHistory(address)),
        }
    }

    fn arrive_at_draft(&mut self, id: String, arrival: Arrival) {
        let address = Address::Draft(id);
        self.arrive_at(&address);
        self.arrive(address, arrival);
    }
}

impl Workbench {
    /// A fragment is the course's own, and then perhaps `&lesson=2`, and `&` with someone's work.
    pub(super) fn visit(
        &mut self,
        reader: &dyn CourseReader,
        fragment: &str,
        arrival: Arrival,
    ) -> Result<(), String> {
        let fragment = link::without_punctuation(fragment);
        let mut pieces = fragment.split('&');
        let mut link = pieces.next().unwrap_or_default().to_owned();
        let (mut number, mut work) = (None, None);
        for piece in pieces {
            match piece.strip_prefix("lesson=") {
                Some(digits) => number = digits.parse::<usize>().ok(),
                None if piece == &PREVIEW[1..] => link += PREVIEW,
                None if piece == &OWN_WORK[1..] => {}
                None => work = Some(link::read(piece).map_err(|error| error.to_string())?),
            }
        }
        let given = Edition::read(reader, &link)?;
        self.workspace.note_links_in_drafts(reader);
        let before = Vec::from_iter(self.workspace.courses.iter().cloned());
        let shown = self.workspace.newest_edition(reader, &given);
        let again = CourseAction::Visit(
            fragment.into(),
            match arrival {
                Arrival::AsDraft => arrival,
                _ => Arrival::CurrentEntry,
            },
        );
        let news = (self.workspace).news_of_edition(&given, &shown, &before, again.into());

        let count = given.course.lessons.len();
        let number = number
            .or((count == 1).then_some(1))
            .filter(|own| (1..=count).contains(own));
        let asked = number.map(|number| given.record(number - 1));
        let index = asked.as_ref().and_then(|record| shown.index_of(record));
        let last = || self.last_lesson_of(&shown);
        match (work, index, asked) {
            // Work on a lesson that the course has lost must not be taken for work on another.
            (Some(work), None, Some(record)) => {
                self.show_work(fragment, work, record, None, arrival)
            }
            (Some(work), ..) => {
                let index = index.unwrap_or_else(last);
                let set = self.document_of(reader, &shown.course.lessons[index]);
                let own = self.work_on(&shown)[index].map(|entry| entry.id.clone());
                self.show_work(
                    fragment,
                    work,
                    shown.record(index),
                    Some((set, own)),
                    arrival,
                );
            }
            (None, ..) => self.enter_lesson(reader, &shown, index.unwrap_or_else(last), arrival),
        }
        news.into_iter()
            .for_each(|news| self.workspace.add_notice(news));
        Ok(())
    }

    /// Opens the newest edition of the course that the session's lesson belongs to.
    pub(super) fn resume(&mut self, reader: &dyn CourseReader) -> Result<(), String> {
        let Some(record) = self
            .session()
            .lesson()
            .filter(|_| self.course.is_none())
            .cloned()
        else {
            return Ok(());
        };
        let workspace = &mut self.workspace;
        // A marker's exercise is the very one that the class was marked with.
        let is_marking = workspace.submission().is_some();
        workspace.note_links_in_drafts(reader);
        let stored = workspace
            .courses
            .of(&record.edition)
            .filter(|_| !is_marking);
        let link = stored.map(|own| &own.link).or(record.link.as_ref()).ok_or_else(|| {
            format!("This browser does not have {}, so open its link again. Your work on it is here.", quote(&record.course))
        })?;
        let mut edition = Edition::read(reader, link)?;
        if !is_marking {
            edition = workspace.newest_edition(reader, &edition);
        }
        let index = (edition.index_of(&record))
            .filter(|_| {
                is_marking || workspace.are_one_course(&record.edition, &edition.fingerprint)
            })
            .ok_or_else(|| {
                format!(
                    "The course no longer has {}. Your work on it is here.",
                    quote(&record.title)
                )
            })?;
        let lesson = &edition.course.lessons[index];
        if !is_marking {
            self.renew_work(reader, &record, &edition, index);
        }
        self.workspace.session.is_locked = lesson.is_locked;
        self.course = Some(OpenCourse {
            exercise: lesson
                .exercise()
                .and_then(|own| self.as_assignment(reader, own)),
            newest_then: self.newest_of(&edition),
            edition,
            index,
        });
        Ok(())
    }

    /// Takes up an edition that another tab has opened.
    pub(super) fn follow_edition(&mut self) {
        if self
            .course()
            .is_some_and(|open| open.newest_then != self.newest_of(&open.edition))
        {
            self.course = None;
            self.resume_course();
            self.follow_session();
            self.puzzle.follow(self.workspace.session.playback());
        }
    }

    pub(super) fn go_to_lesson(&mut self, reader: &dyn CourseReader, index: usize) {
        if let Some(open) = self
            .course()
            .filter(|open| index < open.course().lessons.len())
        {
            self.enter_lesson(reader, &open.edition.clone(), index, Arrival::NewEntry);
        }
    }

    pub(super) fn start_lesson_again(&mut self, reader: &dyn CourseReader) {
        let Some(open) = self.course() else {
            return;
        };
        let (document, record) = self.as_set(reader, &open.edition, open.index);
        // After a double-click, Undo must still lead to the work.
        if document != **self.document() {
            let earlier = self.workspace.keep_version();
            self.workspace.start(document, Some(record));
            self.workspace
                .tell_with_undo("This is the starter again.", earlier);
        }
    }

    /// The newest draft of each lesson.
    pub(super) fn work_on(&self, edition: &Edition) -> Vec<Option<&DraftEntry>> {
        let lessons = &edition.course.lessons;
        let course = self.workspace.courses.of(&edition.fingerprint);
        let index_of = |StoredDraft { draft, lesson, .. }: &StoredDraft| {
            let record = lesson
                .as_ref()
                .filter(|own| course.is_some_and(|course| course.has(&own.edition)))?;
            let index = edition.index_of(record)?;
            // A program is no work on an exercise that has since moved to the other language.
            let screens = Screen::for_code(&draft.document.code).zip(lessons[index].exercise());
            screens
                .is_none_or(|(screen, own)| screen == Screen::Code(own.language()))
                .then_some(index)
        };
        let mut newest = vec![None; lessons.len()];
        for entry in self.workspace.drafts().listed() {
            if let Some(index) = entry
                .read()
                .filter(|_| !entry.is_deleted)
                .and_then(index_of)
            {
                newest[index].get_or_insert(entry);
            }
        }
        newest
    }

    /// Shows the newest work on a lesson, or else the lesson as it was set.
    fn enter_lesson(
        &mut self,
        reader: &dyn CourseReader,
        edition: &Edition,
        index: usize,
        arrival: Arrival,
    ) {
        if let Some(entry) = self.work_on(edition)[index] {
            let id = entry.id.clone();
            return self.workspace.arrive_at_draft(id, arrival);
        }
        let address = Address::Course(edition.fragment(index));
        let (document, record) = self.as_set(reader, edition, index);
        (self.workspace).show_unsaved(&address, untouched(document.into(), 0, Some(record)));
        self.workspace.arrive(address, arrival);
    }

    /// Shows the work in a link. `lesson` is the lesson as it was set, and the person's own draft of it.
    fn show_work(
        &mut self,
        fragment: &str,
        (document, step): (Document, usize),
        record: LessonRecord,
        lesson: Option<(Document, Option<String>)>,
        arrival: Arrival,
    ) {
        let (set, own) = lesson.unwrap_or_else(|| (document.clone(), None));
        let workspace = &mut self.workspace;
        let is_own = fragment.ends_with(OWN_WORK);
        let is_kept = (workspace.drafts().iter()).any(|entry| {
            own.as_ref() == Some(&entry.id)
                && entry
                    .read()
                    .is_some_and(|own| *own.draft.document == document)
        });
        if let Some(id) = own.clone().filter(|_| is_own && is_kept) {
            return workspace.arrive_at_draft(id, arrival);
        }
        let mut stored = untouched(document.into(), step, Some(record));
        stored.draft.original = set.into();
        let address = Address::Course(fragment.into());
        workspace.show_unsaved(&address, stored);
        workspace.arrive(address, arrival);
        if is_own {
            workspace.save();
            workspace.offer_draft(own, "Your other work on this lesson is under Drafts.");
        } else {
            workspace.offer_draft(
                own,
                "This is the work in the link. Your own is under Drafts.",
            );
        }
    }

    /// Brings the session to another edition of its lesson. That is no change of the student's, so it
    /// is not saved until they make one.
    fn renew_work(
        &mut self,
        reader: &dyn CourseReader,
        old: &LessonRecord,
        edition: &Edition,
        index: usize,
    ) {
        let (set, new) = self.as_set(reader, edition, index);
        let workspace = &mut self.workspace;
        let has_changes = workspace.has_changes();
        // Work that was found by its title may have been for something else.
        if old.edition != new.edition && (old.id.is_none() || old.id != new.id) {
            workspace.keep_draft_as_it_is();
        }
        let session = &mut workspace.session;
        if let Task::Level(level, _) = &edition.course.lessons[index].task {
            session.renew_level(level);
        }
        if old.starter != new.starter {
            let code = &session.document().code;
            if old.starter == Some(fingerprint_of(code)) {
                session.set_code(Code {
                    settings: code.settings,
                    ..set.code.clone()
                });
            }
            session.renew_originals(&set.code.files);
        }
        session.lesson = Some(LessonRecord {
            was_finished: old.was_finished,
            ..new
        });
        if !has_changes {
            workspace.note_saved();
        }
    }

    fn newest_of(&self, edition: &Edition) -> Option<String> {
        let course = self.workspace.courses.of(&edition.fingerprint)?;
        Some(course.newest_edition().into())
    }

    fn last_lesson_of(&self, edition: &Edition) -> usize {
        let drafts = self.work_on(edition).into_iter().enumerate();
        let times = drafts.filter_map(|(index, entry)| Some((entry?.changed(), index)));
        times.max().map_or(0, |(_, index)| index)
    }

    /// A lesson as it was set, and what a draft keeps of it.
    fn as_set(
        &self,
        reader: &dyn CourseReader,
        edition: &Edition,
        index: usize,
    ) -> (Document, LessonRecord) {
        let document = self.document_of(reader, &edition.course.lessons[index]);
        let starter = Some(fingerprint_of(&document.code));
        (
            document,
            LessonRecord {
                starter,
                ..edition.record(index)
            },
        )
    }

    /// An exercise is done in the person's own edition of the LC-3.
    fn document_of(&self, reader: &dyn CourseReader, lesson: &Lesson) -> Document {
        let mut document = reader.document_of(lesson);
        if lesson.exercise().is_some() {
            document.code.settings = personal(self.code().settings);
        }
        document
    }
}

fn fingerprint_of(code: &Code) -> String {
    fingerprint(&Vec::from_iter(
        code.files.iter().flat_map(|file| [&*file.name, &file.text]),
    ))
}
