//! Follows a running program, and compares its memory with the engine's position after each move.

use gridstep_grid::{Board, Cell, Command, Ending, InputError, Piece, Position, Rules};
use gridstep_language::Stop;
use gridstep_lc3::machine::{Write, Writer};
use gridstep_lc3::{Debugger, Location, Machine};

use crate::simba::{JungleLayout, Scene, Spot};

/// Judges a program whenever it waits for a key, takes one, or halts.
///
/// To drive it, call [`Referee::run`] wherever you would call [`Debugger::run`], whatever the goal,
/// and ask [`Referee::mismatch`] when drawing. Type keys, edit, travel and reset on the debugger
/// itself: the referee notices. It reads 311 words after each move.
pub struct Referee {
    layout: JungleLayout,
    home: Cell,
    start: Position,
    /// Each key that the program has read, with the step after the read. It runs to the end of the
    /// debugger's timeline, wherever the machine stands.
    keys: Vec<(u64, u8)>,
    /// The engine's position after all of them.
    position: Position,
    first: Option<Mismatch>,
}

/// The first moment at which the program and the engine disagreed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// How many keys the program had answered. At 0 it had only loaded the jungle.
    pub keys: usize,
    pub step: u64,
    /// The first difference: "the wall below row 2, column 0 should be open".
    pub words: String,
    /// In the order of memory, and the first few only. Empty when memory is right, but the game
    /// ended too soon or went on too long.
    pub differences: Vec<Difference>,
}

/// One wrong word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub spot: Spot,
    pub address: u16,
    pub words: String,
    /// The instruction that wrote it during this move. `None` where a write is what is missing.
    /// `Goal::Seek(write.step - 1)` goes to that instruction.
    pub write: Option<Write>,
}

const MAX_DIFFERENCES: usize = 8;

impl Referee {
    /// For a program that loads this board. One that lacks Simba or his home is refused.
    pub fn new(layout: JungleLayout, board: &Board) -> Result<Referee, InputError> {
        Ok(Referee::at(layout, layout.variant.rules.start(board)?))
    }

    pub(crate) fn at(layout: JungleLayout, start: Position) -> Referee {
        Referee {
            layout,
            home: start.board.find(Piece::Home).next().unwrap_or(start.player),
            start,
            keys: Vec::new(),
            position: start,
            first: None,
        }
    }

    /// As [`Debugger::run`].
    pub fn run(&mut self, debugger: &mut Debugger, budget: u64) -> Stop {
        self.forget_after(debugger.furthest_step());
        if debugger.is_travelling() {
            return debugger.run(budget);
        }
        debugger.yield_on_keys = true;
        let mut left = budget;
        loop {
            let (from, known) = (debugger.machine().steps(), debugger.furthest_step());
            let stop = debugger.run(left);
            let machine = debugger.machine();
            left = left.saturating_sub(machine.steps() - from);
            if let Some(key) = machine.key_just_read().filter(|_| machine.steps() > known) {
                self.judge(machine);
                self.keys.push((machine.steps(), key));
                play(self.layout.variant.rules, &mut self.position, key);
            }
            match stop {
                Stop::Budget if left > 0 => continue,
                Stop::Input | Stop::Halted if machine.steps() >= known => self.judge(machine),
                _ => {}
            }
            return stop;
        }
    }

    /// The first mismatch, unless the machine stands before it.
    pub fn mismatch(&self, machine: &Machine) -> Option<&Mismatch> {
        (self.first.as_ref()).filter(|first| first.step <= machine.steps())
    }

    /// What memory should show after every key that has been read, to the end of the timeline.
    pub(crate) fn expected(&self) -> Scene {
        Scene::of(&self.position, self.home, self.layout.variant.has_lives())
    }

    /// Drops what happened after a step. A key or an edit made after stepping back discards the
    /// rest of the debugger's timeline.
    fn forget_after(&mut self, step: u64) {
        self.first.take_if(|first| first.step > step);
        let kept = self.keys.partition_point(|&(read, _)| read <= step);
        if kept < self.keys.len() {
            self.keys.truncate(kept);
            self.position = self.start;
            for &(_, key) in &self.keys {
                play(self.layout.variant.rules, &mut self.position, key);
            }
        }
    }

    fn judge(&mut self, machine: &Machine) {
        // Until the next key is read, an edit by hand can still correct the move.
        if (self.first.as_ref()).is_some_and(|first| first.keys < self.keys.len()) {
            return;
        }
        let expected = self.expected();
        let actual = Scene::read(machine, &self.layout);
        let since = self.keys.last().map_or(0, |&(step, _)| step);
        let difference = |spot| {
            let address = self.layout.address(spot);
            let write = machine.last_write(Location::Memory(address));
            Difference {
                spot,
                address,
                words: spot.complaint(expected[spot], actual[spot]),
                write: write.filter(|w| w.step > since && matches!(w.by, Writer::Instruction(_))),
            }
        };
        let spots = actual.differences(&expected).take(MAX_DIFFERENCES);
        let differences: Vec<Difference> = spots.map(difference).collect();
        let words = match differences.first() {
            Some(first) => Some(first.words.clone()),
            None => self.wrong_ending(machine.is_halted()).map(String::from),
        };
        let step = self.first.take().map_or(machine.steps(), |old| old.step);
        self.first = words.map(|words| Mismatch {
            keys: self.keys.len(),
            step,
            words,
            differences,
        });
    }

    fn wrong_ending(&self, is_halted: bool) -> Option<&'static str> {
        match (self.position.ending, is_halted) {
            (None, true) if self.layout.variant.is_played => {
                Some("the program halted, but the game is not over")
            }
            (Some(Ending::Home), false) => Some("Simba is home, but the program asks for a move"),
            (Some(Ending::Dead), false) => Some("Simba is dead, but the program asks for a move"),
            (Some(Ending::Quit), false) => Some("`q` should end the game, but the program goes on"),
            _ => None,
        }
    }
}

/// Makes the move that a key stands for, unless the game is over.
pub(crate) fn play(rules: Rules, position: &mut Position, key: u8) {
    if position.ending.is_none() {
        let key = char::from(key);
        let command = rules
            .direction_of(key)
            .map_or(Command::Key(key), Command::Go);
        (rules.step)(position, command);
    }
}
