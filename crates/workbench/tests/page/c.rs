//! Writing, running and checking C, and going between the two languages.

use gridstep_c::ShownValue;
use gridstep_grid::{Play, Rules};
use gridstep_language::{Goal, Language};
use gridstep_workbench::code::c;
use gridstep_workbench::code::{Request, Tab as Pane};
use gridstep_workbench::keys::Focus;
use gridstep_workbench::session::Edit;
use gridstep_workbench::{Control, Dialog, EditorCommand, FileAction, Message, Screen};

use crate::browser::{Tab, assert_says};
use crate::samples::{COUNTER, level};

pub const SOLUTION: &str = include_str!("../../../../levels/solutions/22-blocks-solution.c");
const BUGGY: &str = include_str!("../../../../levels/solutions/23-blocks-bug.c");

const SUM: &str = "\
#include <stdio.h>
int main(void) {
    int total = 0, n;
    while (scanf(\"%d\", &n) == 1)
        total += n;
    printf(\"%d\\n\", total);
    return 0;
}
";

fn with_c(text: &str) -> Tab {
    let mut tab = Tab::new();
    tab.open(&[("blocks.c", text)]);
    tab
}

fn value_of(tab: &Tab, name: &str) -> ShownValue {
    let scopes = c::debugger(tab.screen()).unwrap().scopes();
    let mut variables = scopes.into_iter().flat_map(|scope| scope.variables);
    variables
        .find(|variable| variable.name == name)
        .unwrap()
        .value
}

#[test]
fn the_c_button_shows_the_starter_where_the_work_begins_and_stores_nothing() {
    let mut tab = Tab::at_level("simba-sample");
    tab.send(Screen::Code(Language::C));
    assert_eq!(
        (tab.file_names(), tab.level()),
        (vec!["blocks.c"], level("blocks-sample"))
    );
    let first_todo = tab
        .text()
        .lines()
        .position(|line| line.contains("// TODO 1"))
        .unwrap();
    assert_eq!(
        tab.editor_commands.last(),
        Some(&EditorCommand::ShowLine(first_todo + 1))
    );
    assert!(tab.stored().is_empty());
    tab.finish(Control::RunOrPause);
    assert_says(tab.status(), "its report is not the right one");
}

#[test]
fn the_level_is_the_programs_file_and_the_board_follows_it_forwards_and_back() {
    let mut tab = with_c(SOLUTION);
    tab.finish(Control::RunOrPause);
    let play = Play::of(&tab.level()).unwrap();
    assert_eq!(tab.console(), play.output(play.len()));
    assert_says(tab.status(), "its report is right");
    let board = tab.screen().live_board().unwrap();
    assert_eq!(board.picture.board, play.position(play.len()).board);
    assert_eq!(board.moves_played, Some(play.len()));

    tab.finish(Request::Go(Goal::Seek(0)));
    assert_eq!(
        tab.screen().live_board().unwrap().picture.board,
        tab.level().board
    );
}

#[test]
fn other_moves_are_another_input() {
    let mut tab = with_c(SOLUTION);
    tab.finish(Control::RunOrPause);
    tab.send(Edit::TypeMoves("1 1".into()));
    assert!(tab.screen().is_out_of_date());
    tab.finish(Control::RunOrPause);
    assert_says(tab.console(), "Total commands: 2\n");
}

#[test]
fn a_failed_case_opens_in_the_debugger_and_stops_on_the_line_that_left_the_board() {
    let mut tab = with_c(BUGGY);
    tab.finish(Request::ShowTab(Pane::Check));
    let report = tab.screen().checking().report().unwrap().clone();
    let failure = report.first_to_fix().unwrap().failure.as_ref().unwrap();
    assert_says(&failure.line.as_ref().unwrap().text, "board[row][col + 1]");
    tab.send(Request::Debug(failure.case.clone()));
    tab.finish(Control::RunOrPause);
    assert_says(tab.status(), "out-of-bounds");
    assert_eq!(
        tab.screen().current_line().unwrap().number,
        failure.line.as_ref().unwrap().number
    );
}

#[test]
fn input_is_edited_a_line_at_a_time_and_can_be_ended() {
    let mut tab = with_c(SUM);
    assert!(!tab.screen().uses_board());
    tab.finish(Control::RunOrPause);
    assert_says(tab.status(), "Waiting for input");
    tab.finish(Request::Type("12 9\x083".into()));
    assert_eq!(
        (tab.console(), value_of(&tab, "total")),
        ("12 3".into(), ShownValue::Scalar("0".into()))
    );
    tab.finish(Request::Type("\n".into()));
    assert_eq!(value_of(&tab, "total"), ShownValue::Scalar("15".into()));
    assert!(tab.press("Ctrl+d", Focus::Console));
    tab.finish(Message::Work);
    assert_eq!(tab.console(), "12 3\n15\n");
}

#[test]
fn a_run_goes_past_a_warning_and_leads_back_to_its_line() {
    let mut tab = with_c(&SUM.replace("total = 0", "total"));
    tab.finish(Control::RunOrPause);
    tab.finish(Request::Type("4\n\x04".into()));
    assert_eq!(tab.console(), "4\n4\n");
    assert_says(tab.status(), "It had 1 warning. Line 6 (`unset-value`)");
    tab.click("Go to that line");
    tab.finish(Message::Work);
    assert_eq!(tab.screen().current_line().unwrap().number, 6);
}

#[test]
fn c_under_any_name_opens_as_c_even_in_test_my_program() {
    let mut tab = Tab::new();
    tab.send(Dialog::Compare);
    tab.open(&[("blocks.c.txt", SOLUTION)]);
    assert_eq!(
        (tab.file_names(), tab.workbench.dialog()),
        (vec!["blocks.c"], None)
    );
    tab.send(Message::OpenText(SUM.into()));
    assert_eq!(tab.file_names(), ["pasted.c"]);
    tab.send(FileAction::Rename("sum.asm".into()));
    assert_says(tab.notice(), "tells its language");
}

#[test]
fn each_languages_button_leads_to_its_own_newest_work() {
    let mut tab = with_c(SOLUTION);
    tab.append("// mine\n");
    tab.send(Screen::Code(Language::Lc3));
    assert_eq!(
        (tab.file_names(), tab.level().rules),
        (vec!["simba-starter.asm"], Rules::SIMBA)
    );
    tab.add(&[("count.asm", COUNTER)]);
    tab.send(Screen::Code(Language::C));
    assert!(tab.text().ends_with("// mine\n"));
    tab.add(&[("other.asm", COUNTER)]);
    assert_eq!(tab.file_names(), ["other.asm"]);
    assert!(tab.has_stored("// mine"));
}
