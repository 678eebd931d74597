//! Going through a course. The work and the progress of each lesson are in its drafts.

use gridstep_document::course::{Course, Lesson, Task};
use gridstep_document::draft::StoredDraft;

use gridstep_document::{Document, LessonRecord, link};
use gridstep_judge::Assignment;
use gridstep_text::{counted, quote};

use super::{CourseAction, CourseReader, OpenCourse};
use crate::code::files::personal;

use crate::storage::{DraftEntry, Workspace, untouched};
use crate::{Address, Effect, Notice, Screen, Tone, Workbench};

/// What the browser's history makes of going to a lesson.
#[derive(Clone, Copy)]
pub(crate) enum Arrival {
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
}

impl Workbench {
    pub(crate) fn open_course(&mut self, fragment: &str, arrival: Arrival) {
        self.with_reader(|workbench, reader| workbench.visit(reader, fragment, arrival));
    }

    /// Finds the course that the session's lesson names, unless that is open already.
    pub(crate) fn resume_course(&mut self) {
        self.with_reader(Self::resume);
    }

    /// Marks the lesson as done, once it is.
    pub(crate) fn note_progress(&mut self) {
        if self.course.is_some() && self.has_passed_lesson() {
            self.finish_lesson();
        }
    }

    /// A fragment is the course's own, and then perhaps `&lesson=2`, and `&` with someone's work.
    pub(super) fn visit(
        &mut self,
        reader: &dyn CourseReader,
        fragment: &str,
        arrival: Arrival,
    ) -> Result<(), String> {
        let mut pieces = link::without_punctuation(fragment).split('&');
        let link = pieces.next().unwrap_or_default();
        let course = reader.at_link(link)?;
        let (mut index, mut work) = (self.last_lesson_of(&course), None);
        for piece in pieces {
            match piece.strip_prefix("lesson=").map(str::parse::<usize>) {
                Some(Ok(number @ 1..)) if number <= course.lessons.len() => index = number - 1,
                Some(_) => {}
                None => work = Some(link::read(piece).map_err(|error| error.to_string())?),
            }
        }
        let Some((document, step)) = work else {
            self.enter_lesson(reader, link, &course, index, arrival);
            return Ok(());
        };
        let (address, record) = (
            Address::Course(fragment.into()),
            record_of(link, &course, index),
        );
        let mut stored = untouched(document.into(), step, Some(record.clone()));
        stored.draft.original = self.document_of(reader, &course.lessons[index]).into();
        let workspace = &mut self.workspace;
        workspace.show_unsaved(&address, stored);
        let is_own = |own: &StoredDraft| {
            own.lesson
                .as_ref()
                .is_some_and(|own| own.key() == record.key())
        };
        workspace.point_to_draft(
            &is_own,
            "This is the work in the link. Your own is under Drafts.",
        );
        workspace.arrive(address, arrival);
        Ok(())
    }

    fn resume(&mut self, reader: &dyn CourseReader) -> Result<(), String> {
        let Some(record) = self.session().lesson().filter(|_| self.course.is_none()) else {
            return Ok(());
        };
        let course = reader.at_link(&record.link)?;
        let index = index_of(&course, record).ok_or_else(|| {
            format!(
                "The course no longer has {}. Your work on it is here.",
                quote(&record.title)
            )
        })?;
        let (lesson, session) = (&course.lessons[index], &mut self.workspace.session);
        if let Task::Level(level, _) = &lesson.task {
            session.renew_level(level);
        }
        session.is_locked = lesson.is_locked;
        let exercise = lesson.exercise().map(|own| reader.as_assignment(own));
        self.course = Some(OpenCourse {
            course,
            index,
            exercise,
        });
        Ok(())
    }

    /// Whether each lesson of the open course has been done.
    pub fn lessons_done(&self) -> Vec<bool> {
        let Some(OpenCourse { course, .. }) = self.course() else {
            return Vec::new();
        };
        let mut are_done = vec![false; course.lessons.len()];
        for (_, stored, index) in self.drafts_of(course) {
            are_done[index] |= stored.lesson.as_ref().is_some_and(|record| record.is_done);
        }
        are_done
    }

    pub(super) fn go_to_lesson(&mut self, index: usize) {
        if let Some((link, open)) = self
            .session()
            .lesson()
            .map(|own| own.link.clone())
            .zip(self.course())
            && index < open.course.lessons.len()
            && let Some(reader) = self.toolkit.courses.clone()
        {
            self.enter_lesson(
                &*reader,
                &link,
                &open.course.clone(),
                index,
                Arrival::NewEntry,
            );
        }
    }

    /// A lesson with nothing to win or to check counts as done when the student presses Next.
    pub(super) fn go_to_next_lesson(&mut self) {
        let Some(open) = self.course() else {
            return;
        };
        let index = open.index;
        let is_judged = match &open.lesson().task {
            Task::Exercise(exercise) => exercise.has_cases(),
            Task::Level(_, code) => code.files.is_empty() && self.puzzle.may_be_won(),
        };
        if !is_judged {
            self.finish_lesson();
        }
        let are_done = self.lessons_done();
        if index + 1 < are_done.len() {
            return self.go_to_lesson(index + 1);
        }
        self.workspace.notice = Some(match are_done.iter().position(|is_done| !is_done) {
            None => Notice::new(Tone::Won, "You have done every lesson of this course."),
            Some(first) => {
                let left = are_done.iter().filter(|is_done| !**is_done).count();
                Notice::news(format!(
                    "That was the last lesson. You have {} still to do.",
                    counted(left, "lesson")
                ))
                .offering(
                    format!("Go to lesson {}", first + 1),
                    CourseAction::GoTo(first),
                )
            }
        });
    }

    pub(super) fn start_lesson_again(&mut self) {
        if let Some((record, open)) = self.session().lesson().cloned().zip(self.course())
            && let Some(reader) = self.toolkit.courses.as_deref()
        {
            let document = self.document_of(reader, open.lesson());
            // After a double-click, Undo must still lead to the work.
            if document == **self.document() {
                return;
            }
            let earlier = self.workspace.keep_version();
            self.workspace.start(document, Some(record));
            self.workspace
                .tell_with_undo("This is the starter again.", earlier);
        }
    }

    fn has_passed_lesson(&self) -> bool {
        let is_from_link =
            self.workspace.draft_id().is_none() && self.document() != self.session().original();
        match self.exercise() {
            _ if is_from_link => false,
            Some(_) => (self.code_screen().map(|screen| screen.checking())).is_some_and(|check| {
                check.is_current() && check.report().is_some_and(|report| report.passed())
            }),
            None => self.puzzle.is_won_by(self.session().step()),
        }
    }

    fn finish_lesson(&mut self) {
        if let Some(record) = self
            .workspace
            .session
            .lesson
            .as_mut()
            .filter(|own| !own.is_done)
        {
            record.is_done = true;
            self.workspace.save();
        }
    }

    /// Shows the newest work on a lesson, or else the lesson as it was set.
    fn enter_lesson(
        &mut self,
        reader: &dyn CourseReader,
        link: &str,
        course: &Course,
        index: usize,
        arrival: Arrival,
    ) {
        let own = self.drafts_of(course).filter(|&(.., own)| own == index);
        let newest = own.max_by_key(|(entry, ..)| entry.changed());
        let Some(address) = newest.map(|(entry, ..)| Address::Draft(entry.id.clone())) else {
            let address = Address::Course(fragment(link, course, index));
            let document = self.document_of(reader, &course.lessons[index]).into();
            let stored = untouched(document, 0, Some(record_of(link, course, index)));
            self.workspace.show_unsaved(&address, stored);
            return self.workspace.arrive(address, arrival);
        };
        self.workspace.arrive_at(&address);
        self.workspace.arrive(address, arrival);
        // The author may have corrected the course since.
        if let Some(record) = self
            .workspace
            .session
            .lesson
            .as_mut()
            .filter(|own| own.link != link)
        {
            record.link = link.into();
            self.workspace.save();
        }
    }

    fn last_lesson_of(&self, course: &Course) -> usize {
        let newest = self
            .drafts_of(course)
            .max_by_key(|(entry, ..)| entry.changed());
        newest.map_or(0, |(.., index)| index)
    }

    /// Each draft that is work on a course, with the index of its lesson.
    fn drafts_of<'a>(
        &'a self,
        course: &'a Course,
    ) -> impl Iterator<Item = (&'a DraftEntry, &'a StoredDraft, usize)> {
        self.workspace.drafts().iter().filter_map(|entry| {
            let stored = entry.read()?;
            let index = index_of(course, stored.lesson.as_ref()?)?;
            // Two lecturers may each set a "Lab 1".
            let screen = Screen::for_code(&stored.draft.document.code);
            let exercise = course.lessons[index].exercise();
            (exercise.is_none_or(|own| {
                screen.is_none_or(|screen| screen == Screen::Code(own.language()))
            }))
            .then_some((entry, stored, index))
        })
    }

    /// A lesson as it was set. An exercise is done in the person's own edition.
    fn document_of(&self, reader: &dyn CourseReader, lesson: &Lesson) -> Document {
        let mut document = reader.document_of(lesson);
        if lesson.exercise().is_some() {
            document.code.settings = personal(self.code().settings);
        }
        document
    }
}

pub(super) fn record_of(link: &str, course: &Course, index: usize) -> LessonRecord {
    LessonRecord {
        link: link.into(),
        course: course.title.clone(),
        title: course.lessons[index].title.clone(),
        is_done: false,
    }
}

pub(super) fn fragment(link: &str, course: &Course, index: usize) -> String {
    match course.lessons.len() {
        1 => link.into(),
        _ => format!("{link}&lesson={}", index + 1),
    }
}

fn index_of(course: &Course, record: &LessonRecord) -> Option<usize> {
    (course.lessons.iter()).position(|lesson| record.key() == (&course.title, &lesson.title))
}
