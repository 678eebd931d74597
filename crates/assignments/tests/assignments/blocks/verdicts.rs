//! One mistake costs one part, and is shown on a small level.

use gridstep_assignments::blocks;
use gridstep_grid::Direction;
use gridstep_grid::marking::Misreading;
use gridstep_judge::{Case, Failure, Status};

use super::*;

pub const READ_LOOP: &str = "while (fscanf(file, \"%d\", &code) == 1) {";
const TRAILING_SPACE: (&str, &str) = ("Valid moves: %d\\n", "Valid moves: %d \\n");
pub const PUSH_IS_A_MOVE: (&str, &str) = ("valid_pushes++;", "valid_pushes++, valid_moves++;");

pub fn check(text: &str) -> Report {
    report_on("blocks", code(text), Options::default())
}

pub fn failing(report: &Report) -> Vec<&str> {
    assert_eq!(report.error, None);
    let parts = report
        .parts
        .iter()
        .filter(|part| part.status != Status::Pass);
    parts.map(|part| &*part.name).collect()
}

fn first_failure(report: &Report) -> &Failure {
    report.lead().unwrap().failure.as_ref().unwrap()
}

fn retry(text: &str, case: &Case) -> Loaded {
    let blocks = by_id("blocks").unwrap();
    blocks
        .debug(&Build::new(code(text)), case, Options::default())
        .unwrap()
}

fn verdict(text: &str, case: &Case) -> String {
    retry(text, case).verdict.unwrap()
}

fn quoted(report: &Report) -> &str {
    &first_failure(report).line.as_ref().unwrap().text
}

/// The solution with one misreading, and the parts that it should cost.
fn misread(misreading: Misreading) -> (String, &'static [&'static str]) {
    let ahead = "int c = col + across;";
    let beyond = "is_on_board(r + down, c + across)\n               && board[r + down][c + across] == EMPTY) {\n        board[r + down][c + across] = BLOCK;";
    let with_gap = |find_gap: &str| {
        let find = format!("{ahead} {find_gap}");
        let push = "is_on_board(r2, c2) && board[r2][c2] == EMPTY) { board[r2][c2] = BLOCK;";
        changed(&[(ahead, &find), (beyond, push)])
    };
    let pushing = |keyword: &str| {
        with_gap(&format!(
            "int r2 = r + down, c2 = c + across;
            {keyword} (is_on_board(r2, c2) && board[r2][c2] == BLOCK) r2 += down, c2 += across;"
        ))
    };
    let wrap = "r = (r + 8) % 8; c = (c + 8) % 8;";
    let edges: &[&str] = &["invalid moves", "invalid pushes"];
    match misreading {
        Misreading::LastMoveTwice => {
            let feof = "while (!feof(file)) { fscanf(file, \"%d\", &code);";
            (changed(&[(READ_LOOP, feof)]), &["reading"])
        }
        Misreading::PushAlsoAMove => (changed(&[PUSH_IS_A_MOVE]), &["pushes"]),
        Misreading::PushAlsoAMoveAndCommand => {
            let total = (
                "print_report(total);",
                "print_report(total + valid_pushes);",
            );
            (changed(&[PUSH_IS_A_MOVE, total]), &["pushes"])
        }
        Misreading::PushOnlyAMove => (changed(&[("valid_pushes++", "valid_moves++")]), &["pushes"]),
        Misreading::InvalidPushAlsoAMove => {
            let both = ("invalid_pushes++", "invalid_pushes++, invalid_moves++");
            (changed(&[both]), &["invalid pushes"])
        }
        Misreading::InvalidPushOnlyAMove => (
            changed(&[("invalid_pushes++", "invalid_moves++")]),
            &["invalid pushes"],
        ),
        Misreading::TwoBlocksPushed => (pushing("if"), &["invalid pushes"]),
        Misreading::AnyRowPushed => (pushing("while"), &["invalid pushes"]),
        Misreading::ManWraps => (
            changed(&[(ahead, &format!("{ahead} {wrap}"))]),
            &["invalid moves"],
        ),
        Misreading::ManAndBlocksWrap => {
            let gap = format!("{wrap} int r2 = (r + down + 8) % 8, c2 = (c + across + 8) % 8;");
            (with_gap(&gap), edges)
        }
        Misreading::RowsRunOn => {
            let gap = "int at = 8 * r + c, far = at + 8 * down + across;
                r = (at + 16) / 8 - 2; c = (at + 16) % 8;
                int r2 = (far + 16) / 8 - 2, c2 = (far + 16) % 8;";
            (with_gap(gap), edges)
        }
        Misreading::Directions(meanings) => {
            let [a, b, c, d] = meanings.map(|way: Direction| way.word().to_uppercase());
            let codes = format!("{a} = 1, {b}, {c}, {d}");
            (
                changed(&[("LEFT = 1, UP, RIGHT, DOWN", &codes)]),
                &["reading"],
            )
        }
    }
}

#[test]
fn correct_programs_in_unlike_styles_pass_with_no_warning() {
    for (name, text) in CORRECT {
        let report = check(text);
        assert_eq!(
            report.headline(),
            "Everything passes.",
            "{name}: {report:#?}"
        );
        assert!(blocks::is_blocks_program(&code(text)));
    }
    assert!(!blocks::is_blocks_program(&code(
        "int main(void) { return 0; }"
    )));
}

#[test]
fn each_misreading_is_named_and_costs_only_its_own_part() {
    for misreading in Misreading::all() {
        let (text, parts) = misread(misreading);
        let report = check(&text);
        assert_eq!(failing(&report), parts, "{misreading}");
        let sentence = &first_failure(&report).sentence;
        assert!(
            sentence.contains(&misreading.to_string()),
            "{misreading}: {sentence}"
        );
        assert!(sentence.starts_with("Move 1,"), "{sentence}");
    }
}

#[test]
fn the_starter_has_no_warning_and_fails_only_what_is_left_to_write() {
    let report = check(STARTER);
    let unwritten = [
        "moves",
        "pushes",
        "invalid moves",
        "invalid pushes",
        "long scripts",
    ];
    assert_eq!(
        (failing(&report), report.warning_count()),
        (unwritten.into(), 0)
    );
    assert_eq!(
        report.part("long scripts").unwrap().cause.as_deref(),
        Some("moves")
    );
}

#[test]
fn the_planted_bug_is_shown_on_its_line_and_passes_once_it_is_fixed() {
    let report = check(BUG);
    assert_eq!(failing(&report), ["invalid moves"]);
    assert!(quoted(&report).contains("board[row][col + 1]"));
    let case = &first_failure(&report).case;
    let again = retry(BUG, case);
    assert_says(again.verdict.as_ref().unwrap(), "It still fails");

    let board = again.board().unwrap().picture.board;
    assert_eq!(board.to_string().replace(['.', '\n'], ""), "@");
    let fixed = BUG.replace("col == SIZE)", "col == SIZE - 1)");
    assert!(verdict(&fixed, case).ends_with("It passes now."));
}

#[test]
fn a_retry_does_not_wait_for_a_slow_program_or_call_it_wrong() {
    let report = check(BUG);
    let slow = changed(&[("return 0;", "for (int i = 0; i < 200000; i++) {} return 0;")]);
    assert_says(
        &verdict(&slow, &first_failure(&report).case),
        "still running after 60,000 steps",
    );
}

#[test]
fn a_fault_of_form_is_charged_once_and_hides_no_other() {
    assert_eq!(failing(&check(&changed(&[TRAILING_SPACE]))), ["report"]);
    let both = changed(&[TRAILING_SPACE, PUSH_IS_A_MOVE]);
    assert_eq!(failing(&check(&both)), ["report", "pushes"]);
}

#[test]
fn other_symbols_are_a_fault_of_form_unless_they_hide_a_piece() {
    let drawn_with = |symbols| check(&changed(&[(".O@", symbols)]));
    for symbols in [".#@", "-XM", ".@O", "012"] {
        assert_eq!(failing(&drawn_with(symbols)), ["report"], "{symbols}");
    }
    assert!(failing(&drawn_with("..@")).contains(&"pushes"));
}

#[test]
fn the_exit_status_is_not_judged() {
    assert!(check(&changed(&[("return 0;", "getchar(); return 7;")])).passed());
}

#[test]
fn a_program_that_works_by_luck_fails_one_part_with_its_line() {
    let text = changed(&[("int total = 0;", "int total;")]);
    let report = check(&text);
    assert_eq!(failing(&report), ["safety"]);
    assert!(quoted(&report).contains("Total commands"));
    let mut again = retry(&text, &first_failure(&report).case);
    assert_says(
        again.verdict.as_ref().unwrap(),
        "with garbage in unset memory. It still fails",
    );
    assert_eq!(
        (run(&mut again), again.has_right_report()),
        (Stop::Halted, Some(false))
    );
}

#[test]
fn a_stray_read_that_changes_nothing_is_a_warning() {
    let text = changed(&[(
        "if (!is_on_board(r, c))",
        "if ((board[r][c] == 9 && r == 99) || !is_on_board(r, c))",
    )]);
    let report = check(&text);
    assert!(report.passed() && report.warning_count() > 0, "{report:#?}");
    let strict = report_on("blocks", code(&text), STRICT);
    assert_eq!(failing(&strict), ["safety"]);
    let kinds = |report: &Report| report.part("safety").unwrap().kinds;
    assert_eq!(kinds(&strict).all, kinds(&report).all + 1);
}

#[test]
fn a_limit_on_the_script_is_found_at_its_first_wrong_move() {
    let limited = READ_LOOP.replace("(fscanf", "(total < 100 && fscanf");
    let report = check(&changed(&[(READ_LOOP, &limited)]));
    assert_eq!(failing(&report), ["long scripts"]);
    assert!(first_failure(&report).sentence.starts_with("Move 101,"));
}

#[test]
fn a_fault_fails_its_case_on_its_line() {
    let report = check(&changed(&[
        ("\"blocks1.txt\", \"r\"", "\"blocks.txt\", \"r\""),
        ("file == NULL", "0"),
    ]));
    assert_eq!(report.lead().unwrap().name, "reading");
    assert!(quoted(&report).starts_with("fscanf"));
    assert_eq!(failing(&report).len(), report.parts.len());
}

#[test]
fn an_endless_program_costs_a_bounded_number_of_slices() {
    let everywhere = (READ_LOOP, "while (fscanf(file, \"%d\", &code) != 0) {");
    let printing = (READ_LOOP, "while (puts(\"still reading\")) {");
    let in_one_place = ("invalid_pushes++;", "for (;;) {}");
    for (change, lead) in [
        (everywhere, "reading"),
        (printing, "reading"),
        (in_one_place, "invalid pushes"),
    ] {
        let (report, slices) =
            check_counting("blocks", code(&changed(&[change])), Options::default());
        assert_eq!(report.lead().unwrap().name, lead);
        assert!(first_failure(&report).line.is_some());
        assert!((2..600).contains(&slices), "{slices}");
    }
}

#[test]
fn a_long_inner_loop_is_not_taken_for_the_endless_one() {
    let endless = "while (fscanf(file, \"%d\", &code) != 0) {";
    let slow = format!("{endless}\nfor (int pause = 0; pause < 90000; pause++) {{}}");
    let report = check(&changed(&[(READ_LOOP, &slow)]));
    assert_eq!(first_failure(&report).line.as_ref().unwrap().text, endless);
}

#[test]
fn a_program_that_prints_nothing_or_does_not_compile_earns_nothing() {
    let silent = check("int main(void) { return 0; }");
    assert_eq!(failing(&silent).len(), silent.parts.len());
    let broken = check(&SOLUTION.replace("total++;", "totl++;"));
    assert!(broken.headline().starts_with("It does not compile: line "));
}

#[test]
fn the_wording_of_failures() {
    let programs = [
        BUG.into(),
        STARTER.into(),
        changed(&[TRAILING_SPACE]),
        changed(&[("invalid_pushes++;", "for (;;) {}")]),
        changed(&[("int total = 0;", "int total;")]),
        changed(&[("    col = c;\n}", "}")]),
        misread(Misreading::LastMoveTwice).0,
        misread(Misreading::TwoBlocksPushed).0,
    ];
    let words = programs.map(|text| {
        let report = check(&text);
        let Failure { help, line, .. } = first_failure(&report);
        let line = line.as_ref().map(|line| &line.text);
        format!(
            "{:?}\n{}\n  {help:?}\n  {line:?}\n",
            failing(&report),
            report.headline()
        )
    });
    insta::assert_snapshot!(words.join("\n"));
}

#[test]
fn a_mistake_in_one_direction_costs_one_kind() {
    let ahead = "int c = col + across;";
    let stuck = format!("{ahead} if (r < 0) r = 7;");
    let report = check(&changed(&[(ahead, &stuck)]));
    let kinds = |name| {
        let kinds = report.part(name).unwrap().kinds;
        (kinds.passed, kinds.all)
    };
    assert_eq!(kinds("invalid moves"), (3, 4));
    assert_eq!(kinds("moves"), (4, 4));
}

#[test]
fn one_phrase_of_the_report_does_not_make_a_program_blocks() {
    let is_blocks = |text: &str| {
        blocks::is_blocks_program(&code(&format!("int main(void) {{ puts({text:?}); }}")))
    };
    for phrase in ["Valid moves", "Final layout:", "Total commands"] {
        assert!(!is_blocks(phrase), "{phrase}");
    }
    assert!(is_blocks("Valid moves, Valid pushes") && is_blocks("blocks1.txt"));
}

#[test]
fn a_board_that_is_read_the_wrong_way_round_costs_only_the_reading() {
    for (row, column, words) in [
        ("c", "r", "rows and columns swapped"),
        ("7 - r", "c", "upside down"),
        ("r", "7 - c", "each row backwards"),
    ] {
        let square = format!("board[{row}][{column}]");
        let report = check(&changed(&[
            ("&board[r][c]", &format!("&{square}")),
            ("board[r][c] == MAN", &format!("{square} == MAN")),
            (
                "row = r;\n                col = c;",
                &format!("row = {row}; col = {column};"),
            ),
        ]));
        assert_eq!(failing(&report), ["reading"]);
        assert_says(&report.headline(), words);
    }
    let printed_so = check(&changed(&[(
        "symbols[board[r][c]]",
        "symbols[board[c][r]]",
    )]));
    assert_eq!(printed_so.lead().unwrap().name, "report");
    for part in printed_so.parts {
        assert!(!part.summary().contains("warnings"), "{}", part.summary());
    }
}

#[test]
fn c_that_another_compiler_may_take_needs_a_person() {
    let with = |code: &str| check(&changed(&[("int main(", &format!("{code}\nint main("))]));
    for valid in [
        "bool found = true;",
        "int *none = nullptr;",
        "#include <stdlib.h>\nuint count;",
        "int two[2] = {1, 2, 3};",
        "const char *text = \"a\\ \nb\";",
        "const int n = 4; int twice = n * 2;",
        "int first(int r, int c, int m[r][c]) { return m[0][0]; } int f(void) { return first(8, 8, board); }",
    ] {
        let report = with(valid);
        assert!(report.passed(), "{valid}: {}", report.headline());
    }
    for valid in [
        "#include <sys/time.h>",
        "constexpr int n = 4;",
        "long double powl(long double, long double); int f(void) { return powl(2, 2); }",
        &format!("int deep = {}1{};", "(".repeat(5000), ")".repeat(5000)),
    ] {
        let report = with(valid);
        assert!(
            report.needs_person || report.passed(),
            "{valid:.60}: {}",
            report.headline()
        );
    }
    for wrong in [
        "int x = 1",
        "itn x;",
        "int f(void) { return y; }",
        "}",
        "void f(void) { break; }",
    ] {
        let report = with(wrong);
        assert!(!report.needs_person, "{wrong}");
        assert_says(&report.headline(), "It does not compile");
    }
}
