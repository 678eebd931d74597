//! The LC-3 assignments. To add one, write a module with an [`Assignment`] and list it in
//! [`Assignment::ALL`].

mod jungle;
mod lives;
mod recognition;
mod simba;

use gridstep_grid::Rules;
use gridstep_lc3::asm::Symbols;
use gridstep_marking::AssignmentName;

use crate::check::Routine;
pub(super) use recognition::successors;

pub struct Assignment {
    /// Its name in reports and on the command line. It never changes.
    pub id: &'static str,
    pub name: &'static str,
    /// The routines that mark a program as this assignment: see [`Assignment::of`].
    pub labels: &'static [&'static str],
    pub rules: Rules,
    /// Whether its main program goes on to read moves, once the jungle is loaded.
    pub is_played: bool,
    /// A routine comes after those that it calls, so that a report leads with the cause.
    pub routines: &'static [&'static Routine],
}

impl Assignment {
    pub const ALL: &[&Assignment] = &[&lives::ASSIGNMENT, &simba::ASSIGNMENT, &jungle::ASSIGNMENT];

    pub(crate) const USUAL: &Assignment = &simba::ASSIGNMENT;

    /// The routines that its starter leaves to the student. A game's starter has Program 3's.
    pub(crate) fn tasks(&self) -> impl Iterator<Item = &'static Routine> {
        let is_given = |name| self.is_played && jungle::ASSIGNMENT.routine(name).is_some();
        (self.routines.iter().copied()).filter(move |routine| !is_given(routine.name))
    }

    pub fn from_id(id: &str) -> Option<&'static Assignment> {
        Self::ALL.iter().copied().find(|one| one.id == id)
    }

    #[deprecated = "it takes a branch label for a routine: use `Assignment::of`"]
    pub fn recognise(symbols: &Symbols) -> Option<&'static Assignment> {
        let is_defined = |label: &&str| symbols.get(label).is_some();
        (Self::ALL.iter().copied()).find(|one| one.labels.iter().any(is_defined))
    }

    pub fn has_lives(&self) -> bool {
        self.rules == Rules::LIVES
    }

    pub fn routine(&self, name: &str) -> Option<&'static Routine> {
        (self.routines.iter().copied()).find(|routine| routine.name.eq_ignore_ascii_case(name))
    }
}

impl From<&Assignment> for AssignmentName {
    fn from(assignment: &Assignment) -> Self {
        Self {
            id: assignment.id.into(),
            name: assignment.name.into(),
        }
    }
}

impl PartialEq for Assignment {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
