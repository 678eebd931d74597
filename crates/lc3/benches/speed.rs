//! Times the machine and the assembler beside `lc3-ensemble`, and checks the targets.
//!
//! `cargo bench -p gridstep-lc3` prints a table, and with `-- --json` one object. Each time is the
//! best of several, taken in turn with the other side's, since other work only ever adds to it.

use std::hint::black_box;
use std::time::Instant;

use gridstep_language::{Goal, Stop};
use gridstep_lc3::{Debugger, Program, Reg, Settings, Unit, assemble};
use lc3_ensemble::asm::ObjectFile;
use lc3_ensemble::sim::device::BufferedDisplay;
use lc3_ensemble::sim::mem::MachineInitStrategy;
use lc3_ensemble::sim::{SimFlags, Simulator};
use serde_json::{Value, json};

const PROGRAMS: [(&str, &str); 3] = [
    ("alu", include_str!("programs/alu.asm")),
    ("fib", include_str!("programs/fib.asm")),
    ("sieve", include_str!("programs/sieve.asm")),
];

/// The worst case for history: it rewrites nearly all of user memory between checkpoints.
const SWEEP: &str = "
        .ORIG x3000
        AND R0, R0, #0
AGAIN   LD R1, FROM
        LD R2, SIZE
        ADD R0, R0, #1
NEXT    STR R0, R1, #0
        ADD R1, R1, #1
        ADD R2, R2, #-1
        BRnp NEXT
        BR AGAIN
FROM    .FILL x3100
SIZE    .FILL xCD00
        .END";

struct Target {
    name: &'static str,
    value: f64,
    bound: Bound,
}

enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

fn main() {
    let runs = PROGRAMS.map(|(name, source)| (name, race(source)));
    let ratios = runs.iter().map(|(_, [ours, theirs])| ours / theirs);
    let speedup = ratios.product::<f64>().powf(1.0 / runs.len() as f64);
    let [ours, theirs] = assembly_seconds();
    let (history_bytes, step_back) = after_a_billion();
    let target = |name, value, bound| Target { name, value, bound };
    let targets = [
        target(
            "run, times lc3-ensemble's speed (geometric mean)",
            speedup,
            Bound::AtLeast(16.0),
        ),
        target(
            "assemble 1,000 lines, times lc3-ensemble's speed",
            theirs / ours,
            Bound::AtLeast(1.0),
        ),
        target(
            "history after a billion instructions, MB",
            history_bytes as f64 / 1e6,
            Bound::AtMost(64.0),
        ),
        target(
            "a step back after a billion instructions, ms",
            step_back * 1e3,
            Bound::AtMost(50.0),
        ),
    ];
    let others = [
        ("assemble 1,000 lines, ms", ours * 1e3),
        (
            "assemble 2,000 long labels and 2,000 typos, ms",
            typo_seconds() * 1e3,
        ),
        (
            "restore, call a short subroutine and list its writes, µs",
            call_seconds() * 1e6,
        ),
    ];
    if std::env::args().any(|argument| argument == "--json") {
        let programs = runs.map(|(name, [ours, theirs])| json!({"name": name, "gridstep_per_second": ours, "ensemble_per_second": theirs}));
        let others = others.map(|(name, value)| json!({"name": name, "value": value}));
        return println!(
            "{}",
            json!({"programs": programs, "targets": targets.map(Target::json), "others": others})
        );
    }
    println!("million instructions a second   gridstep   lc3-ensemble");
    for (name, [ours, theirs]) in runs {
        println!("{name:<30} {:>9.1} {:>14.1}", ours / 1e6, theirs / 1e6);
    }
    println!();
    for target in targets {
        let (goal, is_met) = target.verdict();
        println!(
            "{:<58} {:>7.2}  {goal:<12} {}",
            target.name,
            target.value,
            if is_met { "met" } else { "MISSED" }
        );
    }
    for (name, value) in others {
        println!("{name:<58} {value:>7.2}");
    }
}

impl Target {
    fn verdict(&self) -> (String, bool) {
        match self.bound {
            Bound::AtLeast(least) => (format!("at least {least}"), self.value >= least),
            Bound::AtMost(most) => (format!("at most {most}"), self.value <= most),
        }
    }

    fn json(self) -> Value {
        let (goal, is_met) = self.verdict();
        json!({"name": self.name, "value": self.value, "target": goal, "met": is_met})
    }
}

/// Instructions a second: ours, with findings and history on as they always are, and theirs.
fn race(source: &str) -> [f64; 2] {
    let mut best = [0.0f64; 2];
    for _ in 0..3 {
        let mut ours = debugger(source);
        let our_time = seconds(|| assert_eq!(ours.run(u64::MAX), Stop::Halted));

        let machine_init = MachineInitStrategy::Known { value: 0 };
        let mut theirs = Simulator::new(SimFlags {
            machine_init,
            ..SimFlags::default()
        });
        let display = BufferedDisplay::default();
        theirs.device_handler.set_display(display.clone());
        theirs.load_obj_file(&their_object(source)).unwrap();
        let their_time = seconds(|| theirs.run().unwrap());

        let (machine, answer) = (ours.machine(), display.get_buffer().read().unwrap());
        assert!(answer.len() == 4 && machine.console().tail().starts_with(&answer));
        assert_eq!(machine.findings().count(), 0);
        best[0] = best[0].max(machine.steps() as f64 / our_time);
        best[1] = best[1].max(theirs.instructions_run as f64 / their_time);
    }
    best
}

fn assembly_seconds() -> [f64; 2] {
    let routine = |n| {
        format!(
            "; Routine {n}\nROUTINE_{n} ST R7, SAVE_{n}\n    LEA R0, TEXT_{n}  ; what to say\nLOOP_{n} LDR R1, R0, #0\n    ADD R0, R0, #1\n    \
             BRnp LOOP_{n}\n    LD R7, SAVE_{n}\n    RET\nSAVE_{n} .BLKW 1\nTEXT_{n} .STRINGZ \"Routine\\n\"\n"
        )
    };
    let source = format!(
        ".ORIG x3000\n{}.END\n",
        (0..100).map(routine).collect::<String>()
    );
    assert_eq!(assemble(&source).diagnostics, []);
    (0..300).fold([f64::MAX; 2], |[ours, theirs], _| {
        [
            ours.min(seconds(|| assemble(&source))),
            theirs.min(seconds(|| their_object(&source))),
        ]
    })
}

fn typo_seconds() -> f64 {
    let line = |n| {
        format!(
            "A_LONG_LABEL_{n}_OF_THE_SAME_FAMILY_{n} .FILL A_LONG_LABLE_{n}_OF_THE_SAME_FAMLY_{n}\n"
        )
    };
    let source = format!(
        ".ORIG x3000\n{}.END\n",
        (0..2_000).map(line).collect::<String>()
    );
    best_of(5, || assemble(&source))
}

fn after_a_billion() -> (usize, f64) {
    let mut debugger = debugger(SWEEP);
    assert_eq!(debugger.run(1_000_000_000), Stop::Budget);
    let step_back = best_of(5, || {
        debugger.set_goal(Goal::StepBack);
        assert_eq!(debugger.run(u64::MAX), Stop::Done);
    });
    (debugger.history_bytes(), step_back)
}

fn call_seconds() -> f64 {
    const CALLS: u32 = 5_000;
    let mut debugger = debugger(PROGRAMS[1].1);
    let fib = debugger.machine().program().symbol("FIB").unwrap().address;
    let saved = debugger.save();
    let calls = || {
        for _ in 0..CALLS {
            debugger.restore(&saved);
            debugger.call(fib, &[(Reg::R0, 4), (Reg::R6, 0xF000)]);
            assert_eq!(debugger.run(1_000), Stop::Returned);
            assert_eq!(debugger.machine().writes_since(0).count(), 9);
        }
    };
    best_of(5, calls) / f64::from(CALLS)
}

fn debugger(source: &str) -> Debugger {
    Debugger::new(
        Program::link(vec![Unit::from_source("bench.asm", source)]).unwrap(),
        Settings::default(),
    )
}

fn their_object(source: &str) -> ObjectFile {
    lc3_ensemble::asm::assemble(lc3_ensemble::parse::parse_ast(source).unwrap()).unwrap()
}

fn best_of<T>(tries: usize, mut work: impl FnMut() -> T) -> f64 {
    (0..tries)
        .map(|_| seconds(&mut work))
        .fold(f64::MAX, f64::min)
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}
