//! The loop that runs nearly every instruction.

use super::stack::Stack;
use super::{StackFrame, State, Statement, Word};
use crate::program::{Op, Pc, Reg, WINDOW, pointer};

/// One call's registers.
struct Window<'a>(&'a mut [Word; WINDOW]);

impl<'a> Window<'a> {
    #[inline(always)]
    fn at(registers: &'a mut [Word], base: u32) -> Window<'a> {
        let window = registers[base as usize..].first_chunk_mut();
        Window(window.expect("a call is made only when it has a whole window"))
    }

    #[inline(always)]
    fn get(&self, register: Reg) -> Word {
        self.0[usize::from(register) % WINDOW]
    }

    #[inline(always)]
    fn set(&mut self, register: Reg, bits: u64, flaw: u32) {
        self.0[usize::from(register) % WINDOW] = Word { bits, flaw };
    }
}

impl State {
    /// Gives the instruction that it stopped at: a step once `limit` steps are done, or one that
    /// needs care.
    #[inline(never)]
    pub(super) fn run_quickly(&mut self, limit: u64) -> Op {
        let State {
            program,
            memory,
            statement,
            ..
        } = self;
        let Stack {
            registers,
            calls,
            locals,
        } = &mut self.stack;
        let (code, register_count) = (&program.code[..], registers.len());
        let (mut pc, mut steps) = (self.pc as usize, self.steps);
        let mut window = Window::at(registers, calls[calls.len() - 1].base);

        // Each of these leaves the loop if something is unusual.
        macro_rules! usual {
            ($option:expr) => {
                match $option {
                    Some(value) => value,
                    None => {
                        std::hint::cold_path();
                        break;
                    }
                }
            };
        }
        macro_rules! good {
            ($register:expr) => {{
                let word = window.get($register);
                usual!((word.flaw == 0).then_some(word.bits))
            }};
        }

        // An instruction that often ends a statement begins the next itself, to save a dispatch.
        macro_rules! step_if_next {
            () => {
                if steps < limit && matches!(code.get(pc), Some(Op::Step)) {
                    *statement = Statement {
                        step: steps,
                        pc: pc as Pc,
                    };
                    steps += 1;
                    pc += 1;
                }
            };
        }

        loop {
            let op = &code[pc];
            pc += 1;
            match *op {
                Op::Step => {
                    usual!((steps < limit).then_some(()));
                    pc -= 1;
                    step_if_next!();
                }
                Op::Constant { to, bits } => window.set(to, bits, 0),
                Op::Move { to, from } => {
                    let Word { bits, flaw } = window.get(from);
                    window.set(to, bits, flaw);
                }
                Op::Unset { to, scalar } => {
                    window.set(
                        to,
                        scalar.decode(memory.garbage()),
                        Word::unset_at(pc as Pc - 1),
                    );
                }
                Op::AddInt { to, left, right } => {
                    let (left, right) = (window.get(left), window.get(right));
                    let sum = usual!((left.bits as i32).checked_add(right.bits as i32));
                    window.set(to, sum as u64, left.flaw.max(right.flaw));
                    step_if_next!();
                }
                Op::AddIntConstant { to, left, right } => {
                    let Word { bits, flaw } = window.get(left);
                    window.set(to, usual!((bits as i32).checked_add(right)) as u64, flaw);
                    step_if_next!();
                }
                Op::SubtractIntConstant { to, left, right } => {
                    let Word { bits, flaw } = window.get(left);
                    window.set(to, usual!((bits as i32).checked_sub(right)) as u64, flaw);
                }
                Op::Binary {
                    operator,
                    scalar,
                    to,
                    left,
                    right,
                } => {
                    let (left, right) = (window.get(left), window.get(right));
                    let (bits, trouble) = scalar.apply(operator, left.bits, right.bits);
                    usual!(trouble.is_none().then_some(()));
                    window.set(to, bits, left.flaw.max(right.flaw));
                }
                Op::BinaryConstant {
                    operator,
                    scalar,
                    to,
                    left,
                    right,
                } => {
                    let left = window.get(left);
                    let (bits, trouble) = scalar.apply(operator, left.bits, right as u64);
                    usual!(trouble.is_none().then_some(()));
                    window.set(to, bits, left.flaw);
                }
                Op::Compare {
                    test,
                    scalar,
                    to,
                    left,
                    right,
                } => {
                    let (left, right) = (window.get(left), window.get(right));
                    let truth = scalar.compare(test, left.bits, right.bits);
                    window.set(to, truth.into(), left.flaw.max(right.flaw));
                }
                Op::Convert { old, new, to, from } => {
                    let Word { bits, flaw } = window.get(from);
                    window.set(to, old.convert(new, bits), flaw);
                }
                Op::Jump { target } => pc = target as usize,
                Op::Branch {
                    test,
                    left,
                    right,
                    target,
                } => {
                    if test.holds(good!(left) as i64, good!(right) as i64) {
                        pc = target as usize;
                        step_if_next!();
                    } else {
                        keep_the_branch();
                        step_if_next!();
                    }
                }
                Op::BranchConstant {
                    test,
                    left,
                    right,
                    target,
                } => {
                    if test.holds(good!(left) as i64, right) {
                        pc = target as usize;
                        step_if_next!();
                    } else {
                        keep_the_branch();
                        step_if_next!();
                    }
                }
                Op::Switch { value, table } => {
                    pc = program.switches[table as usize].target(good!(value)) as usize;
                }
                Op::Local { to, index } => {
                    window.set(
                        to,
                        locals[(calls[calls.len() - 1].locals + index) as usize],
                        0,
                    );
                }
                Op::Offset {
                    to,
                    base,
                    index,
                    stride,
                } => {
                    let (base, index) = (window.get(base), window.get(index));
                    let address = pointer::advance(base.bits, index.bits as i64, stride);
                    window.set(to, address, base.flaw.max(index.flaw));
                }
                Op::Index {
                    to,
                    base,
                    index,
                    stride,
                    length,
                } => {
                    let (base, index) = (window.get(base), good!(index));
                    usual!((index < u64::from(length)).then_some(()));
                    window.set(to, base.bits.wrapping_add(index * stride as u64), base.flaw);
                }
                Op::Limit { index, length, .. } => {
                    usual!((good!(index) < window.get(length).bits).then_some(()));
                }
                Op::LoadInt {
                    to,
                    address,
                    offset,
                } => {
                    let bytes = usual!(memory.load(good!(address).wrapping_add(offset.into())));
                    window.set(to, i32::from_le_bytes(bytes) as u64, 0);
                }
                Op::Load {
                    scalar,
                    to,
                    address,
                    offset,
                } => {
                    let address = good!(address).wrapping_add(offset.into());
                    window.set(to, usual!(memory.load_scalar(address, scalar)), 0);
                }
                Op::StoreInt {
                    from,
                    address,
                    offset,
                } => {
                    let address = good!(address).wrapping_add(offset.into());
                    usual!(memory.store(address, (good!(from) as u32).to_le_bytes()));
                    step_if_next!();
                }
                Op::StoreByte {
                    from,
                    address,
                    offset,
                } => {
                    let address = good!(address).wrapping_add(offset.into());
                    usual!(memory.store(address, [good!(from) as u8]));
                    step_if_next!();
                }
                Op::Store {
                    scalar,
                    from,
                    address,
                    offset,
                } => {
                    let address = good!(address).wrapping_add(offset.into());
                    usual!(memory.store_scalar(address, scalar, good!(from)));
                }
                Op::Call {
                    function,
                    to,
                    first,
                } => {
                    let base = calls[calls.len() - 1].base + u32::from(first);
                    usual!(
                        Stack::has_room(register_count, calls.len(), base as usize).then_some(())
                    );
                    calls.push(StackFrame {
                        function,
                        base,
                        locals: locals.len() as u32,
                        caller_pc: pc as Pc - 1,
                        result: to,
                        caller_statement: *statement,
                    });
                    window = Window::at(registers, base);
                    pc = program.functions[function as usize].entry as usize;
                    step_if_next!();
                }
                Op::Return { value } => {
                    let Word { bits, flaw } = window.get(value);
                    let call = usual!(calls.pop_if(|call| call.locals as usize == locals.len()));
                    window = Window::at(registers, calls[calls.len() - 1].base);
                    window.set(call.result, bits, flaw);
                    *statement = call.caller_statement;
                    pc = call.caller_pc as usize + 1;
                }
                Op::LoadBits { .. }
                | Op::StoreBits { .. }
                | Op::LoadRecord { .. }
                | Op::StoreRecord { .. }
                | Op::Zero { .. }
                | Op::Turn
                | Op::Enter
                | Op::Forget { .. }
                | Op::Expire { .. }
                | Op::Resize { .. }
                | Op::CallPointer { .. }
                | Op::Exit { .. } => break,
            }
        }
        (self.pc, self.steps) = (pc as Pc - 1, steps);
        code[pc - 1]
    }
}

/// Stops the optimiser from choosing the next instruction with a conditional move, which the
/// processor cannot run ahead of.
#[inline(always)]
fn keep_the_branch() {
    std::hint::cold_path();
}
