//! Lists the files under `levels/`, so that adding a level or a program is adding a file.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Set at build time, it leaves out the programs that give the answers away.
const NO_SOLUTIONS: &str = "GRIDSTEP_NO_SOLUTIONS";

fn main() -> io::Result<()> {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels");
    println!("cargo::rerun-if-changed={}", levels.display());
    println!("cargo::rerun-if-env-changed={NO_SOLUTIONS}");
    let mut programs = vec![levels.join("programs")];
    if env::var_os(NO_SOLUTIONS).is_none() {
        programs.push(levels.join("solutions"));
    }
    list(&programs, "asm", "programs.rs")?;
    list(&programs, "c", "c_programs.rs")?;
    list(&[levels], "json", "levels.rs")
}

/// Writes a slice of `(file name, contents)`, sorted by name, to `target` in the build folder.
fn list(folders: &[PathBuf], extension: &str, target: &str) -> io::Result<()> {
    let mut paths = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(folder)? {
            paths.push(entry?.path());
        }
    }
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
    let mut code = String::from("&[");
    for path in paths {
        let name = path.file_name().unwrap_or_default();
        code += &format!("({name:?}, include_str!({path:?})),");
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join(target), code + "]")
}
