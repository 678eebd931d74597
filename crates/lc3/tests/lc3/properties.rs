//! What holds for any input.

use gridstep_language::{Goal, Stop};
use gridstep_lc3::{
    Block, Condition, Debugger, Edit, Edition, Location, Program, Reg, Settings, Unit, WordKind,
    assemble, disassemble, object,
};
use gridstep_text::RawFile;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{observe, program, source};

/// Polls, calls, prints, and takes interrupts.
const BUSY: &str = "LEA R0, ISR | STI R0, VEC | L JSR LOOK | GETC | OUT | LD R0, IE | STI R0, KBSR | W LD R0, BOX | BRz W | OUT | AND R0, R0, #0 | ST R0, BOX | STI R0, KBSR | BR L | LOOK LDI R1, KBSR | BRzp LOOK | RET | ISR ST R0, S | LDI R0, KBDR | ST R0, BOX | LD R0, S | RTI | VEC .FILL x180 | IE .FILL x4000 | KBSR .FILL xFE00 | KBDR .FILL xFE02 | BOX .FILL 0 | S .BLKW 1";

const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\r",
    " ",
    " ",
    ",",
    ":",
    ";",
    "\"",
    "“",
    "”",
    "\\",
    "'",
    "#",
    "-",
    "//",
    "é",
    "，",
    "；",
    "＃",
    "‘",
    "'k'",
    "RTT",
    "\u{A0}",
    "\u{FEFF}",
    ".ORIG ",
    ".ORIG x3000\n",
    ".ORIG xFFFE\n",
    ".END",
    ".FILL ",
    ".BLKW ",
    ".STRINGZ ",
    "ADD ",
    "LD ",
    "BR ",
    "JSR ",
    "TRAP ",
    "HALT",
    "SUB",
    "R1",
    "R1, ",
    "A",
    "a",
    "B1",
    "x",
    "xFFFF",
    "0",
    "17",
    "99999999999999999999",
];

#[test]
fn every_word_reassembles_from_its_disassembly() {
    let words: Vec<u16> = (0..=u16::MAX).collect();
    for words in words.chunks(0x4000) {
        let lines: Vec<_> = words
            .iter()
            .map(|&word| disassemble(word, 0x3000, |_| None))
            .collect();
        let assembly = assemble(&source(&lines.join("\n")));
        assert_eq!(assembly.diagnostics, []);
        assert_eq!(assembly.blocks[0].words, words);
    }
}

/// Random words, rich in traps, returns and device addresses, or else [`BUSY`].
fn any_machine() -> impl Strategy<Value = (Program, Settings)> {
    let special = select(
        &[
            0xF020, 0xF021, 0xF022, 0xF023, 0xC1C0, 0x8000, 0xFE00, 0xFE02, 0xFFFC, 0xFFFE, 0x4000,
            0x0180,
        ][..],
    );
    // Short offsets keep the run inside the program.
    let near = (0..0x80u16, -8..8i16).prop_map(|(high, offset)| high << 9 | offset as u16 & 0x1FF);
    let words = vec(
        prop_oneof![1 => any::<u16>(), 1 => special, 4 => near],
        1..60,
    );
    let random =
        (select(&[0x0100, 0x0800, 0x3000, 0x3000][..]), words).prop_map(|(origin, words)| {
            Program::link(vec![Unit::from_blocks(
                "random",
                vec![Block::new(origin, words, WordKind::Instruction)],
            )])
            .unwrap()
        });
    let settings = (
        select(&[Edition::Second, Edition::Third][..]),
        prop::bool::weighted(0.8),
        any::<Option<u64>>(),
    )
        .prop_map(|(edition, ignore_privilege, seed)| Settings {
            edition,
            ignore_privilege,
            seed,
            entry: None,
        });
    (prop_oneof![2 => random, 1 => Just(program(BUSY))], settings)
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let near = || 0x3000..0x3020u16;
    prop_oneof![
        (select(&Reg::ALL[..]), any::<u16>())
            .prop_map(|(register, value)| Edit::Set(Location::Register(register), value)),
        (near(), any::<u16>())
            .prop_map(|(address, value)| Edit::Set(Location::Memory(address), value)),
        near().prop_map(Edit::Pc),
        near().prop_map(Edit::Call),
        any::<u16>().prop_map(Edit::Psr),
        (0..3usize).prop_map(Edit::DropKeys),
    ]
}

/// Reads a file, and uses every range and line of the result.
fn read_fully(name: &str, bytes: &[u8]) {
    let unit = Unit::read(name, &RawFile::new(bytes));
    for diagnostic in &unit.assembly.diagnostics {
        assert!(unit.text.get(diagnostic.range.clone()).is_some());
        assert!(
            diagnostic
                .fixes
                .iter()
                .all(|fix| unit.text.get(fix.range.clone()).is_some())
        );
    }
    assert!(!object::write_listing(&unit).is_empty());
    let has_errors = unit.assembly.has_errors();
    assert_eq!(Program::link(vec![unit]).is_err(), has_errors);
}

proptest! {
    #[test]
    fn no_bytes_panic_a_reader(
        start in select(vec![&b""[..], b"\x1C\x30\x15\xC0\x01\x01\x01", b"\xFF\xFE", b"3000\n", b".ORIG x3000\n"]),
        bytes in vec(prop_oneof![any::<u8>(), 0..2u8], 0..200),
    ) {
        for name in ["a.asm", "a.obj", "a.hex", "a.bin"] {
            read_fully(name, &[start, &bytes].concat());
        }
    }

    #[test]
    fn no_text_panics_the_assembler_or_a_condition(texts in vec(vec(select(PIECES), 0..40), 20)) {
        let program = program("A HALT");
        for text in texts.iter().map(|pieces| pieces.concat()) {
            read_fully("a.asm", text.as_bytes());
            prop_assert!(assemble(&text).diagnostics.iter().all(|d| text.get(d.range.clone()).is_some()));
            if let Err(error) = Condition::parse(&text, &program) {
                prop_assert!(error.starts_with("expected "));
            }
        }
    }

    /// A single step never takes the quick loop, so this holds it to the careful cycle.
    #[test]
    fn a_run_does_what_single_steps_do((program, settings) in any_machine(), keys in vec(any::<u8>(), 0..3), steps in 2..2_000u64) {
        let run = |budget: u64| {
            let mut debugger = Debugger::new(program.clone(), settings);
            debugger.type_keys(&keys);
            let mut stop = Stop::Budget;
            while stop == Stop::Budget && debugger.machine().steps() < steps {
                stop = debugger.run(budget);
            }
            let findings: Vec<_> = debugger.machine().findings().cloned().collect();
            (stop, findings, observe(&debugger))
        };
        prop_assert_eq!(run(steps), run(1));
    }

    #[test]
    fn budgets_change_nothing((program, settings) in any_machine(), keys in vec(any::<u8>(), 0..6), budgets in vec(0..300u64, 1..40), mark in 0x3000..0x3010u16) {
        let run = |budgets: &[u64]| {
            let mut debugger = Debugger::new(program.clone(), settings);
            debugger.pause_on_warnings = true;
            debugger.type_keys(&keys);
            debugger.set_breakpoint(mark, None);
            let (mut stops, mut end) = (Vec::new(), 0);
            for budget in budgets {
                end += budget;
                while let stop @ (Stop::Breakpoint | Stop::Warning(_)) = debugger.run(end - debugger.machine().steps()) {
                    stops.push((debugger.machine().steps(), stop));
                }
            }
            (stops, observe(&debugger))
        };
        prop_assert_eq!(run(&budgets), run(&[budgets.iter().sum()]));
    }

    #[test]
    fn every_past_step_is_as_it_was(
        (program, settings) in any_machine(),
        turns in vec((1..1_500u64, vec(any::<u8>(), 0..2), prop::option::weighted(0.3, any_edit()), prop::option::weighted(0.2, 0..500u64)), 1..10),
    ) {
        let mut debugger = Debugger::new(program, settings);
        let mut seen = Vec::new();
        let seek = |debugger: &mut Debugger, step| {
            debugger.set_goal(Goal::Seek(step));
            while debugger.run(700) == Stop::Budget {}
        };
        // The keyboard's registers show a key, so it counts as a change to its own step.
        for (budget, keys, edit, back) in turns {
            debugger.run(budget);
            let back_to = debugger.machine().steps().saturating_sub(back.unwrap_or(0));
            seek(&mut debugger, back_to);
            debugger.type_keys(&keys);
            edit.into_iter().for_each(|edit| debugger.edit(edit));
            if !keys.is_empty() || edit.is_some() {
                seen.retain(|(step, _)| *step < back_to);
            }
            seen.push((back_to, observe(&debugger)));
        }
        for (step, state) in seen.iter().rev().chain(&seen) {
            seek(&mut debugger, *step);
            prop_assert_eq!(&observe(&debugger), state);
        }
    }
}
