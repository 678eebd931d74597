//! Lists the files under `levels/`, so that adding a level or a program is adding a file.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels");
    println!("cargo::rerun-if-changed={}", levels.display());
    let examples = files_in(&levels.join("programs"))?;
    embed(&examples, "asm", "lc3_examples.rs")?;
    embed(&examples, "c", "c_examples.rs")?;
    embed(&files_in(&levels)?, "json", "levels.rs")
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Writes a slice of `(file name, contents)` for the files with this extension.
fn embed(paths: &[PathBuf], extension: &str, target: &str) -> io::Result<()> {
    let mut code = String::from("&[");
    for path in paths {
        if path.extension().is_some_and(|own| own == extension) {
            let name = path.file_name().unwrap_or_default();
            code += &format!("({name:?}, include_str!({path:?})),");
        }
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join(target), code + "]")
}
