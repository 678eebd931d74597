//! The assignments, a module each: [`simba`] for the LC-3 jungles, [`blocks`] for Blocks, and
//! [`exercise`] for a lecturer's own. A [`course`] puts levels and exercises in order.

pub mod blocks;
pub mod class;
pub mod course;
pub mod exercise;
mod marking_options;
pub mod open;
pub mod simba;
mod slices;
mod toml_file;

pub use blocks::test_zip;
pub use gridstep_document::{Code, Document, Settings, SourceFile};
pub use gridstep_document::{draft, gallery, level_file, link};
pub use marking_options::MarkingOptions;
pub use simba::{
    Assignment, Difference, Feed, FileError, Layout, Loaded, Mismatch, Referee, Scene, Spot,
    Variable, checker as check, list, load, scene,
};
pub use toml_file::TomlError;
