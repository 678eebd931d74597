//! Fetches the languages and the tools for courses when they are first needed, and hands them to the
//! workbench. A message or a file that needs one waits here until it has arrived.

use std::collections::VecDeque;

use gridstep_workbench::lessons::CourseAction;
use gridstep_workbench::{Effect, Message, Notice, Purpose, Screen, Toolkit, Upload};
use yew::platform::spawn_local;

use super::needs::{self, Part};
use super::{App, Event, Input, parts};
use crate::browser::{editor, site};

#[derive(Default)]
pub struct Supply {
    waiting: VecDeque<Input>,
    /// The id of the session for which a download failed. It is tried again only when the person asks.
    failed_for: Option<u32>,
}

impl App {
    /// Tells the workbench at once, unless the input needs a part. Those that do are told in order.
    pub(super) fn deliver(&mut self, input: Input) {
        if input.parts().is_empty() {
            return self.tell(input);
        }
        self.supply.failed_for = None;
        self.supply.waiting.push_back(input);
    }

    pub(super) fn queue_postponed(&mut self) {
        let Some(action) = self.model.write().take_postponed() else {
            return;
        };
        let part = Part::next_for_courses(self.model.read().toolkit());
        self.supply
            .waiting
            .push_front(Input::Postponed(part, action));
    }

    /// Passes on the inputs whose parts are here, and fetches what the next one or the screen lacks.
    pub(super) fn keep_supplied(&mut self) {
        while !self.model.is_waiting() {
            let workbench = self.model.read();
            let mut lacking = match self.supply.waiting.front() {
                Some(input) => input.parts(),
                None if self.supply.failed_for == Some(workbench.session().id()) => return,
                None => needs::for_session(&workbench),
            };
            let toolkit = workbench.toolkit().clone();
            drop(workbench);
            lacking.retain(|part| !part.is_in(&toolkit));
            if !lacking.is_empty() {
                self.model.set_waiting(true);
                let inbox = self.inbox.clone();
                spawn_local(async move { inbox.emit(fetch(lacking, toolkit).await) });
            } else if let Some(input) = self.supply.waiting.pop_front() {
                self.tell(input);
            } else {
                return;
            }
        }
    }

    /// The page does not wait long for the site's course, so that may come after it has started.
    pub(super) fn await_late_course(&self) {
        let (is_late, dispatch) = (site::has_late_course(), self.dispatch.clone());
        spawn_local(async move {
            match is_late.await {
                Some(true) => {
                    // If the reader cannot be downloaded, `Resume` asks for it again, and tells of that.
                    let reader = parts::course_reader().await;
                    dispatch
                        .send(reader.map_or(CourseAction::Resume.into(), Message::SiteCourseCame));
                }
                Some(false) => {}
                None => dispatch.send(Message::SiteCourseFailed),
            }
        });
    }

    pub(super) fn receive(&mut self, toolkit: Toolkit, failed: Option<Part>) {
        self.model.set_waiting(false);
        self.send(Message::UseToolkit(toolkit));
        let Some(part) = failed else { return };
        let (name, again) = match part {
            Part::Language(id) | Part::Assignments(id) => (id.name(), Screen::Code(id).into()),
            Part::Encoder => ("Download", CourseAction::Resume.into()),
            _ => ("Exercise", CourseAction::Resume.into()),
        };
        // What was waiting is dropped, so that it cannot open by surprise when the part does arrive.
        let last_wish = std::mem::take(&mut self.supply.waiting).pop_back();
        self.supply.failed_for = Some(self.model.read().session().id());
        let text = format!(
            "The {name} tools could not be downloaded. Check the connection. Your work is safe."
        );
        let notice =
            Notice::problem(text).offering("Try again", last_wish.map_or(again, Input::again));
        self.send(Message::Notify(Some(notice)));
    }
}

impl Input {
    fn parts(&self) -> Vec<Part> {
        match self {
            Self::Message(message) => needs::for_message(message),
            Self::Postponed(part, _) => vec![*part],
            Self::Files(_, _, Purpose::TestFiles | Purpose::TestFilesOrClass) => {
                Part::for_screen(Screen::Writing)
            }
            Self::Files(_, uploads, _) => (uploads.iter().filter_map(Upload::editor))
                .flat_map(Part::for_screen)
                .collect(),
        }
    }

    /// The message that tries it again.
    fn again(self) -> Message {
        match self {
            Self::Message(message) => message,
            Self::Postponed(_, action) => action.into(),
            Self::Files(_, uploads, purpose) => {
                let files = uploads.into_iter().map(|upload| upload.file).collect();
                Message::Ask(Effect::ReadFiles(files, purpose))
            }
        }
    }
}

/// Adds the parts to the toolkit, up to the first that cannot be downloaded.
async fn fetch(lacking: Vec<Part>, mut toolkit: Toolkit) -> Event {
    for part in lacking {
        match part {
            _ if part.is_in(&toolkit) => {}
            Part::Language(id) => {
                // A program is sure to want the editor, so that is fetched alongside. It reports its own failure.
                spawn_local(async { drop(editor::download().await) });
                toolkit.toolchains.extend(parts::language(id).await);
            }
            Part::Assignments(id) => toolkit
                .assignments
                .extend(parts::assignments(id).await.unwrap_or_default()),
            Part::Courses => toolkit.courses = parts::course_reader().await,
            Part::Assembler => {
                if let Some((reader, assembler)) =
                    toolkit.courses.as_ref().zip(parts::assembler().await)
                {
                    toolkit.courses = Some(reader.with_assembler(assembler));
                }
            }
            Part::Encoder => toolkit.encoder = parts::encoder().await,
            Part::Engine(id) => toolkit.engines.extend(parts::engine(id).await),
            Part::Writer => toolkit.writer = parts::course_writer().await,
        }
        if !part.is_in(&toolkit) {
            return Event::Fetched(toolkit, Some(part));
        }
    }
    Event::Fetched(toolkit, None)
}
