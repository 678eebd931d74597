//! `gridstep asm` and `gridstep run`, as a user or a script sees them.

use serde_json::{Value, json};

use crate::*;

const HALTING: &str = "\n----- Halting the processor -----\n";
const ECHO: &str = ".ORIG x3000\nNEXT GETC\nOUT\nADD R1, R0, #-10\nBRnp NEXT\nHALT\n.END\n";
const STARS: &str = ".ORIG x3000\nLD R0, STAR\nAGAIN OUT\nBR AGAIN\nSTAR .FILL x2A\n.END\n";
const TWO_BLOCKS: &str =
    ".ORIG x3000\nLDI R1, P\nHALT\nP .FILL x5000\n.END\n.ORIG x5000\n.FILL 7\n.END\n";

/// A folder that holds `a.asm`.
struct Folder(TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(source: &str) -> Folder {
        Folder(folder_of(&[("a.asm", source)]))
    }

    fn gridstep(&self, arguments: &str, stdin: &str) -> Outcome {
        let (status, out, err) = run_in(&self.0, arguments.split(' '), stdin);
        Outcome { status, out, err }
    }

    fn json(&self, arguments: &str) -> (i32, Value) {
        let outcome = self.gridstep(&format!("{arguments} --json"), "");
        (outcome.status, serde_json::from_str(&outcome.out).unwrap())
    }
}

#[test]
fn asm_gives_blocks_and_symbols_as_json() {
    let blocks = json!([{"origin": 0x3000, "words": [0xA201, 0xF025, 0x5000]}, {"origin": 0x5000, "words": [7]}]);
    let expected = json!({"blocks": blocks, "symbols": {"P": 0x3002}, "diagnostics": []});
    assert_eq!(Folder::with(TWO_BLOCKS).json("asm a.asm"), (0, expected));
}

#[test]
fn an_error_is_drawn_under_its_line_and_writes_nothing() {
    let folder = Folder::with(".ORIG x3000\nLOOP BR LOPP\n.END\n");
    let outcome = folder.gridstep("asm a.asm -o a.obj", "");
    let expected = "\
error[unknown-label]: there is no label `LOPP`
 --> a.asm:2:9
  |
2 | LOOP BR LOPP
  |         ^^^^
  |
  = help: did you mean `LOOP`?

error: a.asm has 1 error
";
    assert_eq!((outcome.status, outcome.err.as_str()), (1, expected));
    assert!(!folder.0.path().join("a.obj").exists());
    assert_eq!(folder.gridstep("run a.asm", "").err, expected);

    let (status, report) = folder.json("asm a.asm");
    let diagnostic = &report["diagnostics"][0];
    assert_eq!((status, &report["blocks"]), (1, &json!([])));
    assert_eq!(
        json!(["severity", "code", "line", "column"].map(|key| &diagnostic[key])),
        json!(["error", "unknown-label", 2, 9])
    );
}

#[test]
fn an_object_file_for_lc3tools_holds_every_block() {
    let folder = Folder::with(TWO_BLOCKS);
    let outcome = folder.gridstep("asm a.asm -o a.obj --format lc3tools", "");
    assert!(outcome.out.ends_with("x5000\nwrote a.obj\n"));
    let bytes = fs::read(folder.0.path().join("a.obj")).unwrap();
    assert!(bytes.starts_with(b"\x1C\x30\x15\xC0\x01\x01\x01\x00\x30\x01"));
    assert_eq!(folder.json("run a.obj").1["registers"][1], 7);
    let outcome = folder.gridstep("asm a.asm -o a.hex --format lc3tools", "");
    assert_eq!(outcome.status, 2);
}

#[test]
fn save_simba_without_its_jungle_says_so() {
    let folder = Folder::with(include_str!(
        "../../../../levels/solutions/02-simba-solution.asm"
    ));
    folder.gridstep("asm a.asm -o a.obj", "");
    let alone = folder.gridstep("run a.obj", "q").err;
    assert!(alone.starts_with("note: this Save Simba program needs a jungle"));
    assert!(alone.contains("data file") && !alone.contains("string"));
    assert_eq!(folder.gridstep("run a.obj a-x5000.obj", "q").err, "");
}

#[test]
fn save_simba_without_program_3_runs_and_says_who_stands_in() {
    let folder = Folder::with(include_str!(
        "../../../../levels/programs/01-simba-starter.asm"
    ));
    let source = folder.gridstep("run a.asm", "q");
    assert!(
        source
            .err
            .starts_with("note: Gridstep stands in for your `DISPLAY_JUNGLE`")
    );
    assert!(source.out.contains("2 | |*| |"), "{}", source.out);
}

#[test]
fn a_carriage_return_starts_a_new_line() {
    let folder =
        Folder::with(".ORIG x3000\nLEA R0, M\nPUTS\nHALT\nM .STRINGZ \"a\\rb\\r\\nc\"\n.END");
    assert_eq!(
        folder.gridstep("run a.asm", "").out,
        format!("a\nb\nc{HALTING}")
    );
}

#[test]
fn written_files_run() {
    let folder = Folder::with(TWO_BLOCKS);
    assert_eq!(
        folder
            .gridstep("asm a.asm -o a.obj -o a.hex -o a.bin -o a.sym -o a.lst", "")
            .status,
        0
    );
    for files in ["a-x5000.obj a.obj", "a.hex a-x5000.bin"] {
        let (status, report) = folder.json(&format!("run {files}"));
        assert_eq!(
            (status, &report["registers"][1], &report["pc"]),
            (0, &json!(7), &json!(0x3001))
        );
    }
    let read = |name| fs::read_to_string(folder.0.path().join(name)).unwrap();
    assert_eq!(
        folder.gridstep("asm - --listing", TWO_BLOCKS).out,
        read("a.lst")
    );
    assert!(read("a.sym").ends_with("3002\n"));
    assert_eq!(folder.gridstep("asm a.obj -o ./a.obj", "").status, 2);
}

#[test]
fn wrong_calls_and_wrong_inputs_have_their_own_status() {
    let folder = Folder::with(ECHO);
    for call in [
        "run",
        "run a.asm --edition 4",
        "run a.asm --start NOWHERE",
        "asm a.asm -o a.txt",
    ] {
        assert_eq!(folder.gridstep(call, "").status, 2, "{call}");
    }
    for call in [
        "run gone.asm",
        "asm .",
        "run a.asm a.asm",
        "asm a.asm -o gone/a.obj",
    ] {
        let outcome = folder.gridstep(call, "");
        assert!(
            outcome.status == 1 && outcome.err.starts_with("error"),
            "{call}"
        );
    }
}

#[test]
fn keys_come_from_standard_input_or_the_option() {
    let folder = Folder::with(ECHO);
    let outcome = folder.gridstep("run a.asm", "hé\n");
    assert_eq!(
        (outcome.status, outcome.out, outcome.err),
        (0, format!("hé\n{HALTING}"), String::new())
    );
    let outcome = folder.gridstep("run a.asm", "hi");
    assert!(outcome.status == 1 && outcome.err.contains("waits for a key at a.asm:2"));
    let (status, report) = folder.json("run a.asm --input -x");
    assert_eq!(
        (
            status,
            json!([report["stop"], report["output"], report["pc"]])
        ),
        (1, json!(["input", "-x", 0x3000]))
    );
}

#[test]
fn no_output_is_lost_before_the_limit() {
    let folder = Folder::with(STARS);
    let (status, report) = folder.json("run a.asm --limit 2000001");
    assert_eq!(
        (status, json!([report["stop"], report["instructions"]])),
        (1, json!(["limit", 2_000_001]))
    );
    assert_eq!(report["output"], "*".repeat(200_000));
    assert_eq!(
        folder.gridstep("run a.asm --limit 2000001", "").out,
        "*".repeat(200_000)
    );
}

#[test]
fn findings_name_their_line_and_settings_lift_them() {
    let folder =
        Folder::with(".ORIG x3000\n  LDI R0, DSR ; ready?\nDONE HALT\nDSR .FILL xFE04\n.END\n");
    let (status, report) = folder.json("run a.asm");
    let finding = &report["findings"][0];
    assert_eq!(
        (
            status,
            json!([
                report["stop"],
                finding["code"],
                finding["file"],
                finding["line"]
            ])
        ),
        (1, json!(["fault", "access-violation", "a.asm", 2]))
    );
    let drawn = folder.gridstep("run a.asm", "").err;
    assert!(
        drawn.contains("--> a.asm:2:3") && drawn.contains("`--ignore-privilege`"),
        "{drawn}"
    );
    for option in ["--ignore-privilege", "--edition 2", "--start DONE"] {
        assert_eq!(folder.json(&format!("run a.asm {option}")).0, 0, "{option}");
    }
    folder.gridstep("asm a.asm -o a.obj", "");
    let finding = &folder.json("run a.obj").1["findings"][0];
    assert_eq!(
        json!([finding["file"], finding["line"]]),
        json!(["a.obj", null])
    );
    let registers = |seed| folder.json(&format!("run a.asm --seed {seed}")).1["registers"].clone();
    assert!(registers(1) == registers(1) && registers(1) != registers(2));
}

#[test]
fn bare_digits_after_start_are_decimal() {
    let block = |origin, value| format!(".ORIG {origin}\nADD R1, R1, #{value}\nHALT\n.END\n");
    let folder = Folder::with(&(block("x3000", 1) + &block("#3000", 2)));
    for (place, value) in [("3000", 2), ("#3000", 2), ("x3000", 1), ("12288", 1)] {
        let command = format!("run a.asm --ignore-privilege --limit 1 --start {place}");
        assert_eq!(folder.json(&command).1["registers"][1], value, "{place}");
    }
}

#[cfg(unix)]
mod on_a_terminal {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    use rustix::fs::{Mode, OFlags};
    use rustix::process::{Pid, Signal, kill_process};
    use rustix::pty::{self, OpenptFlags};
    use rustix::termios::tcgetattr;

    use super::Folder;

    #[test]
    fn keys_need_no_enter_and_every_ending_restores_it() {
        let folder = Folder::with(
            ".ORIG x3000\nLD R0, C\nNEXT OUT\nGETC\nADD R1, R0, #-10\nBRnp NEXT\nHALT\nC .FILL x3E\n.END",
        );
        for ending in [Ok(b"\r"), Ok(b"\x04"), Err(Signal::INT), Err(Signal::TERM)] {
            let (mut keyboard, terminal) = open_terminal();
            let modes = || tcgetattr(&terminal).unwrap().local_modes;
            let before = modes();
            let mut child = Command::new(env!("CARGO_BIN_EXE_gridstep"))
                .args(["run", "a.asm"])
                .current_dir(&folder.0)
                .stdin(terminal.try_clone().unwrap())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            let mut expect = |wanted: &[u8; 1]| {
                let mut byte = [0];
                child
                    .stdout
                    .as_mut()
                    .unwrap()
                    .read_exact(&mut byte)
                    .unwrap();
                assert_eq!(&byte, wanted);
            };
            expect(b">");
            assert_ne!(modes(), before);
            keyboard.write_all(b"k").unwrap();
            expect(b"k");
            match ending {
                Ok(key) => keyboard.write_all(key).unwrap(),
                Err(signal) => kill_process(Pid::from_child(&child), signal).unwrap(),
            }
            assert_eq!(child.wait().unwrap().success(), ending == Ok(b"\r"));
            assert_eq!(modes(), before);
        }
    }

    /// The console of Windows would refuse it, and so end the run.
    #[test]
    fn a_byte_that_is_no_letter_is_shown_as_a_mark() {
        let folder =
            Folder::with(".ORIG x3000\nLEA R0, C\nPUTS\nHALT\nC .FILL xFF\n.STRINGZ \"end\"\n.END");
        let (mut screen, terminal) = open_terminal();
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridstep"));
        command
            .args(["run", "a.asm", "--input="])
            .current_dir(&folder.0);
        assert!(command.stdout(terminal).output().unwrap().status.success());
        let mut shown = [0; 4];
        screen.read_exact(&mut shown).unwrap();
        assert_eq!(shown, "\u{FFFD}e".as_bytes());
    }

    fn open_terminal() -> (File, File) {
        let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&keyboard).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let terminal =
            rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
        (keyboard.into(), terminal.into())
    }
}

#[test]
fn run_says_to_add_x30_to_a_digit() {
    let folder = Folder::with(".ORIG x3000\nLD R0, N\nOUT\nHALT\nN .FILL 5\n.END\n");
    let Outcome { out, err, .. } = folder.gridstep("run a.asm", "");
    assert_eq!(out, format!("\x05{HALTING}"));
    assert!(err.contains("to print the digit 5, add x30"), "{err}");
}
