//! What the shells, the paths and the line ends of Windows ask of the command. These run on any system.

use std::path::MAIN_SEPARATOR_STR;

use crate::*;

const ECHO: &str = "gridstep = 1\ntitle = 'Echo'\nlanguage = 'lc3'\n\
    [[part]]\nname = 'echo'\npoints = 4\n[[part.case]]\ninput = 'a'\noutput = 'a'\n";
const RIGHT: &str = ".ORIG x3000\nGETC\nOUT\nHALT\n.END\n";

/// Each path is written as this system does. No shell is there to expand it.
fn run(folder: &TempDir, call: &str, stdin: &str) -> (i32, String, String) {
    run_in(
        folder,
        call.replace('/', MAIN_SEPARATOR_STR).split(' '),
        stdin,
    )
}

fn class() -> TempDir {
    folder_of(&[
        ("echo.toml", ECHO),
        ("class[1]/José/a.asm", RIGHT),
        ("class[1]/王伟/a.asm", ".ORIG x3000\nHALT\n.END\n"),
        ("class[1]/王伟/._a.asm", "\0"),
    ])
}

#[test]
fn wildcards_are_expanded_and_names_have_slashes() {
    let folder = class();
    for paths in [
        "class[1]/*/a.asm",
        "class[1]/*",
        "*/*/?.asm",
        "*/*/*.asm",
        "class[1]/José/../*/a.asm",
    ] {
        let (_, out, err) = run(
            &folder,
            &format!("check {paths} --exercise echo.toml --csv"),
            "",
        );
        let names = Vec::from_iter(out.lines().filter_map(|line| line.split(',').next()));
        assert_eq!(
            names,
            ["name", "José/a.asm", "王伟/a.asm"],
            "{paths}: {err}"
        );
    }
    let (status, _, err) = run(&folder, "check *.zip", "");
    assert!(status == 1 && err.contains("cannot read *.zip"), "{err}");
    assert!(err.contains("help: check the name"), "{err}");
}

#[test]
fn a_c_program_gets_its_files_by_wildcard_and_its_arguments_as_they_are() {
    let main = "#include <stdio.h>\nint one(void);\nint main(int argc, char **argv) {\n\
        FILE *data = fopen(\"data/in.txt\", \"r\");\n\
        printf(\"%d %s %c\", one(), argv[1], fgetc(data));\nfclose(data);\n}\n";
    let folder = folder_of(&[
        ("main.c", main),
        ("one.c", "int one(void) { return 1; }"),
        ("data/in.txt", "x"),
    ]);
    let (_, out, err) = run(&folder, "run *.c --file data/*.txt -- *", "");
    assert_eq!(out, "1 * x", "{err}");
}

#[test]
fn marks_go_to_a_file_with_no_shell_between_and_replace_nothing() {
    let folder = class();
    for (form, name) in [("--spreadsheet", "marks.csv"), ("--json", "marks.json")] {
        let call = format!("check class[1] --exercise echo.toml {form}");
        let (_, printed, _) = run(&folder, &call, "");
        assert!(printed.contains("王伟"), "{printed}");
        let call = format!("{call} -o {name}");
        assert_eq!(run(&folder, &call, "").1, "");
        let saved = || fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(saved(), printed);

        write(&folder, name, "edited");
        let (status, _, err) = run(&folder, &call, "");
        assert!(status == 1 && err.contains("exists already"), "{err}");
        assert_eq!(saved(), "edited");
    }
}

#[test]
fn a_line_from_a_windows_shell_reaches_a_program_with_one_end() {
    let in_c =
        "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }";
    let in_lc3 = ".ORIG x3000\nNEXT GETC\nOUT\nBR NEXT\n.END\n";
    let folder = folder_of(&[("a.c", in_c), ("a.asm", in_lc3)]);
    let (typed, plain) = ("a\r\nb\r\n", "a\nb\n");
    assert_eq!(run(&folder, "run a.asm", typed).1, plain);
    // A compiled program would read the same.
    let for_c = if cfg!(windows) { plain } else { typed };
    assert_eq!(run(&folder, "run a.c", typed).1, for_c);
}

#[test]
fn a_report_is_not_blamed_on_windows_for_what_windows_does_to_it() {
    let report = include_str!("../../../grid/tests/cases/blocks1.out").replace('\n', "\r\n");
    let folder = folder_of(&[(
        "blocks1.txt",
        include_str!("../../../grid/tests/cases/blocks1.txt"),
    )]);
    let in_utf16 = format!("\u{FEFF}{report}");
    let in_utf16 = Vec::from_iter(in_utf16.encode_utf16().flat_map(u16::to_le_bytes));
    fs::write(folder.path().join("saved.txt"), in_utf16).unwrap();
    for call in ["compare -", "compare saved.txt"] {
        let (status, out, _) = run(&folder, call, &report);
        assert_eq!(status == 0, cfg!(windows), "{out}");
    }
}
