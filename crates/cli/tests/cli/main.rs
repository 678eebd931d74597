//! The command, as a user or a script sees it. It is one binary so that the tests link once.

mod c;
mod check;
mod exercises;
mod homework;
mod lc3;
mod manual;
mod marking;
mod output;
mod overwriting;
mod play;
mod several_files;
mod windows;
mod world;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

/// A scratch folder of these files.
fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        write(&folder, name, text);
    }
    folder
}

fn write(folder: &TempDir, name: &str, text: &str) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Runs the command in a folder. It gives the exit status, standard output and standard error.
fn run_in<'a>(
    folder: impl AsRef<Path>,
    arguments: impl IntoIterator<Item = &'a str>,
    stdin: &str,
) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridstep"));
    // A program that `gridstep test` runs can use this file to show that it has been stopped.
    command.env("LOCK", folder.as_ref().join("lock"));
    let output = command
        .current_dir(&folder)
        .args(arguments)
        .write_stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}
