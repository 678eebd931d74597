//! Whole games through the submission's own main program, judged by memory after each move.

use gridstep_grid::rules::simba::QUIT_KEY;
use gridstep_grid::{Cell, Direction, Piece, Position, Rules, quote};
use gridstep_lc3::machine::{Console, Writer};
use gridstep_lc3::{Reg, Stop};

use super::remarks::Remarks;
use super::rig::Rig;
use super::trial::{Problem, Trial, runaway};
use super::{Case, Dice, Routine, boards};
use crate::referee::play;
use crate::{Assignment, Referee, Scene};

/// The instructions from the start to the first prompt, and from one prompt to the next.
const OPENING_LIMIT: u64 = 800_000;
const MOVE_LIMIT: u64 = 200_000;
const LONGEST_GAME: usize = 24;
const RANDOM_GAMES: usize = 12;

/// Games of one move, and then longer ones in ever more crowded jungles.
pub(super) fn games(assignment: &Assignment, dice: &mut Dice) -> Vec<Case> {
    let (rules, middle) = (assignment.rules, Cell::new(3, 4).unwrap_or_default());
    let mut games = Vec::new();
    let mut add = |position: Position, keys: &[u8]| {
        let mut game = Case::new(position).unloaded();
        let mut now = position;
        for &key in keys.iter().chain(&[QUIT_KEY as u8]) {
            if now.ending.is_none() && assignment.is_played {
                play(rules, &mut now, key);
                game.keys.push(key);
            }
        }
        games.push(game);
    };
    for direction in Direction::ALL {
        add(
            boards::facing(middle, direction, Piece::Home),
            &[rules.key(direction) as u8],
        );
    }
    for &piece in boards::extras(rules) {
        add(boards::facing(middle, Direction::Right, piece), b"lj");
    }
    add(
        boards::plain(Cell::default(), boards::last_cell()),
        b"xL\n mhijl",
    );
    for round in 0..RANDOM_GAMES {
        let start = boards::crowded(rules, 2 * round, dice);
        add(start, &stroll(rules, start, dice));
    }
    games
}

/// "after the keys `ijk`".
pub(super) fn describe(game: &Case) -> String {
    let keys = Console::decode(&game.keys).replace('\n', "⏎");
    let when = match game.keys.len() {
        0 => "before the first key".into(),
        1 => format!("after the key {}", quote(&keys)),
        _ => format!("after the keys {}", quote(&keys)),
    };
    format!("in a game that starts with {}, {when}", game.whereabouts())
}

impl Rig {
    /// Plays a game, a key at a time, until it ends or goes wrong.
    pub fn play(&mut self, game: &Case, remarks: &mut Remarks) -> Trial {
        self.start_game(game);
        let mut referee = Referee::at(self.layout, game.position);
        let (mut typed, mut limit, mut printed) = (0, OPENING_LIMIT, 0);
        let mut before = game.before(&self.layout);
        let stop = loop {
            let stop = referee.run(&mut self.debugger, limit);
            let is_sound = stop == Stop::Input && referee.mismatch(self.machine()).is_none();
            let Some(&key) = game.keys.get(typed).filter(|_| is_sound) else {
                break stop;
            };
            before = Scene::read(self.machine(), &self.layout);
            (typed, limit, printed) = (typed + 1, MOVE_LIMIT, self.machine().console().total());
            self.debugger.type_keys(&[key]);
        };
        let mut trial = Trial {
            steps: (0, self.machine().steps()),
            problem: None,
            is_runaway: !matches!(stop, Stop::Input | Stop::Halted),
            keys: typed,
            lost: None,
            wrote_in_list: None,
            before,
            expected: referee.expected(),
            expected_output: None,
            output: Console::decode(self.machine().console().since(printed)),
        };
        let trespass = self.inspect_writes(game, &mut trial, remarks);
        let mismatch = referee.mismatch(self.machine()).map(|mismatch| Problem {
            words: mismatch.words.clone(),
            address: match mismatch
                .differences
                .first()
                .and_then(|first| first.write)
                .map(|w| w.by)
            {
                Some(Writer::Instruction(address)) => Some(address),
                _ => None,
            },
        });
        let astray = runaway(self.machine(), &stop, limit).filter(|_| trial.is_runaway);
        trial.problem = astray.or(trespass).or(mismatch);
        trial
    }

    /// Whether the key in a case's R0, typed in a game, is in R0 when a move's routine is entered.
    pub fn hands_key_on(&mut self, case: &Case) -> bool {
        let (key, mut game) = (case.register(Reg::R0), case.clone());
        self.room.lay(&mut game, &mut Dice::new(case.seed));
        self.start_game(&game);
        self.debugger.type_keys(&[key as u8]);
        let stop = self.run_to_entry(Routine::takes_a_move, OPENING_LIMIT + MOVE_LIMIT);
        matches!(stop, Stop::Breakpoint(_)) && self.machine().register(Reg::R0) == key
    }
}

/// Keys that drift towards home, with wrong turns and a few that are no move at all.
fn stroll(rules: Rules, mut position: Position, dice: &mut Dice) -> Vec<u8> {
    let home = Case::new(position).home;
    let distance =
        |cell: Cell| cell.row().abs_diff(home.row()) + cell.column().abs_diff(home.column());
    let mut keys = Vec::new();
    while keys.len() < LONGEST_GAME && position.ending.is_none() {
        let direction = dice.pick(&Direction::ALL);
        let ahead = position.player.neighbour(direction);
        if ahead.is_some_and(|cell| distance(cell) > distance(position.player))
            && dice.below(2) == 0
        {
            continue;
        }
        let key = match dice.below(12) {
            0 => dice.pick(b"IQahm8 "),
            _ => rules.key(direction) as u8,
        };
        play(rules, &mut position, key);
        keys.push(key);
    }
    keys
}
