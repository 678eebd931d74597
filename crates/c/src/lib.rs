//! Compiles and runs the C of a first course, with every use of memory checked.

mod compile;
mod debugger;
mod diagnostic;
pub mod front;
pub mod library;
mod machine;
mod program;

pub use compile::{Compilation, compile};
pub use debugger::{ArrayView, Debugger, Frame, Goal, Stop, Value, Variable, check_condition};
pub use diagnostic::{Diagnostic, Fix, Severity};
pub use front::{Name, Place, Source};
pub use library::{LIBRARY, LibraryFunction};
pub use machine::{Finding, FindingKind, ObjectKey, Setup};
pub use program::Program;
