//! Whole games through the submission's own main program, judged by memory after each move.

use gridstep_grid::rules::simba::QUIT_KEY;
use gridstep_grid::{Cell, Direction, Piece, Position, Rules};
use gridstep_judge::lc3::{Clue, Symptom, runaway};
use gridstep_language::Stop;
use gridstep_lc3::machine::Console;
use gridstep_lc3::{Location, Reg};
use gridstep_text::quote;

use super::call::CaseResult;
use super::rig::Rig;
use super::stand_ins::StandIns;
use super::warnings::WarningLog;
use super::{Random, Routine, Sorting, TestCase, boards};
use crate::simba::referee::play;
use crate::simba::{Referee, Scene, Variant};

/// What the games are for, in one sentence.
pub(super) const ABOUT: &str = "Runs your whole program, and checks the jungle after each key.";

/// The instructions from the start to the first prompt, and from one prompt to the next.
const OPENING_LIMIT: u64 = 800_000;
const MOVE_LIMIT: u64 = 200_000;
const LONGEST_GAME: usize = 24;
const RANDOM_GAMES: usize = 12;

/// Games of one move, and then longer ones in ever more crowded jungles.
pub(super) fn games(variant: &Variant, random: &mut Random) -> Vec<TestCase> {
    let (rules, middle) = (variant.rules, middle());
    let mut games = Vec::new();
    let mut add = |position: Position, keys: &[u8]| {
        let mut game = TestCase::new(position).unloaded();
        let mut now = position;
        for &key in keys.iter().chain(&[QUIT_KEY as u8]) {
            if now.ending.is_none() && variant.is_played {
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
        let start = boards::crowded(rules, 2 * round, random);
        add(start, &keys_towards_home(rules, start, random));
    }
    games
}

pub(super) fn kinds(variant: &Variant) -> Sorting {
    match variant.is_played {
        true => Sorting::GAMES,
        false => Sorting::JUNGLES,
    }
}

/// The start of a sentence: "in a game that starts with …, after the keys `ijk`".
pub(super) fn describe(game: &TestCase) -> String {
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
    pub fn play(
        &mut self,
        game: &TestCase,
        stand_ins: StandIns,
        log: &mut WarningLog,
    ) -> CaseResult {
        self.start_game(game);
        let mut referee = Referee::at(self.layout, game.position);
        let (mut typed, mut limit, mut printed) = (0, self.limit(OPENING_LIMIT), 0);
        let mut before = game.before(&self.layout);
        let (mut before_key, mut after_key) = (game.position, game.position);
        let stop = loop {
            let situation = |routine: &Routine| TestCase {
                position: if routine.takes_a_move() {
                    before_key
                } else {
                    after_key
                },
                is_loaded: true,
                ..game.clone()
            };
            let run = |debugger: &mut _, budget| referee.run(debugger, budget);
            let stop = self.run_standing_in(stand_ins, situation, limit, run);
            let is_sound = stop == Stop::Input && referee.mismatch(self.machine()).is_none();
            let Some(&key) = game.keys.get(typed).filter(|_| is_sound) else {
                break stop;
            };
            before = Scene::read(self.machine(), &self.layout);
            (typed, limit) = (typed + 1, self.limit(MOVE_LIMIT));
            printed = self.machine().console().total();
            self.harness.debugger.type_keys(&[key]);
            before_key = after_key;
            play(self.layout.variant.rules, &mut after_key, key);
        };
        let mut result = CaseResult {
            steps: (0, self.machine().steps()),
            symptom: None,
            is_runaway: !matches!(stop, Stop::Input | Stop::Halted),
            keys: typed,
            entry_registers: None,
            contract: None,
            lost_register: None,
            wrote_in_list: None,
            before,
            expected: referee.expected(),
            output: Console::decode(self.machine().console().since(printed)),
        };
        let system_write = self.inspect_writes(game, &mut result, log);
        let mismatch = referee.mismatch(self.machine()).map(|mismatch| {
            let written = mismatch
                .differences
                .first()
                .filter(|first| first.write.is_some());
            let clue = written.map_or(Clue::None, |first| {
                Clue::Value(Location::Memory(first.address))
            });
            Symptom::new(&mismatch.words, clue)
        });
        let bad_stop = runaway(self.machine(), &stop, 0, limit).filter(|_| result.is_runaway);
        result.symptom = bad_stop.or(system_write).or(mismatch);
        result
    }

    /// Whether a game of the one key in a case's R0 goes wrong, with that key lost on the way.
    pub fn breaks_game(&mut self, case: &TestCase) -> bool {
        // From the middle every move changes the jungle, so a lost key shows.
        let mut game = TestCase::new(boards::plain(middle(), Cell::default())).unloaded();
        game.keys = vec![case.register(Reg::R0) as u8];
        (self.free_memory).lay_list(&mut game, &mut Random::new(case.seed));
        let result = self.play(&game, &[], &mut WarningLog::default());
        result.symptom.is_some() && !self.key_reaches_move(case)
    }

    /// Whether the key in a case's R0, typed in a game, is in R0 when a move's routine is entered.
    pub fn key_reaches_move(&mut self, case: &TestCase) -> bool {
        let (key, mut game) = (case.register(Reg::R0), case.clone());
        self.free_memory
            .lay_list(&mut game, &mut Random::new(case.seed));
        self.start_game(&game);
        self.harness.debugger.type_keys(&[key as u8]);
        let stop = self.run_to_entry(Routine::takes_a_move, OPENING_LIMIT + MOVE_LIMIT);
        matches!(stop, Stop::Breakpoint) && self.machine().register(Reg::R0) == key
    }
}

fn middle() -> Cell {
    Cell::new(3, 4).unwrap_or_default()
}

/// Keys that drift towards home, with wrong turns and a few that are no move at all.
fn keys_towards_home(rules: Rules, mut position: Position, random: &mut Random) -> Vec<u8> {
    let home = TestCase::new(position).home;
    let distance =
        |cell: Cell| cell.row().abs_diff(home.row()) + cell.column().abs_diff(home.column());
    let mut keys = Vec::new();
    while keys.len() < LONGEST_GAME && position.ending.is_none() {
        let direction = random.pick(&Direction::ALL);
        let ahead = position.player.neighbour(direction);
        if ahead.is_some_and(|cell| distance(cell) > distance(position.player))
            && random.below(2) == 0
        {
            continue;
        }
        let key = match random.below(12) {
            0 => random.pick(b"IQahm8 "),
            _ => rules.key(direction) as u8,
        };
        play(rules, &mut position, key);
        keys.push(key);
    }
    keys
}
