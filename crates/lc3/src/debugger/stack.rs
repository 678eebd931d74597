//! The stack as a person reads it: a frame for each open call, and what each word is.

use std::fmt;

use gridstep_language::{Call, Site};

use super::Interactive;
use crate::isa::Instruction;
use crate::machine::{Frame, Writer};
use crate::{Location, Reg};

/// The top of the stack.
pub struct Stack {
    /// The innermost first.
    pub frames: Vec<StackFrame>,
    /// How many more frames and words there are than were asked for.
    pub rows_left_out: usize,
}

pub struct StackFrame {
    /// The main program has none.
    pub call: Option<Call>,
    /// From the lowest address, which was pushed last.
    pub words: Vec<StackWord>,
}

pub struct StackWord {
    pub address: u16,
    pub role: Role,
    /// The instruction that stored it.
    pub writer: Option<Site>,
}

/// What a word on the stack is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The call has made room for it, but it holds what it held before.
    Unwritten,
    /// The address that its call returns to.
    SavedR7,
    /// The caller's frame pointer.
    SavedR5,
    SavedPc,
    SavedPsr,
    From(Reg),
    ByHand,
    /// It was put there in setting a case up.
    Given,
    /// A built-in trap stored it, or an instruction that has since been overwritten.
    Other,
}

impl Interactive {
    /// At most `most_rows` frames and words together, from R6 up.
    pub fn stack(&self, most_rows: usize) -> Stack {
        let machine = self.machine();
        let calls = machine.call_stack();
        let calls = &calls[..calls.len() - usize::from(self.debugger.is_in_hidden_trap())];
        let (mut frames, mut rows) = (Vec::new(), 0);
        for (call, addresses) in machine.stack_frames(self.cpu(), calls) {
            let room = most_rows.checked_sub(rows + 1);
            rows += 1 + addresses.len();
            let word = |address| self.stack_word(address, call, calls);
            frames.extend(room.map(|room| StackFrame {
                call: call.map(|call| self.call(call)),
                words: addresses.take(room).map(word).collect(),
            }));
        }
        Stack {
            frames,
            rows_left_out: rows.saturating_sub(most_rows),
        }
    }

    fn stack_word(&self, address: u16, holder: Option<&Frame>, calls: &[Frame]) -> StackWord {
        let machine = self.machine();
        let word = |role, writer| StackWord {
            address,
            role,
            writer,
        };
        let is_recent = |step| holder.is_none_or(|call| step >= call.step);
        let location = Location::Memory(address);
        let write = machine.last_write(location);
        let Some(write) = write.filter(|write| is_recent(write.step)) else {
            return word(Role::Unwritten, None);
        };
        let at = match write.by {
            Writer::Instruction(at) => at,
            Writer::Edit if self.set_by_hand.contains(&(location, write.step)) => {
                return word(Role::ByHand, None);
            }
            Writer::Edit => return word(Role::Given, None),
            Writer::System => {
                let context = holder.filter(|call| machine.saved_context(call));
                let end = context.and_then(Frame::stack_pointer);
                let role = match end.map(|end| end.wrapping_sub(address)) {
                    Some(1) => Role::SavedPsr,
                    Some(2) => Role::SavedPc,
                    _ => Role::Other,
                };
                return word(role, None);
            }
        };
        // A routine may store in its caller's frame, so the call that was running is found by time.
        let running = calls[..calls.partition_point(|call| call.step < write.step)].last();
        let is_link = running.is_some_and(|call| call.return_to == machine.peek(address));
        let role = match machine.store_at(address).and_then(Instruction::stored) {
            _ if is_link => Role::SavedR7,
            Some(Reg::R5) if running.is_some_and(|call| call.held_r5 == machine.peek(address)) => {
                Role::SavedR5
            }
            Some(register) => Role::From(register),
            None => Role::Other,
        };
        word(role, Some(machine.site_of(at)))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Role::Unwritten => "not written yet",
            Role::SavedR7 => "saved R7",
            Role::SavedR5 => "saved R5",
            Role::SavedPc => "saved PC",
            Role::SavedPsr => "saved PSR",
            Role::From(register) => return write!(f, "from {register}"),
            Role::ByHand => "set by hand",
            Role::Given => "given by the case",
            Role::Other => "",
        })
    }
}
