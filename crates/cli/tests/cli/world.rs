//! Arguments, written files and encodings, on the command line.

use serde_json::{Value, json};

use crate::*;

const WRITER: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) fprintf(fopen(argv[i], "w"), "%d", i);
}"#;

/// A program in Windows-1252 that greets the name that it reads.
const GREETER: &[u8] = b"#include <stdio.h>\r\n// N\xE3o h\xE1 solu\xE7\xE3o\r\n\
    int main(void) { char name[9]; scanf(\"%8s\", name); printf(\"Ol\xE1, %s\", name); }\r\n";

fn with_greeter() -> TempDir {
    let folder = folder_of(&[]);
    fs::write(folder.path().join("p.c"), GREETER).unwrap();
    folder
}

#[test]
fn written_files_are_saved_only_on_request_and_only_in_their_folder() {
    let folder = folder_of(&[("p.c", WRITER)]);
    let run = |line: &'static str| run_in(&folder, line.split(' '), "");
    let (status, _, err) = run("run p.c -- a.txt");
    assert!(
        status == 0 && err.contains("`a.txt` in memory only"),
        "{err}"
    );
    let result: Value = serde_json::from_str(&run("run p.c --json -- a.txt --json").1).unwrap();
    assert_eq!(result["written"], json!({"a.txt": "1", "--json": "2"}));

    assert_eq!(
        run("run p.c --written out -- a.txt ../p.c A.TXT .. nul.txt").0,
        0
    );
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let saved = [
        "out/a.txt",
        "out/-p.c",
        "out/A-2.TXT",
        "out/file",
        "out/filenul.txt",
        "p.c",
    ];
    assert_eq!(saved.map(read), ["1", "2", "3", "4", "5", WRITER]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    let (status, _, err) = run("run p.c --written out -- b a.txt");
    assert!(status != 0 && err.contains("not empty"), "{err}");
}

#[test]
fn arguments_are_refused_for_lc3() {
    let folder = folder_of(&[("p.asm", ".ORIG x3000\nHALT\n.END")]);
    let (status, _, err) = run_in(folder, ["run", "p.asm", "--", "a"], "");
    assert!(status == 2 && err.contains("are for C"), "{err}");
}

#[test]
fn a_pipe_gets_the_programs_bytes_and_json_gets_their_letters() {
    let (folder, arguments) = (with_greeter(), ["run", "p.c", "--input", "João"]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridstep"));
    let piped = command.current_dir(&folder).args(arguments).output();
    assert_eq!(piped.unwrap().stdout, b"Ol\xE1, Jo\xE3o");
    let (_, out, _) = run_in(folder, arguments.into_iter().chain(["--json"]), "");
    assert!(out.contains("\"Olá, João\""), "{out}");
}

#[test]
fn fill_keeps_an_exercises_encoding_or_changes_nothing() {
    let master = b"gridstep = 1\r\ntitle = \"Sauda\xE7\xE3o\"\r\nlanguage = \"c\"\r\n\
        brief = \"N\xE3o h\xE1 solu\xE7\xE3o\"\r\n\
        [[part]]\r\nname = \"a\"\r\n[[part.case]]\r\ninput = \"Jo\xE3o\"\r\n";
    let folder = with_greeter();
    let path = folder.path().join("e.toml");
    fs::write(&path, master).unwrap();
    write(
        &folder,
        "arrow.c",
        "int puts(const char *); int main(void) { puts(\"→\"); }",
    );
    let (status, _, err) = run_in(&folder, ["exercise", "fill", "e.toml", "arrow.c"], "");
    assert!(status != 0 && err.contains("save it as UTF-8"), "{err}");
    assert_eq!(fs::read(&path).unwrap(), master);

    let (status, _, err) = run_in(&folder, ["exercise", "fill", "e.toml", "p.c"], "");
    assert_eq!(status, 0, "{err}");
    let filled = [&master[..], b"output = \"Ol\xE1, Jo\xE3o\"\r\n"].concat();
    assert_eq!(fs::read(&path).unwrap(), filled);
}
