//! Classes as courses hand them in, marked by the real assignments.

use gridstep_marking::zip;

use super::*;

/// The exit status, and whether each student passed, by id.
fn verdicts(folder: &Folder, arguments: &str) -> (i32, Value) {
    let (status, students) = folder.students(arguments);
    let verdict = |one: &Value| {
        (
            one["id"].as_str().unwrap().to_owned(),
            one["passed"].clone(),
        )
    };
    (
        status,
        students.as_array().unwrap().iter().map(verdict).collect(),
    )
}

#[test]
fn no_student_vanishes_from_a_wrapped_class_or_its_zip() {
    let misspelt = SIMBA.replace("GRID", "GIRD");
    let files = [
        ("class/class/.ann.asm", SIMBA),
        ("class/class/bo.asm", SIMBA),
        ("class/class/cy.asm", &misspelt),
        ("class/class/di.docx", "PK\x03\x04\0\0"),
    ];
    let folder = Folder::with(&files);
    let zipped = zip::write(&files.map(|(path, text)| (path.into(), text))).unwrap();
    fs::create_dir(folder.path("downloads")).unwrap();
    fs::write(folder.path("downloads/class.zip"), zipped).unwrap();
    let expected = json!({".ann.asm": true, "bo.asm": true, "cy.asm": false, "di.docx": false});
    for path in ["class", "downloads"] {
        assert_eq!(verdicts(&folder, path), (1, expected.clone()), "{path}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_a_byte_that_is_not_utf_8_are_two_students() {
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::with(&[]);
    for (name, text) in [(b"Jos\xE9", SIMBA), (b"Jos\xE8", BUG)] {
        let own = folder.path("class").join(std::ffi::OsStr::from_bytes(name));
        fs::create_dir_all(&own).unwrap();
        fs::write(own.join("Program4.asm"), text).unwrap();
    }
    assert_eq!(
        verdicts(&folder, "class"),
        (1, json!({"Jos%E8": false, "Jos%E9": true}))
    );
}

#[test]
fn last_weeks_program_earns_nothing_and_says_why() {
    let folder = Folder::with(&[
        ("class/a.asm", SIMBA),
        ("class/b.asm", SIMBA),
        ("class/c.asm", PROGRAM_3),
    ]);
    let (status, students) = folder.students(&format!("class {POINTS} --credit proportional"));
    assert_eq!(
        (status, column(&students, "score")),
        (1, json!([100, 100, 0]))
    );
    let headline = students[2]["headline"].as_str().unwrap();
    assert!(headline.starts_with("This looks like"), "{headline}");
}

#[test]
fn a_missing_edge_test_costs_less_under_each_credit_rule() {
    let folder = Folder::with(&[("a.asm", &without_an_edge_test())]);
    // Three of its 17 kinds of case fail: the two edges, and calls in a row.
    let points = "--points IS_INPUT_VALID=20,SAFE_MOVE=30,APPLY_MOVE=30,game=20";
    let score = |rule| {
        folder
            .students(&format!("a.asm {points} --credit {rule}"))
            .1[0]["score"]
            .take()
    };
    assert_eq!(
        ["whole", "own-code", "proportional"].map(score),
        [json!(20), json!(70), json!(94.7)]
    );
}

/// The solution as a header, a file of functions and a file with `main`.
fn in_three_files() -> [String; 3] {
    let (start, end) = (
        BLOCKS.find("int board[").unwrap(),
        BLOCKS.find("int main").unwrap(),
    );
    let prototypes =
        "void play(int code);\nvoid read_board(FILE *file);\nvoid print_report(int total);\n";
    let including = |text| format!("#include \"board.h\"\n{text}");
    [
        BLOCKS[..start].to_owned() + prototypes,
        including(&BLOCKS[start..end]),
        including(&BLOCKS[end..]),
    ]
}

#[test]
fn a_canvas_class_of_blocks_is_marked_with_each_students_own_latest_files() {
    let [header, board, main] = in_three_files();
    let wrong = board.replace("valid_pushes++;\n    } else", "valid_moves++;\n    } else");
    let folder = Folder::with(&[
        ("class/ann_1_10_blocks.c", BLOCKS),
        ("class/ann_1_11_README.md", "Run blocks.c"),
        ("class/bo_2_20_main.c", &main),
        ("class/bo_2_21_board.h", &header),
        ("class/bo_2_22_board.c", &wrong),
        ("class/bo_LATE_2_23_board-1.c", &board),
        ("class/cy_3_30_blocks.c", &main),
        ("class/di_4_text.html", "<p>Sorry"),
    ]);
    let expected = json!({"1": true, "2": true, "3": false, "4": false});
    assert_eq!(verdicts(&folder, "class"), (1, expected));
}

#[test]
fn a_program_in_several_files_is_one_submission_however_it_is_named() {
    let [header, board, main] = in_three_files();
    let folder = Folder::with(&[
        ("class/ann/blocks.c", &main),
        ("class/ann/board.c", &board),
        ("class/ann/board.h", &header),
        ("class/ann/lab1.c", "int main(void) { return 0; }"),
        ("class/bo/include/board.h", &header),
        ("class/bo/src/blocks.c", &board),
        ("class/bo/src/main.c", &main),
        ("class/bo/src/scrap.c", "to do: everything"),
    ]);
    assert_eq!(
        verdicts(&folder, "class"),
        (0, json!({"ann": true, "bo": true}))
    );
    for paths in [
        "class/ann",
        "class/ann/blocks.c",
        "class/ann/blocks.c class/ann/board.c class/ann/board.h",
    ] {
        let (status, rows) = folder.json(paths);
        assert_eq!(
            (status, column(&rows, "name")),
            (0, json!(["blocks.c"])),
            "{paths}"
        );
    }
}

#[test]
fn a_zip_of_many_slow_copies_stops_at_its_students_budget() {
    let wait = "\nSAFE_MOVE\nST R1, SLOW_R1\nLD R1, SLOW_N\nSLOW ADD R1, R1, #-1\nBRp SLOW\nLD R1, SLOW_R1\nBR SLOW_END\nSLOW_N .FILL #9000\nSLOW_R1 .BLKW 1\nSLOW_END\n";
    let slow = SIMBA.replace("\nSAFE_MOVE\n", wait);
    let copies = Vec::from_iter((0..60).map(|index| (format!("{index:02}.asm"), &slow)));
    let folder = Folder::with(&[("class/ann.asm", SIMBA)]);
    fs::write(folder.path("class/bo.zip"), zip::write(&copies).unwrap()).unwrap();
    let (status, rows) = folder.json("class");
    let (checked, rest): (Vec<_>, Vec<_>) = rows
        .as_array()
        .unwrap()
        .iter()
        .partition(|row| row["passed"] == true);
    assert_eq!((status, checked.len() + rest.len()), (0, 61));
    assert!((2..10).contains(&checked.len()), "{}", checked.len());
    assert!(
        rest.iter()
            .all(|row| row["error"].as_str().unwrap().contains("share of time"))
    );
}

#[test]
fn a_header_has_the_name_that_was_sent_and_is_not_listed_as_unchecked() {
    for (sent, from_canvas) in [
        ("shift.lib.h", "shift-2.lib.h"),
        ("lab-4.h", "lab-4.h"),
        ("lab-4.h", "lab-4-1.h"),
    ] {
        let [header, board, main] = in_three_files().map(|text| text.replace("board.h", sent));
        let folder = Folder::with(&[
            ("class/bo_2_20_main.c", &main),
            (&format!("class/bo_2_21_{from_canvas}"), &header),
            ("class/bo_2_22_board.c", &board),
        ]);
        let (status, out, _) = folder.check("class");
        assert!(status == 0 && !out.contains("Not checked"), "{out}");
    }
}

#[test]
fn numbered_files_from_canvas_may_be_a_series_or_versions() {
    let [header, board, main] = in_three_files();
    let wrong = board.replace("valid_pushes++;\n    } else", "valid_moves++;\n    } else");
    let folder = Folder::with(&[
        ("class/ann_1_10_part-1.c", &main),
        ("class/ann_1_11_part-2.c", &board),
        ("class/ann_1_12_board.h", &header),
        ("class/bo_2_20_board-1.c", &wrong),
        ("class/bo_2_21_board-2.c", &board),
        ("class/bo_2_22_main.c", &main),
        ("class/bo_2_23_board.h", &header),
    ]);
    assert_eq!(
        verdicts(&folder, "class"),
        (0, json!({"1": true, "2": true}))
    );
}

#[test]
fn a_header_that_is_too_large_needs_a_person() {
    let [header, board, main] = in_three_files();
    let header = header + &" ".repeat(600_000);
    let folder = Folder::with(&[("ann/blocks.c", &(main + &board)), ("ann/board.h", &header)]);
    let (_, out, _) = folder.check("ann --one-student");
    assert!(
        out.contains("but board.h was left out: it is larger"),
        "{out}"
    );
}

#[test]
fn a_program_in_more_files_than_are_tried_needs_a_person() {
    let line_for = |count: usize, extension: &str| {
        let folder = Folder::with(&[("class/bo.c", BLOCKS)]);
        let mut main = BLOCKS.to_owned();
        for n in 0..count {
            let name = format!("piece{n}.{extension}");
            let piece = format!("int f{n}(void) {{ return 0; }}\n");
            write(&folder.0, &format!("class/ann/{name}"), &piece);
            main += &match extension {
                "h" => format!("#include \"{name}\"\n"),
                _ => format!("int f{n}(void);\nint g{n}(void) {{ return f{n}(); }}\n"),
            };
        }
        write(&folder.0, "class/ann/blocks.c", &main);
        let (_, students) = folder.students("class --class");
        json!([students[0]["passed"], students[0]["needs_person"]])
    };
    for (most, extension) in [(8, "c"), (31, "h")] {
        assert_eq!(line_for(most, extension), json!([true, false]));
        assert_eq!(line_for(most + 1, extension), json!([false, true]));
    }
}

#[test]
fn a_blackboard_title_makes_no_file_a_submission() {
    let start = "class/Blocks_ann_attempt_2026-11-02-10-15-30";
    let receipt = "Name: Ann (ann)\nComments:\n#include <stdio.h>\nint main(void) { return 0; }\n";
    let folder = Folder::with(&[
        (&format!("{start}.txt"), receipt),
        (&format!("{start}_main.c"), BLOCKS),
    ]);
    assert_eq!(column(&folder.json("class").1, "passed"), json!([true]));
}

#[test]
fn what_could_be_read_two_ways_gets_no_marks_until_a_flag_says_which() {
    let names = ["x/mon/ann.asm", "x/mon/bo.asm", "x/tue/cy.asm"];
    let folder = Folder::with(&names.map(|name| (name, PROGRAM_3)));
    for (path, flag) in [("x", "--sections"), ("x --json", "--class")] {
        let (status, out, err) = folder.check(path);
        assert!(status == 2 && out.is_empty() && err.contains(flag), "{err}");
    }
    let sections = json!({"mon/ann.asm": true, "mon/bo.asm": true, "tue/cy.asm": true});
    assert_eq!(verdicts(&folder, "x --sections"), (0, sections));
    assert_eq!(
        verdicts(&folder, "x --class"),
        (0, json!({"mon": true, "tue": true}))
    );
}

#[test]
fn a_damaged_zip_has_no_score_on_gradescope() {
    let folder = Folder::with(&[("submission/work.zip", "damaged")]);
    for path in ["submission", "submission/work.zip"] {
        folder.check(&format!("{path} --gradescope results.json"));
        let text = fs::read_to_string(folder.path("results.json")).unwrap();
        fs::remove_file(folder.path("results.json")).unwrap();
        let results: Value = serde_json::from_str(&text).unwrap();
        assert!(
            results["score"].is_null() && text.contains("not a zip"),
            "{text}"
        );
    }
}
