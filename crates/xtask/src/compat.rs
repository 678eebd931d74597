//! Shows that the released API still holds: the release's command and page, unchanged, must compile
//! against today's libraries.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::shell::{command, output, root, run};

pub const RELEASE: &str = "9cc23d4";

/// What is taken from the release. Its manifest finds the libraries under `crates/`.
const RELEASED_PATHS: &str = "Cargo.toml src crates/cli";
const RELEASED_LIBRARIES: [&str; 4] = ["course", "grid", "lc3", "text"];

/// False in a shallow clone, or a copy without its history.
pub fn has_release() -> bool {
    output(&mut command(&format!(
        "git cat-file -e {RELEASE}^{{commit}}"
    )))
    .is_some()
}

pub fn check() -> Result<()> {
    ensure!(
        has_release(),
        "this clone lacks commit {RELEASE}: fetch its history with `git fetch --unshallow`"
    );
    let target = root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let folder = target.join(format!("compat-{RELEASE}"));
    take_out_release(&folder)?;
    // With today's versions of the dependencies, what is already compiled is used again.
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    run(command("cargo check --workspace --quiet --target-dir")
        .arg(target)
        .current_dir(folder))?;
    eprintln!("The command and the page of {RELEASE} compile against today's libraries.");
    Ok(())
}

fn take_out_release(folder: &Path) -> Result<()> {
    let listing = git(&format!(
        "ls-tree -r --name-only {RELEASE} -- {RELEASED_PATHS}"
    ))?;
    for path in listing.lines() {
        let mut text = git(&format!("show {RELEASE}:{path}"))? + "\n";
        if path == "Cargo.toml" {
            text = with_todays_libraries(text);
        }
        let file = folder.join(path);
        // Writing the same text again would make Cargo compile it again.
        if fs::read_to_string(&file).ok().as_ref() != Some(&text) {
            fs::create_dir_all(file.parent().unwrap_or(folder))?;
            fs::write(file, text)?;
        }
    }
    Ok(())
}

/// The release's workspace manifest, pointed at this checkout, and quiet about deprecated adapters.
fn with_todays_libraries(mut manifest: String) -> String {
    for library in RELEASED_LIBRARIES {
        let today = root().join("crates").join(library);
        manifest = manifest.replace(&format!("\"crates/{library}\""), &format!("{today:?}"));
    }
    let lints = "[workspace.lints.rust]\n";
    manifest.replace(lints, &format!("{lints}deprecated = \"allow\"\n"))
}

fn git(arguments: &str) -> Result<String> {
    let line = format!("git {arguments}");
    output(&mut command(&line)).with_context(|| format!("`{line}` failed"))
}
