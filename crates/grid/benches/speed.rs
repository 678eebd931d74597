//! Times the solver and the marking tools at their worst: `cargo bench -p gridstep-grid`.
//!
//! Each time is the best of five, since other work only ever adds to it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use gridstep_grid::marking::{Comparison, Diagnosis, test_files};
use gridstep_grid::{Cell, Command, Direction, MAX_FILE_BYTES, Play, Rules, Solver, Verdict, read};

/// Four loose blocks, far from their targets in the corners, take the solver to its limit.
const BOARD: [&str; 8] = [
    "........", "........", "...O....", "..O@O...", "...O....", "........", "........", "........",
];

fn main() {
    let board = read::picture(Rules::BLOCKS, &BOARD).unwrap();
    let start = Rules::BLOCKS.start(&board).unwrap();
    let corners = [0, 7, 56, 63]
        .into_iter()
        .filter_map(Cell::from_index)
        .collect();
    let solver = || Solver::new(Rules::BLOCKS, &start, corners);
    time("solver: start", solver);
    time("solver: to the limit", || {
        assert_eq!(solver().finish(), Verdict::GaveUp)
    });
    show("solver: longest slice of 5,000", || {
        let (mut solver, mut longest, mut verdict) = (solver(), Duration::ZERO, None);
        while verdict.is_none() {
            longest = longest.max(elapsed(|| verdict = solver.advance(5000)));
        }
        longest
    });

    let mut random = Rng::with_seed(1);
    let commands: Vec<Command> = (0..100_000)
        .map(|_| Command::Go(Direction::ALL[random.usize(..4)]))
        .collect();
    let play = Play::new(Rules::BLOCKS, &board, &commands).unwrap();
    let unexplained = play.output(play.len()).replace("100000", "7");
    let comparison = Comparison::new(&play, unexplained.as_bytes());
    time("compare: a report", || {
        Comparison::new(&play, unexplained.as_bytes())
    });
    for (name, unit) in [("newlines", "\n"), ("CRLF rows", "........\r\n")] {
        let flood = unit.repeat(MAX_FILE_BYTES / unit.len());
        time(&format!("compare: 8 MB of {name}"), || {
            Comparison::new(&play, flood.as_bytes())
        });
    }
    time("every misreading, 100,000 moves", || {
        Diagnosis::new(&play, &comparison).finish()
    });
    time("test set", || test_files(1));
}

fn time<T>(name: &str, work: impl Fn() -> T) {
    show(name, || elapsed(|| drop(black_box(work()))));
}

fn show(name: &str, measure: impl Fn() -> Duration) {
    let best = (0..5).map(|_| measure()).min().unwrap();
    println!("{name:36}{:9.3} ms", best.as_secs_f64() * 1000.0);
}

fn elapsed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}
