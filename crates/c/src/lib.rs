//! Compiles and runs the C of a first course, with every use of memory checked.

mod diagnostic;
pub mod front;
pub mod library;

pub use diagnostic::{Diagnostic, Fix, Severity};
pub use front::{Name, Place, Source};
pub use library::{LIBRARY, LibraryFunction};
