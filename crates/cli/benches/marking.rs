//! `cargo bench -p gridstep-cli`: one submission in the library, and classes through the command.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use gridstep_assignments::{in_lc3, meant_by};
use gridstep_judge::{Build, Options, check};
use gridstep_language::SourceFile;

const SIMBA: &str = include_str!("../../../levels/solutions/02-simba-solution.asm");
const BUG: &str = include_str!("../../../levels/solutions/03-simba-bug.asm");
const LIVES: &str = include_str!("../../../levels/solutions/05-lives-solution.asm");
const STARTER: &str = include_str!("../../../levels/programs/01-simba-starter.asm");

/// A kind of submission, and how many of each 20 students hand it in.
struct Kind {
    name: &'static str,
    source: String,
    passes: bool,
    share: usize,
}

fn main() {
    let kinds = kinds();
    println!("{:<28}{:>10}", "One submission", "median");
    for kind in &kinds {
        println!(
            "  {:<26}{:>7.1} ms",
            kind.name,
            check_time(kind).as_secs_f64() * 1e3
        );
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let title = format!("A class on {cores} cores");
    println!(
        "\n{title:<28}{:>10}{:>14}{:>14}",
        "in all", "a student", "peak memory"
    );
    for students in [300, 3_000] {
        let class = tempfile::tempdir().unwrap();
        let passing = write_class(class.path(), &kinds, students);
        let (time, peak) = mark(class.path(), students, passing);
        println!(
            "  {:<26}{:>8.1} s{:>11.1} ms{:>14}",
            format!("{students} students"),
            time.as_secs_f64(),
            time.as_secs_f64() * 1e3 / students as f64,
            peak.map_or("unknown".into(), |kilobytes| format!(
                "{:.1} MB",
                kilobytes as f64 / 1024.0
            )),
        );
    }
}

fn kinds() -> Vec<Kind> {
    let kind = |name, source: &str, passes, share| Kind {
        name,
        source: source.into(),
        passes,
        share,
    };
    let changed = |old, new| SIMBA.replace(old, new);
    vec![
        kind("right", SIMBA, true, 12),
        // A class has one assignment, so this is only timed by itself.
        kind("right, with lives", LIVES, true, 0),
        kind("a wrong wall", BUG, false, 2),
        kind(
            "a wrong address",
            &changed("ADD R0, R0, #4", "ADD R0, R0, #2"),
            false,
            2,
        ),
        kind("stubs", STARTER, false, 1),
        kind("endless", &changed("LD R7, SM_R7", ""), false, 2),
        kind(
            "does not assemble",
            &changed("JSR SAFE_MOVE", "JSR SAFE"),
            false,
            1,
        ),
    ]
}

/// From the text to the report.
fn check_time(kind: &Kind) -> Duration {
    let file = SourceFile::new("Program4.asm", kind.source.clone());
    let mut times = [(); 15].map(|()| {
        let start = Instant::now();
        let build = Build::new(file.clone());
        let assignment = meant_by(&build, &in_lc3()).unwrap();
        let report = check(assignment, build.into(), Options::default()).finish();
        assert_eq!(report.passed(), kind.passes, "{}", kind.name);
        start.elapsed()
    });
    times.sort();
    times[times.len() / 2]
}

/// Gives each student a folder, and says how many should pass. No two files are the same.
fn write_class(class: &Path, kinds: &[Kind], students: usize) -> usize {
    let mix = kinds
        .iter()
        .flat_map(|kind| std::iter::repeat_n(kind, kind.share));
    let mut passing = 0;
    for (number, kind) in (1..=students).zip(mix.cycle()) {
        let name = format!("student-{number:04}");
        let folder = class.join(&name);
        fs::create_dir(&folder).unwrap();
        fs::write(
            folder.join("Program4.asm"),
            format!("; {name}\n{}", kind.source),
        )
        .unwrap();
        passing += usize::from(kind.passes);
    }
    passing
}

/// The time that `gridstep check` takes, and its peak memory in kilobytes.
fn mark(class: &Path, students: usize, passing: usize) -> (Duration, Option<u64>) {
    let marks = tempfile::NamedTempFile::new().unwrap();
    let start = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_gridstep"))
        .arg("check")
        .arg(class)
        .arg("--csv")
        .stdout(marks.reopen().unwrap())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(peak_memory(child.id()));
        thread::sleep(Duration::from_millis(10));
    }
    let time = start.elapsed();
    let csv = fs::read_to_string(marks).unwrap();
    assert_eq!(
        (csv.lines().count() - 1, csv.matches(",true,").count()),
        (students, passing)
    );
    (time, peak)
}

/// Only Linux tells, and only while the process runs.
fn peak_memory(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse().ok()
}
