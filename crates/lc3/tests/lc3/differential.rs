//! Seeded random programs, here and in `lc3-ensemble`, an independent 3rd-edition implementation.

use fastrand::Rng;
use gridstep_language::Stop;
use gridstep_lc3::isa::USER_MEMORY;
use gridstep_lc3::{Debugger, Program, Settings, Unit, assemble};
use lc3_ensemble::asm::ObjectFile;
use lc3_ensemble::sim::device::{BufferedDisplay, BufferedKeyboard};
use lc3_ensemble::sim::mem::MachineInitStrategy;
use lc3_ensemble::sim::{SimFlags, Simulator};

use crate::HALTING;

const PROGRAMS: u64 = 200;

#[test]
fn programs_assemble_to_the_same_words() {
    for seed in 0..PROGRAMS {
        let mut random = Rng::with_seed(seed);
        let lines = (0..100).map(|n| format!("L{n} {}\n", any_line(&mut random)));
        let source = format!(".ORIG x3000\n{}.END\n", lines.collect::<String>());
        let ours = assemble(&source);
        let theirs: Vec<u16> = their_object(&source)
            .addr_iter()
            .map(|(_, word)| word.unwrap_or(0))
            .collect();
        assert_eq!(
            (&ours.blocks[0].words, &ours.diagnostics[..]),
            (&theirs, &[][..]),
            "seed {seed}"
        );
    }
}

#[test]
fn programs_run_to_the_same_state() {
    for seed in 0..PROGRAMS {
        let mut random = Rng::with_seed(seed);
        let source = halting_program(&mut random);
        let keys: Vec<u8> = (0..2_000).map(|_| random.alphanumeric() as u8).collect();

        let program = Program::link(vec![Unit::from_source("random.asm", &source)]).unwrap();
        let mut debugger = Debugger::new(program, Settings::default());
        debugger.type_keys(&keys);
        assert_eq!(debugger.run(1_000_000), Stop::Halted, "seed {seed}");
        let ours = debugger.machine();

        let machine_init = MachineInitStrategy::Known { value: 0 };
        let mut theirs = Simulator::new(SimFlags {
            machine_init,
            ..SimFlags::default()
        });
        let (keyboard, display) = (BufferedKeyboard::default(), BufferedDisplay::default());
        keyboard.get_buffer().write().unwrap().extend(keys);
        theirs.device_handler.set_keyboard(keyboard);
        theirs.device_handler.set_display(display.clone());
        theirs.load_obj_file(&their_object(&source)).unwrap();
        theirs.pc = 0x3000;
        theirs.run_with_limit(1_000_000).unwrap();
        assert!(theirs.hit_halt(), "seed {seed}");

        let registers =
            [0, 1, 2, 3, 4, 5, 6, 7u8].map(|n| theirs.reg_file[n.try_into().unwrap()].get());
        assert_eq!(
            (ours.cpu().registers(), ours.cpu().psr()),
            (registers, theirs.psr().get()),
            "seed {seed}"
        );
        let difference = USER_MEMORY
            .into_iter()
            .find(|&address| ours.peek(address) != theirs.mem[address].get());
        assert_eq!(difference, None, "seed {seed}");
        let printed = [
            &display.get_buffer().read().unwrap()[..],
            HALTING.as_bytes(),
        ]
        .concat();
        assert_eq!(ours.console().tail(), printed, "seed {seed}");
    }
}

fn their_object(source: &str) -> ObjectFile {
    lc3_ensemble::asm::assemble(lc3_ensemble::parse::parse_ast(source).unwrap()).unwrap()
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

const BRANCHES: &[&str] = &["BR", "BRn", "BRz", "BRp", "BRnz", "BRnp", "BRzp", "BRnzp"];

fn any_line(random: &mut Rng) -> String {
    let [a, b, c] = [(); 3].map(|()| random.u8(..8));
    let target = match random.bool() {
        true => format!("L{}", random.u8(..100)),
        false => format!("#{}", random.i16(-256..256)),
    };
    match random.u8(..13) {
        0 => format!("{} R{a}, R{b}, R{c}", pick(random, &["ADD", "and"])),
        1 => format!(
            "{} r{a},r{b},#{}",
            pick(random, &["add", "AND"]),
            random.i8(-16..16)
        ),
        2 => format!("NOT R{a}, R{b} ; flip"),
        3 => format!(
            "{} R{a}, {target}",
            pick(random, &["LD", "LDI", "LEA", "ST", "STI"])
        ),
        4 => format!(
            "{} R{a}, R{b}, {}",
            pick(random, &["LDR", "STR"]),
            random.i8(-32..32)
        ),
        5 => format!("{} {target}", pick(random, BRANCHES)),
        6 => format!("JSR {target}"),
        7 => format!("{} R{a}", pick(random, &["JMP", "JSRR"])),
        8 => format!("TRAP x{:X}", random.u8(..)),
        9 => format!(
            ".FILL {}",
            pick(random, &[&target, "xBEEF", "#-32768", "65535", "x-1F"])
        ),
        10 => format!(".BLKW {}", random.u8(1..4)),
        11 => format!(
            ".STRINGZ \"{}\"",
            pick(random, &["", "a;", "\\n\\t", "\\\\\\\""])
        ),
        _ => pick(
            random,
            &[
                "RET", "RTI", "NOP", "GETC", "OUT", "PUTC", "PUTS", "IN", "PUTSP", "HALT",
            ],
        )
        .into(),
    }
}

/// A counted loop whose branches all go forward. R6 points into free memory, and R7 is the link.
fn halting_program(random: &mut Rng) -> String {
    const LINES: u8 = 50;
    let mut source = String::from(".ORIG x3000\nLD R6, P0\n");
    for n in 0..LINES {
        let (to, [a, b]) = (random.u8(..6), [(); 2].map(|()| random.u8(..8)));
        let (data, pointer, ahead) = (
            random.u8(..8),
            random.u8(..3),
            random.u8(n + 1..=LINES.min(n + 5)),
        );
        let line = match random.u8(..16) {
            0 | 1 => format!("{} R{to}, R{a}, R{b}", pick(random, &["ADD", "ADD", "AND"])),
            2 | 3 => format!(
                "{} R{to}, R{a}, #{}",
                pick(random, &["ADD", "AND"]),
                random.i8(-16..16)
            ),
            4 => format!("NOT R{to}, R{a}"),
            5 | 6 => format!("{} R{to}, D{data}", pick(random, &["LD", "ST", "LEA"])),
            7 => format!("{} R{to}, P{pointer}", pick(random, &["LDI", "STI"])),
            8 => format!(
                "{} R{to}, R6, #{}",
                pick(random, &["LDR", "STR"]),
                random.i8(-32..32)
            ),
            9..=11 => format!("{} L{ahead}", pick(random, BRANCHES)),
            12 => format!("LEA R{to}, L{ahead}\nJMP R{to}"),
            13 => pick(
                random,
                &["JSR MIX", "LEA R3, MIX\nJSRR R3", "LEA R7, MIX\nJSRR R7"],
            )
            .into(),
            _ => pick(
                random,
                &[
                    "GETC",
                    "GETC\nOUT",
                    "LEA R0, TEXT\nPUTS",
                    "LEA R0, PACKED\nPUTSP",
                ],
            )
            .into(),
        };
        source += &format!("L{n} {line}\n");
    }
    source += &format!(
        "L{LINES} LD R7, ROUNDS\nADD R7, R7, #-1\nST R7, ROUNDS\nBRp L0\nADD R1, R1, R2\nHALT\n"
    );
    source += "MIX ADD R1, R1, R7\nNOT R2, R1\nRET\nROUNDS .FILL 20\nP0 .FILL x8000\nP1 .FILL D3\nP2 .FILL xFDFF\n";
    source += "TEXT .STRINGZ \"ok\\n\"\nPACKED .FILL x6261\n.FILL x63\n.FILL 0\n";
    for n in 0..8 {
        source += &format!("D{n} .FILL x{:X}\n", random.u16(..));
    }
    source + ".END\n"
}
