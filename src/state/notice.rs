//! A message for the person, shown until it is dismissed or replaced.

use std::rc::Rc;

use gridstep_grid::InputError;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    /// Text that was refused, which can be mended in the page.
    pub refused: Option<Rc<str>>,
}

impl Notice {
    pub fn news(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_problem: false,
            refused: None,
        }
    }

    pub fn problem(text: impl Into<String>) -> Self {
        Self {
            is_problem: true,
            ..Self::news(text)
        }
    }

    /// `what` names the thing that could not be opened.
    pub fn refusal(what: &str, error: &InputError) -> Self {
        Self::problem(format!("Cannot open {what}. {}", sentences(error)))
    }
}

/// An error and its help, as two sentences.
pub fn sentences(error: &InputError) -> String {
    format!(
        "{}. {}.",
        capitalised(&error.to_string()),
        capitalised(&error.help)
    )
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).collect()
}
