//! Compiles and runs the C of a first course, with every use of memory checked.

mod compile;
mod debugger;
mod doubt;
pub mod front;
pub mod library;
mod machine;
mod parser;
mod program;

pub use compile::{Compilation, Driven, compile, compile_unfinished};
pub use debugger::map;
pub use debugger::{
    ArrayView, Debugger, Frame, Interactive, Leak, LoopSearch, Scope, ShownValue, Variable,
};
pub use doubt::may_be_valid;
pub use front::{
    Definition, Name, Outline, borrowed_words, headers_needed_by, types_expected_by, words_in,
};
pub use library::{LIBRARY, LibraryFunction};
pub use machine::{ObjectKey, Printing, Setup};
pub use program::Program;
