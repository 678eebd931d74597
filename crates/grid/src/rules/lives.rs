//! Save Simba with lives: a friend adds a life, a hyena takes one, and only the edge refuses a move.

use super::simba::{self, MOVES, REFUSALS};
use super::{Effect, MoveOutcome, Output, RuleSet};
use crate::script::Notation;
use crate::{Command, Ending, Piece, Position};

pub(super) static RULES: RuleSet = RuleSet {
    id: "simba-lives",
    name: "Simba with lives",
    pieces: &[Piece::Simba, Piece::Home, Piece::Hyena, Piece::Friend],
    has_walls: true,
    has_targets: false,
    keys: simba::KEYS,
    notation: Notation::Keys,
    step,
    counts,
    output: Output::Console {
        opening: |start| simba::opening(start) + &prompt(start),
        reply,
    },
    file_name: "jungle.txt",
    file: simba::file,
};

/// `LIFE_COUNT`, which starts at 1.
pub fn life_count(position: &Position) -> u32 {
    (1 + position.counters[FRIENDS]).saturating_sub(position.counters[HYENAS])
}

// Indexes into the position's counters, after those of Save Simba.
const FRIENDS: usize = 2;
const HYENAS: usize = 3;

fn step(position: &mut Position, command: Command) -> MoveOutcome {
    let direction = match command {
        Command::Go(direction) => direction,
        Command::Key(key) => return simba::other_key(position, key),
    };
    let Some(ahead) = position.player.neighbour(direction) else {
        return simba::refuse(position, "cannot move: Simba would leave the jungle");
    };
    let met = position.board[ahead];
    let outcome = simba::enter(position, direction, ahead);
    match met {
        Piece::Friend => {
            position.counters[FRIENDS] += 1;
            Effect::Moved.told("a friend gives Simba a life")
        }
        Piece::Hyena => {
            position.counters[HYENAS] += 1;
            if life_count(position) > 0 {
                return Effect::Moved.told("a hyena takes one of Simba's lives");
            }
            position.ending = Some(Ending::Dead);
            Effect::Moved.told("a hyena takes Simba's last life")
        }
        _ => outcome,
    }
}

fn counts(position: &Position) -> Vec<(&'static str, u32)> {
    vec![
        ("Lives", life_count(position)),
        ("Moves made", position.counters[MOVES]),
        ("Moves refused", position.counters[REFUSALS]),
    ]
}

/// The main program prints the count as one character, so ten lives show as `:`.
fn prompt(position: &Position) -> String {
    let count = char::from(b'0'.wrapping_add(life_count(position) as u8));
    format!("\n LIFE_COUNT is {count}\nEnter Move up(i) \n left(j),down(k),right(l): ")
}

fn reply(command: Command, outcome: MoveOutcome, now: &Position) -> String {
    let answer = simba::answer(command, outcome, now, "\nCannot Move");
    let status = match now.ending {
        None => return answer + &prompt(now),
        Some(Ending::Home) => "\nSimba is Home",
        Some(Ending::Dead) => "\nSimba is Dead",
        Some(Ending::Quit) => "",
    };
    answer + status + "\n!Goodbye!\n"
}
