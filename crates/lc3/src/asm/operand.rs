//! Reads operands that need no label, and explains the ones that do not fit.

use std::ops::RangeInclusive;

use gridstep_language::Diagnostic;
use gridstep_text::quote;

use super::Mnemonic;
use super::character::{self, parse_character};
use super::lexer::{Kind, Token};
use super::number::Number;
use crate::Reg;
use crate::diagnostic::{DiagnosticCode, DiagnosticList};

/// One operand of a mnemonic.
#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub token: Token<'a>,
    pub of: &'static Mnemonic,
}

impl Operand<'_> {
    pub fn register(self) -> Result<u16, Box<Diagnostic>> {
        let register =
            Reg::parse(self.token.text).ok_or_else(|| self.wrong("a register (R0 to R7)"))?;
        Ok(register as u16)
    }

    /// `wanted` says what else would have done.
    fn number(self, wanted: &str) -> Result<Number, Box<Diagnostic>> {
        Number::parse(self.token.text)
            .ok_or_else(|| self.bad_number().unwrap_or_else(|| self.wrong(wanted)))
    }

    pub fn number_or_character(self, wanted: &str) -> Result<Number, Box<Diagnostic>> {
        match parse_character(self.token.text) {
            Some(code) => Ok(Number {
                value: code.into(),
                radix: 10,
            }),
            None => self.number(wanted),
        }
    }

    pub fn unsigned(
        self,
        wanted: &str,
        range: RangeInclusive<i64>,
    ) -> Result<u16, Box<Diagnostic>> {
        let value = self.number(wanted)?.value;
        if range.contains(&value) {
            return Ok(value as u16);
        }
        let limits = format!(
            "`{}` takes {wanted} from 0 to x{:X}",
            self.of.name,
            range.end()
        );
        Err(self.out_of_range(&limits, &format!("write `{}`", self.of.syntax())))
    }

    /// A whole word, for `.FILL` and `.BLKW`.
    pub fn word(self, number: Number) -> Result<u16, Box<Diagnostic>> {
        number.word().ok_or_else(|| {
            let (text, limits) = (self.token.text, "a word holds -32768 to 65535");
            if text.len() <= 16 && text.bytes().all(|digit| matches!(digit, b'0' | b'1')) {
                let help = format!("a binary number starts with `b`: `b{text}`");
                Box::new(self.out_of_range(limits, &help).replace(format!("b{text}")))
            } else {
                self.out_of_range(limits, "a larger value needs two words")
            }
        })
    }

    /// A two's complement field. `help` says what to do when the number does not fit.
    pub fn signed(
        self,
        number: Number,
        bits: u32,
        help: &str,
        report: &mut DiagnosticList,
    ) -> Result<u16, Box<Diagnostic>> {
        let range = signed_range(bits);
        let value = if range.contains(&number.value) {
            number.value
        } else if let Some(value) = number.as_bit_pattern(bits) {
            let message = format!("in {bits} bits, {} means {value}", quote(self.token.text));
            let help =
                format!("lc3tools refuses it: write `#{value}` if you mean that; if not, {help}");
            let warning = DiagnosticCode::BitPattern.at(self.token.range(), message, help);
            report.add(warning.replace(format!("#{value}")));
            value
        } else {
            let limits = format!(
                "`{}` takes {} to {}",
                self.of.name,
                range.start(),
                range.end()
            );
            return Err(self.out_of_range(&limits, help));
        };
        Ok(low_bits(value, bits))
    }

    /// A number where a label usually goes, which is the raw offset from the PC.
    pub fn pc_offset(
        self,
        number: Number,
        bits: u32,
        report: &mut DiagnosticList,
    ) -> Result<u16, Box<Diagnostic>> {
        let least_address = if number.radix == 16 {
            1 << bits
        } else {
            0x3000
        };
        if (least_address..=0xFFFF).contains(&number.value) && number.as_bit_pattern(bits).is_none()
        {
            let shown = quote(self.token.text);
            let message = format!(
                "{shown} looks like an address, but `{}` takes a label or an offset",
                self.of.name
            );
            let help = self.pointer_advice(&format!("x{:04X}", number.value));
            return Err(DiagnosticCode::AddressAsOffset
                .at(self.token.range(), message, help)
                .into());
        }
        self.signed(
            number,
            bits,
            "use a label, and let the assembler work out the offset",
            report,
        )
    }

    /// The field for a label that lies `distance` words from the incremented PC.
    pub fn label_offset(self, distance: i64, bits: u32) -> Result<u16, Box<Diagnostic>> {
        let range = signed_range(bits);
        if range.contains(&distance) {
            return Ok(low_bits(distance, bits));
        }
        let (way, limit) = if distance < 0 {
            ("back", -range.start())
        } else {
            ("ahead", *range.end())
        };
        let (shown, name) = (quote(self.token.text), self.of.name);
        let message = format!(
            "{shown} is {} words {way}, but `{name}` reaches only {limit}",
            distance.abs()
        );
        let help = self.pointer_advice(shown.trim_matches('`'));
        Err(DiagnosticCode::LabelTooFar
            .at(self.token.range(), message, help)
            .into())
    }

    /// Whether it could be a label's name, and so is no register, string or mangled number.
    pub fn check_is_name(self, wanted: &str) -> Result<(), Box<Diagnostic>> {
        let text = self.token.text;
        if self.token.kind != Kind::Word
            || Reg::parse(text).is_some()
            || parse_character(text).is_some()
        {
            return Err(self.wrong(wanted));
        }
        self.bad_number().map_or(Ok(()), Err)
    }

    pub fn wrong(self, wanted: &str) -> Box<Diagnostic> {
        let (text, name) = (self.token.text, self.of.name);
        let is_register = Reg::parse(text).is_some();
        let is_name =
            !is_register && self.token.kind == Kind::Word && Number::parse(text).is_none();
        let help = match name {
            "LD" if parse_character(text).is_some() => "put the character in a `.FILL` with a label, and load from that label".into(),
            "LD" | "LDI" if is_register => "to load from the address in a register, use `LDR DR, BaseR, #0`; to copy a register, `ADD DR, SR, #0`".into(),
            "ST" | "STI" if is_register => "to store at the address in a register, use `STR SR, BaseR, #0`".into(),
            "JSR" if is_register => "to call the address in a register, use `JSRR`".into(),
            "JSRR" if is_name => "to call a label, use `JSR`".into(),
            "JMP" if is_name => "to go to a label, use `BRnzp`".into(),
            "ADD" | "AND" if is_name && wanted.contains("number") => "to use the word at a label, first `LD` it into a register".into(),
            _ => format!("write `{}`", self.of.syntax()),
        };
        let message = format!("`{name}` needs {wanted} here, not {}", quote(text));
        DiagnosticCode::WrongOperand
            .at(self.token.range(), message, help)
            .into()
    }

    /// Explains a word that starts as a number does but is none.
    fn bad_number(self) -> Option<Box<Diagnostic>> {
        let text = self.token.text;
        let problem = |help: &str| {
            let message = format!("{} is not a number", quote(text));
            DiagnosticCode::BadNumber.at(self.token.range(), message, help)
        };
        if let Some(problem) = character::malformed(self.token) {
            return Some(problem.into());
        }
        if !text.starts_with(|c: char| c.is_ascii_digit() || "#+-$–−".contains(c)) {
            return None;
        }
        let plain = text
            .replace(['–', '−'], "-")
            .replace("#x", "x")
            .replace("#X", "x")
            .replace('$', "x");
        Some(Box::new(match Number::parse(&plain) {
            Some(_) => problem(&format!("did you mean {}?", quote(&plain))).replace(plain),
            None => problem("write decimal as `#-12`, hex as `x1F` and binary as `b101`"),
        }))
    }

    fn out_of_range(self, limits: &str, help: &str) -> Box<Diagnostic> {
        let message = format!("{} is out of range: {limits}", quote(self.token.text));
        DiagnosticCode::OutOfRange
            .at(self.token.range(), message, help)
            .into()
    }

    fn pointer_advice(self, target: &str) -> String {
        let then = match self.of.name {
            "LD" => "use `LDI` with `PTR`",
            "ST" => "use `STI` with `PTR`",
            "LEA" => "use `LD` with `PTR`",
            "LDI" | "STI" if Number::parse(target).is_some() => "use `PTR` here",
            "LDI" => "`LDI` from `PTR` into a register, and `LDR` through that",
            "STI" => "`LDI` from `PTR` into a spare register, and `STR` through that",
            "JSR" => "`LD` it into a spare register and use `JSRR`",
            _ => "`LD` it into a spare register and use `JMP`",
        };
        format!("put a pointer nearby, `PTR .FILL {target}`, then {then}")
    }
}

fn signed_range(bits: u32) -> RangeInclusive<i64> {
    -(1 << (bits - 1))..=(1 << (bits - 1)) - 1
}

fn low_bits(value: i64, bits: u32) -> u16 {
    value as u16 & ((1 << bits) - 1)
}
