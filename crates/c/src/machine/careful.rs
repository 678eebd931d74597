//! The instructions that are rare, and those that have met something unusual.

use super::access::Reach;
use super::unset::NEVER_SET;
use super::{Kind, State, Word};
use crate::library::{Interruption, Library, RawFinding};
use crate::parser::ir::BinOp;
use crate::program::extended::{self, Operation};
use crate::program::{Op, Pc, Program, Reg, Scalar, Trouble, pointer};

/// How often the prelude's loops may turn in one step, since no budget can stop them.
const TURNS_PER_STEP: u32 = 10_000_000;

impl State {
    /// An instruction that is interrupted stays the next one.
    pub(super) fn run_carefully(
        &mut self,
        op: Op,
        program: &Program,
        library: &mut Library,
    ) -> Result<(), Interruption> {
        let constant = |value: i64| Word::good(value as u64);
        match op {
            Op::Binary {
                operator,
                scalar,
                to,
                left,
                right,
            } => {
                self.calculate(operator, scalar, to, left, self.get(right))?;
            }
            Op::BinaryConstant {
                operator,
                scalar,
                to,
                left,
                right,
            } => {
                self.calculate(operator, scalar, to, left, constant(right))?;
            }
            Op::Branch {
                test,
                left,
                right,
                target,
            } => {
                let taken = test.holds(self.decider(left) as i64, self.decider(right) as i64);
                return self.go_to(if taken { target } else { self.pc + 1 });
            }
            Op::BranchConstant {
                test,
                left,
                right,
                target,
            } => {
                let taken = test.holds(self.decider(left) as i64, right);
                return self.go_to(if taken { target } else { self.pc + 1 });
            }
            Op::Switch { value, table } => {
                let value = self.decider(value);
                return self.go_to(self.program.switches[table as usize].target(value));
            }
            Op::Offset {
                to,
                base,
                index,
                stride,
            } => {
                let (base, index) = (self.get(base), self.get(index));
                let bits = pointer::advance(base.bits, index.bits as i64, stride);
                let flaw = base.flaw.max(index.flaw);
                self.set(to, Word { bits, flaw });
            }
            Op::Index {
                to,
                base,
                index,
                stride,
                length,
            } => {
                let Word { bits, flaw } = self.get(base);
                let bits = pointer::advance(bits, self.get(index).bits as i64, stride);
                let flaw = flaw.max(self.index_flaw(index, length.into()));
                self.set(to, Word { bits, flaw });
            }
            Op::Limit {
                address,
                index,
                length,
            } => {
                let Word { bits, flaw } = self.get(address);
                let flaw = flaw.max(self.index_flaw(index, self.get(length).bits));
                self.set(address, Word { bits, flaw });
            }
            Op::Load {
                scalar,
                to,
                address,
                offset,
            } => self.load(scalar, to, address, offset)?,
            Op::Store {
                scalar,
                from,
                address,
                offset,
            } => self.store(scalar, from, address, offset)?,
            Op::LoadBits {
                bits,
                to,
                address,
                offset,
            } => {
                let address = self.reach(address, offset, bits.size(), Reach::Read)?;
                let found = (self.memory).read_field(address, bits, Word::unset_at(self.pc));
                let word = found.unwrap_or_else(|| Word {
                    bits: bits.extract(self.memory.garbage().into()),
                    flaw: Word::EXPLAINED,
                });
                self.set(to, word);
            }
            Op::StoreBits {
                bits,
                from,
                address,
                offset,
            } => {
                let address = self.reach(address, offset, bits.size(), Reach::Write)?;
                self.memory.write_field(address, bits, self.get(from));
            }
            Op::LoadRecord {
                to,
                address,
                offset,
                size,
            } => {
                let address = self.reach(address, offset, size as usize, Reach::Read)?;
                self.set(to, Word::good(address));
            }
            Op::StoreRecord {
                from,
                address,
                offset,
                size,
            } => {
                let address = self.reach(address, offset, size as usize, Reach::Write)?;
                self.memory
                    .copy(address, self.get(from).bits, size as usize);
                self.effort += size as usize;
            }
            Op::Zero { address, size } => {
                let address = self.get(address).bits;
                self.memory
                    .write(address, size as usize, 0, |bytes| bytes.fill(0));
                self.effort += size as usize;
            }
            Op::Extended {
                operation,
                to,
                left,
                right,
            } => self.extended(operation, to, left, right)?,
            Op::Turn => self.count_turn()?,
            Op::Enter => self.make_locals()?,
            Op::Forget { index } => {
                let address = self.own_local(index);
                let size = self
                    .memory
                    .live(address)
                    .map_or(0, |object| object.bytes.len());
                self.memory.forget(address, size);
                self.effort += size;
            }
            Op::Expire { index } => self.expire(index)?,
            Op::Resize { index, size } => self.resize(index, size)?,
            Op::Call {
                function,
                to,
                first,
            } => return Ok(self.call(function as usize, to, first)?),
            Op::CallPointer {
                pointer,
                call,
                to,
                first,
            } => {
                return self.call_pointer(pointer, call as usize, to, first, program, library);
            }
            Op::Return { .. } => {
                // With its objects gone, the return is a usual one.
                let first = self.stack.top().locals as usize;
                for address in self.stack.locals.drain(first..) {
                    self.memory.release(address, self.pc);
                }
                return Ok(());
            }
            Op::Exit { status } if self.stack.calls.len() <= 2 => {
                return Err(Interruption::Exit(self.get(status).bits as i32));
            }
            Op::Exit { .. } => {}
            Op::Step
            | Op::Constant { .. }
            | Op::Move { .. }
            | Op::Unset { .. }
            | Op::Compare { .. }
            | Op::Convert { .. }
            | Op::Jump { .. }
            | Op::Local { .. } => unreachable!("nothing about these is ever unusual"),
        }
        self.go_to(self.pc + 1)
    }

    fn go_to(&mut self, pc: Pc) -> Result<(), Interruption> {
        self.pc = pc;
        Ok(())
    }

    fn count_turn(&mut self) -> Result<(), RawFinding> {
        let (step, count) = &mut self.turns;
        *count = if *step == self.steps { *count + 1 } else { 0 };
        *step = self.steps;
        if *count < TURNS_PER_STEP {
            return Ok(());
        }
        let message = format!(
            "{} has more to do than Gridstep allows in one step",
            self.expression()
        );
        Err(RawFinding::new(
            "limit",
            message,
            "check the number of items that it is given",
        ))
    }

    /// A value that decides where the program goes.
    fn decider(&mut self, register: Reg) -> u64 {
        let word = self.get(register);
        self.check_set(word, |this| format!("{} depends on it", this.expression()));
        if word.flaw == Word::LEFTOVER {
            self.warn_of_leftover();
        }
        word.bits
    }

    fn index_flaw(&mut self, index: Reg, length: u64) -> u32 {
        let index = self.get(index);
        self.check_set(index, |this| {
            format!("{} uses it as an index", this.expression())
        });
        if index.bits < length { 0 } else { Word::ASTRAY }
    }

    fn calculate(
        &mut self,
        operator: BinOp,
        scalar: Scalar,
        to: Reg,
        left: Reg,
        right: Word,
    ) -> Result<(), RawFinding> {
        let left = self.get(left);
        let (bits, trouble) = scalar.apply(operator, left.bits, right.bits);
        let flaw = left.flaw.max(right.flaw);
        let sum = |this: &State| {
            let (left, right) = (scalar.show(left.bits), scalar.show(right.bits));
            format!(
                "{} is {left} {} {right}",
                this.expression(),
                operator.as_str()
            )
        };
        match trouble {
            Some(Trouble::DivisionByZero) => {
                self.check_set(right, |this| format!("{} divides by it", this.expression()));
                let message = format!("{}, and nothing can be divided by zero", sum(self));
                let help = "check that the right side is not 0 before you divide";
                return Err(RawFinding::new("division-by-zero", message, help));
            }
            // Garbage may well overflow, which says nothing about the program.
            _ if flaw != 0 => {}
            Some(Trouble::Overflow) => self.warn("overflow", |this| {
                let (name, help) = match scalar {
                    Scalar::I32 => ("an `int`", "use `long` for numbers beyond 2,147,483,647, or `unsigned` if it is meant to wrap"),
                    _ => ("a `long`", "use `double` for numbers this large, or `unsigned long` if it is meant to wrap"),
                };
                let result = scalar.show(bits);
                (format!("{}, which does not fit in {name} and wraps to {result}", sum(this)), help.to_owned())
            }),
            Some(Trouble::WideShift) => self.warn("overflow", |this| {
                let width = 8 * scalar.size();
                let message = format!("{}, but the left side has only {width} bits", sum(this));
                (message, format!("shift by 0 to {}", width - 1))
            }),
            None => {}
        }
        self.set(to, Word { bits, flaw });
        Ok(())
    }

    pub(super) fn read(
        &mut self,
        address: Reg,
        offset: u32,
        size: usize,
    ) -> Result<(u128, u32), RawFinding> {
        let address = self.reach(address, offset, size, Reach::Read)?;
        let found = self.memory.read(address, size, NEVER_SET);
        let (raw, flaw) = found.unwrap_or_else(|| (self.memory.garbage().into(), Word::EXPLAINED));
        if flaw != NEVER_SET {
            return Ok((raw, flaw));
        }
        self.note_unset_read(address, size);
        Ok((raw, Word::unset_at(self.pc)))
    }

    pub(super) fn write(&mut self, address: u64, size: usize, raw: u128, flaw: u32) {
        let fill = |bytes: &mut [u8]| bytes.copy_from_slice(&raw.to_le_bytes()[..size]);
        self.memory.write(address, size, flaw, fill);
    }

    fn load(
        &mut self,
        scalar: Scalar,
        to: Reg,
        address: Reg,
        offset: u32,
    ) -> Result<(), RawFinding> {
        let (raw, flaw) = self.read(address, offset, scalar.size())?;
        self.set(
            to,
            Word {
                bits: scalar.decode(raw as u64),
                flaw,
            },
        );
        Ok(())
    }

    fn store(
        &mut self,
        scalar: Scalar,
        from: Reg,
        address: Reg,
        offset: u32,
    ) -> Result<(), RawFinding> {
        let address = self.reach(address, offset, scalar.size(), Reach::Write)?;
        let word = self.get(from);
        let flaw = self.stored_flaw(word, address);
        self.write(
            address,
            scalar.size(),
            scalar.encode(word.bits).into(),
            flaw,
        );
        Ok(())
    }

    fn extended(
        &mut self,
        operation: Operation,
        to: Reg,
        left: Reg,
        right: Reg,
    ) -> Result<(), RawFinding> {
        let [left, right] = match operation {
            Operation::Widen(_) => [(self.get(left).bits.into(), self.get(left).flaw); 2],
            _ => [
                self.read(left, 0, extended::USED)?,
                self.read(right, 0, extended::USED)?,
            ],
        };
        let (raw, flaw) = (operation.apply(left.0, right.0), left.1.max(right.1));
        match operation {
            Operation::Compare(_) | Operation::Narrow(_) => self.set(
                to,
                Word {
                    bits: raw as u64,
                    flaw,
                },
            ),
            _ => self.write(self.get(to).bits, extended::SIZE, raw, flaw),
        }
        Ok(())
    }

    fn own_local(&self, index: u32) -> u64 {
        self.stack.locals[(self.stack.top().locals + index) as usize]
    }

    fn make_locals(&mut self) -> Result<(), RawFinding> {
        let function = self.stack.top().function as usize;
        for &(variable, size) in &self.program.functions[function].objects {
            match self.memory.allocate(Kind::Local(variable), size.into()) {
                Some(address) => self.stack.locals.push(address),
                None => return Err(self.stack_overflow(function)),
            }
            self.effort += size as usize;
        }
        Ok(())
    }

    fn expire(&mut self, index: u32) -> Result<(), RawFinding> {
        let (address, call) = (self.own_local(index), *self.stack.top());
        let Some(object) = self.memory.live(address) else {
            return Ok(());
        };
        let (kind, size) = (object.kind, object.bytes.len());
        self.memory.release(address, self.pc);
        let next = self.memory.allocate(kind, size as u64);
        let next = next.ok_or_else(|| self.stack_overflow(call.function as usize))?;
        self.stack.locals[(call.locals + index) as usize] = next;
        self.effort += size;
        Ok(())
    }

    fn resize(&mut self, index: u32, size: Reg) -> Result<(), RawFinding> {
        let (address, size) = (self.own_local(index), self.get(size));
        let name = self.expression();
        self.check_set(size, |_| format!("it is the length of {name}"));
        if (size.bits as i64) < 0 {
            let message = format!("the length of {name} is negative");
            let help = "check the length before the line that declares the array";
            return Err(RawFinding::new("stack-overflow", message, help));
        }
        let resized = self.memory.resize(address, size.bits);
        resized.ok_or_else(|| self.stack_overflow(self.stack.top().function as usize))?;
        self.effort += size.bits as usize;
        Ok(())
    }
}
