//! Sorts cases into kinds, such as a move up into a hyena, which count equally for partial credit.

use gridstep_grid::{Piece, Rules};
use gridstep_judge::Kinds;
use gridstep_lc3::Reg;

use super::contract::direction_of;
use super::{Input, TestCase};

/// The kinds of a routine's cases, or of the games.
#[derive(Clone, Copy)]
pub(crate) struct Sorting {
    pub count: usize,
    /// Gives a number below `count`.
    pub kind_of: fn(&TestCase) -> usize,
}

/// A set of kinds, a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct KindSet(u32);

impl KindSet {
    pub fn insert(&mut self, kind: usize) {
        self.0 |= 1 << kind;
    }

    /// The score when these are the kinds that fail.
    pub fn failing_among(self, all: usize) -> Kinds {
        let passed = all.saturating_sub(self.0.count_ones() as usize);
        Kinds { passed, all }
    }
}

impl Sorting {
    /// The first cell, the rest of its row, the rest of its column, and the others.
    pub const CELLS: Sorting = Sorting {
        count: 4,
        kind_of: |case| pair(case.register(Reg::R1) > 0, case.register(Reg::R2) > 0),
    };

    /// The empty grid, a bare jungle, and one that has been played in.
    pub const DISPLAYS: Sorting = Sorting {
        count: 3,
        kind_of: |case| usize::from(case.is_loaded) + usize::from(is_crowded(case)),
    };

    /// Two nodes or more, below x8000 or anywhere.
    pub const LISTS: Sorting = Sorting {
        count: 4,
        kind_of: |case| pair(is_crowded(case), case.has_low_list),
    };

    /// Each move's key, their capitals, the other visible keys, and the rest.
    pub const KEYS: Sorting = Sorting {
        count: 7,
        kind_of: |case| {
            let key = case.register(Reg::R0) as u8;
            match direction_of(key.into()) {
                Some(direction) => direction as usize,
                None if Input::Move.accepts(key.to_ascii_lowercase().into()) => 4,
                None if key.is_ascii_graphic() => 5,
                None => 6,
            }
        },
    };

    /// Each direction, towards the edge, an empty cell, home or a hyena.
    pub const MOVES: Sorting = Sorting {
        count: 16,
        kind_of: |case| {
            let direction = case.direction();
            let ahead = match case.ahead() {
                None => 0,
                Some(Piece::Home) => 2,
                Some(Piece::Hyena) => 3,
                Some(Piece::Friend) => 4,
                Some(_) => 1,
            };
            4 * ahead + direction as usize
        },
    };

    /// Towards a friend too.
    pub const MOVES_WITH_FRIENDS: Sorting = Sorting {
        count: 20,
        ..Sorting::MOVES
    };

    /// At home, in its row, in its column, or in neither.
    pub const PLACES: Sorting = Sorting {
        count: 4,
        kind_of: |case| {
            let (simba, home) = (case.position.player, case.home);
            pair(simba.row() == home.row(), simba.column() == home.column())
        },
    };

    /// Dead too.
    pub const PLACES_AND_DEATH: Sorting = Sorting {
        count: 5,
        kind_of: |case| match case.position.ending {
            Some(_) => 4,
            None => (Sorting::PLACES.kind_of)(case),
        },
    };

    /// A bare jungle, and a crowded one.
    pub const JUNGLES: Sorting = Sorting {
        count: 2,
        kind_of: |game| is_crowded(game).into(),
    };

    /// Those, and a game with an invalid key.
    pub const GAMES: Sorting = Sorting {
        count: 3,
        kind_of: |game| {
            let is_valid = |&key: &u8| key == b'q' || Rules::SIMBA.keys.contains(&key.into());
            match game.keys.iter().all(is_valid) {
                true => is_crowded(game).into(),
                false => 2,
            }
        },
    };
}

fn pair(first: bool, second: bool) -> usize {
    2 * usize::from(first) + usize::from(second)
}

fn is_crowded(case: &TestCase) -> bool {
    case.position.board.occupied().len() > 2
}
