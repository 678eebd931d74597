//! The solver agrees with plain breadth-first search through the rule sets' own `step`.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use gridstep_grid::rules::lives::life_count;
use gridstep_grid::{
    Board, Cell, Cells, Command, Direction, Ending, Piece, Play, Position, Rules, Solver, Verdict,
    read,
};

/// The fewest moves that win, or `None` inside if none do. `None` if it is too large to tell.
fn breadth_first(rules: Rules, start: Position, targets: Cells) -> Option<Option<usize>> {
    // The trail and the tallies of moves never bear on what a move does.
    let key = |p: &Position| (p.board, (rules == Rules::LIVES).then(|| life_count(p)));
    let mut seen = HashSet::from([key(&start)]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((position, moves)) = queue.pop_front() {
        if rules.is_won(&position, targets) {
            return Some(Some(moves));
        }
        if seen.len() > 10_000 {
            return None;
        }
        for direction in Direction::ALL
            .into_iter()
            .filter(|_| position.ending.is_none())
        {
            let mut next = position;
            (rules.step)(&mut next, Command::Go(direction));
            if seen.insert(key(&next)) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    Some(None)
}

/// Holds the solver to the search, and tells whether there is a solution, if the search could.
fn check(rules: Rules, start: Position, targets: Cells) -> Option<bool> {
    let expected = breadth_first(rules, start, targets)?;
    let found = match Solver::new(rules, &start, targets).finish() {
        Verdict::NoSolution => None,
        Verdict::Solution(moves) => {
            let mut position = start;
            for &direction in &moves {
                assert_eq!(position.ending, None);
                (rules.step)(&mut position, Command::Go(direction));
            }
            assert!(rules.is_won(&position, targets), "{}", start.board);
            Some(moves.len())
        }
        other => panic!("{other:?} on\n{}", start.board),
    };
    assert_eq!(found, expected, "{targets:?} on\n{}", start.board);
    Some(found.is_some())
}

/// Checks many cases, and that enough of them had each answer for that to mean something.
fn check_many(count: usize, rules: Rules, make: impl Fn(&mut Rng) -> (Position, Cells)) {
    let mut random = Rng::with_seed(1);
    let answers: Vec<bool> = (0..count)
        .filter_map(|_| {
            let (start, targets) = make(&mut random);
            check(rules, start, targets)
        })
        .collect();
    let solved = answers.iter().filter(|&&solved| solved).count();
    let unsolved = answers.len() - solved;
    assert!(
        solved.min(unsolved) >= count / 10,
        "{solved} and {unsolved}"
    );
}

fn any_cell(random: &mut Rng) -> Cell {
    Cell::from_index(random.usize(..64)).unwrap()
}

/// A board with these numbers of pieces, after some random moves.
fn any_position(random: &mut Rng, rules: Rules, pieces: &[(Piece, usize)]) -> Position {
    let mut cells: Vec<Cell> = Cell::all().collect();
    random.shuffle(&mut cells);
    let pieces = pieces.iter().flat_map(|&(piece, count)| vec![piece; count]);
    let mut board = Board::EMPTY;
    for (cell, piece) in cells.into_iter().zip(pieces) {
        board[cell] = piece;
    }
    let moves: Vec<Command> = (0..random.usize(..3))
        .map(|_| Command::Go(Direction::ALL[random.usize(..4)]))
        .collect();
    Play::new(rules, &board, &moves).unwrap().position(3)
}

fn position(rules: Rules, rows: [&str; 8]) -> Position {
    rules.start(&read::picture(rules, &rows).unwrap()).unwrap()
}

#[test]
fn blocks_on_open_boards() {
    check_many(60, Rules::BLOCKS, |random| {
        let blocks = random.usize(1..=3);
        let start = any_position(
            random,
            Rules::BLOCKS,
            &[(Piece::Man, 1), (Piece::Block, blocks)],
        );
        (
            start,
            (0..random.usize(1..=blocks))
                .map(|_| any_cell(random))
                .collect(),
        )
    });
}

/// Blocks jam each other here. The targets are where some are after a walk, with one astray at times.
#[test]
fn blocks_on_crowded_boards() {
    check_many(120, Rules::BLOCKS, |random| {
        let pieces = [(Piece::Man, 1), (Piece::Block, random.usize(28..46))];
        let start = any_position(random, Rules::BLOCKS, &pieces);
        let mut end = start;
        for _ in 0..60 {
            (Rules::BLOCKS.step)(&mut end, Command::Go(Direction::ALL[random.usize(..4)]));
        }
        let empty: Vec<Cell> = end.board.find(Piece::Empty).collect();
        let astray = random.choice(empty).filter(|_| random.bool());
        let kept = end.board.find(Piece::Block).filter(|_| random.u8(..4) > 0);
        (start, kept.chain(astray).collect())
    });
}

#[test]
fn save_simba() {
    check_many(500, Rules::SIMBA, |random| {
        let pieces = [
            (Piece::Simba, 1),
            (Piece::Home, 1),
            (Piece::Hyena, random.usize(..35)),
        ];
        (any_position(random, Rules::SIMBA, &pieces), Cells::NONE)
    });
}

#[test]
fn simba_with_lives() {
    check_many(600, Rules::LIVES, |random| {
        let pieces = [
            (Piece::Simba, 1),
            (Piece::Home, 1),
            (Piece::Friend, random.usize(1..20)),
            (Piece::Hyena, random.usize(15..45)),
        ];
        (any_position(random, Rules::LIVES, &pieces), Cells::NONE)
    });
}

/// Home is walled in, so Simba must first gather friends from all over.
#[test]
fn simba_gathers_lives() {
    check_many(40, Rules::LIVES, |random| {
        let pieces = [
            (Piece::Simba, 1),
            (Piece::Home, 1),
            (Piece::Friend, random.usize(2..8)),
        ];
        let mut board = any_position(random, Rules::LIVES, &pieces).board;
        for cell in Cell::all().filter(|cell| cell.row() + cell.column() < 4) {
            board[cell] = Piece::Hyena;
        }
        board.place(Cell::new(0, 0).unwrap(), Piece::Home);
        board.place(
            Cell::new(random.usize(4..8), random.usize(..8)).unwrap(),
            Piece::Simba,
        );
        (Rules::LIVES.start(&board).unwrap(), Cells::NONE)
    });
}

#[test]
fn a_jungle_full_of_friends_is_easy() {
    let rows = [
        "*FFFFFFF", "FFFFFFFF", "FFFFFFFF", "FFFFFFF#", "FFFFFF##", "FFFFF###", "FFFF####",
        "FFF####H",
    ];
    let start = position(Rules::LIVES, rows);
    let verdict = Solver::new(Rules::LIVES, &start, Cells::NONE)
        .with_limit(500)
        .finish();
    assert!(matches!(verdict, Verdict::Solution(moves) if moves.len() == 14));
}

#[test]
fn slices_and_limits() {
    let rows = [
        "@.......", "........", "..O..O..", "........", "........", "..O.....", "........",
        "........",
    ];
    let start = position(Rules::BLOCKS, rows);
    let targets = [0, 7, 63].map(|index| Cell::from_index(index).unwrap());
    let solver = || Solver::new(Rules::BLOCKS, &start, targets.into_iter().collect());
    let whole = solver().finish();
    assert!(matches!(whole, Verdict::Solution(_)));

    let mut sliced = solver();
    let calls = std::iter::repeat_with(|| sliced.advance(10)).take_while(Option::is_none);
    assert!(calls.count() > 10);
    assert_eq!(sliced.advance(0), Some(whole));

    let mut limited = solver().with_limit(50);
    assert_eq!(limited.finish(), Verdict::GaveUp);
    assert!((50..62).contains(&limited.positions()));
    assert_eq!(
        Solver::new(Rules::BLOCKS, &start, Cells::NONE).finish(),
        Verdict::NoGoal
    );
}

#[test]
fn a_game_that_is_over_stays_over() {
    let rows = [
        "*H......", "#.......", "........", "........", "........", "........", "........",
        "........",
    ];
    let start = position(Rules::LIVES, rows);
    for (command, ending, verdict) in [
        (
            Command::Go(Direction::Right),
            Ending::Home,
            Verdict::Solution(Vec::new()),
        ),
        (
            Command::Go(Direction::Down),
            Ending::Dead,
            Verdict::NoSolution,
        ),
        (Command::Key('q'), Ending::Quit, Verdict::NoSolution),
    ] {
        let play = Play::new(Rules::LIVES, &start.board, &[command; 2]).unwrap();
        let end = play.position(1);
        assert_eq!(end.ending, Some(ending));
        assert_eq!(
            Solver::new(Rules::LIVES, &end, Cells::NONE).finish(),
            verdict
        );
        assert_eq!(
            play.first_win(Cells::NONE),
            (ending == Ending::Home).then_some(1)
        );
    }
}

#[test]
fn a_play_is_first_won_when_the_targets_first_fill() {
    let level = read::level(&format!("@O......\n{}3333", "........\n".repeat(7)), None).unwrap();
    let play = Play::of(&level).unwrap();
    let first_win = |column| play.first_win(Cell::new(0, column).into_iter().collect());
    assert_eq!(
        [1, 3, 5, 6].map(first_win),
        [Some(0), Some(2), Some(4), None]
    );
    assert_eq!(play.first_win(Cells::NONE), None);
}
