//! The jungles that a program's files hold, and the board that shows them.

use gridstep_grid::{Board, Piece};
use gridstep_workbench::code::Request;
use gridstep_workbench::session::{Edit, Gesture};
use gridstep_workbench::{Control, FileAction};

use crate::browser::{Tab, assert_says};
use crate::debugging::debugging_the_failure;
use crate::samples::{SOLUTION, jungle, level};

const READY: &str = "Ready. Run plays the level on the board.";

fn with_jungle(id: &str) -> Tab {
    let mut tab = Tab::with_program(SOLUTION);
    tab.open(&[("Jungle.asm", &jungle(id))]);
    tab
}

/// The board that is drawn, which is the one in the program's memory once a run has begun.
fn drawn(tab: &Tab) -> Board {
    (tab.screen().live_board()).map_or(tab.level().board, |live| live.picture.board)
}

#[test]
fn a_new_jungle_is_drawn_in_place_of_the_last_runs() {
    let ways: [fn(&mut Tab); 4] = [
        |tab| {
            tab.open(&[("Jungle.asm", &jungle("no-way-home"))]);
            tab.click("Replace it");
        },
        |tab| tab.open(&[("Other.asm", &jungle("no-way-home"))]),
        |tab| tab.add(&[("Other.asm", &jungle("no-way-home"))]),
        |tab| {
            tab.send(Request::ShowFile("Jungle.asm".into()));
            tab.edit(|_| jungle("no-way-home"));
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let mut tab = with_jungle("one-way-home");
        tab.finish(Control::RunOrPause);
        way(&mut tab);
        let name = &tab.editing().shown().name;
        assert_says(tab.notice(), &format!("now shows the level in {name}."));
        assert_eq!(drawn(&tab), level("no-way-home").board, "way {index}");
        assert_eq!(tab.status(), READY, "way {index}");
    }
}

#[test]
fn a_new_jungle_closes_a_debugged_case() {
    let mut tab = debugging_the_failure();
    assert!(tab.screen().is_in_case());
    tab.open(&[("Jungle.asm", &jungle("no-way-home"))]);
    assert!(!tab.screen().is_in_case());
    assert_eq!(drawn(&tab), level("no-way-home").board);
}

#[test]
fn undo_that_draws_the_earlier_jungle_in_place_of_the_last_runs() {
    let mut tab = with_jungle("one-way-home");
    tab.finish(Control::RunOrPause);
    tab.click("Undo that");
    assert_eq!(drawn(&tab), level("simba-sample").board);
}

#[test]
fn of_two_jungles_the_board_follows_the_one_that_is_edited_or_opened() {
    let mut tab = with_jungle("one-way-home");
    tab.open(&[("Other.asm", &jungle("no-way-home"))]);
    tab.edit(|_| jungle("simba-sample"));
    assert_eq!(drawn(&tab), level("simba-sample").board);
    tab.open(&[("Jungle.asm", &jungle("one-way-home"))]);
    assert_eq!(drawn(&tab), level("one-way-home").board);
    assert_says(tab.notice(), "the level in Jungle.asm");
    tab.send(FileAction::Rename("Third.asm".into()));
    assert_eq!(drawn(&tab), level("one-way-home").board);
}

#[test]
fn a_board_that_cannot_be_played_says_why_and_the_files_do_not_overlap() {
    for (piece, lack) in [(Piece::Home, "no home"), (Piece::Simba, "no Simba")] {
        let mut tab = with_jungle("one-way-home");
        tab.open(&[("Other.asm", &jungle("no-way-home"))]);
        tab.send(Edit::Paint {
            cell: tab.level().board.find(piece).next().unwrap(),
            piece: Piece::Empty,
            gesture: Gesture::Single,
        });
        assert_eq!(tab.editing().diagnostics().count(), 0);
        assert_says(tab.status(), lack);
        tab.finish(Control::RunOrPause);
        assert_eq!(drawn(&tab), level("one-way-home").board);
    }
}
