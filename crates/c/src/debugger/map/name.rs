//! What a person would write in C to reach a part of memory.

use crate::debugger::expression::LENGTH_LIMIT;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    /// Such as `head->next->value`. Where no variable leads, it begins with a block's number.
    pub text: String,
    /// The depth and the function of the call in which it is written, unless it holds in the innermost.
    pub(super) call: Option<(usize, String)>,
    /// Whether the debugger can read it, which it cannot if it has a cast or a block's number.
    pub(super) is_path: bool,
}

impl Name {
    pub(super) fn of_block(number: usize) -> Name {
        Name {
            text: format!("(block {number})"),
            ..Name::default()
        }
    }

    /// The outer call whose variable it begins with.
    pub fn function(&self) -> Option<&str> {
        self.call.as_ref().map(|(_, function)| &**function)
    }

    /// What to watch or set it by.
    pub fn path(&self) -> Option<String> {
        let mut path = self.text.clone();
        if let Some((depth, _)) = self.call {
            path.insert_str(path.find(|c| c != '*' && c != '(')?, &format!("{depth}:"));
        }
        (self.is_path && path.len() <= LENGTH_LIMIT).then_some(path)
    }

    /// Whether it leaves too little room for a member's name after it.
    pub(super) fn is_long(&self) -> bool {
        self.text.len() > LENGTH_LIMIT * 3 / 4
    }

    pub(super) fn followed(&self) -> Name {
        self.with(format!("*{}", self.text))
    }

    pub(super) fn item(&self, index: i64) -> Name {
        self.with(format!("{}[{index}]", bracketed(&self.text)))
    }

    pub(super) fn member(&self, member: &str) -> Name {
        self.with(match self.text.strip_prefix('*') {
            Some(pointer) => format!("{}->{member}", bracketed(pointer)),
            None => format!("{}.{member}", self.text),
        })
    }

    pub(super) fn cast(&self, target: &str) -> Name {
        Name {
            is_path: false,
            ..self.with(format!("(({target} *){})", self.text))
        }
    }

    fn with(&self, text: String) -> Name {
        Name {
            text,
            call: self.call.clone(),
            is_path: self.is_path,
        }
    }
}

/// In C, `[]` and `->` bind more tightly than `*`.
fn bracketed(text: &str) -> String {
    match text.starts_with('*') {
        true => format!("({text})"),
        false => text.to_owned(),
    }
}
