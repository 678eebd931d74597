//! Every level in `levels/` does what it says.

use gridstep_document::gallery;
use gridstep_grid::{Board, Cell, Direction, Level, Piece, Play, Solver, Verdict};
use gridstep_judge::Listing;

/// The counts and the ending, in the words of a level's `result`.
fn result_of(level: &Level) -> String {
    if !level.targets.is_empty() {
        return shortest_solution(level);
    }
    let play = Play::of(level).unwrap();
    let end = play.position(play.len());
    let counts: Vec<String> = (level.rules.counts)(&end)
        .into_iter()
        .filter(|(name, _)| !name.starts_with("Total"))
        .map(|(name, count)| {
            let name = name.to_lowercase();
            let one = name
                .replace("pushes", "push")
                .replace("moves", "move")
                .replace("lives", "life");
            format!("{count} {}", if count == 1 { one } else { name })
        })
        .collect();
    let ending = end
        .ending
        .map(|ending| format!("; {ending:?}").to_lowercase());
    counts.join(", ") + &ending.unwrap_or_default()
}

/// A puzzle leaves its script to the player, and needs at most a tenth of the solver's limit.
fn shortest_solution(level: &Level) -> String {
    assert_eq!(level.moves, "");
    let start = level.rules.start(&level.board).unwrap();
    let mut solver = Solver::new(level.rules, &start, level.targets).with_limit(Solver::LIMIT / 10);
    match solver.finish() {
        Verdict::Solution(moves) => format!("shortest solution: {} moves", moves.len()),
        other => panic!("{}: {other:?}", level.title),
    }
}

/// The ways home that visit no cell twice.
fn ways_home(mut board: Board, from: Cell) -> usize {
    match std::mem::replace(&mut board[from], Piece::Hyena) {
        Piece::Home => 1,
        Piece::Hyena => 0,
        _ => Direction::ALL
            .iter()
            .filter_map(|&d| from.neighbour(d))
            .map(|next| ways_home(board, next))
            .sum(),
    }
}

#[test]
fn every_level_comes_to_its_stated_result() {
    assert!(gallery::levels().count() >= 22);
    for entry in gallery::levels() {
        let level = &entry.level;
        assert_eq!(result_of(level), entry.result, "{}", entry.id);
        assert!(
            !level.title.is_empty() && !level.notes.is_empty(),
            "{}",
            entry.id
        );
        assert_eq!(
            gallery::level(entry.id).as_ref(),
            Some(&entry),
            "two levels share an id"
        );
    }
}

#[test]
fn the_samples_are_the_exercises_own() {
    let output = |id| {
        Play::of(&gallery::level(id).unwrap().level)
            .unwrap()
            .output(99)
    };
    assert_eq!(
        output("blocks-sample"),
        include_str!("../../../grid/tests/cases/blocks1.out")
    );
    assert_eq!(
        output("simba-sample"),
        include_str!("../../../grid/tests/cases/simba-sample.out")
    );
}

#[test]
fn one_jungle_has_one_way_home_and_one_has_none() {
    let board = |id| gallery::level(id).unwrap().level.board;
    let one = board("one-way-home");
    assert_eq!(ways_home(one, one.find(Piece::Simba).next().unwrap()), 1);
    let none = board("no-way-home");
    let home = none.find(Piece::Home).next().unwrap();
    assert!(
        Direction::ALL
            .iter()
            .all(|&d| none[home.neighbour(d).unwrap()] == Piece::Hyena)
    );
}

#[test]
fn a_student_sees_an_example_without_its_header_and_within_80_columns() {
    for (name, source) in crate::programs() {
        let example = Listing::read(&name, &source);
        let text = &example.code.files[0].text;
        assert_eq!(
            example.code.settings != Default::default(),
            source.contains("Settings:"),
            "{name}"
        );
        let header = source.strip_suffix(text).unwrap();
        assert!(header.contains(&example.about) && header.lines().count() <= 5);
        for field in ["Title:", "About:", "Rules:", "Settings:"] {
            assert!(!text.contains(field), "{name}");
        }
        assert_eq!(source.lines().find(|line| line.chars().count() > 80), None);
    }
    let text = |id| {
        let mut files = gallery::lc3_examples().flat_map(|example| example.code.files);
        files
            .find(|file| file.name == format!("{id}.asm"))
            .unwrap()
            .text
    };
    assert!(text("simba-starter").starts_with("; Write the four subroutines"));
    assert!(text("hello").starts_with("        .ORIG x3000"));
}

#[test]
fn the_c_starter_is_a_blocks_c_that_says_what_is_left_to_write() {
    let starter = gallery::c_examples().next().unwrap();
    assert_eq!(starter.title, "Blocks: starter");
    let file = &starter.code.files[0];
    assert_eq!(file.name, "blocks.c");
    assert!(file.text.starts_with("// Blocks: a man") && file.text.contains("TODO 3"));
}
