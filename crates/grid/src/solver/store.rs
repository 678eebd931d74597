//! The positions that a search has met, and the order in which to try them.
//!
//! A growing hash map or list would now and then stop to copy all that it holds, which a page
//! cannot afford. So the table has a fixed size, and nodes live in small chunks and link to each
//! other by number.

use std::ops::Index;

use super::State;
use crate::{Cell, Direction};

pub struct Store {
    chunks: Vec<Vec<Node>>,
    /// The newest node with each hash.
    table: Vec<u32>,
    /// For each estimate of a solution's length, the newest node yet to be tried. Taking the
    /// newest first follows one promising path to its end before others that look as good.
    waiting: Vec<u32>,
}

/// A state, and how it was reached. The state's fields are apart so that it packs into 24 bytes.
#[derive(Clone, Copy)]
pub struct Node {
    pieces: u64,
    player: Cell,
    /// The last move.
    pub direction: Direction,
    /// The moves from the start.
    pub moves: u16,
    pub parent: u32,
    next_in_table: u32,
    next_waiting: u32,
}

const _: () = assert!(size_of::<Node>() == 24);

/// Nodes are numbered from 1, so that a fresh table is all zeros.
const NONE: u32 = 0;
const CHUNK: usize = 4096;
const HASH_BITS: u32 = 18;

impl Node {
    pub fn start(state: State) -> Self {
        Self::new(state, NONE, Direction::Left, 0)
    }

    pub fn new(state: State, parent: u32, direction: Direction, moves: u16) -> Self {
        Self {
            pieces: state.pieces,
            player: state.player,
            direction,
            moves,
            parent,
            next_in_table: NONE,
            next_waiting: NONE,
        }
    }

    pub fn state(&self) -> State {
        State {
            pieces: self.pieces,
            player: self.player,
        }
    }
}

impl Store {
    pub fn new() -> Self {
        Self {
            chunks: Vec::new(),
            table: vec![NONE; 1 << HASH_BITS],
            waiting: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        (self.chunks.last()).map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len())
    }

    /// Whether the node's state is new, or was only reached in more moves.
    pub fn is_improved_by(&self, node: &Node) -> bool {
        (self.newest(node.state())).is_none_or(|id| node.moves < self[id].moves)
    }

    /// Whether a shorter way to the node's state has been found since.
    pub fn is_superseded(&self, id: u32) -> bool {
        self.newest(self[id].state()) != Some(id)
    }

    pub fn add(&mut self, mut node: Node, moves_left: u32) {
        let estimate = usize::from(node.moves) + moves_left as usize;
        if estimate >= self.waiting.len() {
            self.waiting.resize(estimate + 1, NONE);
        }
        let count = self.len();
        let id = count as u32 + 1;
        node.next_in_table = std::mem::replace(&mut self.table[hash(node.state())], id);
        node.next_waiting = std::mem::replace(&mut self.waiting[estimate], id);
        if count.is_multiple_of(CHUNK) {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        self.chunks[count / CHUNK].push(node);
    }

    pub fn take_most_promising(&mut self) -> Option<u32> {
        let estimate = self.waiting.iter().position(|&id| id != NONE)?;
        let id = self.waiting[estimate];
        self.waiting[estimate] = self[id].next_waiting;
        Some(id)
    }

    fn newest(&self, state: State) -> Option<u32> {
        let mut id = self.table[hash(state)];
        while id != NONE && self[id].state() != state {
            id = self[id].next_in_table;
        }
        (id != NONE).then_some(id)
    }
}

impl Index<u32> for Store {
    type Output = Node;

    fn index(&self, id: u32) -> &Node {
        let index = id as usize - 1;
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

/// Multiplies by 2⁶⁴ over the golden ratio, twice, so that every cell affects the top bits.
fn hash(state: State) -> usize {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = state.pieces.wrapping_mul(GOLDEN);
    let mixed = (mixed ^ mixed >> 32 ^ state.player.index() as u64).wrapping_mul(GOLDEN);
    (mixed >> (64 - HASH_BITS)) as usize
}
