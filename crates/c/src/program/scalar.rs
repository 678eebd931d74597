//! C's numbers, and arithmetic on them as x86-64 does it.
//!
//! Every number is held in 64 bits: an integer extended as its type says, and a `float` as the
//! `double` of the same value.

use crate::parser::ir::{BinOp, CmpOp, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

/// What can be wrong with arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Overflow,
    WideShift,
    DivisionByZero,
}

impl Scalar {
    /// Pointers count as `long`s, as no address has its top bit set.
    pub fn of(ty: Ty) -> Option<Scalar> {
        Some(match ty {
            Ty::Char | Ty::SChar => Scalar::I8,
            Ty::Bool | Ty::UChar => Scalar::U8,
            Ty::Short => Scalar::I16,
            Ty::UShort => Scalar::U16,
            Ty::Int => Scalar::I32,
            Ty::UInt | Ty::Enum(_) => Scalar::U32,
            Ty::Long | Ty::LongLong | Ty::Pointer(_) => Scalar::I64,
            Ty::ULong | Ty::ULongLong => Scalar::U64,
            Ty::Float => Scalar::F32,
            Ty::Double => Scalar::F64,
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn size(self) -> usize {
        match self {
            Scalar::I8 | Scalar::U8 => 1,
            Scalar::I16 | Scalar::U16 => 2,
            Scalar::I32 | Scalar::U32 | Scalar::F32 => 4,
            Scalar::I64 | Scalar::U64 | Scalar::F64 => 8,
        }
    }

    #[inline(always)]
    pub fn is_float(self) -> bool {
        matches!(self, Scalar::F32 | Scalar::F64)
    }

    #[inline(always)]
    pub fn is_signed(self) -> bool {
        matches!(self, Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64)
    }

    /// The value of these low bytes, as they are in memory.
    #[inline(always)]
    pub fn decode(self, raw: u64) -> u64 {
        match self {
            Scalar::I8 => raw as i8 as u64,
            Scalar::U8 => raw as u8 as u64,
            Scalar::I16 => raw as i16 as u64,
            Scalar::U16 => raw as u16 as u64,
            Scalar::I32 => raw as i32 as u64,
            Scalar::U32 => raw as u32 as u64,
            Scalar::I64 | Scalar::U64 | Scalar::F64 => raw,
            Scalar::F32 => f64::from(f32::from_bits(raw as u32)).to_bits(),
        }
    }

    /// A value in the form that memory holds, in the low bytes.
    #[inline(always)]
    pub fn encode(self, bits: u64) -> u64 {
        match self {
            Scalar::F32 => (f64::from_bits(bits) as f32).to_bits().into(),
            _ => bits,
        }
    }

    /// Whether every value keeps its 64 bits when it is converted.
    pub fn converts_freely(self, new: Scalar) -> bool {
        if self.is_float() || new.is_float() {
            return self == new || (self, new) == (Scalar::F32, Scalar::F64);
        }
        let widens = new.size() > self.size() && (new.is_signed() || !self.is_signed());
        self == new || new.size() == 8 || widens
    }

    pub fn convert(self, new: Scalar, bits: u64) -> u64 {
        match (self.is_float(), new.is_float()) {
            (false, false) => new.decode(bits),
            (true, true) => new.round(f64::from_bits(bits)),
            (true, false) => new.truncate(f64::from_bits(bits)),
            // Going by way of a `double` would round twice.
            (false, true) => f64::to_bits(match (self, new) {
                (Scalar::U64, Scalar::F32) => f64::from(bits as f32),
                (Scalar::U64, _) => bits as f64,
                (_, Scalar::F32) => f64::from(bits as i64 as f32),
                _ => bits as i64 as f64,
            }),
        }
    }

    #[inline(always)]
    fn round(self, value: f64) -> u64 {
        match self {
            Scalar::F32 => f64::from(value as f32).to_bits(),
            _ => value.to_bits(),
        }
    }

    /// The processor gives its lowest number for one that does not fit, where Rust saturates.
    fn truncate(self, value: f64) -> u64 {
        let lowest = match self {
            Scalar::U64 if value >= 0.0 => return value as u64,
            Scalar::U32 | Scalar::I64 | Scalar::U64 => i64::MIN,
            _ => i32::MIN.into(),
        };
        let fits = value.abs() < -(lowest as f64);
        self.decode(if fits { value as i64 } else { lowest } as u64)
    }

    /// The result, which is the wrapped one if there is trouble.
    #[inline(always)]
    pub fn apply(self, operator: BinOp, left: u64, right: u64) -> (u64, Option<Trouble>) {
        if self.is_float() {
            let (left, right) = (f64::from_bits(left), f64::from_bits(right));
            let result = match operator {
                BinOp::Add => left + right,
                BinOp::Sub => left - right,
                BinOp::Mul => left * right,
                _ => left / right,
            };
            return (self.round(result), None);
        }
        // The processor finds an `int`'s overflow for nothing, and that is most of all arithmetic.
        let of_ints =
            |(result, wrapped): (i32, bool)| (result as u64, wrapped.then_some(Trouble::Overflow));
        match (self, operator) {
            (Scalar::I32, BinOp::Add) => {
                return of_ints((left as i32).overflowing_add(right as i32));
            }
            (Scalar::I32, BinOp::Sub) => {
                return of_ints((left as i32).overflowing_sub(right as i32));
            }
            (Scalar::I32, BinOp::Mul) => {
                return of_ints((left as i32).overflowing_mul(right as i32));
            }
            _ => {}
        }
        let (a, b) = (left as i64, right as i64);
        let (exact, overflowed) = match operator {
            BinOp::Add => a.overflowing_add(b),
            BinOp::Sub => a.overflowing_sub(b),
            BinOp::Mul => a.overflowing_mul(b),
            BinOp::Div | BinOp::Rem if b == 0 => return (0, Some(Trouble::DivisionByZero)),
            BinOp::Div if self == Scalar::U64 => ((left / right) as i64, false),
            BinOp::Rem if self == Scalar::U64 => ((left % right) as i64, false),
            BinOp::Div => a.overflowing_div(b),
            BinOp::Rem => a.overflowing_rem(b),
            BinOp::BitAnd => (a & b, false),
            BinOp::BitXor => (a ^ b, false),
            BinOp::BitOr => (a | b, false),
            BinOp::Shl | BinOp::Shr => return self.shift(operator, left, right),
        };
        let result = self.decode(exact as u64);
        let wrapped = self.is_signed() && (overflowed || result != exact as u64);
        (result, wrapped.then_some(Trouble::Overflow))
    }

    #[inline(always)]
    fn shift(self, operator: BinOp, value: u64, count: u64) -> (u64, Option<Trouble>) {
        let used = count & (8 * self.size() as u64 - 1);
        let result = match operator {
            BinOp::Shl => value << used,
            _ if self.is_signed() => (value as i64 >> used) as u64,
            _ => value >> used,
        };
        let trouble = (used != count).then_some(Trouble::WideShift);
        (self.decode(result), trouble)
    }

    pub fn compare(self, test: Test, left: u64, right: u64) -> bool {
        let order = match self {
            Scalar::F32 | Scalar::F64 => f64::from_bits(left).partial_cmp(&f64::from_bits(right)),
            Scalar::U64 => Some(left.cmp(&right)),
            _ => Some((left as i64).cmp(&(right as i64))),
        };
        test.accepts(order)
    }

    pub fn show(self, bits: u64) -> String {
        match self {
            Scalar::F32 => format!("{:?}", f64::from_bits(bits) as f32),
            Scalar::F64 => format!("{:?}", f64::from_bits(bits)),
            Scalar::U64 => bits.to_string(),
            _ => (bits as i64).to_string(),
        }
    }
}

/// A comparison, as one bit each for whether less, equal and greater satisfy it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test(u8);

impl Test {
    pub const NOT_EQUAL: Test = Test(0b101);

    pub fn of(operator: CmpOp) -> Test {
        Test(match operator {
            CmpOp::Lt => 0b001,
            CmpOp::Eq => 0b010,
            CmpOp::Le => 0b011,
            CmpOp::Gt => 0b100,
            CmpOp::Ne => 0b101,
            CmpOp::Ge => 0b110,
        })
    }

    /// Whether it holds of two numbers in this order. A NaN has none.
    pub fn accepts(self, order: Option<std::cmp::Ordering>) -> bool {
        order.map_or(self == Test::NOT_EQUAL, |order| self.holds(order as i64, 0))
    }

    /// This test, or with `false` its opposite. A NaN fails both, so this is for integers.
    pub fn being(self, outcome: bool) -> Test {
        if outcome { self } else { Test(self.0 ^ 0b111) }
    }

    /// The numbers that pass when compared with `right`, as the first and how many follow it, going round
    /// from the greatest to the least. `None` if none does.
    pub fn range(self, right: i64) -> Option<(u64, u64)> {
        let (low, high) = match self.0 {
            0b001 => (i64::MIN, right.checked_sub(1)?),
            0b010 => (right, right),
            0b011 => (i64::MIN, right),
            0b100 => (right.checked_add(1)?, i64::MAX),
            0b101 => (right.wrapping_add(1), right.wrapping_sub(1)),
            _ => (right, i64::MAX),
        };
        Some((low as u64, high.wrapping_sub(low) as u64))
    }

    #[inline(always)]
    pub fn holds(self, left: i64, right: i64) -> bool {
        self.0 >> (u8::from(left >= right) + u8::from(left > right)) & 1 != 0
    }
}
