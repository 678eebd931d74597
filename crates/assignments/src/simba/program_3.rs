//! Program 3's routines in a game. They are the student's own work, so no starter holds them:
//! Gridstep stands in for them until the student brings them in.

use std::sync::Arc;

use gridstep_grid::Piece;
use gridstep_judge::lc3::{is_stub, is_stub_in};
use gridstep_judge::{BroughtIn, Build};
use gridstep_lc3::isa::DDR;
use gridstep_lc3::{Debugger, Location, Machine, Reg, Unit, transplant};

use super::scene::LINE_WORDS;
use super::variant::jungle::{DISPLAY_JUNGLE, GRID_ADDRESS, LOAD_JUNGLE};
use super::{JungleLayout, Routine, Scene, Spot, Variable, Variant, list};

type Writes = Vec<(Location, u16)>;
type Work = fn(&Machine, &JungleLayout) -> Writes;

static ROUTINES: [(&Routine, Work); 3] = [
    (&DISPLAY_JUNGLE, display),
    (&LOAD_JUNGLE, load),
    (&GRID_ADDRESS, grid_address),
];

/// Stands in for the routines of Program 3 that are stubs in a game, and gives their names.
pub fn stand_in(debugger: &mut Debugger) -> Vec<&'static str> {
    let units = debugger.machine().program().units();
    let variant = units.iter().find_map(Variant::of);
    let layout = variant.and_then(|variant| JungleLayout::find(units, variant).ok());
    layout.map_or(Vec::new(), |layout| {
        stand_in_but_for(None, debugger, layout)
    })
}

/// As [`stand_in`], but not for the routine that is itself being tried.
pub(super) fn stand_in_but_for(
    tried: Option<&str>,
    debugger: &mut Debugger,
    layout: JungleLayout,
) -> Vec<&'static str> {
    let mut names = Vec::new();
    for &(routine, work) in ROUTINES.iter().filter(|_| layout.variant.is_played) {
        let program = debugger.machine().program();
        if let Some(address) = layout.address_of(program, routine.name)
            && is_stub(program, address)
            && !tried.is_some_and(|label| label.eq_ignore_ascii_case(routine.name))
        {
            debugger.add_stand_in(address, Arc::new(move |machine| work(machine, &layout)));
            names.push(routine.name);
        }
    }
    names
}

/// Puts those that are written in `earlier` in place of their stubs.
pub(super) fn bring_in(
    variant: &'static Variant,
    build: &Build,
    earlier: &Build,
) -> Option<BroughtIn> {
    let file = JungleLayout::find(build.units(), variant).ok()?.file;
    let into = &build.units()[file];
    let is_stub =
        |unit: &Unit, name| Some(is_stub_in(unit, unit.assembly.symbols.get(name)?.address));
    let sound = earlier
        .units()
        .iter()
        .filter(|unit| !unit.assembly.has_errors());
    let offers = sound.map(|from| {
        let is_wanted =
            |&name: &_| is_stub(into, name) == Some(true) && is_stub(from, name) == Some(false);
        let names = ROUTINES.iter().map(|(routine, _)| routine.name);
        (from, Vec::from_iter(names.filter(is_wanted)))
    });
    let (from, routines) = offers
        .filter(|(_, names)| !names.is_empty())
        .max_by_key(|(_, names)| names.len())?;
    let all_routines = Variant::ALL.iter().flat_map(|variant| variant.routines);
    let landmarks = (all_routines.map(|routine| routine.name))
        .chain(Variable::ALL.map(Variable::label))
        .chain(["GRID", "BLOCKS"]);
    let mut code = build.code().clone();
    code.files[file].text = transplant(from, into, &routines, &Vec::from_iter(landmarks));
    Some(BroughtIn {
        code,
        routines,
        from: from.name.clone(),
    })
}

fn display(machine: &Machine, layout: &JungleLayout) -> Writes {
    let print = |byte: u8| (Location::Memory(DDR), byte.into());
    Scene::read(machine, layout)
        .display()
        .bytes()
        .map(print)
        .collect()
}

fn load(machine: &Machine, layout: &JungleLayout) -> Writes {
    let (mut writes, mut node) = (Vec::new(), machine.register(Reg::R0));
    for _ in 0..list::MAX_NODES {
        if node == 0 {
            break;
        }
        let [next, row, column, symbol] =
            [0, 1, 2, 3].map(|offset| machine.peek(node.wrapping_add(offset)));
        let piece = list::piece_of(symbol);
        let noted: &[_] = match piece {
            Some(Piece::Simba) => &[(Variable::Row, row), (Variable::Column, column)],
            Some(Piece::Home) => &[(Variable::HomeRow, row), (Variable::HomeColumn, column)],
            _ => &[],
        };
        for &(variable, value) in noted {
            writes.push((
                Location::Memory(layout.address(Spot::Variable(variable))),
                value,
            ));
        }
        let drawn = piece.map_or(symbol, |piece| piece.symbol() as u16);
        writes.push((Location::Memory(cell_address(layout, row, column)), drawn));
        node = next;
    }
    writes
}

fn grid_address(machine: &Machine, layout: &JungleLayout) -> Writes {
    let address = cell_address(layout, machine.register(Reg::R1), machine.register(Reg::R2));
    vec![(Location::Register(Reg::R0), address)]
}

/// A caller may ask about a cell that is off the board, and test the edge afterwards.
fn cell_address(layout: &JungleLayout, row: u16, column: u16) -> u16 {
    let [line, column] = [row, column].map(|index| 2 * usize::from(index) + 1);
    (usize::from(layout.grid) + line * LINE_WORDS + column) as u16
}
