//! Mistakes that show only when the program runs, as data.

use crate::Place;

/// The most warnings that one run reports. A program with more has gone astray long before.
pub const MAX_WARNINGS: usize = 100;

/// Something that the program did which is very likely a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub code: FindingCode,
    /// The program's instruction at fault. For trap code, that is the `TRAP` that ran it.
    pub address: u16,
    /// `None` for an address that no line made.
    pub place: Option<Place>,
    /// The step at which it was about to happen.
    pub step: u64,
    pub message: String,
    pub help: String,
    /// Whether [`Settings::ignore_privilege`](super::Settings) is the likely cure.
    pub needs_privilege: bool,
}

/// The kind of mistake. Its name is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FindingCode {
    AccessViolation,
    IllegalOpcode,
    Privilege,
    UnknownTrap,
    ExecutedData,
    LostReturn,
    UnsetValue,
    OverwroteCode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// Stops the run.
    Fault,
    /// Changes nothing, and comes once for each place.
    Warning,
}

impl Finding {
    pub fn kind(&self) -> FindingKind {
        use FindingCode::*;
        match self.code {
            AccessViolation | IllegalOpcode | Privilege | UnknownTrap => FindingKind::Fault,
            ExecutedData | LostReturn | UnsetValue | OverwroteCode => FindingKind::Warning,
        }
    }
}

impl FindingCode {
    pub const ALL: [FindingCode; 8] = {
        use FindingCode::*;
        [
            AccessViolation,
            IllegalOpcode,
            Privilege,
            UnknownTrap,
            ExecutedData,
            LostReturn,
            UnsetValue,
            OverwroteCode,
        ]
    };

    pub fn as_str(self) -> &'static str {
        match self {
            FindingCode::AccessViolation => "access-violation",
            FindingCode::IllegalOpcode => "illegal-opcode",
            FindingCode::Privilege => "privilege",
            FindingCode::UnknownTrap => "unknown-trap",
            FindingCode::ExecutedData => "executed-data",
            FindingCode::LostReturn => "lost-return",
            FindingCode::UnsetValue => "unset-value",
            FindingCode::OverwroteCode => "overwrote-code",
        }
    }
}

impl FindingKind {
    pub fn as_str(self) -> &'static str {
        match self {
            FindingKind::Fault => "fault",
            FindingKind::Warning => "warning",
        }
    }
}
