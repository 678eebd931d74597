//! Tells which variant a file is, by its subroutines. It needs no more of the file than what assembles.

use gridstep_lc3::isa::Instruction::{self, Br, Jmp, Rti, Trap};
use gridstep_lc3::{Block, Unit, WordKind};

use super::{Variant, simba};
use crate::simba::Variable;
use crate::simba::layout::has_jungle_labels;

const GETC: Instruction = Trap(0x20);
const IN: Instruction = Trap(0x23);
const HALT: Instruction = Trap(0x25);

impl Variant {
    /// The variant whose routines a file calls, or defines as subroutines. A label that is only
    /// branched to does not count.
    pub fn of(unit: &Unit) -> Option<&'static Variant> {
        let called = called_names(&unit.text);
        let has = |name: &str| {
            called.iter().any(|own| own.eq_ignore_ascii_case(name)) || is_subroutine(unit, name)
        };
        let fits = |one: &Variant| one.labels.iter().any(|label| has(label));
        let all = || Variant::ALL.iter().copied();
        // Another game may have a routine such as `APPLY_MOVE`, so one name alone is not enough.
        let routines = |one: &Variant| one.routines.iter().filter(|own| has(own.name)).count();
        if !has_jungle_labels(unit) && all().all(|one| routines(one) < 2) {
            return None;
        }
        let games = || all().filter(|one| one.is_played);
        if !games().any(fits) {
            let first_half = all().find(|one| fits(one))?;
            // A game whose routines are misspelt must not pass as the shorter assignment.
            if !has(simba::IS_INPUT_VALID.name) && !loops_over_keys(unit) {
                return Some(first_half);
            }
        }
        // A student's own helper may have the name of a routine from the other game.
        let counts_lives = unit.assembly.symbols.get(Variable::Lives.label()).is_some();
        games().max_by_key(|one| (routines(one), one.has_lives() == counts_lives))
    }
}

/// The operands of `JSR`. They are read from the text, since they may have no definition.
fn called_names(source: &str) -> Vec<&str> {
    // Few lines have a J, and splitting every line into words is slow.
    let may_call = |line: &&str| line.contains('J') || line.contains('j');
    let operands = source.lines().filter(may_call).filter_map(|line| {
        let words = line.split([';', '"']).next()?.split_whitespace();
        let mut from_call = words.skip_while(|word| !word.eq_ignore_ascii_case("JSR"));
        from_call.nth(1)
    });
    operands.collect()
}

/// Whether a label starts code that only a call can reach.
fn is_subroutine(unit: &Unit, label: &str) -> bool {
    let Some(entry) = unit.assembly.symbols.get(label).map(|one| one.address) else {
        return false;
    };
    let all = || unit.assembly.blocks.iter().flat_map(instructions);
    all().any(|(address, _)| address == entry)
        && !all().any(|(address, one)| successors(address, one).any(|next| next == entry))
}

/// Whether the main program, which ends at the first `HALT`, reads keys in a loop.
fn loops_over_keys(unit: &Unit) -> bool {
    let main = unit.assembly.blocks.iter().flat_map(instructions);
    main.take_while(|&(_, one)| one != HALT)
        .skip_while(|&(_, one)| one != GETC && one != IN)
        .any(|(_, one)| matches!(one, Br(_, ..0)))
}

fn instructions(block: &Block) -> impl Iterator<Item = (u16, Instruction)> {
    let words = block.addresses().zip(&block.words).zip(&block.kinds);
    words
        .filter(|&(_, &kind)| kind == WordKind::Instruction)
        .map(|((address, &word), _)| (address as u16, Instruction::decode(word)))
}

/// Where a routine can go on after one of its instructions. A call is taken to come back.
pub(crate) fn successors(address: u16, instruction: Instruction) -> impl Iterator<Item = u16> {
    let next = address.wrapping_add(1);
    let goes_on = !matches!(instruction, Br(0b111, _) | Jmp(_) | Rti | HALT);
    let target = match instruction {
        Br(1.., offset) => Some(next.wrapping_add_signed(offset)),
        _ => None,
    };
    goes_on.then_some(next).into_iter().chain(target)
}
