//! What the library asks of the machine that runs the program.

use crate::program::Scalar;
use crate::program::extended::{self, Extended};

/// A value given to a library function, or given back by one.
///
/// The machine warns of an argument that was never set before it makes the call, since it knows
/// which variable that came from. It converts a result to the type that the call expects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    /// An integer of at most four bytes, signed or not. Also the result of a `void` function.
    Int(i32),
    /// An integer of eight bytes, signed or not.
    Long(i64),
    /// A `double`, or a `float` made wider.
    Float(f64),
    /// A `long double`.
    Extended(Extended),
    /// Opaque but for adding byte offsets, and kept in memory as eight little-endian bytes. 0 is `NULL`.
    Pointer(u64),
}

impl Argument {
    /// The value as a register would hold it: an integer sign-extended, a float as a `double`'s bits.
    pub fn bits(self) -> u64 {
        match self {
            Self::Int(value) => i64::from(value) as u64,
            Self::Long(value) => value as u64,
            Self::Float(value) => value.to_bits(),
            Self::Extended(value) => extended::narrow(value, Scalar::F64),
            Self::Pointer(value) => value,
        }
    }

    pub fn is_floating(self) -> bool {
        matches!(self, Self::Float(_) | Self::Extended(_))
    }

    pub fn extended(self) -> Extended {
        match self {
            Self::Extended(value) => value,
            Self::Float(value) => extended::widen(Scalar::F64, value.to_bits()),
            _ => extended::widen(Scalar::I64, self.bits()),
        }
    }
}

/// A finding, before the machine gives it a place and a step.
#[derive(Clone, Debug, PartialEq)]
pub struct RawFinding {
    pub code: &'static str,
    pub message: String,
    pub help: String,
}

impl RawFinding {
    pub fn new(code: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            help: help.into(),
        }
    }
}

/// Why a call gave no result.
#[derive(Clone, Debug, PartialEq)]
pub enum Interruption {
    Fault(Box<RawFinding>),
    /// The call has had no effect. Make it again once a line has been typed, or the input ended.
    NeedsInput,
    Exit(i32),
}

impl From<RawFinding> for Interruption {
    fn from(problem: RawFinding) -> Self {
        Self::Fault(Box::new(problem))
    }
}

/// The program's memory, with the machine's checks.
///
/// Any access through a pointer to no live object is a `bad-pointer` fault, and a write that
/// leaves its object is an `out-of-bounds` fault. A read of bytes that are unset, or outside the
/// object, warns and goes on. The library tests for `NULL` and for room itself where it can word
/// the finding better.
pub trait Host {
    /// Fills `bytes` from memory.
    fn read(&mut self, from: u64, bytes: &mut [u8]) -> Result<(), RawFinding>;

    /// As `read`, but with no warning of unset bytes, such as the padding of a struct being saved.
    fn read_to_copy(&mut self, from: u64, bytes: &mut [u8]) -> Result<(), RawFinding>;

    /// The bytes before the first zero, or the first `limit` bytes if that is fewer. Nothing past
    /// those is checked. A string that reaches the end of its object warns and ends there.
    fn read_string(&mut self, from: u64, limit: usize) -> Result<&[u8], RawFinding>;

    fn write(&mut self, to: u64, bytes: &[u8]) -> Result<(), RawFinding>;

    /// As `memmove`. Unset bytes stay unset in the copy, with no warning.
    fn copy(&mut self, to: u64, from: u64, count: usize) -> Result<(), RawFinding>;

    /// How many bytes lie between `pointer` and its object's end: 0 if it is outside the object,
    /// and `None` if there is no live object.
    fn room(&self, pointer: u64) -> Option<usize>;

    /// The name of the row or struct member that `pointer` is in, and the room that is left there,
    /// if a string of `count` bytes would run out of it.
    fn overrun_part(&self, pointer: u64, count: u64) -> Option<(String, usize)>;

    /// Says that `%c` has stored here the newline which the `scanf` before it left.
    fn note_leftover_newline(&mut self, pointer: u64, follows_prompt: bool);

    /// What a message calls the live object that `pointer` is in, such as "`name`" (with its
    /// backticks) or "the memory from `malloc`".
    fn describe(&self, pointer: u64) -> String;

    /// A heap object, unset unless `zeroed`. `NULL` if the heap has no room for it.
    fn allocate(&mut self, size: u64, zeroed: bool) -> u64;

    /// Frees a heap object. `pointer` is not `NULL`; anything but the start of a live heap object
    /// is a fault. `realloc` is made of `allocate`, `copy` and this.
    fn free(&mut self, pointer: u64) -> Result<(), RawFinding>;

    /// A zeroed, writable object that lasts for the run and cannot be freed, such as `errno`.
    /// The library asks at most once for each name.
    fn allocate_static(&mut self, name: &'static str, size: usize) -> u64;

    /// Records a warning on the line of the call.
    fn warn(&mut self, problem: RawFinding);

    /// Counts bytes that went through a stream as work, so that a run still pauses often.
    fn spend(&mut self, bytes: usize);

    /// The steps run so far, which are the program's clock.
    fn steps(&self) -> u64;
}
