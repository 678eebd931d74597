//! The tests of the public API, as one binary so that they link once.

mod bitmap;
mod cases;
mod debugger;
mod differential;
mod files;
mod interactive;
mod properties;
mod stack;
mod travel;
mod typed;
mod wording;

use gridstep_language::{Site, Stop};
use gridstep_lc3::{Debugger, Program, Settings, Unit, hex};

const HALTING: &str = "\n----- Halting the processor -----\n";

/// Lines joined by ` | `, in a block at x3000 unless they have an `.ORIG` of their own.
fn source(lines: &str) -> String {
    let text = lines.replace(" | ", "\n");
    if text.contains(".ORIG") {
        text
    } else {
        format!(".ORIG x3000\n{text}\n.END\n")
    }
}

fn program(lines: &str) -> Program {
    Program::link(vec![Unit::from_source("test.asm", &source(lines))]).unwrap()
}

fn debugger(lines: &str) -> Debugger {
    Debugger::new(program(lines), Settings::default())
}

fn address(debugger: &Debugger, label: &str) -> u16 {
    debugger.machine().program().symbol(label).unwrap().address
}

/// Where a run stands, if it has stopped for a breakpoint.
fn breakpoint(stop: Stop, debugger: &Debugger) -> Option<u16> {
    (stop == Stop::Breakpoint).then(|| debugger.machine().cpu().pc())
}

/// The stop for a change that the instruction at `writer` made.
fn change(debugger: &Debugger, name: &str, [old, new]: [u16; 2], writer: u16) -> Stop {
    Stop::Watch {
        name: name.into(),
        old: hex(old),
        new: hex(new),
        writer: Some(Site {
            place: debugger.machine().program().place_of(writer),
            address: Some(writer),
        }),
    }
}

/// All that a user can see of a machine, to compare two.
fn observe(debugger: &Debugger) -> impl PartialEq + std::fmt::Debug + use<> {
    let machine = debugger.machine();
    let memory = (0..=u16::MAX).fold(0u64, |hash, address| {
        hash.wrapping_mul(31)
            .wrapping_add(machine.peek(address).into())
    });
    (
        (
            machine.steps(),
            machine.is_halted(),
            machine.cpu().clone(),
            memory,
        ),
        (machine.console().clone(), machine.call_stack().to_vec()),
        machine.writes_since(0).collect::<Vec<_>>(),
    )
}
