//! Lists the files under `levels/`, so that adding a level is adding a file.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels");
    println!("cargo::rerun-if-changed={}", levels.display());
    list(&levels, "json", "levels.rs")
}

/// Writes a slice of `(file name, contents)`, sorted by name, to `target` in the build folder.
fn list(folder: &Path, extension: &str, target: &str) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<PathBuf>>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    let mut code = String::from("&[");
    for path in paths {
        let name = path.file_name().unwrap_or_default();
        code += &format!("({name:?}, include_str!({path:?})),");
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join(target), code + "]")
}
