//! What the address bar, or an entry in the browser's history, names, and going there.

use std::fmt;

use gridstep_document::link;

use crate::lessons::{Arrival, SITE_COURSE};
use crate::{Effect, Screen, Workbench};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Address {
    /// The bare address, which opens the site's course, or else the newest draft.
    #[default]
    Start,
    Draft(String),
    /// A level of the gallery, by its id.
    Level(String),
    /// The fragment of a shared link.
    Link(String),
    /// The fragment of a link to a course or an exercise.
    Course(String),
    /// The Mark screen.
    Marks,
    /// A student's program that was opened from there. It lasts only as long as the tab.
    Submission,
}

impl Address {
    /// Reads what [`Display`](fmt::Display) writes, which is also an address's fragment.
    pub fn parse(name: &str) -> Self {
        match name.split_once('=') {
            Some(("draft", id)) => Self::Draft(id.into()),
            Some(("level", id)) => Self::Level(id.into()),
            _ if name.is_empty() => Self::Start,
            _ if name == "marks" => Self::Marks,
            _ if name == "submission" => Self::Submission,
            _ if link::is_to_course(name) => Self::Course(name.into()),
            _ => Self::Link(name.into()),
        }
    }

    /// The fragment of the course that it opens, if it opens one.
    pub fn course(&self, has_site_course: bool) -> Option<String> {
        match self {
            Self::Course(fragment) => Some(fragment.clone()),
            Self::Start if has_site_course => Some(SITE_COURSE.into()),
            _ => None,
        }
    }

    /// The address in a whole link, whichever copy of Gridstep it points at.
    pub fn in_link(text: &str) -> Option<Self> {
        let (address, fragment) = text.trim().split_once('#')?;
        let is_link = address.contains("://") && !text.trim().contains(char::is_whitespace);
        is_link.then(|| Self::parse(fragment))
    }
}

impl Workbench {
    /// Opens an address, as a new entry in the browser's history.
    pub(crate) fn go(&mut self, address: &Address) {
        match address {
            _ if let Some(fragment) = address.course(self.has_site_course) => {
                self.open_course(&fragment, Arrival::NewEntry)
            }
            Address::Marks if self.screen == Screen::Marks => {}
            Address::Marks => {
                self.show_marks();
                self.effects.push(Effect::PushHistory(Address::Marks));
            }
            _ => self.workspace.go(address),
        }
    }

    /// Follows the browser's Back or Forward.
    pub(crate) fn arrive_at(&mut self, address: &Address) {
        match address {
            _ if let Some(fragment) = address.course(self.has_site_course) => {
                self.open_course(&fragment, Arrival::CurrentEntry)
            }
            Address::Marks => self.show_marks(),
            Address::Submission if self.workspace.submission().is_some() => self.hide_marks(),
            _ => self.workspace.arrive_at(address),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start => Ok(()),
            Self::Marks => f.write_str("marks"),
            Self::Submission => f.write_str("submission"),
            Self::Draft(id) => write!(f, "draft={id}"),
            Self::Level(id) => write!(f, "level={id}"),
            Self::Link(fragment) | Self::Course(fragment) => f.write_str(fragment),
        }
    }
}
