//! What an address, or an entry in the browser's history, names.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Place {
    /// The bare address, which opens the newest draft.
    #[default]
    Start,
    Draft(String),
    /// A level of the gallery, by its id.
    Level(String),
    /// The fragment of a shared link.
    Link(String),
    /// The Mark screen.
    Marks,
    /// A student's program that was opened from there. It lasts only as long as the tab.
    Submission,
}

impl Place {
    /// Reads what [`Display`](fmt::Display) writes, which is also an address's fragment.
    pub fn parse(name: &str) -> Self {
        match name.split_once('=') {
            Some(("draft", id)) => Self::Draft(id.into()),
            Some(("level", id)) => Self::Level(id.into()),
            _ if name.is_empty() => Self::Start,
            _ if name == "marks" => Self::Marks,
            _ if name == "submission" => Self::Submission,
            _ => Self::Link(name.into()),
        }
    }

    /// The place in a whole link, whichever copy of Gridstep it points at.
    pub fn in_link(text: &str) -> Option<Self> {
        let (address, fragment) = text.trim().split_once('#')?;
        let is_link = address.contains("://") && !text.trim().contains(char::is_whitespace);
        is_link.then(|| Self::parse(fragment))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start => Ok(()),
            Self::Marks => f.write_str("marks"),
            Self::Submission => f.write_str("submission"),
            Self::Draft(id) => write!(f, "draft={id}"),
            Self::Level(id) => write!(f, "level={id}"),
            Self::Link(fragment) => f.write_str(fragment),
        }
    }
}
