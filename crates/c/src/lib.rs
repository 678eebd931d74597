//! Compiles and runs the C of a first course, with every use of memory checked.

mod debugger;
mod diagnostic;
pub mod front;
pub mod library;
mod machine;

pub use debugger::{ArrayView, Frame, Goal, Stop, Value, Variable};
pub use diagnostic::{Diagnostic, Fix, Severity};
pub use front::{Name, Place, Source};
pub use library::{LIBRARY, LibraryFunction};
pub use machine::{Finding, FindingKind, ObjectKey, Setup};
