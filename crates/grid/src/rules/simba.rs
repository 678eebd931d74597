//! Save Simba: guide Simba home past hyenas, opening the walls along his trail.

use super::{Effect, MoveOutcome, Output, RuleSet};
use crate::script::{self, Notation};
use crate::{Board, Cell, Command, Direction, Ending, Piece, Position, Rules, SIZE, Trail};

pub(super) static RULES: RuleSet = RuleSet {
    id: "simba",
    name: "Save Simba",
    pieces: &[Piece::Simba, Piece::Home, Piece::Hyena],
    has_walls: true,
    has_targets: false,
    keys: KEYS,
    notation: Notation::Keys,
    step,
    counts,
    output: Output::Console {
        opening: |start| opening(start) + PROMPT,
        reply,
    },
    file_name: "jungle.txt",
    file,
};

/// The key that ends the game.
pub const QUIT_KEY: char = 'q';

/// The number of lines in a [`Drawing`], and of characters in each.
pub const DRAWING_SIZE: usize = 2 * SIZE + 1;

/// The jungle as the console shows it and as a program keeps it in memory, without the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing(pub [[u8; DRAWING_SIZE]; DRAWING_SIZE]);

impl Drawing {
    pub fn new(board: &Board, trail: Trail) -> Self {
        let mut lines = [*b"+-+-+-+-+-+-+-+-+"; DRAWING_SIZE];
        for line in lines.iter_mut().skip(1).step_by(2) {
            *line = *b"| | | | | | | | |";
        }
        Self::marks(board, trail, &mut |line, column, mark| {
            lines[line][column] = mark
        });
        Self(lines)
    }

    pub fn of(position: &Position) -> Self {
        let mut drawing = Self::new(&Board::EMPTY, Trail::default());
        Self::marks_of(position, &mut |line, column, mark| {
            drawing.0[line][column] = mark
        });
        drawing
    }

    /// Gives `draw` the line, column and character of each place where a position's drawing differs
    /// from the empty one. That is much less work than a whole drawing.
    #[inline]
    pub fn marks_of(position: &Position, draw: &mut dyn FnMut(usize, usize, u8)) {
        Self::marks(&position.board, position.trail, draw);
        if position.ending == Some(Ending::Dead) {
            let (line, column) = Self::place_of(position.player);
            draw(line, column, b'X');
        }
    }

    #[inline]
    fn marks(board: &Board, trail: Trail, draw: &mut dyn FnMut(usize, usize, u8)) {
        for cell in board.occupied().iter() {
            let (line, column) = Self::place_of(cell);
            draw(line, column, board[cell].symbol() as u8);
        }
        for (cell, side) in trail.open_walls() {
            let ((line, column), (down, right)) = (Self::place_of(cell), side.offset());
            draw(
                line.wrapping_add_signed(down),
                column.wrapping_add_signed(right),
                b' ',
            );
        }
    }

    /// The line and column of a cell. Its walls are one away on each side.
    #[inline]
    pub fn place_of(cell: Cell) -> (usize, usize) {
        (2 * cell.row() + 1, 2 * cell.column() + 1)
    }

    /// What showing the grid prints.
    pub fn display(&self) -> String {
        let mut text = String::from("\n   0 1 2 3 4 5 6 7 \n");
        for (index, line) in self.0.iter().enumerate() {
            let margin = if index % 2 == 1 {
                char::from(b'0' + index as u8 / 2)
            } else {
                ' '
            };
            text.extend([margin, ' ']);
            text.extend(line.iter().copied().map(char::from));
            text.push('\n');
        }
        text
    }
}

pub(super) const KEYS: [char; 4] = ['j', 'i', 'l', 'k'];
const PROMPT: &str = "\nEnter Move \n\t(up(i) left(j),down(k),right(l)): ";

// Indexes into the position's counters.
pub(super) const MOVES: usize = 0;
pub(super) const REFUSALS: usize = 1;

fn step(position: &mut Position, command: Command) -> MoveOutcome {
    let direction = match command {
        Command::Go(direction) => direction,
        Command::Key(key) => return other_key(position, key),
    };
    match position.player.neighbour(direction) {
        None => refuse(position, "unsafe move: Simba would leave the jungle"),
        Some(ahead) if position.board[ahead] == Piece::Hyena => {
            refuse(position, "unsafe move: a hyena is in the way")
        }
        Some(ahead) => enter(position, direction, ahead),
    }
}

pub(super) fn other_key(position: &mut Position, key: char) -> MoveOutcome {
    if key == QUIT_KEY {
        position.ending = Some(Ending::Quit);
        Effect::NoMove.told("quit: the game ends here")
    } else {
        Effect::NoMove.told("invalid input: the keys are i, j, k, l and q")
    }
}

pub(super) fn refuse(position: &mut Position, words: &'static str) -> MoveOutcome {
    position.counters[REFUSALS] += 1;
    Effect::Refused.told(words)
}

/// Takes Simba through the wall in `direction` to the cell `ahead`.
pub(super) fn enter(position: &mut Position, direction: Direction, ahead: Cell) -> MoveOutcome {
    let is_home = position.board[ahead] == Piece::Home;
    position.trail.open(position.player, direction);
    position.shift(position.player, ahead);
    position.counters[MOVES] += 1;
    if is_home {
        position.ending = Some(Ending::Home);
        Effect::Moved.told("Simba is home!")
    } else {
        Effect::Moved.told("safe move")
    }
}

fn counts(position: &Position) -> Vec<(&'static str, u32)> {
    vec![
        ("Safe moves", position.counters[MOVES]),
        ("Unsafe moves", position.counters[REFUSALS]),
    ]
}

/// All that is printed before the first prompt.
pub(super) fn opening(start: &Position) -> String {
    format!(
        "{}\nJungle Initial\n{}\nJungle Loaded\n",
        Drawing::new(&Board::EMPTY, Trail::default()).display(),
        Drawing::of(start).display()
    )
}

/// The echo of a key, and then the grid or the complaint that answers it.
pub(super) fn answer(
    command: Command,
    outcome: MoveOutcome,
    now: &Position,
    refusal: &str,
) -> String {
    let mut text = String::from(Rules::SIMBA.key_for(command));
    if outcome.effect == Effect::Refused {
        text += refusal;
    }
    match command {
        Command::Go(_) => text += &Drawing::of(now).display(),
        Command::Key(QUIT_KEY) => {}
        Command::Key(_) => text += "\nInvalid Input (ijkl)\n",
    }
    text
}

fn reply(command: Command, outcome: MoveOutcome, now: &Position) -> String {
    answer(command, outcome, now, "\nUnSafe Move")
        + match now.ending {
            Some(_) => "\nYou Saved Simba !Goodbye!\n",
            None => PROMPT,
        }
}

/// The picture, and then any keys, marked so that they cannot be taken for a ninth row.
pub(super) fn file(board: &Board, commands: &[Command]) -> String {
    match commands {
        [] => board.to_string(),
        _ => format!(
            "{board}// keys\n{}\n",
            script::write(Rules::SIMBA, commands)
        ),
    }
}
