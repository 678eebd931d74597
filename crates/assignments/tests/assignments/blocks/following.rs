//! The board follows a program, however it keeps the level.

use gridstep_grid::{Board, Cells, Piece, Play};
use gridstep_judge::{LiveBoard, c};
use gridstep_language::Goal;

use super::*;

macro_rules! programs {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("programs/", $name, ".c")))),*]
    };
}

/// More correct programs, which differ in how they hold the board.
const HOLDERS: [(&str, &str); 18] = programs![
    "converted-in-place",
    "copied-back",
    "counted-first",
    "heap-copies",
    "heap-flat",
    "heap-struct-rows",
    "lifted-man-apart",
    "local-board",
    "local-passed",
    "one-line-loops",
    "recursive-copies",
    "static-enum",
    "strings-fgets",
    "struct-by-value",
    "struct-squares",
    "transposed-getc",
    "unset-border",
    "variable-length"
];

fn start(text: &str, level: &Level) -> Loaded {
    let blocks = gridstep_assignments::by_id("blocks").unwrap();
    let mut loaded = blocks
        .load(&Build::new(code(text)), Some(level), &[])
        .unwrap();
    loaded.debugger.aim(Goal::Continue).unwrap();
    loaded
}

/// What is shown before each step, and at the end.
fn views(text: &str, level: &Level) -> Vec<LiveBoard> {
    let mut loaded = start(text, level);
    let mut views = vec![loaded.board().unwrap()];
    loop {
        let stop = loaded.run(1);
        views.push(loaded.board().unwrap());
        if stop != Stop::Budget {
            return views;
        }
    }
}

/// The program's own board, once there is one.
fn board(view: &LiveBoard) -> Option<Board> {
    (view.caption.contains(" is drawn ") || view.caption.contains(" are drawn "))
        .then_some(view.picture.board)
}

#[test]
fn the_board_of_each_style_passes_through_every_position() {
    for ((name, text), id) in CORRECT
        .into_iter()
        .chain(HOLDERS)
        .flat_map(|one| ["blocks-sample", "corner"].map(|id| (one, id)))
    {
        let level = level(id);
        let (play, views) = (Play::of(&level).unwrap(), views(text, &level));
        assert_eq!(board(&views[0]), None, "{name}");
        let is_man_apart = name.ends_with("man-apart");
        let mut rest = &views[..];
        for moves in 0..=play.len() {
            let mut right = play.position(moves).board;
            if is_man_apart {
                right[play.position(moves).player] = Piece::Empty;
            }
            let index = rest.iter().position(|view| board(view) == Some(right));
            rest = &rest[index.unwrap_or_else(|| panic!("{name}, {id}: move {moves}"))..];
            assert_eq!(
                rest[0].caption.contains("keeps the man elsewhere"),
                is_man_apart,
                "{name}"
            );
        }
        let last = views.last().unwrap();
        let blocks = |board: Board| Cells::holding(&board, Piece::Block);
        assert_eq!(
            board(last).map(blocks),
            Some(blocks(play.position(play.len()).board)),
            "{name}"
        );
        assert_eq!(last.moves_played, Some(play.len()), "{name}");
    }
}

/// A board that only passes through each position could still lag behind, or be a copy.
#[test]
fn the_board_is_right_whenever_the_next_move_is_read() {
    let level = level("blocks-sample");
    let play = Play::of(&level).unwrap();
    for (name, text) in HOLDERS {
        let mut loaded = start(text, &level);
        // One reads all the moves first, and one makes the first of its copies only after a move.
        let first = match name {
            "counted-first" => continue,
            "heap-copies" => 1,
            _ => 0,
        };
        let (mut shown, mut checked) = (loaded.board().unwrap(), first);
        let mut stop = Stop::Budget;
        while stop == Stop::Budget {
            stop = loaded.run(1);
            let view = loaded.board().unwrap();
            if view.moves_played == Some(checked + 1) {
                let position = play.position(checked);
                let mut right = position.board;
                if name.ends_with("man-apart") {
                    right[position.player] = Piece::Empty;
                }
                assert_eq!(board(&shown), Some(right), "{name}: move {checked}");
                checked += 1;
            }
            shown = view;
        }
        assert_eq!((stop, checked), (Stop::Halted, play.len()), "{name}");
        assert_eq!(loaded.has_right_report(), Some(true), "{name}");
        let debugger = &c::interactive(&*loaded.debugger).unwrap().debugger;
        assert_eq!(debugger.findings(), [], "{name}");
    }
}

#[test]
fn the_moves_are_marked_as_they_are_read_or_else_played() {
    let marks = |text| {
        let views = views(text, &level("blocks-sample"));
        let mut marks = Vec::from_iter(views.iter().filter_map(|view| view.moves_played));
        marks.dedup();
        marks
    };
    assert_eq!(marks(SOLUTION), Vec::from_iter(0..=11));
    let played = marks(CORRECT[2].1);
    assert!(played.is_sorted() && played.len() > 3, "{played:?}");
}

#[test]
fn the_board_goes_back_with_the_program() {
    let level = level("blocks-sample");
    let mut loaded = start(SOLUTION, &level);
    let mut go = |goal| {
        loaded.debugger.aim(goal).unwrap();
        while loaded.run(10_000) == Stop::Budget {}
        loaded.board().unwrap()
    };
    go(Goal::Continue);
    let forwards = views(SOLUTION, &level);
    for step in [400, 350, 330, 100] {
        assert_eq!(go(Goal::Seek(step as u64)), forwards[step]);
    }
    assert_ne!(board(&forwards[400]), board(&forwards[330]));
}

#[test]
fn an_unfinished_or_wrong_program_is_drawn_as_it_is() {
    let level = level("blocks-sample");
    let last = |text: &str| views(text, &level).pop().unwrap();
    let unfinished = last(STARTER);
    assert_eq!(board(&unfinished), Some(level.board));
    assert_eq!(unfinished.caption, "The board is drawn from `board`.");
    let leaves_a_trail = last(&changed(&[("board[row][col] = EMPTY;", "")]));
    assert!(board(&leaves_a_trail).unwrap().find(Piece::Man).count() > 1);
}

#[test]
fn the_board_is_found_in_a_program_that_is_large_or_runs_away() {
    let level = level("blocks-sample");
    let after_reading = |statement: &str| format!("read_board(file); {statement}");
    let main = "int deep(int n) { int a[4000]; a[0] = n; return deep(n + 1) + a[0]; }
        int moves[4096], copy[4096], large[100000];
        int main(";
    for reading in [
        "for (int i = 0; i < 100000; i++) large[i] = 0; read_board(file);".into(),
        after_reading("for (;;) moves[total++ % 4096]++;"),
        after_reading("for (;;) print_report(0);"),
        after_reading("deep(0);"),
    ] {
        let text = changed(&[("int main(", main), ("read_board(file);", &reading)]);
        let loaded = start(&text, &level);
        let caption = loaded.board().unwrap().caption;
        assert!(
            caption.contains("drawn from `board`"),
            "{reading}: {caption}"
        );
    }
}

/// Large arrays make the trial look seldom, and this program's moves are soon over.
#[test]
fn the_man_is_found_in_a_quick_program_with_large_arrays() {
    let level = level("blocks-sample");
    let quick = include_str!("programs/one-line-loops.c");
    let text = format!("long spare[4096], more[4096];\n{quick}");
    let mut loaded = start(&text, &level);
    while loaded.board().unwrap().moves_played.is_none() {
        assert_eq!(loaded.run(1), Stop::Budget);
    }
    assert_eq!(
        loaded.board().unwrap().caption,
        "The board is drawn from `b`."
    );
}

#[test]
fn a_program_with_no_board_is_told_so() {
    for text in [
        "int main(void) { int a[64] = {0}; return a[0]; }",
        "int main(void) { for (;;) {} }",
    ] {
        let loaded = start(text, &level("blocks-sample"));
        let view = loaded.board().unwrap();
        assert!(
            view.picture.board == level("blocks-sample").board
                && view.caption.starts_with("No board was found")
        );
    }
}
