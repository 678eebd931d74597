//! Numbers, in every spelling that the common assemblers take.

/// Reads a number as the assembler does, if it fits a word: -32768 to 65535.
pub fn parse_word(text: &str) -> Option<u16> {
    Number::parse(text.trim())?.word()
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    /// Saturates, so that a huge number is out of every range.
    pub value: i64,
    pub radix: u32,
}

impl Number {
    pub fn parse(text: &str) -> Option<Number> {
        let (outer_sign, text) = split_sign(text);
        let (radix, prefix) = match text.as_bytes() {
            [b'#', ..] => (10, 1),
            [b'x' | b'X', ..] => (16, 1),
            [b'b' | b'B', ..] => (2, 1),
            [b'0', b'x' | b'X', ..] => (16, 2),
            [b'0', b'b' | b'B', ..] => (2, 2),
            _ => (10, 0),
        };
        let (inner_sign, digits) = split_sign(&text[prefix..]);
        if digits.is_empty() || (outer_sign.is_some() && inner_sign.is_some()) {
            return None;
        }
        let size = digits.chars().try_fold(0i64, |size, digit| {
            Some(
                size.saturating_mul(radix.into())
                    .saturating_add(digit.to_digit(radix)?.into()),
            )
        })?;
        Some(Number {
            value: size * outer_sign.or(inner_sign).unwrap_or(1),
            radix,
        })
    }

    pub fn word(self) -> Option<u16> {
        (-0x8000..=0xFFFF)
            .contains(&self.value)
            .then_some(self.value as u16)
    }

    /// The negative value that it spells as a pattern of `bits` bits, or of a whole word.
    pub fn as_bit_pattern(self, bits: u32) -> Option<i64> {
        let negative = -(1 << (bits - 1))..0;
        let readings = [1 << bits, 1 << 16].map(|modulus| self.value.saturating_sub(modulus));
        readings
            .into_iter()
            .find(|value| self.radix != 10 && negative.contains(value))
    }
}

fn split_sign(text: &str) -> (Option<i64>, &str) {
    match text.as_bytes().first() {
        Some(b'-') => (Some(-1), &text[1..]),
        Some(b'+') => (Some(1), &text[1..]),
        _ => (None, text),
    }
}
