//! `long double`, which has the 80 bits of x86 in 16 bytes. It does not fit a register, so its
//! value is its address, as a struct's is.

use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Status};

use super::{Scalar, Test};
use crate::parser::ir::BinOp;

pub type Extended = X87DoubleExtended;

/// The bytes that hold the number. The rest are padding.
pub const USED: usize = 10;
pub const SIZE: usize = 16;

/// What an instruction does with `long double`s.
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Arithmetic(BinOp),
    Negate,
    Compare(Test),
    Widen(Scalar),
    Narrow(Scalar),
}

impl Operation {
    /// The bits of the result, from those of the operands.
    pub fn apply(self, left: u128, right: u128) -> u128 {
        let (x, y) = (Extended::from_bits(left), Extended::from_bits(right));
        match self {
            Operation::Arithmetic(operator) => {
                let result = match operator {
                    BinOp::Add => x + y,
                    BinOp::Sub => x - y,
                    BinOp::Mul => x * y,
                    _ => x / y,
                };
                // A NaN that the processor makes has a minus sign.
                let is_invalid = result.status.contains(Status::INVALID_OP);
                if is_invalid {
                    -Extended::NAN
                } else {
                    result.value
                }
                .to_bits()
            }
            Operation::Negate => (-x).to_bits(),
            Operation::Compare(test) => test.accepts(x.partial_cmp(&y)).into(),
            Operation::Widen(scalar) => widen(scalar, left as u64).to_bits(),
            Operation::Narrow(scalar) => narrow(x, scalar).into(),
        }
    }
}

/// The nearest number in another format.
pub fn convert<New: Float>(value: impl FloatConvert<New>) -> New {
    value.convert(&mut false).value
}

pub fn widen(old: Scalar, bits: u64) -> Extended {
    match old {
        Scalar::F32 | Scalar::F64 => convert(Double::from_bits(bits.into())),
        Scalar::U64 => Extended::from_i128(bits.into()).value,
        _ => Extended::from_i128((bits as i64).into()).value,
    }
}

pub fn narrow(value: Extended, new: Scalar) -> u64 {
    let width = match new {
        Scalar::F32 => return new.decode(convert::<Single>(value).to_bits() as u64),
        Scalar::F64 => return convert::<Double>(value).to_bits() as u64,
        Scalar::I8 | Scalar::U8 | Scalar::I16 => 16,
        Scalar::U16 | Scalar::I32 => 32,
        Scalar::U32 | Scalar::I64 => 64,
        Scalar::U64 => 65,
    };
    // The processor gives its lowest number for one that does not fit.
    let whole = value.to_i128(width);
    let fits = !whole.status.contains(Status::INVALID_OP);
    new.decode(if fits { whole.value } else { -1 << (width - 1) } as u64)
}

/// The number that a text writes in decimal or hexadecimal, or else `rough`, its value as a `double`.
pub fn parse(text: &str, rough: f64) -> Extended {
    /// Parsing takes time with the square of the length, and no `long double` needs more digits.
    const LONGEST: usize = 20_000;
    let mut text = text.to_ascii_lowercase();
    if text.contains('x') && !text.contains('p') {
        text += "p0";
    }
    let exact = (text.len() <= LONGEST).then(|| text.parse().ok()).flatten();
    exact.unwrap_or_else(|| widen(Scalar::F64, rough.to_bits()))
}

/// Written as a `double` is, if one holds it exactly.
pub fn show(value: Extended) -> String {
    let rough = narrow(value, Scalar::F64);
    match value.is_nan() || widen(Scalar::F64, rough) == value {
        true => Scalar::F64.show(rough),
        false => format!("{value:.19}"),
    }
}
