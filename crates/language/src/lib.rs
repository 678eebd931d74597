//! What C and LC-3 have in common. It knows nothing of boards or assignments.

mod code;
mod debugger;
mod diagnostic;
mod finding;

pub use code::{Code, DataFile, Inputs, Language, Place, Settings, SourceFile};
pub use debugger::{Call, Debugger, Goal, LastWrite, Site, Stop, Stops, Timeline};
pub use diagnostic::{Diagnostic, Fix, Severity};
pub use finding::{Finding, FindingKind};
