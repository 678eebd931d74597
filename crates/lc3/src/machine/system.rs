//! The built-in trap routines, which are LC-3 programs like any other.

use std::ops::Range;
use std::sync::LazyLock;

use crate::{Edition, Program, Unit};

pub(super) struct System {
    pub program: Program,
    /// The routines and their data, without the vector table.
    pub code: Range<u16>,
    /// Routines from here on save registers in fixed words, so an interrupt waits until they end.
    atomic_from: u16,
}

static SECOND: LazyLock<System> = LazyLock::new(|| System::new(Edition::Second));
static THIRD: LazyLock<System> = LazyLock::new(|| System::new(Edition::Third));

impl System {
    /// `None` for a program that loads over the routines, and so must bring its own.
    pub fn for_program(edition: Edition, program: &Program) -> Option<&'static System> {
        let system: &System = match edition {
            Edition::Second => &SECOND,
            Edition::Third => &THIRD,
        };
        let is_free = |address| program.kind_at(address).is_none();
        system.code.clone().all(is_free).then_some(system)
    }

    pub fn is_atomic_at(&self, pc: u16) -> bool {
        (self.atomic_from..self.code.end).contains(&pc)
    }

    fn new(edition: Edition) -> System {
        let (own, other, atomic_from) = match edition {
            Edition::Second => ("; [2nd]", "; [3rd]", "DO_OUT"),
            Edition::Third => ("; [3rd]", "; [2nd]", "TRAPS_END"),
        };
        let lines = include_str!("traps.asm")
            .lines()
            .filter(|line| !line.ends_with(other));
        let source: String = lines
            .flat_map(|line| [line.trim_end_matches(own).trim_end(), "\n"])
            .collect();
        let unit = Unit::from_source("traps.asm", &source);
        let program = Program::link(vec![unit]).expect("the trap routines assemble");
        let address = |label| {
            program
                .symbol(label)
                .expect("both editions have it")
                .address
        };
        let (code, atomic_from) = (
            address("DO_GETC")..address("TRAPS_END"),
            address(atomic_from),
        );
        System {
            program,
            code,
            atomic_from,
        }
    }
}
