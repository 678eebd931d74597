//! Sets a case up again in a debugger, and calls routines by hand.

use gridstep_grid::{Piece, Position};
use gridstep_lc3::machine::Console;
use gridstep_lc3::{Reg, Stop};

use super::remarks::Remarks;
use super::rig::Rig;
use super::trial::{number, runaway};
use super::{Case, Dice, Options, printed, rig_for, sentence, start_of};
use crate::{Code, Feed, Loaded, Referee, Scene};

/// All that it takes to make one call, or play one game, again.
#[derive(Clone, PartialEq)]
pub struct Replay {
    /// `None` for a game.
    label: Option<String>,
    /// The last is the one. Any others were called before it in the same machine.
    cases: Vec<Case>,
    options: Options,
}

/// What came of [`call`].
#[derive(Clone, PartialEq)]
pub struct Called {
    /// What the routine did, and whether that is right.
    pub words: String,
    /// `None` for a label or inputs that no contract covers.
    pub is_right: Option<bool>,
    pub before: Scene,
    pub after: Scene,
    pub output: String,
    pub replay: Replay,
}

/// The instructions that a call by hand may take.
const LIMIT: u64 = 500_000;

/// Calls any label, with the position in memory and garbage in the registers that are not given.
///
/// `LOAD_JUNGLE` gets an empty grid and the position as its list. [`Routine::inputs`](super::Routine)
/// says which registers to ask for. An error is a sentence.
pub fn call(
    code: &Code,
    label: &str,
    position: &Position,
    registers: &[(Reg, u16)],
    options: &Options,
) -> Result<Called, String> {
    let mut rig = rig_for(code, options).map_err(|reason| sentence(&reason))?;
    let address = entry(&rig, label)?;
    let assignment = rig.layout.assignment;
    let is_foreign = |piece: &Piece| {
        position.board.find(*piece).next().is_some() && !assignment.rules.allows(*piece)
    };
    if let Some(piece) = [Piece::Man, Piece::Friend].into_iter().find(is_foreign) {
        return Err(format!(
            "The board has a {}, which {} does not know.",
            piece.name(),
            assignment.name
        ));
    }
    let routine = assignment.routine(label);
    let mut case = Case::new(*position);
    if routine.is_some_and(|routine| routine.loads()) {
        // A list says nothing of the trail or of lives.
        let start = assignment.rules.start(&position.board);
        case = Case::new(start.map_err(|lack| sentence(&lack.message))?).unloaded();
    }
    case.registers = registers
        .iter()
        .copied()
        .filter(|&(r, _)| r != Reg::R7)
        .collect();
    rig.room.lay(&mut case, &mut Dice::new(options.seed));
    let verdict = routine
        .filter(|routine| routine.covers(&case))
        .map(|routine| {
            rig.refresh();
            rig.call((address, routine), &case, &[], &mut Remarks::default())
        });
    rig.refresh();
    let before = rig.enter(address, &case);
    let (registers, printed) = (
        rig.machine().cpu().registers(),
        rig.machine().console().total(),
    );
    let stop = rig.debugger.run(LIMIT);
    let machine = rig.machine();
    let after = Scene::read(machine, &rig.layout);
    let output = Console::decode(machine.console().since(printed));
    let mut words = sentence(&match runaway(machine, &stop, LIMIT) {
        Some(problem) => problem.words,
        None => effects(
            &registers,
            &machine.cpu().registers(),
            after.differences(&before).count(),
            &output,
        ),
    });
    match verdict.as_ref().map(|trial| &trial.problem) {
        _ if stop != Stop::Returned => {}
        Some(None) => words += " That is right.",
        Some(Some(problem)) => words += &format!(" That is wrong: {}.", problem.words),
        None if routine.is_some() => words += " Its contract does not cover these inputs.",
        None => {}
    }
    Ok(Called {
        words,
        is_right: verdict.map(|trial| trial.problem.is_none()),
        before,
        after,
        output: start_of(output),
        replay: Replay::new(Some(label), vec![case], *options),
    })
}

impl Replay {
    /// A debugger paused at the routine's first instruction, whose run stops with
    /// [`Stop::Returned`]; for a game, at the start, with the keys queued and a referee.
    ///
    /// Its history begins there. `Debugger::reset` would lose the case, so to start over, call this
    /// again. The code may have been edited since. An error is a sentence.
    pub fn debug(&self, code: &Code) -> Result<Loaded, String> {
        let mut rig = rig_for(code, &self.options).map_err(|reason| sentence(&reason))?;
        let mut feed = Feed::Unrelated;
        let mut cases = self.cases.clone();
        // An edit may have put code where a node was.
        for case in cases.iter_mut().filter(|case| !rig.room.holds(case)) {
            rig.room.lay(case, &mut Dice::new(self.options.seed));
        }
        if let Some(label) = &self.label {
            let address = entry(&rig, label)?;
            rig.refresh();
            for (count, case) in (1..).zip(&cases) {
                rig.enter(address, case);
                if count < cases.len() && rig.debugger.run(LIMIT) != Stop::Returned {
                    rig.refresh();
                    rig.enter(address, &cases[cases.len() - 1]);
                    break;
                }
            }
        } else {
            let game = &cases[0];
            rig.start_game(game);
            rig.debugger.type_keys(&game.keys);
            feed = Feed::Fed(Referee::at(rig.layout, game.position).into());
        }
        let start = rig.debugger.save();
        rig.debugger.restore(&start);
        Ok(Loaded {
            debugger: rig.debugger,
            layout: Some(rig.layout),
            feed,
        })
    }

    pub(super) fn new(label: Option<&str>, cases: Vec<Case>, options: Options) -> Replay {
        Replay {
            label: label.map(String::from),
            cases,
            options,
        }
    }

    pub(super) fn cases(&self) -> &[Case] {
        &self.cases
    }
}

fn entry(rig: &Rig, label: &str) -> Result<u16, String> {
    let missing = || format!("The program has no label {}.", gridstep_grid::quote(label));
    rig.address_of(label).ok_or_else(missing)
}

fn effects(before: &[u16; 8], after: &[u16; 8], changed_words: usize, output: &str) -> String {
    let mut changed = Vec::new();
    for &register in &Reg::ALL[..7] {
        if after[register.index()] != before[register.index()] {
            changed.push(format!("{register} = {}", number(after[register.index()])));
        }
    }
    let registers = match changed.is_empty() {
        true => "no register changed".into(),
        false => changed.join(", "),
    };
    let memory = match changed_words {
        0 => "leaves the jungle as it was".into(),
        1 => "changes 1 word of the jungle".into(),
        count => format!("changes {count} words of the jungle"),
    };
    let printed = match &printed::lines(output)[..] {
        [] => "nothing".into(),
        [line] => gridstep_grid::quote(line),
        lines => format!("{} lines", lines.len()),
    };
    format!("it returns with {registers}, {memory}, and prints {printed}")
}
