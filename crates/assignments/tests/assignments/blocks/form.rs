//! A line that is missing, extra or misworded costs the form's part, and hides no other mistake.

use super::changed;
use super::verdicts::{PUSH_IS_A_MOVE, READ_LOOP, check, failing};

const HEADING: &str = "printf(\"Final layout:\\n\");";
const ROWS: &str = "for (int r = 0; r < SIZE; r++) {\n        for (int c = 0; c < SIZE; c++) {\n            printf";
const END: &str = "return 0;";

/// Each count's statement, and the part that needs it.
const COUNTS: [(&str, &str); 5] = [
    ("printf(\"Total commands: %d\\n\", total);", "reading"),
    ("printf(\"Valid moves: %d\\n\", valid_moves);", "moves"),
    ("printf(\"Valid pushes: %d\\n\", valid_pushes);", "pushes"),
    (
        "printf(\"Invalid moves: %d\\n\", invalid_moves);",
        "invalid moves",
    ),
    (
        "printf(\"Invalid pushes: %d\\n\", invalid_pushes);",
        "invalid pushes",
    ),
];

fn assert_costs_only_the_form(slip: (&str, &str)) {
    assert_eq!(failing(&check(&changed(&[slip]))), ["report"], "{slip:?}");
    let both = check(&changed(&[slip, PUSH_IS_A_MOVE]));
    assert_eq!(failing(&both), ["report", "pushes"], "{slip:?}");
    let sentence = &both
        .part("pushes")
        .unwrap()
        .failure
        .as_ref()
        .unwrap()
        .sentence;
    assert!(
        sentence.contains("Valid moves should be 0, but is 1. It seems"),
        "{slip:?}: {sentence}"
    );
}

#[test]
fn a_missing_heading_row_or_line_end_costs_only_the_form() {
    for slip in [
        (HEADING, ""),
        ("layout:\\n", "layout:"),
        (ROWS, &ROWS.replacen("r = 0", "r = 1", 1)),
        (ROWS, &ROWS.replacen("r < SIZE", "r < 7", 1)),
        ("Valid moves: %d\\n", "Valid moves: %d"),
    ] {
        assert_costs_only_the_form(slip);
    }
}

#[test]
fn an_extra_line_costs_only_the_form() {
    for slip in [
        (
            "read_board(file);",
            "printf(\"File name? \"); read_board(file);",
        ),
        (
            "total++;",
            "total++; printf(\"valid moves so far: %d\\n\", valid_moves);",
        ),
        ("layout:\\n", "layout:\\n\\n"),
        ("layout:\\n", "layout:\\n01234567\\n"),
        (
            END,
            "printf(\"debug: total of rows %d\\n\", SIZE); return 0;",
        ),
        (END, "puts(\"Press Enter\"); getchar(); return 0;"),
    ] {
        assert_costs_only_the_form(slip);
    }
}

#[test]
fn a_misworded_line_costs_only_the_form() {
    for slip in [
        ("Final layout", "The board"),
        ("Total commands", "Steps"),
        ("Valid moves", "Vaild moves"),
        ("Valid pushes", "Total pushes"),
        ("Invalid moves", "Valid moves"),
        ("Invalid pushes: ", ""),
    ] {
        assert_costs_only_the_form(slip);
    }
}

#[test]
fn a_missing_count_also_costs_the_part_that_needs_it() {
    for (line, part) in COUNTS {
        let report = check(&changed(&[(line, "printf(\"Row %d\\n\", row);")]));
        let others = Vec::from_iter(failing(&report).into_iter().filter(|&one| one != "report"));
        assert_eq!(others, [part]);
        assert_eq!(report.lead().unwrap().name, "report");
        assert_eq!(report.part(part).unwrap().cause.as_deref(), Some("report"));
    }
    let both = check(&changed(&[(COUNTS[3].0, ""), PUSH_IS_A_MOVE]));
    assert_eq!(failing(&both), ["report", "pushes", "invalid moves"]);
}

#[test]
fn a_wrong_value_is_not_taken_for_a_fault_of_form() {
    let fails = |changes: &[(&str, &str)], parts: &[&str]| {
        assert_eq!(failing(&check(&changed(changes))), parts, "{changes:?}");
    };
    let misworded = ("Invalid moves", "Bad moves");
    fails(
        &[misworded, ("invalid_moves++", "")],
        &["report", "invalid moves"],
    );
    let swapped = [
        misworded,
        (", valid_moves)", ", (valid_pushes))"),
        (", valid_pushes)", ", valid_moves)"),
    ];
    let report = check(&changed(&swapped));
    assert!(failing(&report).starts_with(&["report", "moves", "pushes"]));
    let feof = (
        READ_LOOP,
        "while (!feof(file)) { fscanf(file, \"%d\", &code);",
    );
    fails(&[(".O@", ".#@"), feof], &["reading", "report"]);
    fails(&[misworded, feof], &["reading", "report"]);

    let mut only_the_first_board = Vec::from(COUNTS.map(|(line, _)| (line, "")));
    only_the_first_board.push(("play(code);", ""));
    let report = check(&changed(&only_the_first_board));
    let passing = report.parts.len() - failing(&report).len();
    assert!(
        passing == 1 && !failing(&report).contains(&"safety"),
        "{:?}",
        failing(&report)
    );
}
