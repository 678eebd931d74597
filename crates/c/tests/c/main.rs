//! The crate's tests, in one binary so that they link once.

mod cases;
mod conditions;
mod debugger;
mod findings;
mod front;
mod interactive;
mod library;
mod lookout;
mod machine;
mod running;
mod variables;
mod world;
mod writer;
