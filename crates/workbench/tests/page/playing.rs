//! Playing and editing a level, and Hint and Solve.

use gridstep_grid::{Cell, Command, Direction, Piece, Rules};
use gridstep_language::Language;
use gridstep_workbench::keys::Focus;
use gridstep_workbench::play::puzzle::Wish;
use gridstep_workbench::session::{Action, Edit, Gesture};
use gridstep_workbench::{Address, Control, Message, Mode, Screen, Target, Tool};

use crate::browser::{Computer, Tab, assert_says};
use crate::samples::level;

const LEFT: Command = Command::Go(Direction::Left);

fn played(moves: &str, step: usize) -> Tab {
    let mut tab = Tab::new();
    tab.send(Edit::ReplaceMoves(moves.into()));
    tab.send(Action::Seek(step));
    tab
}

fn verdict(tab: &Tab) -> String {
    tab.workbench.puzzle().status(tab.step()).unwrap().text
}

#[test]
fn a_move_by_hand_is_the_next_one_played_and_keeps_the_rest() {
    for (moves, step, recorded) in [
        ("", 0, "1"),
        ("34", 1, "3 1 4"),
        ("up // note", 1, "up // note\n1"),
        ("3 oops 4", 1, "3 1 oops 4"),
    ] {
        let mut tab = played(moves, step);
        tab.send(Action::Record(LEFT));
        assert_eq!(tab.level().moves, recorded);
        assert_eq!(
            tab.workbench
                .playback()
                .unwrap()
                .last_step()
                .unwrap()
                .command,
            LEFT
        );
    }
}

#[test]
fn a_stroke_rewinds_and_is_undone_whole() {
    let mut tab = played("3 4", 2);
    let before = tab.level();
    for cell in Cell::all().take(3) {
        let (piece, gesture) = (Piece::Block, Gesture::Stroke(1));
        tab.send(Edit::Paint {
            cell,
            piece,
            gesture,
        });
    }
    let painted = tab.level();
    assert_eq!(tab.step(), 0);
    tab.send(Action::Undo);
    assert_eq!(tab.level(), before);
    tab.send(Action::Redo);
    assert_eq!(tab.level(), painted);
}

#[test]
fn shortening_the_script_in_mid_run_keeps_the_step_in_it() {
    let mut tab = played("3 4 2", 3);
    tab.send(Edit::TypeMoves("3".into()));
    assert_eq!(tab.step(), 1);
}

#[test]
fn undo_of_a_move_by_hand_takes_the_step_back_too() {
    let mut tab = played("3 4 2", 1);
    tab.send(Action::Record(LEFT));
    tab.send(Action::Undo);
    assert_eq!(
        (&*tab.level().moves, tab.step(), tab.notice()),
        ("3 4 2", 1, "")
    );
}

#[test]
fn a_first_arrow_key_takes_over_from_the_sample_and_says_so() {
    let undoings: [fn(&mut Tab); 2] = [|tab| tab.click("Undo that"), |tab| tab.send(Action::Undo)];
    for undo in undoings {
        let mut tab = Tab::new();
        tab.press("ArrowLeft", Focus::Page);
        assert_eq!((&*tab.level().moves, tab.step()), ("1", 1));
        assert_says(tab.notice(), "replace the sample's");
        undo(&mut tab);
        assert_eq!(
            (tab.level(), tab.step(), tab.notice()),
            (level("blocks-sample"), 0, "")
        );
    }
}

#[test]
fn a_move_in_front_of_ones_own_says_so_whatever_was_said_before() {
    let mut tab = played("3 4", 0);
    tab.send(Message::OpenText("junk".into()));
    tab.press("ArrowLeft", Focus::Page);
    assert_eq!(tab.notice(), "Your move was put in front of 2 later moves.");
}

#[test]
fn a_change_of_game_gives_the_board_the_focus_and_tells_what_it_removed() {
    let mut tab = Tab::at_level("friend-in-need");
    tab.send(Message::ChooseRules(Rules::SIMBA));
    assert_eq!(tab.focus, Some(Target::Board));
    assert_says(tab.notice(), "Removed 1 friend");
    tab.click("Undo that");
    assert_eq!(tab.stored()[0].level, Some(level("friend-in-need")));
    tab.send(Message::ChooseRules(Rules::BLOCKS));
    assert_eq!(tab.level(), level("blocks-sample"));
    assert_eq!(tab.stored()[0].level, Some(level("friend-in-need")));
}

#[test]
fn no_editing_tool_is_in_hand_in_present_in_an_embed_or_in_a_puzzle() {
    let paint = || Message::ChooseTool(Tool::Paint(Piece::Block));
    for next in [Message::TogglePresenting, Message::OpenLevel("the-doorway")] {
        let mut tab = Tab::new();
        tab.send(paint());
        tab.send(next);
        assert_eq!(tab.workbench.tool(), Tool::Play);
    }
    let embed = Computer::default().open(Mode::Embedded, Address::Start);
    assert_eq!(embed.workbench.tool(), Tool::Play);
}

#[test]
fn run_plays_to_the_end_and_then_starts_again() {
    let mut tab = Tab::new();
    tab.finish(Control::RunOrPause);
    assert_eq!(tab.step(), 11);
    tab.send(Control::RunOrPause);
    assert_eq!((tab.step(), tab.stored().len()), (1, 0));
}

#[test]
fn following_the_hints_wins_by_the_shortest_way() {
    let mut tab = Tab::at_level("round-the-block");
    for _ in 0..7 {
        tab.finish(Message::AskSolver(Wish::Hint));
        let hint = verdict(&tab);
        let is_hinted = |way: &Direction| hint.starts_with(&format!("Go {}.", way.word()));
        let way = Direction::ALL.into_iter().find(is_hinted).unwrap();
        tab.finish(Action::Record(Command::Go(way)));
    }
    assert_eq!(verdict(&tab), "Won in 7 moves: no way is shorter.");
}

#[test]
fn solve_goes_on_from_the_step_shown_and_keeps_later_moves_as_a_comment() {
    let mut tab = Tab::at_level("round-the-block");
    tab.send(Edit::TypeMoves("1 2 2".into()));
    tab.send(Control::Step);
    tab.finish(Message::AskSolver(Wish::Solve));
    assert_eq!(verdict(&tab), "Won in 9 moves. The shortest way takes 7.");
    assert!(tab.level().moves.ends_with("\n// 2 2"));
}

#[test]
fn a_wish_to_solve_lapses_when_the_person_moves_and_cannot_win_the_unwinnable() {
    let mut tab = Tab::at_level("round-the-block");
    tab.send(Message::AskSolver(Wish::Solve));
    tab.finish(Action::Record(LEFT));
    assert_eq!(tab.level().moves, "1");

    tab.finish(Message::OpenLevel("no-way-home"));
    assert_eq!(verdict(&tab), "This level cannot be won.");
    tab.finish(Message::AskSolver(Wish::Solve));
    assert_eq!(verdict(&tab), "There is no solution from here.");
    assert_eq!(tab.level(), level("no-way-home"));
}

#[test]
fn undo_that_takes_back_its_own_change_and_no_later_work() {
    let mut tab = Tab::new();
    tab.press("ArrowLeft", Focus::Page);
    tab.press("ArrowUp", Focus::Page);
    tab.send(Edit::Title("Mine".into()));
    tab.send(Edit::Paint {
        cell: Cell::default(),
        piece: Piece::Block,
        gesture: Gesture::Single,
    });
    let mut expected = tab.level();
    expected.moves = level("blocks-sample").moves;
    tab.click("Undo that");
    assert_eq!((tab.level(), tab.notice()), (expected, ""));
}

#[test]
fn undo_that_is_withdrawn_once_it_would_take_later_work_with_it() {
    let mut tab = Tab::new();
    tab.press("ArrowLeft", Focus::Page);
    tab.send(Edit::TypeMoves("1 // mine".into()));
    assert_eq!(tab.notice(), "");

    let mut tab = Tab::at_level("friend-in-need");
    tab.send(Message::ChooseRules(Rules::SIMBA));
    tab.send(Edit::ClearBoard);
    assert_eq!(tab.notice(), "");
}

#[test]
fn a_tap_is_no_move_in_present_or_beside_a_program_that_takes_no_keys() {
    let mut tab = Tab::new();
    assert!(tab.workbench.plays_by_tap() && Tab::with_starter().workbench.plays_by_tap());
    tab.send(Message::TogglePresenting);
    assert!(!tab.workbench.plays_by_tap());
    tab.send(Message::TogglePresenting);
    tab.send(Screen::Code(Language::C));
    assert!(!tab.workbench.plays_by_tap());
}
