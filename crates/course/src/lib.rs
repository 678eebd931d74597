//! Joins boards to LC-3 programs, and owns every format that stores the two together.

mod assignment;
pub mod check;
pub mod class;
mod document;
pub mod draft;
pub mod gallery;
mod layout;
pub mod level_file;
pub mod link;
pub mod list;
mod load;
pub mod open;
mod referee;
pub mod scene;
mod test_zip;

pub use assignment::Assignment;
pub use document::{Code, Document, Settings, SourceFile};
pub use layout::Layout;
pub use load::{Feed, FileError, Loaded, load};
pub use referee::{Difference, Mismatch, Referee};
pub use scene::{Scene, Spot, Variable};
pub use test_zip::test_zip;
