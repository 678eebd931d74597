//! The instructions of the machine.

use super::extended::Operation;
use super::{Scalar, Test};
use crate::parser::ir::BinOp;

/// One of a call's registers.
pub type Reg = u16;

/// The position of an instruction in the program.
pub type Pc = u32;

/// How many registers one call can name. A power of two, so that a mask does for a bounds check.
pub const WINDOW: usize = 1024;

/// An instruction. `to` is where its result goes, and is written last.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// Begins a statement or a loop's test. Every loop of the student's holds one.
    Step,
    /// Counts a turn of a loop in the library's prelude, which has no steps.
    Turn,
    Constant { to: Reg, bits: u64 },
    Move { to: Reg, from: Reg },
    /// Gives a register the value of a variable that was never set.
    Unset { to: Reg, scalar: Scalar },

    Binary { operator: BinOp, scalar: Scalar, to: Reg, left: Reg, right: Reg },
    BinaryConstant { operator: BinOp, scalar: Scalar, to: Reg, left: Reg, right: i64 },
    Compare { test: Test, scalar: Scalar, to: Reg, left: Reg, right: Reg },
    /// A result that is a `long double` goes to the address in `to`.
    Extended { operation: Operation, to: Reg, left: Reg, right: Reg },
    Convert { old: Scalar, new: Scalar, to: Reg, from: Reg },

    Jump { target: Pc },
    /// Compares as `long`s.
    Branch { test: Test, left: Reg, right: Reg, target: Pc },
    BranchConstant { test: Test, left: Reg, right: i64, target: Pc },
    Switch { value: Reg, table: u32 },

    /// The address of one of this call's objects.
    Local { to: Reg, index: u32 },
    /// Pointer arithmetic.
    Offset { to: Reg, base: Reg, index: Reg, stride: i32 },
    /// The address of an array's element. An index beyond `length` marks it as astray, and the
    /// access that follows makes the finding, since only that knows how bad the mistake is.
    Index { to: Reg, base: Reg, index: Reg, stride: i32, length: u32 },
    /// Does the same marking for an array of variable length.
    Limit { address: Reg, index: Reg, length: Reg },

    Load { scalar: Scalar, to: Reg, address: Reg, offset: u32 },
    Store { scalar: Scalar, from: Reg, address: Reg, offset: u32 },
    LoadBits { bits: Bits, to: Reg, address: Reg, offset: u32 },
    StoreBits { bits: Bits, from: Reg, address: Reg, offset: u32 },
    /// Checks the read of a whole struct, whose value is its address.
    LoadRecord { to: Reg, address: Reg, offset: u32, size: u32 },
    StoreRecord { from: Reg, address: Reg, offset: u32, size: u32 },
    Zero { address: Reg, size: u32 },

    /// Makes the objects of the call that has just begun.
    Enter,
    /// Makes one of this call's objects unset again.
    Forget { index: u32 },
    /// Replaces an object whose block has ended, so that pointers to it no longer work.
    Expire { index: u32 },
    /// Gives an array of variable length its size in bytes.
    Resize { index: u32, size: Reg },

    /// The arguments are in the registers from `first` on, which become the callee's first.
    Call { function: u32, to: Reg, first: Reg },
    /// Calls a function of the library, or whichever function a pointer names.
    CallPointer { pointer: Reg, call: u32, to: Reg, first: Reg },
    Return { value: Reg },
    /// Ends the run, unless `main` has called itself. Its variables stay to be looked at.
    Exit { status: Reg },
}

impl Op {
    /// The register that it gives a value.
    #[rustfmt::skip]
    pub fn result(&self) -> Option<Reg> {
        use Op::*;
        match *self {
            Constant { to, .. } | Move { to, .. } | Unset { to, .. } | Binary { to, .. } | BinaryConstant { to, .. }
            | Compare { to, .. } | Extended { to, .. } | Convert { to, .. } | Local { to, .. } | Offset { to, .. } | Index { to, .. }
            | Load { to, .. } | LoadBits { to, .. } | LoadRecord { to, .. } | Call { to, .. } | CallPointer { to, .. } => Some(to),
            Step | Turn | Jump { .. } | Branch { .. } | BranchConstant { .. } | Switch { .. } | Limit { .. } | Store { .. }
            | StoreBits { .. } | StoreRecord { .. } | Zero { .. } | Enter | Forget { .. } | Expire { .. } | Resize { .. } | Return { .. } | Exit { .. } => None,
        }
    }
}

/// Where a bit-field is, counted from the byte in which it begins.
#[derive(Clone, Copy, Debug)]
pub struct Bits {
    pub shift: u8,
    pub width: u8,
    pub signed: bool,
}

impl Bits {
    /// The first byte of a field in its struct, and its bits from there.
    pub fn of(field: &crate::parser::ir::BitField) -> (u64, Bits) {
        let bits = Bits {
            shift: (field.bit_offset % 8) as u8,
            width: field.width.clamp(1, 64) as u8,
            signed: field.signed,
        };
        (field.bit_offset / 8, bits)
    }

    /// How many bytes it touches.
    pub fn size(self) -> usize {
        usize::from(self.shift + self.width).div_ceil(8)
    }

    pub fn extract(self, word: u128) -> u64 {
        let spare = 64 - self.width;
        let high = ((word >> self.shift) as u64) << spare;
        match self.signed {
            true => (high as i64 >> spare) as u64,
            false => high >> spare,
        }
    }

    pub fn insert(self, word: u128, value: u64) -> u128 {
        let mask = ((1 << self.width) - 1) << self.shift;
        word & !mask | (u128::from(value) << self.shift) & mask
    }
}
