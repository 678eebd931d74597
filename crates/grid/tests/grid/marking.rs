//! Comparing outputs, naming misreadings, the test set, and shrinking.

use std::collections::HashSet;

use gridstep_grid::marking::{
    Comparison, DEFAULT_SEED, Diagnosis, Explanation, Misreading, SlipKind, shrink, test_set,
};
use gridstep_grid::{
    Cell, Command, Direction, Effect, Level, MAX_FILE_BYTES, Piece, Play, Rules, read,
};
use proptest::prelude::*;
use proptest::sample::Index;

const REPORT: &str = include_str!("../cases/blocks1.out");

fn sample() -> Play {
    Play::of(&read::level(include_str!("../cases/blocks1.txt"), None).unwrap()).unwrap()
}

fn compare(output: impl AsRef<[u8]>) -> Comparison {
    Comparison::new(&sample(), output.as_ref())
}

/// What a program with these misreadings prints. It shares no code with the library's own game.
fn student(play: &Play, has: &[Misreading]) -> String {
    use Misreading::*;
    let start = play.position(0);
    let mut board: Vec<char> = Cell::all().map(|cell| start.board[cell].symbol()).collect();
    let mut commands = play.commands().to_vec();
    if has.contains(&LastMoveTwice) {
        commands.extend(commands.last().copied());
    }
    let mut counts = [0; 5];
    for command in commands {
        let Command::Go(mut way) = command else {
            panic!()
        };
        for misreading in has {
            if let Directions(meanings) = misreading {
                way = meanings[way as usize];
            }
        }
        let next = |from: usize| {
            let (row, column) = (
                from as isize / 8 + way.offset().0,
                from as isize % 8 + way.offset().1,
            );
            let wraps =
                has.contains(&ManAndBlocksWrap) || has.contains(&ManWraps) && board[from] == '@';
            let index = if wraps {
                row.rem_euclid(8) * 8 + column.rem_euclid(8)
            } else {
                row * 8 + column
            };
            let stays = wraps || has.contains(&RowsRunOn) || (0..8).contains(&column);
            (stays && (0..64).contains(&index)).then_some(index as usize)
        };
        let man = board.iter().position(|&symbol| symbol == '@').unwrap();
        let ahead = std::iter::successors(next(man), |&cell| next(cell));
        let blocks = ahead.clone().take_while(|&cell| board[cell] == 'O').count();
        let most = 1
            + usize::from(has.contains(&TwoBlocksPushed))
            + 7 * usize::from(has.contains(&AnyRowPushed));
        let gap = ahead
            .clone()
            .nth(blocks)
            .filter(|&gap| gap != man && blocks <= most);
        let first = next(man);
        if let Some(gap) = gap {
            (board[gap], board[man]) = ('O', '.');
            board[first.unwrap()] = '@';
        }
        let counted: &[usize] = match (gap.is_some(), blocks > 0) {
            (true, false) => &[0, 1],
            (true, true) if has.contains(&PushAlsoAMove) => &[0, 1, 2],
            (true, true) if has.contains(&PushAlsoAMoveAndCommand) => &[0, 0, 1, 2],
            (true, true) if has.contains(&PushOnlyAMove) => &[0, 1],
            (true, true) => &[0, 2],
            (false, false) => &[0, 3],
            (false, true) if has.contains(&InvalidPushAlsoAMove) => &[0, 3, 4],
            (false, true) if has.contains(&InvalidPushOnlyAMove) => &[0, 3],
            (false, true) => &[0, 4],
        };
        counted.iter().for_each(|&index| counts[index] += 1);
    }
    let rows: String = board
        .chunks(8)
        .flat_map(|row| row.iter().chain(&['\n']))
        .collect();
    let [total, moves, pushes, bad_moves, bad_pushes] = counts;
    format!(
        "Final layout:\n{rows}Total commands: {total}\nValid moves: {moves}\nValid pushes: {pushes}\n\
         Invalid moves: {bad_moves}\nInvalid pushes: {bad_pushes}\n"
    )
}

fn explain(play: &Play, output: &str) -> Option<Explanation> {
    Diagnosis::new(play, &Comparison::new(play, output.as_bytes())).finish()
}

fn plays(seed: u32) -> Vec<Play> {
    (test_set(seed).iter())
        .map(|case| Play::of(&case.level).unwrap())
        .collect()
}

#[test]
fn each_slip_is_named_and_leaves_the_values_right() {
    use SlipKind::*;
    let utf16 = ("\u{FEFF}".to_owned() + REPORT)
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let changed = |from, to| REPORT.replace(from, to).into_bytes();
    let numbers = REPORT.replace('.', "0").replace('O', "1").replace('@', "2");
    let swapped = changed(
        "Valid moves: 5\nValid pushes: 2",
        "Valid pushes: 2\nValid moves: 5",
    );
    let cases = [
        (Encoding, utf16),
        (Encoding, changed("Final", "\u{FEFF}Final")),
        (Encoding, changed("pushes: 3\n", "pushes: 3\n\x1A")),
        (LineEnds, changed("\n", "\r\n")),
        (NoFinalNewline, REPORT.trim_end().into()),
        (MissingLine, changed("Final layout:\n", "")),
        (ExtraLine, changed("Total", "\nTotal")),
        (
            ExtraLine,
            changed("Final", "Reading the file\n@.......\nValid moves: 0\nFinal"),
        ),
        (Order, swapped),
        (Spacing, changed("\n", " \n")),
        (Spacing, changed(": ", ":")),
        (Spacing, changed(": ", ":\t")),
        (Spacing, changed(": ", ":\u{A0}")),
        (Spacing, changed("@O", "@ O")),
        (Case, changed("layout", "Layout")),
        (Case, changed("O", "o")),
        (ZeroForO, changed("O", "0")),
        (Numbers, numbers.into()),
        (RowLength, changed("@O", "@O.")),
        (Invisible, changed("@", "\x1B[31m@\x1B[0m")),
        (Invisible, changed("@O", "@O\0")),
        (Wording, changed("Total commands:", "Number of commands =")),
        (Wording, changed("pushes: 2", "pushes: 02")),
    ];
    let mut told = String::new();
    for (kind, output) in cases {
        let comparison = compare(&output);
        let kinds: Vec<SlipKind> = comparison.slips.iter().map(|slip| slip.kind).collect();
        assert_eq!(kinds, [kind]);
        assert!(
            comparison.has_right_values() && !comparison.is_exact(),
            "{kind:?}"
        );
        told += &format!("{}\n", comparison.slips[0]);
    }
    insta::assert_snapshot!(told);
    assert!(compare(REPORT).is_exact());
}

#[test]
fn wrong_squares_and_counts_are_listed() {
    let comparison = compare(
        REPORT
            .replace("......@O", "#....@.O")
            .replace(": 5", ": -858993460"),
    );
    let squares = comparison
        .squares
        .iter()
        .map(|s| (s.cell.index(), s.expected, s.found));
    assert!(squares.eq([
        (0, Piece::Empty, '#'),
        (5, Piece::Empty, '@'),
        (6, Piece::Man, '.')
    ]));
    let counts = comparison
        .counts
        .iter()
        .map(|c| (c.name, c.expected, c.found));
    assert!(counts.eq([("Valid moves", 5, -858993460)]));
    assert_eq!(comparison.slips, []);
}

#[test]
fn nothing_and_floods_are_told_in_a_few_slips() {
    assert_eq!(compare("").slips[0].times, 14);
    for unit in ["\n", "........\n", "é"] {
        let flood = unit.repeat(MAX_FILE_BYTES / unit.len() - 200) + "\n" + REPORT;
        let comparison = compare(&flood);
        assert!(comparison.has_right_values());
        let slips = comparison.slips.iter().map(|slip| (slip.kind, slip.times));
        assert!(slips.eq([(SlipKind::ExtraLine, flood.matches('\n').count() - 14)]));
    }
}

#[test]
fn the_set_covers_every_outcome_edge_and_corner() {
    for seed in 0..20 {
        let (mut outcomes, mut corners) = (HashSet::new(), HashSet::new());
        let cases = test_set(seed);
        assert!(cases[0].level.moves.is_empty());
        for case in cases {
            let play = Play::of(&read::level(&case.input, None).unwrap()).unwrap();
            assert_eq!(case.report, student(&play, &[]), "{}", case.name);
            // The cases that are made on purpose must do it, without luck in the long ones.
            for step in play.steps(0..play.len()).filter(|_| play.len() <= 5) {
                let Command::Go(way) = step.command else {
                    panic!()
                };
                outcomes.insert((step.outcome.words, way));
                let man = step.position.player;
                let stopped = man.neighbour(way).unwrap_or(man);
                if step.outcome.effect == Effect::Refused
                    && [0, 7, 56, 63].contains(&stopped.index())
                {
                    corners.insert((stopped, step.position.board[stopped], way));
                }
            }
        }
        // An invalid push has two causes; a corner has two ways out, for the man and for a block.
        assert_eq!((outcomes.len(), corners.len()), (5 * 4, 4 * 2 * 2));
    }
}

#[test]
fn a_seed_always_gives_the_same_set() {
    let cases = test_set(DEFAULT_SEED);
    assert_ne!(cases, test_set(DEFAULT_SEED + 1));
    let names: String = cases.iter().map(|case| case.name.clone() + "\n").collect();
    insta::assert_snapshot!(names + &cases.last().unwrap().report);
}

#[test]
fn the_set_exposes_every_misreading_and_it_is_named() {
    assert_eq!(Misreading::all().len(), 11 + 23);
    for plays in [DEFAULT_SEED, 2].map(plays) {
        for misreading in Misreading::all() {
            let mut named = false;
            for play in &plays {
                let output = student(play, &[misreading]);
                let explanation = explain(play, &output);
                assert_eq!(explanation.is_some(), output != play.output(play.len()));
                if let Some(Explanation { misreadings, .. }) = explanation {
                    assert_eq!(
                        (student(play, &misreadings), misreadings.len()),
                        (output, 1)
                    );
                    named |= misreadings == [misreading];
                }
            }
            assert!(named, "{misreading}");
        }
    }
}

#[test]
fn pairs_are_found_with_the_first_move_that_matters() {
    use Direction::{Down, Left, Right, Up};
    use Misreading::*;
    let play = plays(DEFAULT_SEED).pop().unwrap();
    for pair in [
        [TwoBlocksPushed, LastMoveTwice],
        [PushAlsoAMove, InvalidPushAlsoAMove],
        [AnyRowPushed, ManAndBlocksWrap],
        [RowsRunOn, Directions([Left, Down, Right, Up])],
    ] {
        let explanation = explain(&play, &student(&play, &pair).replace('O', "0")).unwrap();
        assert_eq!(explanation.misreadings, pair);
        let lasting: Vec<_> = pair.into_iter().filter(|&m| m != LastMoveTwice).collect();
        let first_wrong = (0..).find(|&moves| {
            let part = Play::new(
                Rules::BLOCKS,
                &play.position(0).board,
                &play.commands()[..moves],
            );
            student(&part.unwrap(), &lasting) != play.output(moves)
        });
        assert_eq!(Some(explanation.first_move), first_wrong);
    }
    let repeated = explain(&sample(), &student(&sample(), &[LastMoveTwice]));
    assert_eq!(repeated.unwrap().first_move, 11);
    assert_eq!(explain(&sample(), &REPORT.replace(": 5", ": 99")), None);
}

#[test]
fn a_long_failure_shrinks_to_its_cause() {
    let long = test_set(DEFAULT_SEED).pop().unwrap().level;
    for (misreading, blocks) in [(Misreading::TwoBlocksPushed, 2), (Misreading::ManWraps, 0)] {
        let mut runs = 0;
        let mut fails = |level: &Level| {
            runs += 1;
            let play = Play::of(level).unwrap();
            student(&play, &[misreading]) != play.output(play.len())
        };
        let small = shrink(&long, &mut fails).unwrap();
        assert!(fails(&small));
        assert_eq!(
            (small.moves.len(), small.board.find(Piece::Block).count()),
            (1, blocks)
        );
        assert!(runs < 200, "{runs}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn no_change_goes_unreported(
        damage in prop::collection::vec((any::<Index>(), 0..3usize, "[-0-3.oO@ \t\r\n\0\x1A\x1B\u{FEFF}\u{A0}é\\[m]{0,2}"), 1..3),
    ) {
        let mut characters: Vec<char> = REPORT.chars().collect();
        for (place, removed, added) in damage {
            let start = place.index(characters.len() + 1);
            characters.splice(start..characters.len().min(start + removed), added.chars());
        }
        let output: String = characters.into_iter().collect();
        prop_assert_eq!(compare(&output).is_exact(), output == REPORT);
    }

    #[test]
    fn other_bytes_are_never_right(bytes: Vec<u8>) {
        prop_assert!(!compare(bytes).has_right_values());
    }
}
