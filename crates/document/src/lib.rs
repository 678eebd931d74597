//! A [`Document`] is a level and the code that goes with it. This crate owns every format that
//! stores one, and knows nothing of how programs are run or checked.
//!
//! ```
//! use gridstep_document::{gallery, link};
//!
//! let document = gallery::level("blocks-sample").unwrap().document;
//! let fragment = link::write(&document, 3)?;
//! assert_eq!(link::read(&fragment)?, (document, 3));
//! # Ok::<(), link::LinkError>(())
//! ```

pub mod backup;
mod c_source;
mod document;
pub mod draft;
pub mod gallery;
pub mod json;
pub mod level_file;
pub mod link;
pub mod open;
mod size;

pub use c_source::{has_main, is_c};
pub use document::{Code, Document, Settings, SourceFile};
pub use draft::{Breakpoint, LessonRecord};
