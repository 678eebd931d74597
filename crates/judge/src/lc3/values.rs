//! Registers, addresses and labels, and the words that go in them.

use gridstep_lc3::asm::parse_word;
use gridstep_lc3::isa::USER_MEMORY;
use gridstep_lc3::{Location, Reg, bitmap};
use gridstep_text::quote;

use super::Harness;

/// The words that go at a place, and on from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub target: Target,
    pub words: Vec<Word>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Register(Reg),
    Address(u16),
    Label(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Word {
    Value(u16),
    /// A value that was written in hexadecimal, such as an address, and is shown in it.
    InHex(u16),
    /// One byte of a string, or its final zero.
    InText(u8),
    AddressOf(String),
}

/// A register or a word of one program's memory, and a value for it.
pub struct NamedWord {
    pub name: String,
    pub location: Location,
    pub value: u16,
}

impl Target {
    /// A place with room for `count` words. Without privilege, it must be in user memory. An error is
    /// what is wrong, and what to try.
    pub fn parse(
        name: &str,
        count: usize,
        is_privileged: bool,
    ) -> Result<Target, (String, &'static str)> {
        if let Some(register) = Reg::parse(name) {
            let too_many = (
                format!("{register} holds one word"),
                "put the words in memory, and their address in the register",
            );
            return (count == 1)
                .then_some(Target::Register(register))
                .ok_or(too_many);
        }
        if is_label(name) {
            return Ok(Target::Label(name.into()));
        }
        let help = match is_privileged {
            true => "write a register from R0 to R7, a label, or an address from x0000 to xFFFF",
            false => "write a register from R0 to R7, a label, or an address from x3000 to xFDFF",
        };
        let Some(address) = parse_word(name) else {
            return Err((
                format!("{} is not a register, a label or an address", quote(name)),
                help,
            ));
        };
        let end = usize::from(address) + count;
        let outside = |memory| format!("the words at {} are not all in {memory}", quote(name));
        if end > 1 << 16 {
            Err((outside("memory"), "give fewer words, or a lower address"))
        } else if is_privileged || address >= USER_MEMORY.start && end <= USER_MEMORY.end.into() {
            Ok(Target::Address(address))
        } else {
            let help = "keep to x3000 to xFDFF, or add `privileged = true` at the top of the file";
            Err((outside("user memory"), help))
        }
    }

    /// The name of the word that lies this far on from it: `R0`, `x4002` or `ARRAY+2`.
    pub fn name(&self, offset: usize) -> String {
        match self {
            Target::Register(register) => register.to_string(),
            Target::Address(address) => format!("x{:04X}", usize::from(*address) + offset),
            Target::Label(label) if offset == 0 => label.clone(),
            Target::Label(label) => format!("{label}+{offset}"),
        }
    }

    pub fn is(&self, other: &Target) -> bool {
        self.name(0).eq_ignore_ascii_case(&other.name(0))
    }
}

impl Harness {
    /// The words that the last run left at a place. The error is the end of a sentence.
    pub fn words_at(&self, target: &Target, count: usize) -> Result<Vec<u16>, String> {
        let word = |offset| {
            let location = self.location(target, offset)?;
            // A pixel that nothing has drawn is black.
            let is_pixel = matches!(location, Location::Memory(address) if bitmap::ADDRESSES.contains(&address));
            match self.machine().is_set(location)
                || is_pixel && self.machine().last_write(location).is_none()
            {
                true => Ok(self.machine().value(location)),
                false => Err(format!(
                    "it leaves no known value in {}",
                    target.name(offset)
                )),
            }
        };
        (0..count).map(word).collect()
    }

    fn location(&self, target: &Target, offset: usize) -> Result<Location, String> {
        let start = match target {
            Target::Register(register) => return Ok(Location::Register(*register)),
            Target::Address(address) => *address,
            Target::Label(label) => self.address_of(label)?,
        };
        let address = u16::try_from(usize::from(start) + offset).ok();
        let is_privileged = self.machine().settings().ignore_privilege;
        (address
            .filter(|&address| is_privileged || address < USER_MEMORY.end)
            .map(Location::Memory))
        .ok_or_else(|| format!("{} is past the end of user memory", target.name(offset)))
    }

    /// The error is the end of a sentence.
    pub fn resolve(&self, settings: &[Setting]) -> Result<Vec<NamedWord>, String> {
        let mut resolved = Vec::new();
        for Setting { target, words } in settings {
            for (offset, word) in words.iter().enumerate() {
                resolved.push(NamedWord {
                    name: target.name(offset),
                    location: self.location(target, offset)?,
                    value: match word {
                        Word::Value(value) | Word::InHex(value) => *value,
                        Word::InText(byte) => (*byte).into(),
                        Word::AddressOf(label) => self.address_of(label)?,
                    },
                });
            }
        }
        Ok(resolved)
    }
}

/// A name such as `R8` or `x12345` is a slip, though an assembler might take it as a label.
pub fn is_label(name: &str) -> bool {
    let is_numbered = |letters: [char; 2], radix| {
        let digits = name.strip_prefix(letters).filter(|rest| !rest.is_empty());
        digits.is_some_and(|digits| digits.chars().all(|digit| digit.is_digit(radix)))
    };
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name
            .chars()
            .all(|own| own.is_ascii_alphanumeric() || own == '_')
        && !is_numbered(['R', 'r'], 10)
        && !is_numbered(['X', 'x'], 16)
}

/// A register's value as a student thinks of it: a small number, or else an address.
pub fn number(value: u16) -> String {
    match value as i16 {
        small @ -999..=999 => small.to_string(),
        _ => format!("x{value:04X}"),
    }
}
