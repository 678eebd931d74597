//! The loop that runs nearly every instruction.
//!
//! It does only the usual case of each. Before anything else has had an effect it stops, and
//! [`execute`](super::execute) does that one instruction with every check.

use std::hint::cold_path;

use super::Machine;
use super::calls::{Frame, FrameKind};
use super::cpu::{Stamp, Word};
use super::devices::DISPLAY_STATUS;
use super::memory::{CODE, DECODED, DEVICE, PROTECTED};
use super::op::*;
use crate::isa::{DDR, DSR};
use crate::{Edition, Reg};

impl Machine {
    /// Single steps are left to the careful cycle, which has nothing to set up.
    #[inline(always)]
    pub(super) fn can_run_quickly(&self) -> bool {
        let pc = self.state.cpu.pc;
        !self.memory.has(pc, self.fetch_mask)
            && !self.memory.op(pc).is_careful()
            && self.state.steps + 1 < self.run.until
    }

    /// Runs until the run is over, or an instruction needs care.
    #[inline(never)]
    pub(super) fn run_quickly(&mut self) {
        let Machine { state, memory, .. } = self;
        let cpu = &mut state.cpu;
        // The condition codes are worked out from the last result only when a branch asks.
        let Some(mut result) = cpu.result_for_codes() else {
            return;
        };
        // The stamp of the instruction's writes serves as both the count of steps and the PC.
        let mut now = Stamp::new(state.steps + 1, cpu.pc);
        let mut before = Stamp::new(state.steps, state.previous);
        let last = Stamp::new(self.run.until.min(Stamp::LAST_STEP), u16::MAX);
        let load_mask = self.access_mask;
        let store_mask = load_mask | CODE | DECODED;

        // Each of these leaves the loop if something is unusual.
        macro_rules! expect {
            ($is_usual:expr) => {
                if !$is_usual {
                    cold_path();
                    break;
                }
            };
        }
        macro_rules! if_set {
            ($word:expr) => {{
                let word = $word;
                expect!(word.is_set());
                word
            }};
        }
        macro_rules! address {
            ($op:expr) => {
                if $op.is(BASED) {
                    if_set!(cpu.word($op.source))
                        .value()
                        .wrapping_add($op.operand)
                } else if $op.is(INDIRECT) {
                    expect!(!memory.has($op.operand, load_mask));
                    if_set!(memory.get($op.operand)).value()
                } else {
                    $op.operand
                }
            };
        }

        while now <= last {
            let op = memory.op(now.address());
            let second = || Reg::from_bits(op.operand);
            let mut next = now.next();
            macro_rules! give {
                ($word:expr) => {{
                    result = $word;
                    cpu.set(op.register, result, now);
                }};
            }
            if op.is(ADD_IMMEDIATE) {
                give!(cpu.word(op.source).add(Word::new(op.operand)));
            } else if op.is(ADD) {
                give!(cpu.word(op.source).add(if_set!(cpu.word(second()))));
            } else if op.is(BRANCH) {
                let sign = if_set!(result).sign();
                state.branches_run += 1;
                let is_taken = match sign {
                    1.. => op.is(IF_POSITIVE),
                    0 => op.is(IF_ZERO),
                    _ => op.is(IF_NEGATIVE),
                };
                if is_taken {
                    next = now.next_at(op.operand);
                } else {
                    // Without the hint this is a conditional move, which the next fetch must wait for.
                    cold_path();
                }
            } else if op.is(LOAD) {
                let address = address!(op);
                if memory.has(address, load_mask) {
                    cold_path();
                    expect!(address == DSR && load_mask & PROTECTED == 0);
                    give!(Word::new(DISPLAY_STATUS));
                } else {
                    give!(memory.get(address));
                }
            } else if op.is(STORE) {
                let (word, address) = (cpu.word(op.register), address!(op));
                if memory.has(address, store_mask) {
                    cold_path();
                    expect!(address == DDR && word.is_set());
                    expect!(!memory.has(DDR, store_mask & !DEVICE));
                    expect!(state.console.has_room());
                    state.console.print(word.value() as u8);
                }
                state.changes += u64::from(memory.get(address).value() != word.value());
                memory.set_data(address, word, now);
            } else if op.is(CALL) {
                let return_to = next.address();
                expect!(state.calls.push_if_usual(Frame {
                    kind: FrameKind::Subroutine,
                    target: op.operand,
                    return_to,
                }));
                cpu.set(Reg::R7, Word::new(return_to), now);
                next = now.next_at(op.operand);
            } else if op.is(RETURN) {
                let target = if_set!(cpu.word(Reg::R7)).value();
                expect!(!memory.has(target, load_mask));
                expect!(state.calls.depth() > self.run.below_depth);
                expect!(state.calls.pop_subroutine(target));
                next = now.next_at(target);
            } else if op.is(NOT) {
                give!(cpu.word(op.source).not());
            } else if op.is(AND) {
                give!(if_set!(cpu.word(op.source)).and(if_set!(cpu.word(second()))));
            } else if op.is(AND_IMMEDIATE) {
                give!(cpu.word(op.source).and(Word::new(op.operand)));
            } else if op.is(JUMP) {
                next = now.next_at(op.operand);
            } else {
                expect!(op.is(LEA));
                match self.settings.edition {
                    Edition::Second => give!(Word::new(op.operand)),
                    Edition::Third => cpu.set(op.register, Word::new(op.operand), now),
                }
            }
            (before, now) = (now, next);
        }
        cpu.set_codes(result);
        (state.steps, state.previous, cpu.pc) = (before.step(), before.address(), now.address());
    }
}
