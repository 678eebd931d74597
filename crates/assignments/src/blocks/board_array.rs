//! Finds the array in which a C program keeps its board.
//!
//! A level of few blocks fits many arrays in many ways. So the program is first run on a probe, a
//! level that fits in one way only, whose moves also tell the live board from a copy of the file.

use std::sync::Arc;

use gridstep_c::{ArrayView, Debugger, ObjectKey, Program};
use gridstep_grid::rules::simba::Drawing;
use gridstep_grid::{Cell, Level, Picture, Piece, Rules, SIZE, read};
use gridstep_language::{Goal, Stop};

use super::layout::{Bytes, Layout};
use super::setup;

/// The man twice pushes the block on his right. Before, between and after, he walks on the row below.
const PROBE: &str = "\
O..O.O..
.OO....O
.O..O...
@O....O.
...O...O
O....O..
..O.O..O
.O....O.
4 2 3 4 2 3 4 1 3 2";
const PROBE_MOVES: usize = 10;

/// How far into `blocks1.txt` the last square ends. Each square and each move takes two bytes.
const BOARD_END: usize = 2 * SIZE * SIZE - 1;
/// These bound the trial run of a program that never ends, before and after it reads the board.
const MOST_STEPS: usize = 300_000;
const MOST_STEPS_WITH_A_BOARD: usize = 6_000;
/// Calls and printing are slow, and the probe gives no reason for more of either than this.
const MOST_CALLS: usize = 256;
const MOST_PRINTED: usize = 32 << 10;
/// A look copies every array, so the next is put off by a step for each so many bytes.
const BYTES_VIEWED_IN_A_STEP: usize = 1 << 10;
/// What an array costs to view besides its own bytes.
const BYTES_FOR_AN_ARRAY: usize = 128;
/// The most bytes that are searched for the probe in all.
const MOST_SEARCHED: usize = 1 << 20;

/// An array that held the probe, and what it was seen to do.
pub struct BoardArray {
    /// `None` stands for the newest array of this name, as a program may make a new one for each move.
    id: Option<ObjectKey>,
    name: String,
    storage: Storage,
    layout: Layout,
    /// The man's symbol, if the array held him when it was last looked at, or ever moved him.
    man: Option<u64>,
    has_moved_the_man: bool,
    has_lacked_the_man: bool,
    /// The probe's pushes that had been played when the array was first seen, and the most since.
    first_pushes: usize,
    most_pushes: usize,
    looks: usize,
    /// Whether the whole file had been read before the first push was played.
    is_behind_the_file: bool,
}

/// Where an array keeps the squares. The heap has no types, so both are always tried.
#[derive(Clone, Copy, PartialEq)]
enum Storage {
    OwnBytes,
    /// In other arrays, to which it points.
    Rows,
}

impl BoardArray {
    /// Makes one short trial run.
    pub fn find(program: &Arc<Program>) -> Option<BoardArray> {
        let mut search = Search {
            probe: Probe::new()?,
            found: Vec::new(),
            unmatched: Vec::new(),
            bytes_searched: 0,
        };
        let mut debugger = Debugger::new(program.clone(), setup(&search.probe.level, None)?);
        debugger.end_input();
        debugger.set_goal(Goal::Continue);
        let (mut steps_with_a_board, mut next_look) = (0, 0);
        for _ in 0..MOST_STEPS {
            if steps_with_a_board == MOST_STEPS_WITH_A_BOARD
                || debugger.run(1) != Stop::Budget
                || debugger.depth() > MOST_CALLS
                || debugger.console().len() > MOST_PRINTED
            {
                break;
            }
            if let Some(read) = commands_read(&debugger) {
                if steps_with_a_board == next_look {
                    let viewed = search.look(&debugger, read >= PROBE_MOVES);
                    next_look += 1 + viewed / BYTES_VIEWED_IN_A_STEP;
                }
                steps_with_a_board += 1;
            }
        }
        search.found.into_iter().max_by_key(BoardArray::likelihood)
    }

    /// Whether the program reads all the commands before it plays any.
    pub fn plays_after_reading(&self) -> bool {
        self.is_behind_the_file && self.most_pushes > 0
    }

    pub fn name_in_words(&self) -> String {
        match self.name.contains([' ', '`']) {
            true => self.name.clone(),
            false => format!("`{}`", self.name),
        }
    }

    /// A symbol that stays behind while the blocks move is not the man.
    pub fn man(&self) -> Option<u64> {
        self.man
            .filter(|_| self.has_moved_the_man || self.most_pushes == 0)
    }

    /// `None` while the array is not filled, or does not exist.
    pub fn picture(&self, level: &Level, debugger: &Debugger) -> Option<Picture> {
        let is_named = |view: &ArrayView| view.name == self.name;
        let draw = |view: ArrayView| self.draw(level, &self.storage.view(&view, debugger)?.bytes);
        let named = || debugger.arrays().into_iter().filter(is_named);
        match self.id {
            // On another level than the probe, other objects may have been made first.
            Some(id) => draw(
                debugger
                    .array(id)
                    .filter(is_named)
                    .or_else(|| named().next())?,
            ),
            None => named().rev().find_map(draw),
        }
    }

    fn draw(&self, level: &Level, bytes: &Bytes) -> Option<Picture> {
        let mut picture = Picture::start_of(level);
        for cell in Cell::all() {
            picture.board[cell] = match self.layout.value(bytes, cell)? {
                value if value == self.layout.empty => Piece::Empty,
                value if value == self.layout.block => Piece::Block,
                value if Some(value) == self.man() => Piece::Man,
                value if Some(value) == self.man => Piece::Empty,
                value => {
                    let (line, column) = Drawing::place_of(cell);
                    picture.strays.push((line, column, self.layout.show(value)));
                    Piece::Empty
                }
            };
        }
        // A global array of characters starts as zeros, which are none of its symbols.
        (picture.strays.len() < SIZE).then_some(picture)
    }

    /// Notes what the array holds at a moment of the trial when it fits the probe.
    fn look(&mut self, bytes: &Bytes, probe: &Probe, has_read_all: bool) {
        let value = |cell| self.layout.value(bytes, cell);
        let is_man = |value: &u64| ![self.layout.empty, self.layout.block].contains(value);
        let [start, _, end, _] = probe.pushing_row;
        let mut has_the_man = false;
        for &cell in probe.pushing_row.iter().chain(&probe.walking_row) {
            if let Some(man) = value(cell).filter(is_man) {
                // A man who is kept apart may still be put into the array to be printed.
                let is_put_back = cell == end && self.has_lacked_the_man;
                self.has_moved_the_man |= cell != start && !is_put_back;
                self.man = Some(man);
                has_the_man = true;
            }
        }
        self.has_lacked_the_man |= !has_the_man;
        self.most_pushes = self.most_pushes.max(probe.pushes(bytes, &self.layout));
        if self.most_pushes == 0 {
            self.is_behind_the_file |= has_read_all;
            if !self.has_moved_the_man && value(start) == Some(self.layout.empty) {
                self.man = None;
            }
        }
    }

    /// The board that the program plays on was seen through the most pushes, and for longest.
    fn likelihood(&self) -> impl Ord + use<> {
        let pushes_seen = self.most_pushes - self.first_pushes;
        let is_plain = (self.id.is_some(), self.storage == Storage::OwnBytes);
        (pushes_seen, self.most_pushes, is_plain, self.looks)
    }
}

impl Storage {
    /// The array with the bytes in which to look for the squares. Rows are laid end to end.
    fn view(self, array: &ArrayView, debugger: &Debugger) -> Option<ArrayView> {
        if self == Storage::OwnBytes {
            return Some(array.clone());
        }
        let mut ids = Vec::from_iter(array.pointers.iter().flatten().copied());
        ids.dedup();
        ids.truncate(2 * SIZE);
        let rows = ids.iter().filter_map(|&id| debugger.array(id));
        (ids.len() >= SIZE).then(|| ArrayView {
            bytes: rows.flat_map(|row| row.bytes).collect(),
            ..array.clone()
        })
    }
}

/// How many commands of `blocks1.txt` a program has read. `None` until it has read the board.
pub fn commands_read(debugger: &Debugger) -> Option<usize> {
    let position = debugger.file_position(Rules::BLOCKS.file_name)?;
    Some(position.checked_sub(BOARD_END)? / 2)
}

struct Probe {
    level: Level,
    /// The squares that its moves change, from left to right.
    pushing_row: [Cell; 4],
    walking_row: [Cell; 3],
    unchanging: Vec<Cell>,
}

impl Probe {
    fn new() -> Option<Probe> {
        let squares = Vec::from_iter(Cell::all());
        let pushing_row = *squares[3 * SIZE..].first_chunk()?;
        let walking_row = *squares[4 * SIZE..].first_chunk()?;
        let stays = |cell: &Cell| !pushing_row.contains(cell) && !walking_row.contains(cell);
        Some(Probe {
            level: read::level(PROBE, Some(Rules::BLOCKS)).ok()?,
            pushing_row,
            walking_row,
            unchanging: squares.into_iter().filter(stays).collect(),
        })
    }

    /// How many of its pushes an array shows.
    fn pushes(&self, bytes: &Bytes, layout: &Layout) -> usize {
        let is_block = |&cell: &Cell| layout.value(bytes, cell) == Some(layout.block);
        (self.pushing_row[1..].iter().rposition(is_block)).unwrap_or(0)
    }
}

struct Search {
    probe: Probe,
    found: Vec<BoardArray>,
    /// The other arrays at the last look, which are searched again only when they change.
    unmatched: Vec<ArrayView>,
    bytes_searched: usize,
}

impl Search {
    /// Gives its cost, in bytes viewed.
    fn look(&mut self, debugger: &Debugger, has_read_all: bool) -> usize {
        let mut viewed = 0;
        let unmatched_before = std::mem::take(&mut self.unmatched);
        for array in debugger.arrays() {
            for storage in [Storage::OwnBytes, Storage::Rows] {
                let Some(view) = storage.view(&array, debugger) else {
                    continue;
                };
                viewed += BYTES_FOR_AN_ARRAY + view.bytes.len();
                let is_new = !unmatched_before.contains(&view);
                match self.layout_of(&view, storage, is_new) {
                    Some(layout) => self.note(&view, storage, layout, has_read_all),
                    None => self.unmatched.push(view),
                }
            }
        }
        viewed
    }

    /// A known layout that still fits, or else a new one, since a program may change its symbols.
    fn layout_of(&mut self, view: &ArrayView, storage: Storage, is_new: bool) -> Option<Layout> {
        let (board, squares) = (&self.probe.level.board, &self.probe.unchanging);
        let is_same =
            |known: &&mut BoardArray| known.id == Some(view.id) && known.storage == storage;
        for known in self.found.iter_mut().filter(is_same) {
            known.looks += 1;
            if known.layout.fits(&view.bytes, board, squares) {
                return Some(known.layout);
            }
        }
        if !is_new || self.bytes_searched >= MOST_SEARCHED {
            return None;
        }
        self.bytes_searched += view.bytes.len();
        Layout::find(&view.bytes, board, squares)
    }

    /// What an array holds counts both for itself and for all the arrays of its name.
    fn note(&mut self, view: &ArrayView, storage: Storage, layout: Layout, has_read_all: bool) {
        for id in [Some(view.id), None] {
            let is_same = |known: &BoardArray| {
                (known.id, known.storage, known.layout) == (id, storage, layout)
                    && known.name == view.name
            };
            let index = self.found.iter().position(is_same).unwrap_or_else(|| {
                self.found.push(BoardArray {
                    id,
                    name: view.name.clone(),
                    storage,
                    layout,
                    man: None,
                    has_moved_the_man: false,
                    has_lacked_the_man: false,
                    first_pushes: self.probe.pushes(&view.bytes, &layout),
                    most_pushes: 0,
                    looks: 0,
                    is_behind_the_file: false,
                });
                self.found.len() - 1
            });
            self.found[index].look(&view.bytes, &self.probe, has_read_all);
        }
    }
}
