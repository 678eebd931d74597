//! Lists the files under `levels/`, so that adding a level or a program is adding a file.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Set at build time, it leaves out the programs that give the answers away.
const NO_SOLUTIONS: &str = "GRIDSTEP_NO_SOLUTIONS";

fn main() -> io::Result<()> {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels");
    println!("cargo::rerun-if-changed={}", levels.display());
    println!("cargo::rerun-if-env-changed={NO_SOLUTIONS}");
    let examples = files_in(&levels.join("programs"))?;
    let solutions = match env::var_os(NO_SOLUTIONS) {
        None => files_in(&levels.join("solutions"))?,
        Some(_) => Vec::new(),
    };
    embed(&examples, "asm", "lc3_examples.rs")?;
    embed(&examples, "c", "c_examples.rs")?;
    embed(&files_in(&levels)?, "json", "levels.rs")?;
    let names = Vec::from_iter(solutions.iter().filter_map(|path| path.file_name()));
    write("solution_files.rs", &format!("&{names:?}"))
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
    write(target, &(code + "]"))
}

fn write(target: &str, code: &str) -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join(target), code)
}
