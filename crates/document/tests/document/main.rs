//! The formats, the gallery, and recognising files.

mod formats;
mod gallery;
mod recognising;

use std::fs;

const C_STARTER: &str = include_str!("../../../../levels/programs/21-blocks-starter.c");

/// The name and text of every program in `levels/`, the solutions included.
fn programs() -> Vec<(String, String)> {
    let levels = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels");
    let folders = ["programs", "solutions"].map(|name| fs::read_dir(format!("{levels}/{name}")));
    let read = |entry: fs::DirEntry| {
        let text = fs::read_to_string(entry.path()).unwrap();
        (entry.file_name().into_string().unwrap(), text)
    };
    folders
        .into_iter()
        .flat_map(Result::unwrap)
        .map(Result::unwrap)
        .map(read)
        .collect()
}
