//! `gridstep check`, as a user or a script sees it.

mod autograder;
mod classes;
mod exports;

use serde_json::{Value, json};

use crate::*;

const SIMBA: &str = include_str!("../../../../../levels/solutions/02-simba-solution.asm");
const BUG: &str = include_str!("../../../../../levels/solutions/03-simba-bug.asm");
const STARTER: &str = include_str!("../../../../../levels/programs/01-simba-starter.asm");
const PROGRAM_3: &str =
    include_str!("../../../../assignments/tests/assignments/simba/programs/program3.asm");
const BLOCKS: &str = include_str!("../../../../../levels/solutions/22-blocks-solution.c");
const POINTS: &str = "--points SAFE_MOVE=30,APPLY_MOVE=50,game=20";
const JUNGLE: &str = ".ORIG x5000\n.FILL 0\n.END\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        Folder(folder_of(files))
    }

    /// The exit status, standard output and standard error. Standard input is Program 3.
    fn check(&self, arguments: &str) -> (i32, String, String) {
        run_in(
            &self.0,
            ["check"].into_iter().chain(arguments.split_whitespace()),
            PROGRAM_3,
        )
    }

    fn path(&self, inside: &str) -> std::path::PathBuf {
        self.0.path().join(inside)
    }

    /// The exit status and the students.
    fn students(&self, arguments: &str) -> (i32, Value) {
        let (status, out, _) = self.check(&format!("{arguments} --json"));
        (
            status,
            serde_json::from_str::<Value>(&out).unwrap()["students"].take(),
        )
    }

    /// The exit status and the submissions.
    fn json(&self, arguments: &str) -> (i32, Value) {
        let (status, out, _) = self.check(&format!("{arguments} --json"));
        (
            status,
            serde_json::from_str::<Value>(&out).unwrap()["submissions"].take(),
        )
    }
}

/// Its `SAFE_MOVE` lets Simba walk off the left and right edges.
fn without_an_edge_test() -> String {
    SIMBA.replace("AND R3, R2, #-8", "AND R3, R2, #0")
}

/// One field of each item.
fn column(items: &Value, field: &str) -> Value {
    let of = |item: &Value| item.get(field).unwrap().clone();
    items.as_array().unwrap().iter().map(of).collect()
}

#[test]
fn json_has_the_fixed_fields() {
    let folder = Folder::with(&[
        ("class/student-001.asm", SIMBA),
        ("class/student-002/Program4.asm", BUG),
        (
            "class/student-003.asm",
            &STARTER.replace("IS_SIMBA_HOME", "AT_HOME"),
        ),
        (
            "class/student-004.asm",
            &SIMBA.replace("JSR SAFE_MOVE", "JSR SAFE"),
        ),
        ("class/student-005.asm", ".ORIG x3000\nHALT\n.END"),
    ]);
    let (status, rows) = folder.json("class");
    assert_eq!(status, 1);
    assert_eq!(rows[1]["name"], "student-002/Program4.asm");
    assert_eq!(
        column(&rows, "assignment"),
        json!(["simba", "simba", "simba", null, null])
    );
    assert_eq!(
        column(&rows, "passed"),
        json!([true, false, false, false, false])
    );
    let errors = column(&rows, "error");
    assert!(errors[2].is_null() && errors[4].is_string());
    assert!(
        errors[3]
            .as_str()
            .unwrap()
            .contains("there is no label `SAFE`")
    );
    assert_eq!(
        column(&rows[0]["routines"], "name"),
        json!([
            "GRID_ADDRESS",
            "DISPLAY_JUNGLE",
            "LOAD_JUNGLE",
            "IS_INPUT_VALID",
            "SAFE_MOVE",
            "APPLY_MOVE",
            "IS_SIMBA_HOME",
            "game"
        ])
    );
    assert_eq!(
        column(&rows[0]["routines"], "warnings"),
        json!(vec![json!([]); 8])
    );
    assert_eq!(
        column(&rows[1]["routines"], "status"),
        json!([
            "pass", "pass", "pass", "pass", "pass", "fail", "pass", "fail"
        ])
    );
    assert_eq!(
        column(&rows[2]["routines"], "status"),
        json!([
            "missing", "missing", "missing", "missing", "missing", "missing", "missing", "fail"
        ])
    );
    assert_eq!(rows[3]["routines"], json!([]));
}

#[test]
fn the_exit_status_is_0_for_a_pass_1_for_wrong_input_and_2_for_a_wrong_call() {
    let folder = Folder::with(&[
        ("right.asm", PROGRAM_3),
        ("untidy.asm", &PROGRAM_3.replace("LD R1, OLD_R1", "")),
        ("Jungle.asm", JUNGLE),
        ("Jungle2.asm", JUNGLE),
        ("class.zip", "not a zip"),
        ("empty/.keep", ""),
    ]);
    for (arguments, status, words) in [
        ("right.asm", 0, "1 of 1 passed."),
        ("-", 0, "1 of 1 passed."),
        (
            "right.asm --edition 2 --seed 7 --jobs 1",
            0,
            "1 of 1 passed.",
        ),
        ("untidy.asm", 0, "warning: it changes R1"),
        (
            "untidy.asm --strict",
            1,
            "has warnings, which count as failing",
        ),
        ("right.asm --assignment simba", 1, "the label is missing"),
        ("Jungle.asm", 1, "It is data for a program"),
        (
            "Jungle.asm Jungle2.asm",
            1,
            "0 of 0 passed. Not checked: Jungle.asm, Jungle2.asm.",
        ),
        ("absent.asm", 1, "cannot read absent.asm"),
        ("class.zip", 1, "Cannot open class.zip"),
        ("empty", 1, "There are no files to check."),
        ("", 2, "<PATH>"),
        ("right.asm --csv --json", 2, "cannot be used with"),
        (
            "right.asm --assignment lions",
            2,
            "simba, simba-lives, jungle, blocks",
        ),
        ("right.asm --points SAFE=1", 2, "There is no routine `SAFE`"),
        ("right.asm --jobs 0", 2, "--jobs"),
    ] {
        let (found, out, err) = folder.check(arguments);
        let said = out + &err;
        assert!(
            found == status && said.contains(words),
            "{arguments}: {found}: {said}"
        );
    }
}

#[test]
fn one_submission_is_shown_with_its_failing_case_even_beside_its_jungle() {
    let folder = Folder::with(&[("Program4.asm", BUG), ("Jungle.asm", JUNGLE)]);
    for arguments in ["Program4.asm", "Program4.asm Jungle.asm", "."] {
        let (_, out, _) = folder.check(arguments);
        for words in [
            "  FAIL  APPLY_MOVE ",
            "fix APPLY_MOVE first",
            ": AM_DOWN STR R3, R0, #-18\n",
            "  Before                   Expected                 What happened\n",
        ] {
            assert!(out.contains(words), "{arguments}: {words}: {out}");
        }
    }
}

#[test]
fn a_wrong_register_is_shown_without_boards() {
    let source = SIMBA.replace("ADD R2, R2, #-3", "ADD R2, R2, #-4");
    let (_, out, _) = Folder::with(&[("a.asm", &source)]).check("a.asm");
    let values = "  R0 (input)   x006D (`m`)\n  R2           0, but should be -1\n";
    assert!(out.contains(values) && !out.contains("+-+"), "{out}");
}

#[test]
fn a_class_is_a_line_for_each_in_order_on_any_number_of_cores() {
    let endless = PROGRAM_3.replace("BR UNLINK", "SPIN BR SPIN");
    let folder = Folder::with(&[
        ("student-001/a.asm", &endless),
        ("student-002/a.asm", PROGRAM_3),
        ("student-002/Jungle.asm", JUNGLE),
        ("student-003/a.asm", ""),
    ]);
    let (_, out, _) = folder.check(". --jobs 1 --points game=10 --credit whole");
    let lines: Vec<&str> = out.lines().collect();
    assert!(lines[0].starts_with("FAIL  student-001/a.asm (0 points)  LOAD_JUNGLE: For a list"));
    assert_eq!(
        lines[1..],
        [
            "pass  student-002/a.asm (10 points)  Everything passes.",
            "FAIL  student-003/a.asm (0 points)  It is empty.",
            "Checked as “The jungle”.",
            "1 of 3 passed. Not checked: student-002/Jungle.asm.",
        ]
    );
    assert_eq!(
        folder.check(". --jobs 3 --points game=10 --credit whole").1,
        out
    );
    assert!(
        folder
            .check(". --details")
            .1
            .contains("  pass  GRID_ADDRESS ")
    );

    let (_, csv, _) = folder.check("student-003/a.asm student-002/a.asm --csv");
    let names = Vec::from_iter(csv.lines().map(|line| line.split(',').next().unwrap()));
    assert_eq!(names, ["name", "student-002/a.asm", "student-003/a.asm"]);
}

#[test]
fn each_of_several_paths_is_a_student_wherever_it_lies() {
    let folder = Folder::with(&[
        ("monday/student-001/a.asm", PROGRAM_3),
        ("monday/student-002/Jungle.asm", JUNGLE),
        ("tuesday/student-001/a.asm", PROGRAM_3),
    ]);
    let (_, rows) = folder.json("monday/student-001 monday/student-002 tuesday/student-001");
    let names = [
        "monday/student-001/a.asm",
        "monday/student-002",
        "tuesday/student-001/a.asm",
    ];
    assert_eq!(column(&rows, "name"), json!(names));
    let (status, rows) = folder.json("tuesday/student-001/a.asm monday/student-002/Jungle.asm");
    assert_eq!((status, column(&rows, "name")), (0, json!([names[2]])));
}

#[cfg(unix)]
#[test]
fn a_link_is_not_followed_and_a_name_cannot_command_the_terminal() {
    let folder = Folder::with(&[
        ("class/\u{1B}[2J\npass.asm", PROGRAM_3),
        ("elsewhere.asm", PROGRAM_3),
    ]);
    let link = folder.0.path().join("class/student-001.asm");
    std::os::unix::fs::symlink("../elsewhere.asm", link).unwrap();
    let (_, out, _) = folder.check("class --class");
    assert!(
        out.contains("pass  <U+001B>[2J pass.asm")
            && out.contains(
                "student-001.asm\n      note: Needs a person, and has no score. It is a link"
            ),
        "{out}"
    );
}

#[test]
fn a_program_for_no_assignment_is_pointed_to_run_and_exercise() {
    let folder = Folder::with(&[
        (
            "class/ann.c",
            "#include <stdio.h>\nint main(void) { puts(\"Valid moves\"); }",
        ),
        ("class/bo.asm", ".ORIG x3000\nHALT\nGRID .BLKW 9\n.END"),
    ]);
    let advice = "is not for Blocks or Save Simba, so there is nothing to check it against. \
        Use `gridstep run` to run it, or add `--exercise FILE.toml` to check against an exercise.";
    for name in ["ann.c", "bo.asm"] {
        for form in ["", "--details"] {
            let (status, out, _) = folder.check(&format!("class/{name} {form}"));
            assert_eq!(
                (status, out),
                (1, format!("{name}: This program {advice}\n"))
            );
        }
        let json: Value =
            serde_json::from_str(&folder.check(&format!("class/{name} --json")).1).unwrap();
        assert_eq!(json["notes"], json!([format!("This program {advice}")]));
        assert_eq!(column(&json["submissions"], "passed"), json!([false]));
    }
    let (status, out, _) = folder.check("class --class");
    assert!(status == 1 && out.contains("None of these programs is for Blocks or Save Simba"));
    assert!(
        out.contains("0 of 2 passed") && !out.contains("Checked as"),
        "{out}"
    );
}

#[test]
fn a_file_that_cannot_be_read_as_a_program_is_not_said_to_be_for_no_assignment() {
    for file in [
        ("a.asm", ""),
        ("a.asm", "nonsense"),
        ("a.hex", "3000\nF025\n"),
        ("a.pdf", "%PDF"),
    ] {
        let (status, out, _) = Folder::with(&[file]).check(file.0);
        assert!(
            status == 1 && out.starts_with("FAIL") && !out.contains("--exercise"),
            "{out}"
        );
    }
}
