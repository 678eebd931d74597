//! The site's own course, when it comes only after the page has started, or not at all.

use std::rc::Rc;

use gridstep_document::link;

use super::{CourseAction, CourseReader, SITE_COURSE};
use crate::{Address, Message, Mode, Notice, Screen, Workbench};

impl Workbench {
    pub(crate) fn take_site_course(&mut self, reader: Rc<dyn CourseReader>) {
        (self.has_site_course, self.toolkit.courses) = (true, Some(reader));
        self.act_on_course(CourseAction::OpenLate);
    }

    pub(crate) fn tell_of_failed_course(&mut self) {
        // An embed of something else has no way to the course.
        if self.mode != Mode::Embedded || self.wanted_course().is_some() {
            self.workspace.add_notice(Notice::problem(
                "`course.toml` did not load, so any course that this site has is missing. \
                Check the connection, then reload.",
            ));
        }
    }

    /// The fragment in the site's course that the page was opened for.
    fn wanted_course(&self) -> Option<String> {
        let fragment = self.opened_at.0.course(true)?;
        (link::without_punctuation(&fragment).split('&').next() == Some(SITE_COURSE))
            .then_some(fragment)
    }

    /// Opens the course if the page was opened for it, unless the person has started on something else.
    pub(super) fn open_late_course(&mut self) {
        let (wanted, document) = (self.wanted_course(), self.opened_at.1.clone());
        let is_lesson = self.session().lesson().is_some();
        if wanted.is_some() || is_lesson {
            self.workspace.notice.take_if(|notice| notice.is_problem());
        }
        self.resume_course();
        let Some(course) = wanted.map(Address::Course) else {
            return;
        };
        let is_idle =
            document == *self.document() && self.screen == Screen::Play && self.dialog.is_none();
        if is_idle {
            self.arrive_at(&course);
        } else {
            let notice = Notice::news("This site's course has arrived.");
            (self.workspace).add_notice(notice.offering("Open the course", Message::Go(course)));
        }
    }
}
