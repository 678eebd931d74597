//! Joins boards to LC-3 programs, and owns every format that stores the two together.

mod document;
pub mod draft;
pub mod gallery;
pub mod level_file;
pub mod link;
pub mod open;

pub use document::{Code, Document, Settings, SourceFile};
