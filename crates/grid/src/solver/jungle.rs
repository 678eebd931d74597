//! Both jungles as the search sees them. When Simba meets a piece, it is removed.
//!
//! Save Simba is the game with one life and no friends: whether a hyena refuses a move or ends the
//! game, no solution steps on one.

use super::bits::{around, bit};
use super::{Game, State};
use crate::rules::lives::life_count;
use crate::{Cell, Cells, Direction, Piece, Position, SIZE};

/// The jungle as the search found it. The lives in any state follow from the pieces that are gone.
pub struct Jungle {
    home: u64,
    friends: u64,
    hyenas: u64,
    lives: u32,
}

/// No route needs to cross more hyenas than lie between opposite corners.
const MOST_HYENAS: usize = 2 * SIZE - 3;

impl Jungle {
    pub fn new(position: &Position) -> Self {
        let holding = |piece| Cells::holding(&position.board, piece).bits();
        Self {
            home: holding(Piece::Home),
            friends: holding(Piece::Friend),
            hyenas: holding(Piece::Hyena),
            lives: life_count(position),
        }
    }

    fn lives(&self, state: State) -> u32 {
        let met = |kind: u64| (kind & !state.pieces).count_ones();
        (self.lives + met(self.friends)).saturating_sub(met(self.hyenas))
    }

    /// Element `n` is a lower bound on the moves of a way home that meets `n` friends: it must go
    /// round by the one that is furthest out of its way.
    fn detours(&self, state: State) -> [Option<u32>; MOST_HYENAS + 1] {
        let mut friends_by_detour = [0; 4 * SIZE];
        for home in Cells::from_bits(self.home).iter() {
            for friend in Cells::from_bits(self.friends & state.pieces).iter() {
                friends_by_detour[distance(state.player, friend) + distance(friend, home)] += 1;
            }
        }
        let mut nearest_first = (0..)
            .zip(friends_by_detour)
            .flat_map(|(moves, friends)| std::iter::repeat_n(moves, friends));
        std::array::from_fn(|n| {
            if n == 0 {
                Some(0)
            } else {
                nearest_first.next()
            }
        })
    }
}

impl Game for Jungle {
    fn is_won(&self, state: State) -> bool {
        bit(state.player) & self.home != 0
    }

    fn meet(&self, state: State, cell: Cell, _: Direction) -> Option<State> {
        let next = State {
            pieces: state.pieces & !bit(cell),
            player: cell,
        };
        (self.lives(next) > 0).then_some(next)
    }

    /// Crossing more hyenas makes the way shorter but calls for more friends. This is the fewest moves
    /// over every number of hyenas.
    fn fewest_moves_left(&self, state: State) -> Option<u32> {
        let hyenas = self.hyenas & state.pieces;
        let spare_lives = self.lives(state).checked_sub(1)? as usize;
        let detours = self.detours(state);
        let mut best: Option<u32> = None;
        // Element `n` holds the cells within `moves` moves that cross at most `n` hyenas.
        let mut reach = [bit(state.player); MOST_HYENAS + 1];
        for moves in 0.. {
            if best.is_some_and(|best| best <= moves) {
                break;
            }
            let mut has_grown = false;
            let mut crossing = 0;
            for (crossed, cells) in reach.iter_mut().enumerate() {
                let friends = crossed.saturating_sub(spare_lives);
                let Some(detour) = detours[friends] else {
                    break;
                };
                if *cells & self.home != 0 {
                    let bound = moves.max(detour).max((crossed + friends) as u32);
                    best = Some(best.map_or(bound, |best| best.min(bound)));
                    break;
                }
                let next = around(*cells);
                let wider = *cells | next & !hyenas | crossing;
                has_grown |= wider != *cells;
                (*cells, crossing) = (wider, next);
            }
            if !has_grown {
                break;
            }
        }
        best
    }
}

fn distance(from: Cell, to: Cell) -> usize {
    from.row().abs_diff(to.row()) + from.column().abs_diff(to.column())
}
