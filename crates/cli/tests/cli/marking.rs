//! `gridstep compare`, `cases`, `test` and `solve`, as a shell sees them.

use crate::*;

const INPUT: &str = include_str!("../../../grid/tests/cases/blocks1.txt");
const REPORT: &str = include_str!("../../../grid/tests/cases/blocks1.out");

/// A scratch folder that holds the sample as blocks1.txt.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(folder_of(&[("blocks1.txt", INPUT)]))
    }

    /// The exit status, and standard output followed by standard error.
    fn gridstep(&self, arguments: &str, input: &str) -> (i32, String) {
        let (status, out, err) = run_in(&self.0, arguments.split(' '), input);
        (status, out + &err)
    }

    #[track_caller]
    fn expect(&self, arguments: &str, input: &str, status: i32, words: &str) {
        let (found, text) = self.gridstep(arguments, input);
        assert!(found == status && text.contains(words), "{found}: {text}");
    }
}

#[test]
fn compare_says_what_differs_and_why() {
    let scratch = Folder::new();
    scratch.expect("compare -", REPORT, 0, "matches the report exactly");
    let wrong = REPORT.replace("moves: 5", "moves: 7 ");
    let told = "\
The output differs from the report:
  Valid moves should be 5, but is 7.
  Line 11: a space at the end of the line: found `Valid moves: 7 `, expected `Valid moves: 7`.

The same board and counts come from a program that:
  counts a valid push as a valid move too
";
    scratch.expect("compare - blocks1.txt", &wrong, 1, told);
    scratch.expect(
        "compare -",
        &wrong,
        1,
        "It first matters at move 2, down (valid push).",
    );
    scratch.expect(
        "compare -",
        &REPORT.replace("@O", "O@"),
        1,
        "Row 0, column 6 should be `@` (man), but is `O`.",
    );
    scratch.expect("compare -", &"x".repeat((8 << 20) + 1), 1, "limit of 8 MB");
    scratch.expect("compare - -", "", 2, "only one file");
}

#[test]
fn cases_writes_files_with_their_reports_and_overwrites_nothing() {
    let scratch = Folder::new();
    scratch.expect("cases set --seed 9", "", 0, "Wrote 98 files");
    for case in gridstep_grid::marking::test_set(9) {
        let read =
            |file| fs::read_to_string(scratch.0.path().join("set").join(&case.name).join(file));
        assert_eq!(read("blocks1.txt").unwrap(), case.input);
        assert_eq!(read("expected.txt").unwrap(), case.report);
    }
    scratch.expect("cases set", "", 1, "set is not empty");
    scratch.expect("cases blocks1.txt", "", 1, "cannot write in");
}

#[test]
fn solve_gives_each_verdict() {
    let scratch = Folder::new();
    let jungle = include_str!("../../../../levels/21-friend-in-need.json");
    let (status, script) = scratch.gridstep("solve -", jungle);
    assert!(
        status == 0 && script.starts_with("// shortest solution: 9 moves\n"),
        "{script}"
    );
    scratch.expect(
        &format!("simba - --keys {}", script.replace(' ', "")),
        jungle,
        0,
        "Simba is Home",
    );
    scratch.expect(
        "solve -",
        include_str!("../../../../levels/31-round-the-block.json"),
        0,
        "7 moves",
    );
    scratch.expect(
        "solve -",
        include_str!("../../../../levels/13-no-way-home.json"),
        1,
        "no solution",
    );
    scratch.expect("solve blocks1.txt", "", 1, "has no targets");
}

#[test]
fn test_refuses_what_it_cannot_run() {
    let scratch = Folder::new();
    scratch.expect("test absent", "", 1, "cannot run absent");
    scratch.expect("test blocks1.txt", "", 1, "name the compiled program");
    scratch.expect("test absent --time-limit NaN", "", 2, "number of seconds");
}

/// These compile `programs/blocks.c` with `cc`.
#[cfg(unix)]
mod c_programs {
    use gridstep_grid::{Level, Piece};

    use super::*;

    /// No machine is so busy that a program which ends runs out of this time.
    const AMPLE_TIME: &str = "--time-limit 3600";

    fn compiled(fault: &str) -> Folder {
        let scratch = Folder::new();
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/blocks.c");
        let mut cc = Command::new("cc");
        cc.args([source, "-o", "student", &format!("-DFAULT={fault}")]);
        cc.current_dir(&scratch.0).assert().success();
        scratch
    }

    /// What is printed about a program that fails, and the level that its link opens.
    fn failure(fault: &str, options: &str) -> (String, Level) {
        let arguments = format!("test student --site https://example.org/grid/ {options}");
        let (status, text) = compiled(fault).gridstep(&arguments, "");
        assert_eq!(status, 1, "{text}");
        let mut lines = text.lines();
        let fragment = lines.find_map(|line| line.strip_prefix("https://example.org/grid/#"));
        let level = gridstep_document::link::read(fragment.expect(&text))
            .unwrap()
            .0
            .level
            .unwrap();
        assert!(text.contains(&level.board.to_string()), "{text}");
        (text, level)
    }

    fn size(level: &Level) -> (usize, usize) {
        (
            level.script().commands().len(),
            level.board.find(Piece::Block).count(),
        )
    }

    #[test]
    fn right_programs_pass() {
        for fault in ["NONE", "READS_STDIN", "RETURNS_7", "DETACHES"] {
            compiled(fault).expect(
                &format!("test ./student {AMPLE_TIME}"),
                "",
                0,
                "Passed 49 of 49 cases.",
            );
        }
    }

    #[test]
    fn wrong_programs_are_explained_and_shrunk() {
        for (fault, words, moves_and_blocks) in [
            (
                "PUSH_IS_MOVE",
                "counts a valid push as a valid move too\n",
                (1, 1),
            ),
            ("TWO_BLOCKS", "pushes two blocks at once", (1, 2)),
            ("FEOF_LOOP", "reads the last move twice", (1, 0)),
            ("WRAPS", "lets the man wrap round", (1, 0)),
            (
                "UPSIDE_DOWN",
                "2 goes down (not up), 4 goes up (not down)\n",
                (1, 0),
            ),
            ("ZERO_FOR_O", "the digit `0`", (0, 1)),
            (
                "KEEPS_100_MOVES",
                "Total commands should be 101, but is 100",
                (101, 0),
            ),
            ("CRASHES", "The program crashed (signal: 6", (1, 1)),
            ("FLOODS", "The program printed more than 1 MB", (0, 0)),
        ] {
            let (text, level) = failure(fault, AMPLE_TIME);
            assert!(text.contains(words), "{text}");
            assert_eq!(size(&level), moves_and_blocks, "{text}");
        }
    }

    #[test]
    fn a_program_that_hangs_is_stopped() {
        let (text, level) = failure("HANGS", "--time-limit 0.01");
        assert_eq!(text.matches(": ran out of time").count(), 3, "{text}");
        assert_eq!(size(&level), (0, 0), "{text}");
    }

    #[test]
    fn what_a_program_forks_is_ended() {
        let scratch = compiled("FORKS");
        scratch.expect(
            &format!("test student {AMPLE_TIME}"),
            "",
            0,
            "Passed 49 of 49 cases.",
        );
        // The lock is free once every child has gone. One that was left alive deletes the file.
        let lock = scratch.0.path().join("lock");
        fs::File::open(&lock).unwrap().lock().unwrap();
        assert!(lock.exists());
    }
}
