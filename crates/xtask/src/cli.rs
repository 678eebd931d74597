//! The `gridstep` command, as a release gives it out.

use std::fs;

use anyhow::Result;
use xtask::shell::{command, read, root, run};
use xtask::tools;

use crate::licences;
use crate::package::{Files, archive};

/// The Rust target of this computer.
pub fn host() -> Result<String> {
    read(&mut command("rustc --print host-tuple"))
}

/// Writes a zip of the command and its licences.
pub fn build(target: &str) -> Result<()> {
    if !tools::has_library("rustc".as_ref(), target) {
        run(command("rustup target add").arg(target))?;
    }
    let mut cargo = command(
        "cargo build --release --locked --package gridstep-cli --target-dir target --target",
    );
    run(cargo.arg(target).env("CARGO_PROFILE_RELEASE_STRIP", "true"))?;

    let name = if target.contains("windows") {
        "gridstep.exe"
    } else {
        "gridstep"
    };
    let built = root().join("target").join(target).join("release");
    let files = Files::from([
        (name.into(), fs::read(built.join(name))?),
        (licences::FILE.into(), licences::of_command(target)?.into()),
    ]);
    let folder = root().join("dist-command");
    let path = folder.join(format!("gridstep-{target}.zip"));
    fs::create_dir_all(folder)?;
    fs::write(&path, archive("", &files)?)?;
    eprintln!("Wrote {}", path.display());
    Ok(())
}
