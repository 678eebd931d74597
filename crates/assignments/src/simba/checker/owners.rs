//! Tells whose an instruction or a constant is, so that a part is shown none of another's lines.

use std::collections::BTreeMap;

use gridstep_lc3::isa::Instruction;
use gridstep_lc3::{Machine, WordKind};

use super::Routine;
use crate::simba::JungleLayout;
use crate::simba::variant::successors;

pub(super) struct Owners {
    /// For each address, a bit for each routine that can reach it, and then one for the main program.
    reached_by: Vec<u16>,
    /// The same for each constant that is loaded.
    loaded_by: BTreeMap<u16, u16>,
    routines: &'static [&'static Routine],
}

impl Owners {
    /// For a machine that has not run yet. A routine's code includes the helpers that it calls.
    pub fn new(machine: &Machine, layout: &JungleLayout) -> Owners {
        let (program, routines) = (machine.program(), layout.variant.routines);
        let entries = Vec::from_iter(routines.iter().map(|r| layout.address_of(program, r.name)));
        let (mut reached_by, mut loaded_by) = (vec![0; 1 << 16], BTreeMap::new());
        for (index, entry) in entries
            .iter()
            .chain([&Some(machine.cpu().pc())])
            .enumerate()
        {
            let mut waiting = Vec::from_iter(*entry);
            while let Some(address) = waiting.pop() {
                let bits = &mut reached_by[usize::from(address)];
                if *bits & 1 << index != 0
                    || program.kind_at(address) != Some(WordKind::Instruction)
                {
                    continue;
                }
                *bits |= 1 << index;
                let instruction = Instruction::decode(machine.peek(address));
                if let Instruction::Ld(_, offset) | Instruction::Ldi(_, offset) = instruction
                    && let constant = address.wrapping_add_signed(offset + 1)
                    && program.kind_at(constant) == Some(WordKind::Data)
                {
                    *loaded_by.entry(constant).or_default() |= 1 << index;
                }
                let callee = match instruction {
                    Instruction::Jsr(offset) => Some(address.wrapping_add_signed(offset + 1)),
                    _ => None,
                };
                let next = successors(address, instruction).chain(callee);
                waiting.extend(next.filter(|&next| !entries.contains(&Some(next))));
            }
        }
        Owners {
            reached_by,
            loaded_by,
            routines,
        }
    }

    /// Whether an instruction is this routine's alone or, without one, the main program's.
    pub fn is_own(&self, routine: Option<&Routine>, address: u16) -> bool {
        self.reached_by[usize::from(address)] == self.bit_of(routine)
    }

    /// The addresses of all such instructions, and of the constants that they alone load.
    pub fn words_of(&self, routine: Option<&Routine>) -> Vec<u16> {
        let bit = self.bit_of(routine);
        let instructions = (0..=u16::MAX).zip(&self.reached_by);
        let constants = self
            .loaded_by
            .iter()
            .map(|(&address, bits)| (address, bits));
        let own = instructions
            .chain(constants)
            .filter(|&(_, &bits)| bits == bit);
        own.map(|(address, _)| address).collect()
    }

    fn bit_of(&self, routine: Option<&Routine>) -> u16 {
        let is_it = |one: &&Routine| routine.is_some_and(|routine| routine.name == one.name);
        let index = self.routines.iter().position(is_it);
        1 << index.unwrap_or(self.routines.len())
    }
}
