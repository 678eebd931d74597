//! The LC-3 assignments, and how a program is recognised as one of them.

use gridstep_grid::Rules;
use gridstep_lc3::asm::Symbols;

pub struct Assignment {
    /// Its name in reports and on the command line. It never changes.
    pub id: &'static str,
    pub name: &'static str,
    /// A program that defines any one of these is this assignment, unless an earlier one fits.
    pub labels: &'static [&'static str],
    pub rules: Rules,
    /// Whether its main program goes on to read moves, once the jungle is loaded.
    pub is_played: bool,
}

impl Assignment {
    /// In the order that they are tried.
    pub const ALL: &[&Assignment] = &[
        &Assignment {
            id: "simba-lives",
            name: "Simba with lives",
            labels: &["CAN_MOVE", "SIMBA_STATUS"],
            rules: Rules::LIVES,
            is_played: true,
        },
        &Assignment {
            id: "simba",
            name: "Save Simba",
            labels: &["SAFE_MOVE", "APPLY_MOVE", "IS_SIMBA_HOME"],
            rules: Rules::SIMBA,
            is_played: true,
        },
        &Assignment {
            id: "jungle",
            name: "The jungle",
            labels: &["LOAD_JUNGLE"],
            rules: Rules::SIMBA,
            is_played: false,
        },
    ];

    pub fn from_id(id: &str) -> Option<&'static Assignment> {
        Self::ALL.iter().copied().find(|one| one.id == id)
    }

    pub fn recognise(symbols: &Symbols) -> Option<&'static Assignment> {
        let is_defined = |label: &&str| symbols.get(label).is_some();
        (Self::ALL.iter().copied()).find(|one| one.labels.iter().any(is_defined))
    }

    pub fn has_lives(&self) -> bool {
        self.rules == Rules::LIVES
    }
}
