//! What a routine is given, and what it must do. The variants are written in these terms.

use gridstep_grid::{Cell, Direction, Piece, Position, Rules, SIZE};
use gridstep_judge::lc3::{Parameter, Signature};
use gridstep_lc3::Reg;
use serde::{Deserialize, Serialize};

use super::{Random, Sorting};
use crate::simba::referee::play;
use crate::simba::{JungleLayout, Scene};

pub const MINUS_ONE: u16 = u16::MAX;

/// A subroutine's contract.
pub struct Routine {
    /// Its label.
    pub name: &'static str,
    /// The contract in one sentence.
    pub about: &'static str,
    pub inputs: &'static [(Reg, Input)],
    /// The routines that it is meant to call. It gets a warning if it never calls one of them.
    pub(crate) calls: &'static [&'static str],
    /// The instructions that one call may take: many times what the slowest sane code needs.
    pub(crate) limit: u64,
    /// The simplest first, since the first to fail is the one that is shown.
    pub(crate) cases: fn(Rules, &mut Random) -> Vec<TestCase>,
    pub(crate) kinds: Sorting,
    pub(crate) expect: fn(&TestCase, &JungleLayout) -> Expected,
    /// The start of a sentence: "for row 2, column 5".
    pub(crate) describe: fn(&TestCase) -> String,
}

/// What an input register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Row,
    Column,
    Key,
    /// One of the keys `i`, `j`, `k` and `l`.
    Move,
    /// The address of the list's first node, which the checker supplies.
    List,
}

/// One call of a routine, or one game.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TestCase {
    pub position: Position,
    pub home: Cell,
    /// Whether `GRID` shows the position already. If not it is empty, and only the list has it.
    pub is_loaded: bool,
    #[serde(with = "numbered_registers")]
    pub registers: Vec<(Reg, u16)>,
    /// What is typed in a game.
    pub keys: Vec<u8>,
    /// The nodes in the order of the list, with their addresses.
    pub list: Vec<(u16, Cell)>,
    /// Whether the list is kept below x8000, where an address tests as positive.
    #[serde(default)]
    pub has_low_list: bool,
    /// Chooses the garbage in the other registers.
    pub seed: u32,
}

pub(crate) struct Expected {
    pub results: Vec<(Reg, u16)>,
    /// A register that is not a result, but may change without a warning.
    pub free: Option<Reg>,
    /// A register whose value the main program goes on to use.
    pub needed: Option<Reg>,
    /// What memory should show afterwards, if not the case's own position.
    pub position: Option<Position>,
    pub output: ExpectedOutput,
}

pub(crate) enum ExpectedOutput {
    /// The contract does not say, so printing gets only a warning.
    Unstated,
    Nothing,
    AnyMessage,
    /// These words, in capital or small letters.
    Message(&'static str),
    Lines(String),
}

impl Routine {
    /// Calls in a row are a kind of case too.
    pub(crate) fn kind_count(&self) -> usize {
        self.kinds.count + 1
    }

    /// What a person is asked for, to call it by hand.
    pub(crate) fn signature(&self) -> Signature {
        let parameter = |&(register, input): &(Reg, Input)| {
            let (meaning, example) = match input {
                Input::Row => ("row", "0"),
                Input::Column => ("column", "0"),
                Input::Key | Input::Move => ("key", "i"),
                Input::List => return None,
            };
            Some(Parameter {
                register,
                meaning,
                example,
            })
        };
        Signature {
            name: self.name,
            parameters: self.inputs.iter().filter_map(parameter).collect(),
        }
    }

    /// Whether the contract says anything about a case.
    pub(crate) fn covers(&self, case: &TestCase) -> bool {
        self.inputs.iter().all(|&(register, input)| {
            let given = case.registers.iter().find(|(own, _)| *own == register);
            let is_too_late = input == Input::Move && case.position.ending.is_some();
            !is_too_late && given.map_or(input == Input::List, |&(_, value)| input.accepts(value))
        })
    }

    /// The position that it should draw, if it changes the jungle.
    pub(crate) fn leaves(&self, case: &TestCase, expected: &Expected) -> Option<Position> {
        expected.position.or(self.loads().then_some(case.position))
    }

    /// Whether it may read the list. Hyenas never move, so a move can look for them there.
    pub(crate) fn has_list(&self) -> bool {
        self.loads() || self.takes_a_move()
    }

    /// Whether the right answer can differ from one jungle to another.
    pub(crate) fn depends_on_board(&self) -> bool {
        self.inputs.is_empty() || self.has_list()
    }

    pub(crate) fn takes_a_move(&self) -> bool {
        self.inputs.iter().any(|&(_, input)| input == Input::Move)
    }

    pub(crate) fn loads(&self) -> bool {
        self.inputs.iter().any(|&(_, input)| input == Input::List)
    }
}

impl Input {
    pub fn accepts(self, value: u16) -> bool {
        match self {
            Input::Row | Input::Column => usize::from(value) < SIZE,
            Input::Key => true,
            Input::Move => direction_of(value).is_some(),
            Input::List => false,
        }
    }
}

impl TestCase {
    pub fn new(position: Position) -> TestCase {
        let home = position.board.find(Piece::Home).next();
        TestCase::at(position, home.unwrap_or(position.player))
    }

    /// As [`TestCase::new`], where the home is known.
    pub fn at(position: Position, home: Cell) -> TestCase {
        TestCase {
            home,
            position,
            is_loaded: true,
            registers: Vec::new(),
            keys: Vec::new(),
            list: Vec::new(),
            has_low_list: false,
            seed: 0,
        }
    }

    pub fn with(mut self, register: Reg, value: u16) -> TestCase {
        self.registers.push((register, value));
        self
    }

    pub fn unloaded(mut self) -> TestCase {
        self.is_loaded = false;
        self
    }

    pub fn register(&self, register: Reg) -> u16 {
        let given = self.registers.iter().find(|(own, _)| *own == register);
        given.map_or(0, |&(_, value)| value)
    }

    pub fn is_home(&self) -> bool {
        self.position.player == self.home
    }

    /// The position after the key in R0. `None` if the move is refused.
    pub fn after_move(&self, rules: Rules) -> Option<Position> {
        let mut after = self.position;
        play(rules, &mut after, self.register(Reg::R0) as u8);
        (after.player != self.position.player).then_some(after)
    }

    /// What memory holds at the call.
    pub fn before(&self, layout: &JungleLayout) -> Scene {
        let has_lives = layout.variant.has_lives();
        match self.is_loaded {
            true => Scene::of(&self.position, self.home, has_lives),
            false => Scene::empty(has_lives),
        }
    }

    pub fn whereabouts(&self) -> String {
        match self.is_home() {
            true => format!("Simba at home in {}", self.home),
            false => format!(
                "Simba at {} and home at {}",
                self.position.player, self.home
            ),
        }
    }

    /// Where the key in R0 leads.
    pub fn direction(&self) -> Direction {
        direction_of(self.register(Reg::R0)).unwrap_or(Direction::Up)
    }

    /// What is there. `None` at the edge.
    pub fn ahead(&self) -> Option<Piece> {
        let cell = self.position.player.neighbour(self.direction())?;
        Some(self.position.board[cell])
    }

    pub fn move_in_words(&self) -> String {
        let (key, from) = (self.register(Reg::R0), self.position.player);
        let ahead = match self.ahead() {
            None => "the edge",
            Some(Piece::Hyena) => "a hyena",
            Some(Piece::Friend) => "a friend",
            Some(Piece::Home) => "his home",
            Some(_) => "an empty cell",
        };
        let (key, direction) = (char::from(key as u8), self.direction().word());
        format!("for `{key}` ({direction}), with Simba at {from} facing {ahead}")
    }

    pub fn list_in_words(&self) -> String {
        const SHOWN: usize = 3;
        let mut words = format!("for a list of {} nodes (", self.list.len());
        for (index, &(address, cell)) in self.list.iter().take(SHOWN).enumerate() {
            let (gap, name) = (
                if index > 0 { "; " } else { "" },
                self.position.board[cell].name(),
            );
            words += &format!("{gap}x{address:04X}: {name} at {cell}");
        }
        words
            + if self.list.len() > SHOWN {
                "; …)"
            } else {
                ")"
            }
    }
}

impl Expected {
    /// These registers, and no change to memory.
    pub fn results(results: &[(Reg, u16)]) -> Expected {
        Expected {
            results: results.to_vec(),
            free: None,
            needed: None,
            position: None,
            output: ExpectedOutput::Unstated,
        }
    }

    /// A row in R1 and a column in R2.
    pub fn cell(cell: Cell) -> Expected {
        Expected::results(&[
            (Reg::R1, cell.row() as u16),
            (Reg::R2, cell.column() as u16),
        ])
    }

    /// A move that is made prints nothing. One that is refused changes nothing, and prints `refusal`.
    pub fn of_move(after: Option<Position>, refusal: ExpectedOutput) -> Expected {
        Expected {
            position: after,
            output: after.map_or(refusal, |_| ExpectedOutput::Nothing),
            ..Expected::results(&[])
        }
    }
}

pub(super) fn direction_of(key: u16) -> Option<Direction> {
    Rules::SIMBA.direction_of(u8::try_from(key).ok()?.into())
}

/// Stores each register as its number.
mod numbered_registers {
    use gridstep_lc3::Reg;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(values: &[(Reg, u16)], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(
            values
                .iter()
                .map(|&(register, value)| (register.index(), value)),
        )
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(Reg, u16)>, D::Error> {
        let named = |(number, value): (usize, u16)| match Reg::ALL.get(number) {
            Some(&register) => Ok((register, value)),
            None => Err(Error::custom("there is no such register")),
        };
        Vec::deserialize(from)?.into_iter().map(named).collect()
    }
}
