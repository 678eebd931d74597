//! The kinds of mistake that show only when the program runs.

use gridstep_language::FindingKind;

/// The most warnings that one run reports. A program with more has gone astray long before.
pub const MAX_WARNINGS: usize = 100;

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

    pub(super) fn kind(self) -> FindingKind {
        use FindingCode::*;
        match self {
            AccessViolation | IllegalOpcode | Privilege | UnknownTrap => FindingKind::Fault,
            ExecutedData | LostReturn | UnsetValue | OverwroteCode => FindingKind::Warning,
        }
    }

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
