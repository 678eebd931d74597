//! `gridstep run`, `check` and `test` on C source, as a user or a script sees them.

use serde_json::{Value, json};

use crate::*;

const SOLUTION: &str = include_str!("../../../../levels/solutions/22-blocks-solution.c");
const BUG: &str = include_str!("../../../../levels/solutions/23-blocks-bug.c");
const SAMPLE: &str = include_str!("../../../grid/tests/cases/blocks1.txt");
const REPORT: &str = include_str!("../../../grid/tests/cases/blocks1.out");
const SUM: &str = r#"#include <stdio.h>
int main(void) {
    int sum = 0, n;
    while (scanf("%d", &n) == 1) sum += n;
    printf("%d\n", sum);
    return 3;
}"#;

/// Runs the command in a new folder of these files. It gives the status, the output and the messages.
fn gridstep(files: &[(&str, &str)], arguments: &[&str], stdin: &str) -> (i32, String, String) {
    run_in(folder_of(files), arguments.iter().copied(), stdin)
}

fn as_json(files: &[(&str, &str)], arguments: &[&str]) -> (i32, Value) {
    let (status, out, _) = gridstep(files, &[arguments, &["--json"]].concat(), "");
    (status, serde_json::from_str(&out).unwrap())
}

#[test]
fn run_sees_the_level_beside_the_source_or_the_one_that_is_named() {
    let saved_on_windows = format!("\u{FEFF}{}", SOLUTION.replace('\n', "\r\n"));
    let right = (0, REPORT.into(), String::new());
    let beside = [
        ("week3/blocks.c", &*saved_on_windows),
        ("week3/blocks1.txt", SAMPLE),
    ];
    assert_eq!(gridstep(&beside, &["run", "week3/blocks.c"], ""), right);
    let named = [
        ("blocks.c", SOLUTION),
        ("blocks1.txt", ""),
        ("a/blocks1.txt", SAMPLE),
    ];
    assert_eq!(
        gridstep(&named, &["run", "blocks.c", "--file", "a/blocks1.txt"], ""),
        right
    );
    let (status, _, err) = gridstep(&named, &["run", "blocks.c", "a/blocks1.txt"], "");
    assert!(
        status == 2 && err.contains("`--file a/blocks1.txt`"),
        "{err}"
    );
}

#[test]
fn run_reads_standard_input_or_the_option() {
    let files = [("sum.c", SUM)];
    let (status, out, err) = gridstep(&files, &["run", "sum.c"], "1 2\n39");
    assert_eq!((status, &*out), (0, "42\n"));
    assert!(err.contains("exit status 3"));
    let expected = json!({"stop": "halt", "output": "9\n", "exit_code": 3, "diagnostics": [], "findings": [], "leaks": [], "written": {}});
    assert_eq!(
        as_json(&files, &["run", "sum.c", "--input", "4 5"]),
        (0, expected)
    );
}

#[test]
fn run_lists_the_memory_that_was_never_freed() {
    let files = [("a.c", "#include <stdlib.h>\nint main(void) { malloc(8); }")];
    let (status, _, err) = gridstep(&files, &["run", "a.c"], "");
    assert_eq!(status, 0);
    assert!(err.contains("never freed: 8 bytes from line 2"), "{err}");
    assert_eq!(
        as_json(&files, &["run", "a.c"]).1["leaks"],
        json!([{"file": "a.c", "line": 2, "blocks": 1, "bytes": 8}])
    );
}

#[test]
fn run_prints_standard_error_apart() {
    let text = "#include <stdio.h>\nint main(void) { puts(\"out\"); fputs(\"err\\n\", stderr); }";
    assert_eq!(
        gridstep(&[("a.c", text)], &["run", "a.c"], ""),
        (0, "out\n".into(), "err\n".into())
    );
}

#[test]
fn run_links_several_files() {
    let files = [
        (
            "main.c",
            "#include \"twice.h\"\nint main(void) { return twice(4); }",
        ),
        ("twice.h", "int twice(int n);"),
        ("twice.c", "int twice(int n) { return 2 * n; }"),
    ];
    assert_eq!(
        as_json(&files, &["run", "main.c", "twice.c", "twice.h"]).1["exit_code"],
        8
    );
}

#[test]
fn run_says_why_it_stopped_and_shows_the_line() {
    let cases = [
        (
            "int main(void) {\n    return totl;\n}",
            "error",
            "--> a.c:2:12",
        ),
        (
            "int main(void) {\n    int a[2], i = 2; a[i] = 1; return a[0];\n}",
            "fault",
            "fault[out-of-bounds]",
        ),
        (
            "int main(void) {\n    for (;;) {}\n}",
            "limit",
            "stopped at a.c:2",
        ),
    ];
    for (text, stop, words) in cases {
        let (files, arguments) = ([("a.c", text)], ["run", "a.c", "--limit", "1000"]);
        let (status, result) = as_json(&files, &arguments);
        assert_eq!(
            (status, &result["stop"], &result["exit_code"]),
            (1, &json!(stop), &Value::Null)
        );
        let (status, _, err) = gridstep(&files, &arguments, "");
        assert!(status == 1 && err.contains(words), "{err}");
    }
}

#[test]
fn check_gives_one_student_the_part_the_pictures_and_the_line() {
    let (status, result) = as_json(&[("blocks.c", SOLUTION)], &["check", "blocks.c"]);
    let submission = &result["submissions"][0];
    assert_eq!((status, &submission["assignment"]), (0, &json!("blocks")));
    let (status, out, _) = gridstep(&[("blocks.c", BUG)], &["check", "blocks.c"], "");
    assert_eq!(status, 1);
    for words in [
        "FAIL  invalid moves",
        "pass  pushes",
        "board[row][col + 1]",
        ".......@",
    ] {
        assert!(out.contains(words), "{out}");
    }
    let broken = SOLUTION.replace("total++;", "totl++;");
    let (status, out, err) = gridstep(&[("blocks.c", &broken)], &["check", "blocks.c"], "");
    assert!(status == 1 && out.contains("does not compile") && !out.contains("gridstep asm"));
    assert!(err.contains("^^^^"), "{err}");
}

#[test]
fn check_marks_a_class_of_c_by_its_own_parts() {
    let files = [
        ("class/ann/blocks.c", SOLUTION),
        ("class/ann/blocks1.txt", SAMPLE),
        ("class/bob/blocks.c.txt", BUG),
        ("class/cy/sum.c", SUM),
    ];
    let arguments = ["check", "class", "--points", "pushes=2,invalid moves=3"];
    let (status, result) = as_json(&files, &arguments);
    let scores = result["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| &row["score"]);
    assert_eq!(
        (status, json!(Vec::from_iter(scores))),
        (1, json!([5, 2, 0]))
    );
    let (status, _, err) = gridstep(&files, &["check", "class", "--points", "game=1"], "");
    assert!(status == 2 && err.contains("long scripts"), "{err}");
}

#[test]
fn test_runs_source_on_the_machine() {
    let test = |text: &str| gridstep(&[("blocks.c", text)], &["test", "blocks.c"], "");
    assert_eq!(
        test(SOLUTION),
        (0, "Passed 49 of 49 cases.\n".into(), String::new())
    );
    let (status, out, err) = test(BUG);
    assert!(
        status == 1 && out.contains("A small level that it fails"),
        "{out}"
    );
    assert!(err.contains("warning[out-of-bounds]"), "{err}");
    let (status, _, err) = test(&SOLUTION.replace("int total = 0;", "int total;"));
    assert!(status == 1 && err.contains("warning[unset-value]"), "{err}");
}
