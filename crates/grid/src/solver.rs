//! Finds a shortest solution from any position, a slice of work at a time.
//!
//! The search is A*. It keeps only the positions just after the player has met a piece, since the
//! best way from one meeting to the next is a shortest walk over empty cells.
//!
//! ```
//! use gridstep_grid::{Direction, Solver, Verdict, read};
//!
//! let level = read::level(&format!("*.H.....\n{}", "........\n".repeat(7)), None).unwrap();
//! let start = level.rules.start(&level.board).unwrap();
//! let mut solver = Solver::new(level.rules, &start, level.targets);
//! assert_eq!(solver.advance(1000), Some(Verdict::Solution(vec![Direction::Right; 2])));
//! ```

mod bits;
mod blocks;
mod jungle;
mod store;

use crate::{Cell, Cells, Direction, Ending, Piece, Position, Rules};
use bits::{around, bit, shift};
use store::{Node, Store};

pub struct Solver {
    game: Box<dyn Game>,
    store: Store,
    limit: usize,
    verdict: Option<Verdict>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No solution has fewer moves. It is empty where the position is already won.
    Solution(Vec<Direction>),
    /// It is certain that there is none.
    NoSolution,
    /// The limit was reached first, so there may or may not be a solution.
    GaveUp,
    /// Blocks without targets: there is nothing to solve.
    NoGoal,
}

impl Solver {
    /// The most positions that a search keeps. At 24 bytes each, it stays under 26 MB.
    pub const LIMIT: usize = 1_000_000;

    pub fn new(rules: Rules, position: &Position, targets: Cells) -> Self {
        let (game, verdict): (Box<dyn Game>, _) = if rules.has_targets {
            let verdict = targets.is_empty().then_some(Verdict::NoGoal);
            (Box::new(blocks::Blocks::new(targets)), verdict)
        } else {
            let verdict = position.ending.map(|ending| match ending {
                Ending::Home => Verdict::Solution(Vec::new()),
                Ending::Dead | Ending::Quit => Verdict::NoSolution,
            });
            (Box::new(jungle::Jungle::new(position)), verdict)
        };
        let mut solver = Self {
            game,
            store: Store::new(),
            limit: Self::LIMIT,
            verdict,
        };
        let empty = Cells::holding(&position.board, Piece::Empty).bits();
        solver.consider(Node::start(State {
            pieces: !(empty | bit(position.player)),
            player: position.player,
        }));
        solver
    }

    /// Gives up sooner than at [`Solver::LIMIT`].
    pub fn with_limit(self, positions: usize) -> Self {
        Self {
            limit: positions.min(Self::LIMIT),
            ..self
        }
    }

    /// Looks at about `budget` more positions. `None` asks for another call; once there is a
    /// verdict, every call repeats it.
    pub fn advance(&mut self, budget: usize) -> Option<Verdict> {
        let mut spent = 0;
        while self.verdict.is_none() && spent < budget {
            match self.store.take_most_promising() {
                None => self.verdict = Some(Verdict::NoSolution),
                Some(id) if self.game.is_won(self.store[id].state()) => {
                    self.verdict = Some(Verdict::Solution(self.moves_to(id)));
                }
                Some(_) if self.positions() >= self.limit => self.verdict = Some(Verdict::GaveUp),
                Some(id) => spent += 1 + self.expand(id),
            }
        }
        self.verdict.clone()
    }

    /// Searches to the end, for a caller that may wait.
    pub fn finish(&mut self) -> Verdict {
        loop {
            if let Some(verdict) = self.advance(usize::MAX) {
                return verdict;
            }
        }
    }

    /// How many positions are kept so far, which is what the limit counts.
    pub fn positions(&self) -> usize {
        self.store.len()
    }

    /// Considers every piece that the player can walk up to and meet, and counts the meetings.
    fn expand(&mut self, id: u32) -> usize {
        if self.store.is_superseded(id) {
            return 0;
        }
        let parent = self.store[id];
        let state = parent.state();
        let mut meetings = 0;
        for (walked, ring) in (0..).zip(rings(state)) {
            for direction in Direction::ALL {
                for cell in Cells::from_bits(shift(ring, direction) & state.pieces).iter() {
                    meetings += 1;
                    if let Some(next) = self.game.meet(state, cell, direction) {
                        let moves = parent.moves.saturating_add(walked + 1);
                        self.consider(Node::new(next, id, direction, moves));
                    }
                }
            }
        }
        meetings
    }

    fn consider(&mut self, node: Node) {
        if self.store.is_improved_by(&node)
            && let Some(left) = self.game.fewest_moves_left(node.state())
        {
            self.store.add(node, left);
        }
    }

    /// Goes back through the meetings, filling in the walk before each.
    fn moves_to(&self, id: u32) -> Vec<Direction> {
        let mut moves = Vec::new();
        let mut node = self.store[id];
        while node.moves > 0 {
            let parent = self.store[node.parent];
            moves.push(node.direction);
            let mut at = shift(bit(node.state().player), node.direction.opposite());
            let walked = usize::from(node.moves - parent.moves - 1);
            let rings: Vec<u64> = rings(parent.state()).take(walked).collect();
            for ring in rings.into_iter().rev() {
                // A person would rather keep straight on than zigzag.
                let straight = moves.last().copied();
                let direction = (straight.into_iter().chain(Direction::ALL))
                    .find(|&direction| shift(ring, direction) & at != 0)
                    .expect("each cell of a ring is beside the ring before");
                moves.push(direction);
                at = shift(at, direction.opposite());
            }
            node = parent;
        }
        moves.reverse();
        moves
    }
}

/// All of a position that bears on winning.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    /// The cells that hold any piece but the player.
    pieces: u64,
    player: Cell,
}

/// A rule set as the search sees it.
trait Game {
    fn is_won(&self, state: State) -> bool;

    /// The state after the player steps onto the piece on `cell`, unless that is refused or fatal.
    fn meet(&self, state: State, cell: Cell, direction: Direction) -> Option<State>;

    /// Never more than the true number, or a solution might not be the shortest. `None` only
    /// where the game is certainly lost.
    fn fewest_moves_left(&self, state: State) -> Option<u32>;
}

/// The cells that are 0, 1, 2… moves from the player, walking over empty cells.
fn rings(state: State) -> impl Iterator<Item = u64> {
    let mut closed = state.pieces;
    std::iter::successors(Some(bit(state.player)), move |&ring| {
        closed |= ring;
        Some(around(ring) & !closed).filter(|&next| next != 0)
    })
}
