//! Running, checking and debugging a program.

use std::array;
use std::rc::Rc;

use gridstep_judge::{Options, Report};
use gridstep_lc3::{Location, Reg};
use gridstep_workbench::code::lc3::{self, by_hand};
use gridstep_workbench::code::{self, Request, SourceLine};
use gridstep_workbench::{Control, EditorCommand, FileAction, Purpose};

use crate::browser::{Tab, assert_says};
use crate::samples::{BUGGY, COUNTER, ECHO, SOLUTION};

fn check(tab: &mut Tab) -> Rc<Report> {
    tab.finish(Request::ShowTab(code::Tab::Check));
    tab.screen().checking().report().unwrap().clone()
}

pub fn debugging_the_failure() -> Tab {
    let mut tab = Tab::with_program(BUGGY);
    let failure = check(&mut tab).lead().unwrap().failure.clone().unwrap();
    tab.send(Request::ShowTab(code::Tab::Console));
    tab.send(Request::Debug(failure.case));
    tab
}

fn register(tab: &Tab, name: &str) -> u16 {
    let location = Location::Register(Reg::parse(name).unwrap());
    lc3::debugger(tab.screen()).unwrap().value(location)
}

#[test]
fn the_starter_opens_where_the_work_begins_and_says_what_is_not_written() {
    let mut tab = Tab::with_starter();
    assert!(!tab.text().contains("; Title:"));
    let first = "IS_INPUT_VALID";
    let line = tab.editing().definition(first).unwrap().number;
    assert_eq!(tab.editor_commands, [EditorCommand::ShowLine(line)]);
    assert_says(tab.status(), &format!("`{first}` is not written yet"));
    assert_eq!(
        check(&mut Tab::with_starter()).first_to_fix().unwrap().name,
        first
    );

    tab.finish(Control::RunOrPause);
    let mut stops = vec![tab.status()];
    while !tab.status().contains("IS_INPUT_VALID") {
        match tab.screen().is_going() {
            true => tab.finish(Request::Type("i".into())),
            false => tab.click("Go on without it"),
        }
        stops.push(tab.status());
        assert!(stops.len() < 10, "{stops:?}");
    }
    assert_says(tab.status(), "`IS_INPUT_VALID` is not written yet");
    assert!(tab.stored().is_empty());
}

#[test]
fn the_starter_says_that_gridstep_stands_in_and_brings_in_program_3_from_a_draft() {
    let mut tab = Tab::with_program(SOLUTION);
    tab.open_example("simba-starter");
    tab.append("; my notes");
    tab.finish(Control::RunOrPause);
    assert_says(tab.console(), "Jungle Loaded");
    assert_says(
        tab.status(),
        "Waiting for a key. Gridstep stands in for your `DISPLAY_JUNGLE`, ",
    );

    tab.click("Bring in my own");
    let (draft, _) = tab
        .buttons()
        .into_iter()
        .find(|(label, _)| label.starts_with("The draft"))
        .unwrap();
    tab.click(&draft);
    assert_says(
        tab.notice(),
        "Brought in `DISPLAY_JUNGLE`, `LOAD_JUNGLE` and `GRID_ADDRESS` from ",
    );
    assert_eq!(
        tab.status(),
        "`IS_INPUT_VALID` is not written yet. Write it, then press Check."
    );
    assert_eq!(
        check(&mut tab).headline(),
        "IS_INPUT_VALID: Not written yet."
    );
    assert!(tab.text().ends_with("; my notes\n"));
    tab.click("Undo that");
    assert_says(tab.status(), "Gridstep stands in");
}

#[test]
fn program_3_is_brought_in_from_a_file_unless_that_lacks_it() {
    let mut tab = Tab::with_starter();
    let starter = tab.text();
    tab.choose(&[("empty.asm", &starter)], Purpose::BringIn);
    assert_says(tab.notice(), "Nothing was brought in from empty.asm.");
    assert_eq!(tab.text(), starter);
    tab.choose(
        &[("echo.asm", ECHO), ("Program3.asm", SOLUTION)],
        Purpose::BringIn,
    );
    assert_says(tab.notice(), "`GRID_ADDRESS` from Program3.asm.");
    assert_eq!(tab.file_names(), ["simba-starter.asm"]);
    assert_eq!(
        check(&mut tab).headline(),
        "IS_INPUT_VALID: Not written yet."
    );
}

#[test]
fn the_solution_plays_the_board_and_passes() {
    let mut tab = Tab::with_program(SOLUTION);
    tab.finish(Request::PlayKeys(tab.level().moves));
    assert_eq!(tab.status(), "Halted.");
    assert!(check(&mut tab).passed());
}

#[test]
fn the_status_of_a_run_goes_when_the_source_changes() {
    let mut tab = Tab::with_program(COUNTER);
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.status(), "Halted.");
    tab.edit(|text| text.replace("HALT", "HALT R9"));
    assert_eq!(tab.status(), "Fix 1 error to run.");
    tab.edit(|text| text.replace("HALT R9", "HALT ; fixed"));
    assert_says(tab.status(), "You have made changes");
    assert_eq!(tab.screen().current_line(), None);
    tab.click("Restart without running");
    tab.send(Request::GoToName("LATER".into()));
    assert_says(tab.status(), "no `LATER` yet");
    tab.append("\n");
    assert_eq!(tab.status(), "Ready to run.");
}

#[test]
fn run_after_an_edit_runs_the_new_source() {
    let mut tab = Tab::with_program(ECHO);
    tab.finish(Control::RunOrPause);
    tab.edit(|text| text.replace("OUT", "OUT\nOUT"));
    tab.finish(Control::RunOrPause);
    tab.finish(Request::Type("a".into()));
    assert_eq!(tab.console(), "aa");
}

#[test]
fn a_paused_run_keeps_its_place_while_lines_are_added_above() {
    let mut tab = Tab::with_program(COUNTER);
    tab.finish(Control::Step);
    tab.edit(|text| format!("; new\n{text}"));
    tab.finish(Control::Step);
    assert_eq!(tab.screen().current_line().unwrap().number, 5);
}

#[test]
fn a_watch_is_called_by_its_label_and_names_the_line_that_wrote_it() {
    let mut tab = Tab::with_program(COUNTER);
    tab.send(Request::ToggleWatch("N".into()));
    tab.edit(|text| text.replace("HALT", "HALT\n.BLKW 2"));
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.status(), "Line 4 changed N from x0000 to x0001.");
    tab.finish(Request::FindWriter("N".into()));
    assert_eq!(tab.screen().current_line().unwrap().number, 4);
}

#[test]
fn a_condition_on_a_bare_label_hints_at_brackets_which_then_work() {
    let mut tab = Tab::with_program(COUNTER);
    let debugger = tab.screen().run().unwrap().debugger();
    let place = gridstep_language::Place { file: 0, line: 5 };
    assert_says(debugger.doubt_condition(place, "N == 3").unwrap(), "[N]");
    assert_eq!(debugger.doubt_condition(place, "[N] == 2"), None);
    tab.toggle_breakpoint(5);
    let line = SourceLine {
        file: "main.asm".into(),
        number: 5,
    };
    tab.send(FileAction::SetCondition(line, "[N] == 2".into()));
    tab.finish(Control::RunOrPause);
    assert_eq!(register(&tab, "R1"), 2);
}

#[test]
fn a_label_that_looks_like_a_binary_number_is_the_label() {
    let mut tab = Tab::with_program(COUNTER);
    for (text, value) in [
        ("B1", 0x3001),
        ("b10", 2),
        ("'i'", 0x69),
        ("nonsense", 0x69),
    ] {
        tab.send(Request::SetValue {
            name: "R3".into(),
            text: text.into(),
        });
        assert_eq!(register(&tab, "R3"), value, "{text}");
    }
    assert_says(tab.status(), "Write a number");
}

#[test]
fn the_check_follows_the_source_while_it_is_shown() {
    let mut tab = Tab::with_program(BUGGY);
    assert!(!check(&mut tab).passed());
    tab.edit(|_| SOLUTION.into());
    assert!(!tab.screen().checking().is_current() && tab.workbench.is_busy());
    assert!(check(&mut tab).passed());
}

#[test]
fn after_a_fix_the_case_is_judged_afresh() {
    let mut tab = debugging_the_failure();
    let failing = tab.status();
    assert_says(&failing, "fails");
    tab.edit(|_| SOLUTION.into());
    tab.click("Restart without running");
    assert_says(tab.status(), "passes");
    tab.send(Control::Reset);
    assert_says(tab.status(), "Run plays the level");
}

#[test]
fn a_case_whose_routine_has_gone_is_withdrawn_with_the_reason() {
    let mut tab = debugging_the_failure();
    tab.edit(|_| ECHO.into());
    tab.send(Request::Restart);
    assert!(tab.buttons().is_empty() && tab.screen().started().is_none());
    assert_ne!(tab.status(), "Ready to run.");
}

#[test]
fn a_call_by_hand_takes_a_space_shows_its_board_and_obeys_warnings_fail() {
    let call = |tab: &Tab, label, r0: &str| {
        let typed = array::from_fn(|index| if index == 0 { r0.into() } else { String::new() });
        by_hand::call(
            tab.screen(),
            label,
            &by_hand::Inputs {
                registers: typed,
                ..Default::default()
            },
        )
    };
    let mut tab = Tab::with_program(SOLUTION);
    check(&mut tab);
    let space = call(&tab, "IS_INPUT_VALID", " ").unwrap();
    assert_eq!(space.is_right, Some(true));
    assert!(!call(&tab, "SAFE_MOVE", "k").unwrap().exhibits.is_empty());
    assert_says(call(&tab, "SAFE_MOVE", "down").err().unwrap(), "For R0");
    tab.send(Request::Debug(space.case));
    assert_eq!(register(&tab, "R0"), 0x20);

    tab.edit(|text| text.replace("\nIS_INPUT_VALID\n", "\nIS_INPUT_VALID AND R5, R5, #0\n"));
    for warnings_fail in [false, true] {
        tab.send(Request::SetOptions(Options {
            strict: warnings_fail,
            ..Options::default()
        }));
        assert_eq!(
            call(&tab, "IS_INPUT_VALID", "i").unwrap().is_right,
            Some(!warnings_fail)
        );
        assert_eq!(tab.status().contains("count as failing"), warnings_fail);
    }
}
