//! What the debugger says of a C program: writers, watches, conditions and returns.

use gridstep_language::Goal;
use gridstep_workbench::code::{Request, SourceLine};
use gridstep_workbench::{Control, FileAction};

use crate::browser::{Tab, assert_says};

const PROGRAM: &str = "\
int sum(int *cells, int count) {
    int total = 0;
    for (int i = 0; i < 40000; i++)
        count += 0;
    total += cells[1];
    return total;
}
int main(void) {
    int total = 1, a[2];
    a[1] = 7;
    total++;
    total = sum(a, 2);
    return 0;
}
";

/// Stopped on line 5, with a breakpoint that has this condition.
fn stopped_if(condition: &str) -> Tab {
    let mut tab = Tab::new();
    tab.open(&[("sum.c", PROGRAM)]);
    tab.toggle_breakpoint(5);
    let line = SourceLine {
        file: "sum.c".into(),
        number: 5,
    };
    tab.send(FileAction::SetCondition(line, condition.into()));
    tab.finish(Control::RunOrPause);
    tab
}

fn current_line(tab: &Tab) -> usize {
    tab.screen().current_line().unwrap().number
}

#[test]
fn the_search_for_a_writer_shows_progress_and_can_be_stopped() {
    let mut tab = stopped_if("");
    tab.send(Request::FindWriter("cells[1]".into()));
    assert_eq!(
        tab.status(),
        "Looking for what wrote cells[1] in sum(): 5,000 of 80,006 steps searched."
    );
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.status(), "Stopped at the breakpoint on line 5.");
    tab.finish(Request::FindWriter("cells[1]".into()));
    assert_says(tab.status(), "The marked line wrote cells[1] in sum().");
    assert_eq!(current_line(&tab), 10);
}

#[test]
fn a_value_that_no_line_wrote_leaves_the_run_where_it_is() {
    let mut tab = stopped_if("");
    let (name, text) = ("total".into(), "0".into());
    tab.send(Request::SetValue { name, text });
    for (name, answer) in [
        ("total", "You did: total in sum() was set by hand."),
        (
            "1:a[0]",
            "Nothing has written a[0] in main() yet, so it is as it began.",
        ),
        ("gone", "There is no variable `gone` here."),
    ] {
        tab.finish(Request::FindWriter(name.into()));
        assert_eq!((tab.status().as_str(), current_line(&tab)), (answer, 5));
    }
}

#[test]
fn a_watch_is_on_the_same_variable_after_a_reset() {
    let mut tab = stopped_if("");
    tab.send(Request::ToggleWatch("total".into()));
    assert_eq!(tab.screen().watches(), ["total in sum()"]);
    tab.toggle_breakpoint(5);
    tab.send(Request::Reset);
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.status(), "Line 5 changed total in sum() from 0 to 7.");
    tab.finish(Request::Go(Goal::StepOut));
    assert_eq!(tab.status(), "`sum` returned 7. Paused at line 13.");
    tab.send(Request::StopWatching("total in sum()".into()));
    assert!(tab.screen().watches().is_empty());
}

#[test]
fn a_mistyped_condition_stops_the_run_and_says_why() {
    let tab = stopped_if("totl > 99");
    assert_says(
        tab.status(),
        "There is no variable `totl` here, but there is `total`.",
    );
}
