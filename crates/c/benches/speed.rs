//! Times the machine beside `cc -O0` under valgrind, and checks the target.
//!
//! `cargo bench -p gridstep-c` prints a table, and with `-- --json` one object. Each time is the
//! best of several, taken in turn with the other side's, since other work only ever adds to it.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use gridstep_c::{Debugger, Program, Setup, compile};
use gridstep_language::{Goal, Place, SourceFile, Stop};
use serde_json::json;

const PROGRAMS: [(&str, &str); 6] = [
    ("fib", include_str!("programs/fib.c")),
    ("sieve", include_str!("programs/sieve.c")),
    ("walk", include_str!("programs/walk.c")),
    ("sort", include_str!("programs/sort.c")),
    ("list", include_str!("programs/list.c")),
    ("strings", include_str!("programs/strings.c")),
];

const TARGET: &str = "run, times the speed under valgrind (geometric mean)";

fn main() {
    let runs = PROGRAMS.map(|(name, source)| (name, race(name, source)));
    let ratios = runs
        .iter()
        .map(|(_, (ours, theirs))| Some((*theirs)? / ours));
    let speedup = ratios
        .product::<Option<f64>>()
        .map(|product| product.powf(1.0 / runs.len() as f64));
    let others = history();
    if std::env::args().any(|argument| argument == "--json") {
        let programs = runs.map(|(name, (ours, theirs))| json!({"name": name, "gridstep_seconds": ours, "valgrind_seconds": theirs}));
        let targets = speedup.map(|value| json!({"name": TARGET, "value": value, "target": "at least 2.5", "met": value >= 2.5}));
        let others = others.map(|(name, value)| json!({"name": name, "value": value}));
        return println!(
            "{}",
            json!({"programs": programs, "targets": targets.as_slice(), "others": others})
        );
    }
    println!("seconds to run                  gridstep       valgrind");
    for (name, (ours, theirs)) in runs {
        let theirs = theirs.map_or("-".to_owned(), |seconds| format!("{seconds:.2}"));
        println!("{name:<30} {ours:>9.2} {theirs:>14}");
    }
    println!();
    match speedup {
        Some(value) => {
            let verdict = if value >= 2.5 { "met" } else { "MISSED" };
            println!("{TARGET:<58} {value:>7.2}  at least 2.5   {verdict}");
        }
        None => println!("The comparison is skipped, as it needs both `cc` and `valgrind`."),
    }
    for (name, value) in others {
        println!("{name:<58} {value:>7.2}");
    }
}

/// Our seconds, with every check and history on as they always are, and valgrind's.
fn race(name: &str, source: &str) -> (f64, Option<f64>) {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let file = format!("{}/benches/programs/{name}.c", env!("CARGO_MANIFEST_DIR"));
    let built = Command::new("cc")
        .args(["-O0", &file, "-o"])
        .arg(&binary)
        .status();
    let is_built = built.is_ok_and(|status| status.success());
    let (mut ours, mut theirs) = (f64::MAX, None);
    for _ in 0..3 {
        let mut debugger = Debugger::new(program(source), Setup::default());
        ours = ours.min(timed(|| assert_eq!(debugger.run(u64::MAX), Stop::Halted)).0);
        let run =
            is_built.then(|| timed(|| Command::new("valgrind").arg("-q").arg(&binary).output()));
        if let Some((seconds, Ok(run))) = run {
            assert_eq!(
                debugger.output(),
                run.stdout,
                "{name} prints something else"
            );
            theirs = Some(seconds.min(theirs.unwrap_or(seconds)));
        }
    }
    (ours, theirs)
}

fn history() -> [(&'static str, f64); 11] {
    const INNER_LOOP: Place = Place { file: 0, line: 20 };
    const STARTS: u32 = 10_000;
    let [_, (_, sieve), (_, walk), ..] = PROGRAMS;
    let mut debugger = Debugger::new(program(sieve), Setup::default());
    debugger.run(u64::MAX);
    let bytes = debugger.history_bytes();
    let (step_back, _) = timed(|| {
        debugger.set_goal(Goal::StepBack);
        assert_eq!(debugger.run(u64::MAX), Stop::Done);
    });
    let walk = program(walk);
    let start = |_| {
        drop(std::hint::black_box(Debugger::new(
            walk.clone(),
            Setup::default(),
        )))
    };
    let (starts, _) = timed(|| (0..STARTS).for_each(start));
    let slowdown = |prepare: fn(&mut Debugger)| run_time(sieve, prepare) / run_time(sieve, |_| {});
    let last_line = |debugger: &mut Debugger| {
        debugger.set_breakpoints(&[(Place { file: 0, line: 23 }, String::new())])
    };
    [
        (
            "sieve with a breakpoint at its end, times as long",
            slowdown(last_line),
        ),
        (
            "sieve watching `round`, times as long",
            slowdown(|debugger| debugger.set_watches(&["round in main()".into()])),
        ),
        (
            "sieve watching `crossed[10]`, times as long",
            slowdown(|debugger| debugger.set_watches(&["crossed[10]".into()])),
        ),
        (
            "sieve watching both, times as long",
            slowdown(|debugger| {
                debugger.set_watches(&["round in main()".into(), "crossed[10]".into()])
            }),
        ),
        (
            "sieve with `j == 7` on its inner loop, times as long",
            slowdown(|debugger| debugger.set_breakpoints(&[(INNER_LOOP, "j == 7".into())])),
        ),
        (
            "sieve with `j % 2 == 7` there, times as long",
            slowdown(|debugger| debugger.set_breakpoints(&[(INNER_LOOP, "j % 2 == 7".into())])),
        ),
        (
            "sieve with `crossed[j] > i` there, times as long",
            slowdown(|debugger| debugger.set_breakpoints(&[(INNER_LOOP, "crossed[j] > i".into())])),
        ),
        (
            "sieve by Step out, times as long",
            slowdown(|debugger| debugger.set_goal(Goal::StepOut)),
        ),
        ("history at the end of sieve, MB", bytes as f64 / 1e6),
        ("a step back from there, ms", step_back * 1e3),
        ("start a run, µs", starts / f64::from(STARTS) * 1e6),
    ]
}

/// The seconds to the end, going on after each stop.
fn run_time(source: &str, prepare: fn(&mut Debugger)) -> f64 {
    let once = |_| {
        let mut debugger = Debugger::new(program(source), Setup::default());
        prepare(&mut debugger);
        timed(|| while debugger.run(u64::MAX) != Stop::Halted {}).0
    };
    (0..3).map(once).fold(f64::MAX, f64::min)
}

fn program(text: &str) -> Arc<Program> {
    let (name, text) = ("bench.c".to_owned(), text.to_owned());
    compile(&[SourceFile::new(name, text)])
        .program
        .expect("it compiles")
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}
