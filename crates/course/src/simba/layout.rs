//! Where a program keeps its jungle. Everything is found by label, never by a fixed address.

use gridstep_lc3::isa::USER_MEMORY;
use gridstep_lc3::{Assembly, Program, Unit};

use crate::Assignment;
use crate::scene::{GRID_WORDS, Spot, Variable};

#[derive(Clone, Copy)]
pub struct Layout {
    pub assignment: &'static Assignment,
    /// The index of the file that defines `GRID`.
    pub file: usize,
    pub grid: u16,
    /// The address of the list's head pointer, which is what `BLOCKS` holds.
    pub head: u16,
    variables: [u16; Variable::ALL.len()],
}

/// `RET`, which is also written `JMP R7`.
pub(crate) const RET: u16 = 0xC1C0;

/// The size of `GRID` in an older version of the assignment.
const GRID_WORDS_4X4: u16 = 90;

impl Layout {
    /// Finds the labels in the first file that defines `GRID`, or says why the files fit no
    /// assignment. `chosen` takes the place of the assignment that the routines point to.
    pub fn find(units: &[Unit], chosen: Option<&'static Assignment>) -> Result<Layout, String> {
        let file = (units.iter().position(defines_grid))
            .ok_or("it has no `GRID` label, so it is not one of the jungle assignments")?;
        let assembly = &units[file].assembly;
        let address = |label: &str| match assembly.symbols.get(label) {
            Some(symbol) => Ok(symbol.address),
            None => Err(format!(
                "it has `GRID` but no `{label}` label: copy that line from the starter"
            )),
        };
        let grid = address("GRID")?;
        match address(Variable::Row.label())?.wrapping_sub(grid) {
            size if usize::from(size) == GRID_WORDS => {}
            GRID_WORDS_4X4 => {
                return Err("it is the older 4×4 version of the assignment, \
                    which you can run here but not check"
                    .into());
            }
            size => {
                return Err(format!(
                    "`CURRENT_ROW` is {} words after `GRID`, expected {GRID_WORDS}: \
                    copy the 17 lines of `GRID` and the variables from the starter",
                    size as i16
                ));
            }
        }
        let assignment = (chosen.or_else(|| Assignment::of(&units[file]))).ok_or(
            "it has `GRID` but none of an assignment's subroutines, such as `LOAD_JUNGLE`",
        )?;
        let mut variables = [0; Variable::ALL.len()];
        for &variable in Variable::of(assignment.has_lives()) {
            variables[variable as usize] = address(variable.label())?;
        }
        let head = word_at(assembly, address("BLOCKS")?).unwrap_or_default();
        if !USER_MEMORY.contains(&head) {
            return Err(format!(
                "`BLOCKS` holds x{head:04X}, expected the address of the list's head pointer, \
                such as x5000"
            ));
        }
        Ok(Layout {
            assignment,
            file,
            grid,
            head,
            variables,
        })
    }

    pub fn address(&self, spot: Spot) -> u16 {
        match spot {
            Spot::Grid { .. } => self.grid.wrapping_add(spot.index() as u16),
            Spot::Variable(variable) => self.variables[variable as usize],
        }
    }

    /// The address of a label in the file that defines `GRID`.
    pub(crate) fn address_of(&self, program: &Program, label: &str) -> Option<u16> {
        let symbols = &program.units().get(self.file)?.assembly.symbols;
        symbols.get(label).map(|symbol| symbol.address)
    }

    /// The variables that this assignment has.
    pub fn variables(&self) -> impl Iterator<Item = Spot> + use<> {
        let variables = Variable::of(self.assignment.has_lives());
        variables.iter().copied().map(Spot::Variable)
    }
}

/// The assignment's routines that are still stubs, with their addresses, in the order of a report.
pub fn unwritten(program: &Program, layout: &Layout) -> Vec<(&'static str, u16)> {
    let routines = layout.assignment.routines.iter();
    routines
        .filter_map(|routine| Some((routine.name, layout.address_of(program, routine.name)?)))
        .filter(|&(_, address)| is_stub(program, address))
        .collect()
}

/// Whether the routine at an address returns at once, as those in the starter do.
pub(crate) fn is_stub(program: &Program, address: u16) -> bool {
    (program.units().iter()).any(|unit| word_at(&unit.assembly, address) == Some(RET))
}

/// Whether a file has the label that every jungle assignment has.
pub fn defines_grid(unit: &Unit) -> bool {
    unit.assembly.symbols.get("GRID").is_some()
}

/// The word that a file loads at an address.
pub(crate) fn word_at(assembly: &Assembly, address: u16) -> Option<u16> {
    let block = assembly.blocks.iter().find(|b| b.contains(address))?;
    Some(block.words[usize::from(address - block.origin)])
}
