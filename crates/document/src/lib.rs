//! A [`Document`] is a level, a program, or both. This crate owns every format that
//! stores one, and the courses that put levels and exercises in order.
//!
//! ```
//! use gridstep_document::{Document, gallery, link};
//!
//! let document = Document::from(gallery::level("blocks-sample").unwrap().level);
//! let fragment = link::write(&document, 3)?;
//! assert_eq!(link::read(&fragment)?, (document, 3));
//! # Ok::<(), link::LinkError>(())
//! ```

pub mod backup;
pub mod course;
mod document;
pub mod draft;
pub mod gallery;
pub mod json;
pub mod level_file;
pub mod link;
pub mod open;

pub use document::Document;
pub use draft::{Breakpoint, LessonRecord};
