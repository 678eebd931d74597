//! `cargo bench -p gridstep-cli --bench blocks [-- STUDENTS]`: a class of `blocks.c` marked by
//! `gridstep check`, beside compiling each with `cc` and running the same cases. Both use every core.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use gridstep_grid::marking::{BlocksCase, DEFAULT_SEED, test_set};
use gridstep_judge::{Build, Options, check};
use gridstep_language::SourceFile;

const SOLUTION: &str = include_str!("../../../levels/solutions/22-blocks-solution.c");
const BUG: &str = include_str!("../../../levels/solutions/23-blocks-bug.c");
const STARTER: &str = include_str!("../../../levels/programs/21-blocks-starter.c");
const PADDED: &str =
    include_str!("../../assignments/tests/assignments/blocks/programs/padded-chars.c");
const FLAT: &str =
    include_str!("../../assignments/tests/assignments/blocks/programs/flat-read-first.c");
const HEAP: &str = include_str!("../../assignments/tests/assignments/blocks/programs/heap-rows.c");

fn main() {
    let students = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(300);
    let kinds = kinds();
    println!("{:<36}{:>10}", "One blocks.c", "median");
    for (name, source, _) in &kinds {
        println!("  {name:<34}{:>7.1} ms", check_seconds(source) * 1e3);
    }
    let folder = tempfile::tempdir().unwrap();
    let class = folder.path().join("class");
    let sources = write_class(&class, &kinds, students);
    let (ours, our_passes) = timed(|| mark_with_gridstep(&class));
    if Command::new("cc").arg("--version").output().is_err() {
        return println!("\n{students} students took {ours:.2} s. There is no cc to compare with.");
    }
    let cases = write_cases(&folder.path().join("cases"));
    let (theirs, their_passes) = timed(|| mark_with_cc(&sources, &cases));
    assert_eq!(our_passes, their_passes);
    println!(
        "\n{students} students on {} cores, of whom {our_passes} pass",
        cores()
    );
    println!("  {:<34}{ours:>8.2} s", "gridstep check");
    println!("  {:<34}{theirs:>8.2} s", "cc -O0, then each case");
    println!(
        "  {:<34}{:>8.1} (the target is 3)",
        "times as fast",
        theirs / ours
    );
}

/// Each kind of submission, and how many of each 20 students hand it in.
fn kinds() -> Vec<(&'static str, String, usize)> {
    let changed = |old, new| SOLUTION.replacen(old, new, 1);
    vec![
        ("right", SOLUTION.into(), 6),
        ("right, padded", PADDED.into(), 3),
        ("right, searching for the man", FLAT.into(), 2),
        ("right, on the heap", HEAP.into(), 1),
        ("off the board", BUG.into(), 2),
        (
            "a push is a move too",
            changed("valid_pushes++", "valid_pushes++, valid_moves++"),
            2,
        ),
        ("a trailing space", changed("moves: %d", "moves: %d "), 2),
        ("the starter", STARTER.into(), 1),
        ("does not compile", changed("total++", "totl++"), 1),
        // The class has none of these, since the other side's time would be its time limit.
        ("endless", changed("&code) == 1", "&code) != 0"), 0),
    ]
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// From the text to the report.
fn check_seconds(source: &str) -> f64 {
    let check = || {
        let build = Build::new(SourceFile::new("blocks.c", source));
        let blocks = gridstep_assignments::by_id("blocks").unwrap();
        check(blocks, build.into(), Options::default()).finish()
    };
    let mut times = [(); 7].map(|()| timed(check).0);
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Gives each student a folder. No two files are the same.
fn write_class(class: &Path, kinds: &[(&str, String, usize)], students: usize) -> Vec<PathBuf> {
    let mix = kinds
        .iter()
        .flat_map(|(_, source, share)| std::iter::repeat_n(source, *share));
    let write = |(number, source)| {
        let folder = class.join(format!("student-{number:04}"));
        fs::create_dir_all(&folder).unwrap();
        let path = folder.join("blocks.c");
        fs::write(&path, format!("// Student {number}\n{source}")).unwrap();
        path
    };
    (1..=students).zip(mix.cycle()).map(write).collect()
}

/// Each case's folder, with its report.
fn write_cases(top: &Path) -> Vec<(PathBuf, String)> {
    let write = |case: BlocksCase| {
        let folder = top.join(case.name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("blocks1.txt"), case.input).unwrap();
        (folder, case.report)
    };
    test_set(DEFAULT_SEED).into_iter().map(write).collect()
}

/// How many pass.
fn mark_with_gridstep(class: &Path) -> usize {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridstep"));
    let csv = command
        .arg("check")
        .arg(class)
        .arg("--csv")
        .output()
        .unwrap()
        .stdout;
    String::from_utf8(csv)
        .unwrap()
        .matches(",blocks,true,")
        .count()
}

/// How many pass. It neither shrinks nor explains a failure.
fn mark_with_cc(sources: &[PathBuf], cases: &[(PathBuf, String)]) -> usize {
    let passes = |source: &PathBuf| {
        let program = source.with_extension("out");
        let mut cc = Command::new("cc");
        cc.arg(source).arg("-o").arg(&program).stderr(Stdio::null());
        let is_right = |(folder, report): &&(PathBuf, String)| {
            Command::new(&program)
                .current_dir(folder)
                .output()
                .unwrap()
                .stdout
                == report.as_bytes()
        };
        cc.status().unwrap().success() && cases.iter().filter(is_right).count() == cases.len()
    };
    let (next, passed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    thread::scope(|scope| {
        for _ in 0..cores() {
            scope.spawn(|| {
                while let Some(source) = sources.get(next.fetch_add(1, Relaxed)) {
                    passed.fetch_add(passes(source).into(), Relaxed);
                }
            });
        }
    });
    passed.into_inner()
}
