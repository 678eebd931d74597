//! Which links are editions of one course, and which of them is the newest that this browser has seen.

use std::rc::Rc;

use gridstep_document::LessonRecord;
use gridstep_document::course::stored::{self, Audience, StoredCourse, fingerprint, has_same_name};
use gridstep_document::course::{Course, Lesson};
use gridstep_text::quote;

use super::{CourseAction, CourseReader, SITE_COURSE};
use crate::storage::{DraftAction, Workspace};
use crate::{Address, Message, Notice};

/// What follows the link of a course that its author is trying.
pub(super) const PREVIEW: &str = "&preview";

/// A course as one link has it.
#[derive(Clone)]
pub(super) struct Edition {
    pub link: String,
    pub fingerprint: String,
    pub course: Rc<Course>,
}

impl Edition {
    pub fn read(reader: &dyn CourseReader, link: &str) -> Result<Self, String> {
        let course = reader.at_link(link.trim_end_matches(PREVIEW))?;
        Ok(Self {
            fingerprint: match link {
                SITE_COURSE => reader.site_fingerprint(),
                _ => fingerprint(&[link, &course.title]),
            },
            link: link.into(),
            course,
        })
    }

    /// The fragment that opens one of its lessons.
    pub fn fragment(&self, index: usize) -> String {
        match self.course.lessons.len() {
            1 => self.link.clone(),
            _ => format!("{}&lesson={}", self.link, index + 1),
        }
    }

    /// What a new draft keeps of one of its lessons.
    pub fn record(&self, index: usize) -> LessonRecord {
        let Lesson { id, title, .. } = &self.course.lessons[index];
        LessonRecord {
            edition: self.fingerprint.clone(),
            link: None,
            course: self.course.title.clone(),
            id: id.clone(),
            title: title.clone(),
            starter: None,
            was_finished: false,
        }
    }

    /// Where a lesson of any edition of this course is in this one.
    pub fn index_of(&self, record: &LessonRecord) -> Option<usize> {
        let lessons = &self.course.lessons;
        let has_id = |own: &Lesson| own.id.is_some() && own.id == record.id;
        let has_name =
            |own: &Lesson| has_same_name((&own.id, &own.title), (&record.id, &record.title));
        (self.course.as_exercise().map(|_| 0))
            .or_else(|| lessons.iter().position(has_id))
            .or_else(|| lessons.iter().position(has_name))
    }

    fn as_stored(&self, key: String, seen: u64) -> StoredCourse {
        let (course, exercise) = (&self.course, self.course.as_exercise());
        let traits = match exercise {
            Some(exercise) => (exercise.traits().iter())
                .map(|texts| fingerprint(&texts.each_ref().map(String::as_str)))
                .collect(),
            None => (course.lessons.iter())
                .flat_map(|lesson| lesson.id.iter().chain([&lesson.title]))
                .map(|name| fingerprint(&[name]))
                .collect(),
        };
        StoredCourse {
            gridstep: stored::VERSION,
            key,
            link: self.link.clone(),
            seen,
            editions: vec![self.fingerprint.clone()],
            id: course.id.clone(),
            title: course.title.clone(),
            audience: match exercise {
                _ if self.link.ends_with(PREVIEW) => Audience::Preview,
                Some(exercise) if exercise.has_secrets() => Audience::Lecturer,
                _ => Audience::Students,
            },
            traits,
        }
    }
}

impl Workspace {
    /// Takes note of an edition, and gives the newest of its course that can be had.
    pub(super) fn newest_edition(&mut self, reader: &dyn CourseReader, given: &Edition) -> Edition {
        // The edition that is opened last must be the newest, even if the clock is put back.
        let seen = (self.courses.iter()).fold(self.now, |seen, own| seen.max(own.seen));
        self.note_edition(given, seen);
        let link = self.courses.of(&given.fingerprint).map(|own| &own.link);
        let Some(newest) = link.and_then(|link| Edition::read(reader, link).ok()) else {
            return given.clone();
        };
        // The site's course may have changed since, or have become another course altogether.
        self.note_edition(&newest, seen);
        match self.are_one_course(&given.fingerprint, &newest.fingerprint) {
            true => newest,
            false => given.clone(),
        }
    }

    pub(super) fn are_one_course(&self, edition: &str, other: &str) -> bool {
        self.courses.of(edition).is_some_and(|own| own.has(other))
    }

    /// Takes note of the courses whose links are in drafts of version 1, the oldest first.
    pub(super) fn note_links_in_drafts(&mut self, reader: &dyn CourseReader) {
        let mut links = Vec::new();
        for entry in self.drafts().listed().into_iter().rev() {
            if let Some(lesson) = entry.read().and_then(|stored| stored.lesson.as_ref())
                && self.courses.of(&lesson.edition).is_none()
            {
                let link = lesson.link.clone().filter(|link| link != SITE_COURSE);
                links.extend(link.map(|link| (link, entry.changed())));
            }
        }
        for (link, changed) in links {
            if let Ok(edition) = Edition::read(reader, &link) {
                self.note_edition(&edition, changed);
            }
        }
    }

    /// Says how an edition was matched with those seen before, and offers to put a wrong guess right.
    /// `before` are the courses that were known, and `again` opens the edition once more.
    pub(super) fn news_of_edition(
        &mut self,
        given: &Edition,
        shown: &Edition,
        before: &[StoredCourse],
        again: Message,
    ) -> Option<Notice> {
        let key = self.new_id();
        let course = self.courses.of(&given.fingerprint)?;
        let title = quote(&course.title);
        let regroup = |courses, then| CourseAction::Regroup(courses, Box::new(then));
        let offer_to_part = |notice: Notice, earlier: &StoredCourse| {
            if earlier.id.is_some() && course.id.is_some() {
                return notice;
            }
            let mut rest = course.followed_by(earlier);
            rest.editions.retain(|own| own != course.newest_edition());
            let editions = vec![course.newest_edition().into()];
            let newest = StoredCourse {
                key: key.clone(),
                editions,
                ..course.clone()
            };
            notice.offering(
                "They are not the same",
                regroup(vec![rest, newest], again.clone()),
            )
        };
        let work_on = |course: &StoredCourse| {
            self.newest_draft(&|own| own.lesson.iter().any(|lesson| course.has(&lesson.edition)))
        };

        if shown.fingerprint != given.fingerprint {
            let earlier = given.as_stored(key.clone(), 0);
            let news = format!(
                "You opened an earlier edition of {title}. This is the latest that you have seen."
            );
            let use_earlier = regroup(vec![course.followed_by(&earlier)], again.clone());
            return Some(offer_to_part(
                Notice::news(news).offering("Use the earlier one", use_earlier),
                &earlier,
            ));
        }
        match before.iter().find(|own| own.key == course.key) {
            Some(earlier) => {
                let is_guess = !earlier.has(&given.fingerprint)
                    && earlier.id.is_none()
                    && earlier.link != SITE_COURSE;
                let news = format!(
                    "This looks like a new edition of {title}, so your work has come along."
                );
                work_on(earlier)
                    .filter(|_| is_guess)
                    .map(|_| offer_to_part(Notice::news(news), earlier))
            }
            None => {
                let mut namesakes = before.iter().filter(|own| own.is_namesake_of(course));
                let (namesake, draft) = namesakes.find_map(|own| Some((own, work_on(own)?)))?;
                let emptied = StoredCourse {
                    editions: Vec::new(),
                    ..course.clone()
                };
                let joined = vec![emptied, namesake.followed_by(course)];
                let open = DraftAction::ReturnTo(Address::Draft(draft)).into();
                let news = format!(
                    "Your work on {} seems to be for something else, so it stays under Drafts.",
                    quote(&namesake.title)
                );
                Some(Notice::news(news).offering("It belongs here", regroup(joined, open)))
            }
        }
    }

    /// Work whose course was never stored, as that on a site's course in version 1, is claimed by title.
    fn note_edition(&mut self, edition: &Edition, seen: u64) {
        if self.courses.of(&edition.fingerprint).is_some() {
            return;
        }
        let mut course = edition.as_stored(self.new_id(), seen);
        for lesson in self
            .drafts()
            .iter()
            .filter_map(|entry| entry.read()?.lesson.as_ref())
        {
            if course.audience == Audience::Students
                && lesson.course == course.title
                && lesson.link.as_ref().is_none_or(|link| link == SITE_COURSE)
                && self.courses.of(&lesson.edition).is_none()
                && !course.has(&lesson.edition)
            {
                course.editions.insert(0, lesson.edition.clone());
            }
        }
        self.courses.take_in(course);
    }
}
