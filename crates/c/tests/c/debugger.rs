//! Goals, breakpoints, watches and time travel.

use gridstep_c::{Debugger, ShownValue, check_condition};
use gridstep_language::{Goal, Site, Stop};

use crate::running::{PLENTY, debugger, go, line};

const SQUARES: &str = "#include <stdio.h>
int board[2][3];
int square(int n) {
    int result = n * n;
    return result;
}
int main(void) {
    int total = 0;

    for (int i = 0; i < 3; i++) {
        board[1][i] = square(i + 1);
        total += board[1][i];
        printf(\"%d \", total);
    }
    return 7;
}";

fn at(debugger: &Debugger) -> usize {
    debugger.place().unwrap().line
}

fn number(debugger: &Debugger, path: &str) -> String {
    match debugger.value(path) {
        Ok(ShownValue::Scalar(text)) => text,
        other => panic!("{path} is {other:?}"),
    }
}

fn lines_after(debugger: &mut Debugger, goals: &[Goal]) -> Vec<usize> {
    let after = |&goal| {
        assert_eq!(go(debugger, goal), Stop::Done);
        at(debugger)
    };
    goals.iter().map(after).collect()
}

fn watch(name: &str, old: &str, new: &str, writer: usize) -> Stop {
    let [name, old, new] = [name, old, new].map(str::to_owned);
    Stop::Watch {
        name,
        old,
        new,
        writer: Some(Site {
            place: Some(line(writer)),
            address: None,
        }),
    }
}

#[test]
fn steps_go_into_over_and_out_of_calls() {
    use Goal::{RunTo, StepBack, StepInto, StepOut, StepOver};
    let mut debugger = debugger(SQUARES);
    assert_eq!((at(&debugger), debugger.steps()), (8, 0));
    let goals = [
        StepInto,
        StepInto,
        StepInto,
        StepOut,
        StepOver,
        StepOver,
        StepOver,
        StepOver,
        StepBack,
        RunTo(line(14)),
    ];
    assert_eq!(
        lines_after(&mut debugger, &goals),
        [10, 11, 4, 12, 13, 10, 11, 12, 5, 15]
    );
    assert_eq!(go(&mut debugger, StepOut), Stop::Halted);
    assert_eq!((debugger.exit_code(), debugger.place()), (Some(7), None));
    assert_eq!(number(&debugger, "total"), "14");
}

#[test]
fn a_function_with_no_return_stops_at_its_closing_brace() {
    let mut debugger = debugger("void idle(void) {\n}\nint main(void) {\nidle();\n}");
    assert_eq!(lines_after(&mut debugger, &[Goal::StepInto; 2]), [2, 5]);
}

#[test]
fn breakpoints_have_conditions_and_work_backwards() {
    let mut debugger = debugger(SQUARES);
    debugger.set_breakpoints(&[
        (line(12), "i == 0 || board[1][i] > 4 && total".into()),
        (line(6), String::new()),
    ]);
    assert_eq!((debugger.run(PLENTY), at(&debugger)), (Stop::Breakpoint, 8));
    for (goal, turn) in [
        (Goal::Continue, "0"),
        (Goal::Continue, "2"),
        (Goal::RunBack, "0"),
    ] {
        assert_eq!(go(&mut debugger, goal), Stop::Breakpoint);
        assert_eq!((at(&debugger), number(&debugger, "i").as_str()), (12, turn));
    }
    assert_eq!(
        (go(&mut debugger, Goal::RunBack), debugger.steps()),
        (Stop::Breakpoint, 0)
    );
    assert_eq!(go(&mut debugger, Goal::RunBack), Stop::Done);
}

#[test]
fn a_bad_condition_is_explained() {
    for good in [
        "",
        "c == '\\n'",
        "!p->next && *q >= -1.5",
        "(*p).row != a[i][0x2]",
    ] {
        assert_eq!(check_condition(good), Ok(()), "{good}");
    }
    for (bad, problem) in [
        ("row = 1", "compare with `==`, not `=`"),
        ("row <", "expected a name at the end"),
        ("a[1 == 2", "expected `]` before `== 2`"),
        ("a && ", "expected a name at the end"),
        (
            "c == 'é'",
            "put one character between the quotes, as in `'a'`",
        ),
        (&"(".repeat(9999), "this is longer than 200 characters"),
    ] {
        assert_eq!(check_condition(bad), Err(problem.to_owned()));
    }
}

#[test]
fn a_watch_names_the_cell_and_its_writer_in_both_directions() {
    let mut debugger = debugger(SQUARES);
    debugger.set_watches(&["board".into(), "total".into()]);
    assert_eq!(debugger.run(PLENTY), watch("board[1][0]", "0", "1", 11));
    assert_eq!(debugger.run(PLENTY), watch("total", "0", "1", 12));
    assert_eq!(debugger.run(PLENTY), watch("board[1][1]", "0", "4", 11));
    go(&mut debugger, Goal::StepBack);
    assert_eq!(
        go(&mut debugger, Goal::RunBack),
        watch("total", "0", "1", 12)
    );
    assert_eq!(
        (at(&debugger), number(&debugger, "total").as_str()),
        (12, "0")
    );
}

#[test]
fn the_last_write_is_the_statement_that_made_it() {
    let mut debugger = debugger(SQUARES);
    debugger.run(PLENTY);
    assert_eq!(debugger.last_write("board[0][0]"), None);
    let step = debugger.last_write("board[1][1]").unwrap();
    go(&mut debugger, Goal::Seek(step));
    assert_eq!((at(&debugger), number(&debugger, "i").as_str()), (11, "1"));
}

#[test]
fn a_value_that_is_set_is_part_of_the_past() {
    let mut debugger = debugger(SQUARES);
    debugger.run(PLENTY);
    go(&mut debugger, Goal::Seek(3));
    debugger.set_value("1:total", "100").unwrap();
    assert_eq!(debugger.furthest_step(), 3);
    assert_eq!(
        debugger.set_value("n", "3000000000"),
        Err("`3000000000` does not fit in `int`".into())
    );
    assert_eq!(
        debugger.set_value("board[2][0]", "1"),
        Err("indexes go from 0 to 1".into())
    );
    for _ in 0..2 {
        assert_eq!(go(&mut debugger, Goal::Continue), Stop::Halted);
        assert_eq!(debugger.output(), b"101 105 114 ");
        go(&mut debugger, Goal::Seek(0));
    }
}

#[test]
fn setting_a_value_gets_past_a_fault() {
    let mut debugger = debugger("int n = 0;\nreturn 8 / n;");
    let fault = debugger.run(PLENTY);
    assert!(matches!(&fault, Stop::Fault(found) if found.step == 1));
    assert_eq!(debugger.run(PLENTY), fault);
    debugger.set_value("n", "2").unwrap();
    assert_eq!(
        (debugger.run(PLENTY), debugger.exit_code()),
        (Stop::Halted, Some(4))
    );
    assert_eq!(debugger.findings(), []);
}

#[test]
fn warnings_pause_unless_muted_and_go_when_time_does() {
    let mut debugger = debugger("int a, b;\nif (a) puts(\"a\");\nif (b) puts(\"b\");");
    debugger.pause_on_warnings = true;
    debugger.mute("unset-value", line(8));
    assert!(
        matches!(debugger.run(PLENTY), Stop::Warning(found) if found.site.place == Some(line(9)))
    );
    assert_eq!(
        (debugger.run(PLENTY), debugger.findings().len()),
        (Stop::Halted, 2)
    );
    go(&mut debugger, Goal::Seek(0));
    assert_eq!(debugger.findings(), []);
}

#[test]
fn input_is_waited_for_and_replayed() {
    let mut debugger = debugger("int n;\nwhile (scanf(\"%d\", &n) == 1) printf(\"<%d>\", n);");
    assert_eq!((debugger.run(PLENTY), at(&debugger)), (Stop::Input, 8));
    debugger.type_input(b"4\n");
    assert_eq!(debugger.run(PLENTY), Stop::Input);
    debugger.end_input();
    assert_eq!(debugger.run(PLENTY), Stop::Halted);
    go(&mut debugger, Goal::Seek(0));
    assert_eq!(
        (debugger.console(), debugger.queued_input()),
        (&b""[..], &b"4\n"[..])
    );
    assert_eq!(debugger.run(PLENTY), Stop::Halted);
    assert_eq!(debugger.console(), b"4\n<4>");
}

#[test]
fn any_step_of_a_long_run_is_as_it_first_was_however_the_budget_is_cut() {
    let text = "unsigned *cells = calloc(8, 4);
        for (int i = 0; ; i++) { cells[i % 8] += i; if (i % 9999 == 0) printf(\"%d \", rand()); }";
    let mut debugger = debugger(text);
    let look = |debugger: &Debugger| {
        (
            debugger.steps(),
            debugger.frames(),
            debugger.output().to_vec(),
        )
    };
    let mut past = Vec::new();
    for budget in [1, 49_999, 1, 777, 1_000_000, 2_500_000] {
        assert_eq!(debugger.run(budget), Stop::Budget);
        past.push(look(&debugger));
    }
    assert!(debugger.history_bytes() < 1 << 20);
    for index in [3, 0, 5, 1, 4, 2] {
        debugger.set_goal(Goal::Seek(past[index].0));
        while debugger.run(997) == Stop::Budget {
            assert!(debugger.is_travelling());
        }
        assert_eq!(look(&debugger), past[index]);
    }
    debugger.set_breakpoints(&[(line(8), "i == 5".into())]);
    go(&mut debugger, Goal::Seek(160_000));
    assert_eq!(go(&mut debugger, Goal::RunBack), Stop::Breakpoint);
    assert_eq!(number(&debugger, "i"), "5");
}
