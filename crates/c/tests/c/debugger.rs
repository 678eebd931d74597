//! Goals, breakpoints, watches and time travel.

use gridstep_c::{Debugger, ShownValue};
use gridstep_language::{Goal, LastWrite, Site, Stop};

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
fn a_watch_names_the_cell_and_its_writer_in_both_directions() {
    let mut debugger = debugger(SQUARES);
    debugger.set_watches(&["board".into(), "total in main()".into()]);
    assert_eq!(debugger.run(PLENTY), watch("board[1][0]", "0", "1", 11));
    assert_eq!(debugger.run(PLENTY), watch("total in main()", "0", "1", 12));
    assert_eq!(debugger.run(PLENTY), watch("board[1][1]", "0", "4", 11));
    go(&mut debugger, Goal::StepBack);
    assert_eq!(
        go(&mut debugger, Goal::RunBack),
        watch("total in main()", "0", "1", 12)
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
    assert_eq!(
        debugger.last_write("board[0][0]", PLENTY),
        Ok(LastWrite::Never)
    );
    let Ok(LastWrite::After(step)) = debugger.last_write("board[1][1]", PLENTY) else {
        panic!("nothing wrote it");
    };
    go(&mut debugger, Goal::Seek(step));
    assert_eq!((at(&debugger), number(&debugger, "i").as_str()), (11, "1"));
}

const FACTORIAL: &str = "int fact(int n) {
    if (n < 2) return 1;
    return n * fact(n - 1);
}
int main(void) {
    int result = fact(4);
    return result;
}";

#[test]
fn one_step_leaves_one_call_and_back_enters_it_again() {
    for goal in [Goal::StepInto, Goal::StepOver, Goal::StepOut] {
        let mut debugger = debugger(FACTORIAL);
        debugger.set_breakpoints(&[(line(2), "n == 1".into())]);
        debugger.run(PLENTY);
        debugger.set_breakpoints(&[]);
        go(&mut debugger, Goal::StepInto);
        let names = Vec::from_iter(debugger.calls(9).into_iter().map(|call| call.name));
        assert_eq!(names, ["fact(n=1)", "fact(n=2)", "fact(n=3)", "fact(n=4)"]);
        for (value, depth, place) in [(1, 4, 3), (2, 3, 3), (6, 2, 3), (24, 1, 7)] {
            assert_eq!(go(&mut debugger, goal), Stop::Done);
            let words = format!("`fact` returned {value}.");
            assert_eq!(
                (debugger.returned(), debugger.depth(), at(&debugger)),
                (Some(&*words), depth, place)
            );
        }
        for depth in 2..=5 {
            go(&mut debugger, Goal::StepBack);
            assert_eq!((debugger.depth(), debugger.returned()), (depth, None));
        }
        assert_eq!(at(&debugger), 2);
    }
}

#[test]
fn arguments_and_results_of_every_kind_are_shown_in_brief() {
    let mut debugger = debugger(
        "#include <stdlib.h>
typedef struct Node { int value; struct Node *next; } Node;
Node copy(Node *node, char *word, int *cell, double half) { return *node; }
void idle(void) {}
int lost(void) {}
int main(void) {
    Node *node = calloc(1, sizeof *node); int cells[2];
    node->next = node;
    copy(node, \"up\", cells + 1, 0.5); idle(); lost();
}",
    );
    go(&mut debugger, Goal::RunTo(line(3)));
    assert_eq!(
        debugger.calls(9)[0].name,
        "copy(node=→{value=0, next=→…}, word=\"up\", cell=&cells[1], half=0.5)"
    );
    let mut returns = Vec::new();
    while go(&mut debugger, Goal::StepInto) == Stop::Done {
        returns.extend(debugger.returned().map(str::to_owned));
    }
    let expected = [
        "`copy` returned {value=0, next=→…}.",
        "`idle` has returned.",
        "`lost` returned a value that was never set.",
    ];
    assert_eq!(returns, expected);
}

#[test]
fn a_watch_is_on_one_variable_from_the_start_of_any_run() {
    let text = "int total;
int next(int n) {
    static int id;
    int total = n;
    { int total = 7;
      total++; }
    if (n) next(n - 1);
    total += 10;
    return id++;
}
int main(void) {
    int total = 1;
    total++;
    next(1);
}";
    let mut paused = debugger(text);
    paused.set_breakpoints(&[(line(6), "n == 0".into())]);
    paused.run(PLENTY);
    for (path, name, old, new, writer) in [
        ("total", "total#2 in call 2 of next()", "7", "8", 6),
        ("total#1", "total in call 2 of next()", "0", "10", 8),
        ("2:total", "total in next()", "1", "11", 8),
        ("1:total", "total in main()", "1", "2", 13),
        ("id", "id in next()", "0", "1", 9),
    ] {
        assert_eq!(paused.watch_name(path).unwrap(), name);
        let mut again = debugger(text);
        again.set_watches(&[name.into()]);
        assert_eq!(again.run(PLENTY), watch(name, old, new, writer));
    }
    paused.set_watches(&[paused.watch_name("0:total").unwrap()]);
    assert_eq!(paused.run(PLENTY), Stop::Halted);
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
