//! The variants of Save Simba, a module each. They share one layout of memory.

pub(super) mod jungle;
pub(super) mod lives;
mod recognition;
pub(super) mod simba;

use gridstep_grid::Rules;

use super::checker::Routine;
pub(super) use recognition::successors;

pub struct Variant {
    /// Its name in reports and on the command line. It never changes.
    pub id: &'static str,
    pub name: &'static str,
    /// The routines that mark a program as this variant: see [`Variant::of`].
    pub labels: &'static [&'static str],
    pub rules: Rules,
    /// The text of its file in `levels/programs`.
    pub starter: &'static str,
    /// Whether its main program goes on to read moves, once the jungle is loaded.
    pub is_played: bool,
    /// A routine comes after those that it calls, so that a report leads with the cause.
    pub routines: &'static [&'static Routine],
}

impl Variant {
    pub const ALL: &[&Variant] = &[&lives::VARIANT, &simba::VARIANT, &jungle::VARIANT];

    /// The routines that are new in it.
    pub(crate) fn tasks(&self) -> impl Iterator<Item = &'static Routine> {
        (self.routines.iter().copied()).filter(|routine| !self.is_given(routine))
    }

    /// Whether it takes a routine over, as a game does Program 3's.
    pub(crate) fn is_given(&self, routine: &Routine) -> bool {
        self.is_played && jungle::VARIANT.routine(routine.name).is_some()
    }

    pub fn has_lives(&self) -> bool {
        self.rules == Rules::LIVES
    }

    pub fn routine(&self, name: &str) -> Option<&'static Routine> {
        (self.routines.iter().copied()).find(|routine| routine.name.eq_ignore_ascii_case(name))
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
