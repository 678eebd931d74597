//! The Blocks test runner, with programs that run in this process, and the test set's archive.

use gridstep_assignments::blocks::{self, Fault, FaultKind, Results, Runner};
use gridstep_grid::marking::{self, Misreading};
use gridstep_grid::{Command, Direction, Level, Piece, Play};
use gridstep_judge::c::End;

/// A program as a function of the level's play and its right report.
struct Program<F>(F);

impl<F: FnMut(&Play, String) -> Result<(End, Vec<u8>), &'static str>> Runner for Program<F> {
    type Error = &'static str;

    fn run(&mut self, level: &Level) -> Result<(End, Vec<u8>), &'static str> {
        assert!(level.exercise_file().is_ok());
        let play = Play::of(level).unwrap();
        (self.0)(&play, play.output(play.len()))
    }
}

fn test(mut program: impl FnMut(&Play, String) -> (End, String)) -> Results {
    let run = |play: &Play, report| {
        let (end, text) = program(play, report);
        Ok((end, text.into_bytes()))
    };
    blocks::test(&mut Program(run), 1).unwrap()
}

const EXITED: End = End::Exited { error: None };

fn valid_pushes(play: &Play) -> u32 {
    play.position(play.len()).counters[1]
}

/// The kind of the shrunk failure, and its numbers of moves and blocks.
fn smallest(results: &Results) -> (FaultKind, usize, usize) {
    let fault: &Fault = results.smallest.as_ref().unwrap();
    let blocks = fault.level.board.find(Piece::Block).count();
    (fault.kind(), fault.play.len(), blocks)
}

#[test]
fn a_right_report_passes_whatever_the_exit_status() {
    let error = Some("exit status: 7".to_owned());
    let results = test(|_, report| {
        (
            End::Exited {
                error: error.clone(),
            },
            report,
        )
    });
    assert_eq!((results.passed, results.total), (49, 49));
    assert!(results.smallest.is_none() && results.misreading().is_none());
}

#[test]
fn a_misreading_is_named_and_shrunk_to_one_push() {
    let results = test(|play, report| {
        let moves = play.position(play.len()).counters[0];
        let [right, wrong] =
            [moves, moves + valid_pushes(play)].map(|n| format!("Valid moves: {n}\n"));
        (EXITED, report.replace(&right, &wrong))
    });
    assert_eq!(smallest(&results), (FaultKind::WrongReport, 1, 1));
    assert_eq!(
        results.misreading().unwrap().2.misreadings,
        [Misreading::PushAlsoAMove]
    );
}

#[test]
fn shrinking_keeps_to_the_kind_of_the_first_fault() {
    let mut has_crashed = false;
    let results = test(|play, report| match valid_pushes(play) {
        0 if has_crashed => (EXITED, report + " "),
        0 => (EXITED, report),
        _ => {
            has_crashed = true;
            (End::Crashed("signal: 11".into()), report)
        }
    });
    assert!(
        results
            .failures
            .iter()
            .any(|(_, fault)| fault.kind() == FaultKind::WrongFormat)
    );
    assert_eq!(smallest(&results), (FaultKind::Crashed, 1, 1));
}

#[test]
fn a_hang_is_shrunk_to_the_push_that_causes_it() {
    let is_push_off_the_bottom = |play: &Play, step: usize| {
        let (before, after) = (play.position(step), play.position(step + 1));
        let man = before.board.find(Piece::Man).next().unwrap();
        after.counters[3] > before.counters[3]
            && man.row() == 6
            && play.commands()[step] == Command::Go(Direction::Down)
    };
    let results = test(|play, report| {
        let hangs = (0..play.len()).any(|step| is_push_off_the_bottom(play, step));
        (if hangs { End::OutOfTime } else { EXITED }, report)
    });
    assert_eq!(results.failures[0].0, "25-push-off-edge-down");
    assert_eq!(smallest(&results), (FaultKind::OutOfTime, 1, 1));
}

#[test]
fn a_program_that_hangs_is_waited_for_only_a_few_times() {
    let mut runs = 0;
    let results = test(|_, _| {
        runs += 1;
        (End::OutOfTime, String::new())
    });
    assert_eq!((results.failures.len(), results.skipped()), (3, 46));
    assert!(runs <= 13, "{runs}");
}

#[test]
fn an_error_of_the_runner_ends_the_test_even_while_shrinking() {
    for last_run in [1, 50] {
        let mut runs = 0;
        let run = |_: &Play, _| {
            runs += 1;
            let (end, output) = (EXITED, Vec::new());
            (runs < last_run)
                .then_some((end, output))
                .ok_or("interrupted")
        };
        assert_eq!(blocks::test(&mut Program(run), 1), Err("interrupted"));
        assert_eq!(runs, last_run);
    }
}

#[test]
fn the_archive_unpacks_to_the_test_files() {
    let bytes = gridstep_marking::zip::write(&marking::test_files(7)).unwrap();
    let archive = rawzip::ZipArchive::from_slice(&bytes).unwrap();
    let unpacked: Vec<(String, String)> = (archive.entries().map(Result::unwrap))
        .map(|header| {
            let packed = archive.get_entry(header.wayfinder()).unwrap().data();
            let text = miniz_oxide::inflate::decompress_to_vec(packed).unwrap();
            assert_eq!(header.crc32(), rawzip::crc32(&text));
            let path = header.file_path().try_normalize().unwrap();
            (path.as_ref().into(), String::from_utf8(text).unwrap())
        })
        .collect();
    assert_eq!(unpacked, marking::test_files(7));
}
