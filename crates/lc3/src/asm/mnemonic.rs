//! The table of opcodes and directives: how each is written, encoded and explained.

use Form::{Blkw, End, Fill, Instruction, Orig, Stringz};
use Slot::{Offset, Register, RegisterOrImmediate, Target, Vector};

/// An opcode, trap name or directive.
#[derive(Debug, PartialEq, Eq)]
pub struct Mnemonic {
    pub name: &'static str,
    /// How its operands are written, such as `DR, LABEL`.
    pub operands: &'static str,
    /// One sentence on what it does.
    pub summary: &'static str,
    pub(super) form: Form,
    key: u64,
}

impl Mnemonic {
    /// Finds a name in any case.
    pub fn find(name: &str) -> Option<&'static Mnemonic> {
        let key = key(name)?;
        MNEMONICS
            .iter()
            .find(|mnemonic| mnemonic.key == key && mnemonic.name.len() == name.len())
    }

    /// The name with its operands, such as `LD DR, LABEL`.
    pub fn syntax(&self) -> String {
        format!("{} {}", self.name, self.operands)
            .trim_end()
            .to_owned()
    }

    pub fn is_directive(&self) -> bool {
        !matches!(self.form, Instruction(..))
    }

    /// The least and the most operands that it takes.
    pub(super) fn arity(&self) -> (usize, usize) {
        match self.form {
            Instruction(_, slots) => (slots.len(), slots.len()),
            Orig | Fill | Stringz => (1, 1),
            Blkw => (1, 2),
            End => (0, 0),
        }
    }
}

/// Every opcode, trap name and directive.
#[rustfmt::skip]
pub static MNEMONICS: &[Mnemonic] = &[
    entry("ADD", "DR, SR1, SR2|imm5", Instruction(0x1000, OPERATE), "Adds a register, or a number from -16 to 15, to SR1, puts the sum in DR and sets N, Z, P."),
    entry("AND", "DR, SR1, SR2|imm5", Instruction(0x5000, OPERATE), "Puts the bitwise AND of SR1 and a register, or a number from -16 to 15, in DR and sets N, Z, P."),
    entry("NOT", "DR, SR", Instruction(0x903F, &[Register(9), Register(6)]), "Puts SR, with every bit flipped, in DR and sets N, Z, P."),
    entry("LD", "DR, LABEL", Instruction(0x2000, NEARBY), "Loads the word at the label into DR and sets N, Z, P."),
    entry("LDI", "DR, LABEL", Instruction(0xA000, NEARBY), "Loads the word whose address is stored at the label into DR and sets N, Z, P."),
    entry("LDR", "DR, BaseR, offset6", Instruction(0x6000, BASE_AND_OFFSET), "Loads the word at BaseR plus an offset from -32 to 31 into DR and sets N, Z, P."),
    entry("LEA", "DR, LABEL", Instruction(0xE000, NEARBY), "Puts the label's address in DR, and sets N, Z, P in the 2nd edition only."),
    entry("ST", "SR, LABEL", Instruction(0x3000, NEARBY), "Stores SR in the word at the label."),
    entry("STI", "SR, LABEL", Instruction(0xB000, NEARBY), "Stores SR in the word whose address is stored at the label."),
    entry("STR", "SR, BaseR, offset6", Instruction(0x7000, BASE_AND_OFFSET), "Stores SR in the word at BaseR plus an offset from -32 to 31."),
    entry("BR", "LABEL", Instruction(0x0E00, BRANCH), "Goes to the label, always."),
    entry("BRn", "LABEL", Instruction(0x0800, BRANCH), "Goes to the label if the last result was negative."),
    entry("BRz", "LABEL", Instruction(0x0400, BRANCH), "Goes to the label if the last result was zero."),
    entry("BRp", "LABEL", Instruction(0x0200, BRANCH), "Goes to the label if the last result was positive."),
    entry("BRnz", "LABEL", Instruction(0x0C00, BRANCH), "Goes to the label if the last result was negative or zero."),
    entry("BRnp", "LABEL", Instruction(0x0A00, BRANCH), "Goes to the label if the last result was not zero."),
    entry("BRzp", "LABEL", Instruction(0x0600, BRANCH), "Goes to the label if the last result was zero or positive."),
    entry("BRnzp", "LABEL", Instruction(0x0E00, BRANCH), "Goes to the label, always."),
    entry("JMP", "BaseR", Instruction(0xC000, &[Register(6)]), "Goes to the address in BaseR."),
    entry("JSR", "LABEL", Instruction(0x4800, &[Target(11)]), "Calls the subroutine at the label, and puts the return address in R7."),
    entry("JSRR", "BaseR", Instruction(0x4000, &[Register(6)]), "Calls the subroutine whose address is in BaseR, and puts the return address in R7."),
    entry("RET", "", Instruction(0xC1C0, &[]), "Returns from a subroutine, to the address in R7."),
    entry("RTI", "", Instruction(0x8000, &[]), "Returns from an interrupt, an exception or a 3rd-edition trap, by popping the PC and the PSR."),
    entry("TRAP", "trapvect8", Instruction(0xF000, &[Vector]), "Calls the routine at that entry of the trap table, and overwrites R7 in the 2nd edition only."),
    entry("NOP", "", Instruction(0x0000, &[]), "Does nothing."),
    entry("GETC", "", Instruction(0xF020, &[]), "Waits for a key and puts it in R0, without printing it."),
    entry("OUT", "", Instruction(0xF021, &[]), "Prints the character in R0."),
    entry("PUTC", "", Instruction(0xF021, &[]), "Prints the character in R0, as OUT does."),
    entry("PUTS", "", Instruction(0xF022, &[]), "Prints the string whose address is in R0, a character a word, up to a zero."),
    entry("IN", "", Instruction(0xF023, &[]), "Prints a prompt, waits for a key, prints it and puts it in R0."),
    entry("PUTSP", "", Instruction(0xF024, &[]), "Prints the string whose address is in R0, two characters a word, low byte first."),
    entry("HALT", "", Instruction(0xF025, &[]), "Stops the machine."),
    entry(".ORIG", "address", Orig, "Starts a block of the program at that address."),
    entry(".END", "", End, "Ends the block, but does not stop the machine."),
    entry(".FILL", "value|LABEL", Fill, "Makes one word that holds the number, or the label's address."),
    entry(".BLKW", "count [value]", Blkw, "Sets aside that many words, each holding the value if one is given."),
    entry(".STRINGZ", "\"text\"", Stringz, "Makes a word for each character, then a zero."),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// The fixed bits, and the fields that operands fill.
    Instruction(u16, &'static [Slot]),
    Orig,
    End,
    Fill,
    Blkw,
    Stringz,
}

/// A field of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// A register, shifted left this far.
    Register(u32),
    RegisterOrImmediate,
    /// Six bits added to a base register.
    Offset,
    /// A label or an offset from the PC, in this many bits.
    Target(u32),
    Vector,
}

const OPERATE: &[Slot] = &[Register(9), Register(6), RegisterOrImmediate];
const NEARBY: &[Slot] = &[Register(9), Target(9)];
const BASE_AND_OFFSET: &[Slot] = &[Register(9), Register(6), Offset];
const BRANCH: &[Slot] = &[Target(9)];

const fn entry(
    name: &'static str,
    operands: &'static str,
    form: Form,
    summary: &'static str,
) -> Mnemonic {
    let key = key(name).expect("names are short");
    Mnemonic {
        name,
        operands,
        summary,
        form,
        key,
    }
}

/// Packs a short name into one number without its case, so that a look-up compares no text.
const fn key(name: &str) -> Option<u64> {
    if name.len() > 8 {
        return None;
    }
    let (mut key, mut rest) = (0, name.as_bytes());
    while let [first, others @ ..] = rest {
        (key, rest) = (key << 8 | first.to_ascii_uppercase() as u64, others);
    }
    Some(key)
}
