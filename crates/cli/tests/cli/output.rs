//! Closed pipes, and control characters in other people's text.
#![cfg(unix)]

use std::process::{Command, Output};
use std::{fs, io};

use serde_json::Value;
use tempfile::TempDir;

const CONTROLS: &str = "\x1B[2J\x07\x7F\u{9B}";
const SHOWN: &str = "<U+001B>[2J<U+0007><U+007F><U+009B>";

/// A program with control characters in its name, in a comment on a line with a warning, and in
/// what it prints.
struct Program {
    folder: TempDir,
    name: String,
}

impl Program {
    fn new() -> Program {
        let (folder, name) = (TempDir::new().unwrap(), format!("a{CONTROLS}.asm"));
        let source = format!(
            ".ORIG x3000\nLEA R0 TEXT ; {CONTROLS}\nPUTS\nHALT\nTEXT .STRINGZ \"\\e[1m\x7F\"\n.END\n"
        );
        fs::write(folder.path().join(&name), source).unwrap();
        Program { folder, name }
    }

    /// `FILE` stands for the program's name.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridstep"));
        let arguments = arguments
            .split(' ')
            .map(|word| word.replace("FILE", &self.name));
        command.current_dir(&self.folder).args(arguments);
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }
}

fn assert_no_controls(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text:?}"
    );
}

#[test]
fn names_and_source_are_shown_without_their_control_characters() {
    let program = Program::new();
    for arguments in [
        "asm FILE",
        "asm FILE --listing",
        "asm FILE -o FILE.obj",
        "asm FILE -o FILE.png",
        "asm missing-FILE",
        "run FILE --limit 1",
        "run FILE --start FILE",
        "blocks FILE",
        "test FILE",
        "check FILE",
        "check FILE --csv",
    ] {
        let output = program.run(arguments);
        let all = [output.stdout, output.stderr].concat();
        assert_no_controls(&all);
        assert!(String::from_utf8_lossy(&all).contains("[2J"), "{arguments}");
    }
    assert_no_controls(&program.run("asm FILE FILE").stderr);
    let warning = String::from_utf8(program.run("asm FILE").stderr).unwrap();
    assert!(warning.contains(&format!("a{SHOWN}.asm:2:8")), "{warning}");
    assert!(
        warning.contains(&format!("LEA R0 TEXT ; {SHOWN}")),
        "{warning}"
    );
}

#[test]
fn a_console_is_exact_and_json_keeps_its_values() {
    let program = Program::new();
    assert!(program.run("run FILE").stdout.starts_with(b"\x1B[1m\x7F"));
    let json = |arguments| {
        let printed = program.run(arguments).stdout;
        assert_no_controls(&printed);
        serde_json::from_slice::<Value>(&printed).unwrap()
    };
    let run = json("run FILE --json");
    assert!(run["output"].as_str().unwrap().starts_with("\x1B[1m\x7F"));
    let name = Value::from(&*program.name).to_string();
    assert!(json("check FILE --json").to_string().contains(&name));
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let program = Program::new();
    for (arguments, status) in [
        ("asm FILE --listing", 0),
        ("asm FILE --json", 0),
        ("asm missing", 1),
        ("asm FILE -o a.png", 2),
        ("run FILE --limit 1", 1),
        ("check FILE --csv", 1),
        ("no-such-command", 2),
        ("--help", 0),
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = program.command(arguments);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(
            command.status().unwrap().code(),
            Some(status),
            "{arguments}"
        );
    }
}
