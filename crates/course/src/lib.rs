//! Joins boards to LC-3 programs. The formats that store the two are `gridstep_document`'s.

mod assignment;
pub mod check;
pub mod class;
mod layout;
pub mod list;
mod load;
pub mod open;
mod referee;
pub mod scene;
mod test_zip;

pub use assignment::Assignment;
pub use gridstep_document::{Code, Document, Settings, SourceFile};
pub use gridstep_document::{draft, gallery, level_file, link};
pub use layout::Layout;
pub use load::{Feed, FileError, Loaded, load};
pub use referee::{Difference, Mismatch, Referee};
pub use scene::{Scene, Spot, Variable};
pub use test_zip::test_zip;
