//! What holds for every board and script.

use gridstep_grid::{
    Board, Cell, Command, Direction, Effect, Level, Piece, Play, Rules, Script, read, script,
};
use gridstep_text::RawFile;
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn level(rules: Rules, longest: usize) -> impl Strategy<Value = Level> {
    let (unique, mut common): (Vec<Piece>, Vec<Piece>) =
        rules.pieces.iter().partition(|p| p.is_unique());
    common.extend([Piece::Empty; 3]);
    (
        Just(Cell::all().collect::<Vec<_>>()).prop_shuffle(),
        prop::collection::vec(select(common), 64),
        prop::collection::vec(select(&Direction::ALL).prop_map(Command::Go), 0..longest),
    )
        .prop_map(move |(cells, fill, commands)| {
            let mut board = Board::EMPTY;
            for (cell, piece) in cells.into_iter().zip(unique.iter().chain(&fill)) {
                board[cell] = *piece;
            }
            Level {
                moves: script::write(rules, &commands),
                ..Level::new(rules, board)
            }
        })
}

fn any_level(longest: usize) -> impl Strategy<Value = Level> {
    select(Rules::ALL).prop_flat_map(move |rules| level(rules, longest))
}

proptest! {
    #[test]
    fn counts_add_up_and_blocks_are_conserved(level in level(Rules::BLOCKS, 300)) {
        let play = Play::of(&level).unwrap();
        for (index, step) in play.steps(0..play.len()).enumerate() {
            let counts = (Rules::BLOCKS.counts)(&step.position);
            prop_assert_eq!(counts[0].1 as usize, index + 1);
            prop_assert_eq!(counts[1..].iter().map(|count| count.1).sum::<u32>(), counts[0].1);
            let board = step.position.board;
            prop_assert_eq!(board.find(Piece::Block).count(), level.board.find(Piece::Block).count());
            prop_assert_eq!(board.find(Piece::Man).collect::<Vec<_>>(), [step.position.player]);
        }
    }

    /// Long enough to cross checkpoints.
    #[test]
    fn stepping_back_undoes_a_step(level in any_level(1200)) {
        let play = Play::of(&level).unwrap();
        let mut before = level.rules.start(&level.board).unwrap();
        for (index, step) in play.steps(0..play.len()).enumerate() {
            if index % 64 < 2 || index % 64 == 63 {
                prop_assert_eq!(play.position(index), before);
                prop_assert_eq!(play.step(index + 1), Some(step));
            }
            prop_assert_eq!(step.outcome.effect == Effect::Refused, step.position.board == before.board);
            before = step.position;
        }
    }

    #[test]
    fn the_exercise_file_round_trips(level in any_level(100)) {
        let read = read::level(&level.exercise_file().unwrap(), Some(level.rules)).unwrap();
        prop_assert_eq!(read.board, level.board);
        prop_assert_eq!(Play::of(&read), Play::of(&level));
    }

    #[test]
    fn a_console_session_round_trips(level in any_level(30).prop_filter("", |l| l.rules.has_walls)) {
        let console = Play::of(&level).unwrap().output(30);
        let read = read::level(&console, None).unwrap();
        prop_assert_eq!((read.rules, read.board), (level.rules, level.board));
        prop_assert_eq!(Play::of(&read).unwrap().output(30), console);
    }

    #[test]
    fn any_bytes_in_a_file_leave_it_playable_or_refused_with_help(
        level in any_level(10),
        damage in prop::collection::vec((any::<Index>(), any::<u8>()), 0..4),
    ) {
        let mut bytes = level.exercise_file().unwrap().into_bytes();
        for (place, byte) in &damage {
            *place.get_mut(&mut bytes) = *byte;
        }
        match read::text(&RawFile::new(&bytes)).and_then(|text| read::level(text, None)) {
            Ok(read) => {
                let changed = Cell::all().filter(|&cell| read.board[cell] != level.board[cell]);
                prop_assert!(Play::of(&read).is_ok() && (!damage.is_empty() || changed.count() == 0));
            }
            Err(error) => prop_assert!(!damage.is_empty() && !error.help.is_empty()),
        }
    }

    #[test]
    fn a_damaged_file_is_playable_or_refused_with_its_line(
        level in any_level(10),
        as_output: bool,
        damage in prop::collection::vec((any::<Index>(), 0..4usize, "[-+|0-9.#*@OH/ \n;é←\\PC]{0,3}"), 1..4),
    ) {
        let file = if as_output { Play::of(&level).unwrap().output(1) } else { level.exercise_file().unwrap() };
        let mut characters: Vec<char> = file.chars().collect();
        for (place, removed, added) in damage {
            let start = place.index(characters.len());
            characters.splice(start..characters.len().min(start + removed), added.chars());
        }
        match read::level(&characters.into_iter().collect::<String>(), None) {
            Ok(level) => prop_assert!(Play::of(&level).is_ok()),
            Err(error) => prop_assert!(error.place.is_some()),
        }
    }

    #[test]
    fn script_ranges_lie_on_characters(rules in select(Rules::ALL), text in "[1-5ijklq /,\n←\\PC]{0,40}") {
        let script = Script::parse(rules, &text);
        let commands = (0..script.commands().len()).map(|index| script.range(index).unwrap());
        for range in commands.chain(script.problems().iter().map(|problem| problem.range.clone())) {
            prop_assert!(text.get(range).is_some_and(|part| !part.is_empty()));
        }
    }
}
