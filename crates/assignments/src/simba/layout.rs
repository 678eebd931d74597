//! Where a program keeps its jungle. Everything is found by label, never by a fixed address.

use gridstep_judge::lc3::word_at;
use gridstep_lc3::isa::USER_MEMORY;
use gridstep_lc3::{Program, Unit};

use crate::simba::Variant;
use crate::simba::scene::{GRID_WORDS, Spot, Variable};

#[derive(Clone, Copy)]
pub struct JungleLayout {
    pub variant: &'static Variant,
    /// The index of the file that defines `GRID`.
    pub file: usize,
    pub grid: u16,
    /// The address of the list's head pointer, which is what `BLOCKS` holds.
    pub head: u16,
    variables: [u16; Variable::ALL.len()],
}

/// The size of `GRID` in an older version of the assignment.
const GRID_WORDS_4X4: u16 = 90;

impl JungleLayout {
    /// Finds the labels in the first file that defines `GRID`, or says why the files do not fit.
    pub fn find(units: &[Unit], variant: &'static Variant) -> Result<JungleLayout, String> {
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
        let mut variables = [0; Variable::ALL.len()];
        for &variable in Variable::of(variant.has_lives()) {
            variables[variable as usize] = address(variable.label())?;
        }
        let head = word_at(assembly, address("BLOCKS")?).unwrap_or_default();
        if !USER_MEMORY.contains(&head) {
            return Err(format!(
                "`BLOCKS` holds x{head:04X}, expected the address of the list's head pointer, \
                such as x5000"
            ));
        }
        Ok(JungleLayout {
            variant,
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

    /// The variables that its variant has.
    pub fn variables(&self) -> impl Iterator<Item = Spot> + use<> {
        let variables = Variable::of(self.variant.has_lives());
        variables.iter().copied().map(Spot::Variable)
    }
}

/// Whether a file has the label that every jungle assignment has.
pub fn defines_grid(unit: &Unit) -> bool {
    unit.assembly.symbols.get("GRID").is_some()
}

/// Whether a file has `GRID` and one of the labels that go with it. Many a program has a `GRID` alone.
pub fn has_jungle_labels(unit: &Unit) -> bool {
    let mut others = Variable::ALL
        .iter()
        .map(|one| one.label())
        .chain(["BLOCKS"]);
    defines_grid(unit) && others.any(|label| unit.assembly.symbols.get(label).is_some())
}
