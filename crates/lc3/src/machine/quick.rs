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
    /// Single steps, and the last few of a run, are left to the careful cycle.
    #[inline(always)]
    pub(super) fn can_run_quickly(&self) -> bool {
        let pc = self.state.cpu.pc;
        !self.memory.has(pc, self.fetch_mask)
            && !self.memory.op(pc).is_careful()
            && self.state.steps + self.memory.longest_stretch < self.run.until
    }

    /// Runs until the run is nearly over, or an instruction needs care.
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
        let mut last_jump = Stamp::new(state.steps, state.previous);
        // Only branches and jumps look at the limit, so it leaves room for all that lies between two.
        let last_start = Stamp::new(
            self.run.until.min(Stamp::LAST_STEP) - memory.longest_stretch,
            u16::MAX,
        );
        let load_mask = self.access_mask;
        let store_mask = load_mask | CODE | DECODED;

        'quick: loop {
            let mut op = memory.op(now.address());
            // Each of these leaves the loop if something is unusual.
            macro_rules! expect {
                ($is_usual:expr) => {
                    if !$is_usual {
                        cold_path();
                        break 'quick;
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
            macro_rules! jump {
                ($to:expr) => {{
                    (last_jump, now) = (now, now.next_at($to));
                    expect!(now <= last_start);
                    continue;
                }};
            }
            macro_rules! give {
                ($word:expr) => {{
                    result = $word;
                    cpu.set(op.register, result, now);
                }};
            }

            let second = |op: &Op| Reg::from_bits(op.operand);
            // About half of all instructions are sums, and a browser unrolls a loop that is this small.
            while op.is(ADD_IMMEDIATE | ADD) {
                let addend = match op.is(ADD) {
                    true => if_set!(cpu.word(second(op))),
                    false => Word::new(op.operand),
                };
                give!(cpu.word(op.source).add(addend));
                now = now.next();
                op = memory.op(now.address());
            }
            if op.is(BRANCH) {
                let sign = if_set!(result).sign();
                state.branches_run += 1;
                let is_taken = match sign {
                    1.. => op.is(IF_POSITIVE),
                    0 => op.is(IF_ZERO),
                    _ => op.is(IF_NEGATIVE),
                };
                if is_taken {
                    jump!(op.operand);
                }
                now = now.next();
                expect!(now <= last_start);
                continue;
            } else if op.is(LOAD) {
                let address = address!(op);
                if memory.has(address, load_mask) {
                    cold_path();
                    expect!(address == DSR && load_mask & PROTECTED == 0);
                    expect!(state.slow_devices.is_none());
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
                    expect!(state.console.has_room() && state.slow_devices.is_none());
                    state.console.print(word.value() as u8);
                }
                state.changes += u64::from(memory.get(address).value() != word.value());
                memory.set_data(address, word, now);
            } else if op.is(CALL) {
                let return_to = now.next().address();
                let frame = Frame::new(
                    FrameKind::Subroutine,
                    op.operand,
                    return_to,
                    cpu,
                    now.step(),
                );
                expect!(state.calls.push_if_usual(frame));
                cpu.set(Reg::R7, Word::new(return_to), now);
                jump!(op.operand);
            } else if op.is(RETURN) {
                let target = if_set!(cpu.word(Reg::R7)).value();
                expect!(!memory.has(target, load_mask));
                expect!(state.calls.depth() > self.run.below_depth);
                expect!(state.calls.pop_subroutine(target));
                jump!(target);
            } else if op.is(NOT) {
                give!(cpu.word(op.source).not());
            } else if op.is(AND) {
                give!(if_set!(cpu.word(op.source)).and(if_set!(cpu.word(second(op)))));
            } else if op.is(AND_IMMEDIATE) {
                give!(cpu.word(op.source).and(Word::new(op.operand)));
            } else if op.is(JUMP) {
                jump!(op.operand);
            } else {
                expect!(op.is(LEA));
                match self.settings.edition {
                    Edition::Second => give!(Word::new(op.operand)),
                    Edition::Third => cpu.set(op.register, Word::new(op.operand), now),
                }
            }
            now = now.next();
        }
        cpu.set_codes(result);
        (state.steps, cpu.pc) = (now.step() - 1, now.address());
        state.previous = match last_jump.step() == state.steps {
            true => last_jump.address(),
            false => cpu.pc - 1,
        };
    }
}
