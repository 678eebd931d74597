//! Every function of the library, with its help.

use super::{Argument, Host, Interruption, Library};

type Body = fn(&mut Library, &[Argument], &mut dyn Host) -> Result<Argument, Interruption>;

/// A function as the editor's completion and help show it.
#[derive(Clone, Copy, Debug)]
pub struct LibraryFunction {
    pub name: &'static str,
    /// Such as `stdio.h`.
    pub header: &'static str,
    pub parameters: &'static str,
    pub summary: &'static str,
    /// `None` for a function of the prelude.
    body: Option<Body>,
}

/// A function that [`Library::call`] can run.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub name: &'static str,
    pub(super) body: Body,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// The function of this name. `None` also for those that are [`is_in_prelude`].
pub fn find(name: &str) -> Option<Function> {
    let entry = LIBRARY.iter().find(|entry| entry.name == name)?;
    Some(Function {
        name: entry.name,
        body: entry.body?,
    })
}

/// Whether a call of `name` needs [`super::PRELUDE`].
pub fn is_in_prelude(name: &str) -> bool {
    LIBRARY
        .iter()
        .any(|entry| entry.name == name && entry.body.is_none())
}

pub const LIBRARY: &[LibraryFunction] = &[];
