//! Finds the array in which a C program keeps its board.
//!
//! A level of few blocks fits many arrays in many ways. So the program is first run on a probe, a
//! level that fits in one way only, whose moves also tell the live board from a copy of the file.

use std::sync::Arc;

use gridstep_c::{ArrayView, Debugger, Goal, ObjectKey, Program, Stop};
use gridstep_grid::rules::simba::Drawing;
use gridstep_grid::{Cell, Cells, Level, Picture, Piece, Rules, SIZE, read};

use super::layout::{Bytes, Layout};
use super::setup;

/// The man steps down and back, pushes the block on his right, and steps down and back again.
const PROBE: &str = "\
O..O.O..
.OO....O
.O..O...
@O....O.
...O...O
O....O..
..O.O..O
.O....O.
4 2 3 4 2";
const PROBE_MOVES: usize = 5;

/// How far into `blocks1.txt` the last square ends. Each square and each move takes two bytes.
const BOARD_END: usize = 2 * SIZE * SIZE - 1;
const STEPS_BETWEEN_LOOKS: u64 = 3;
/// These bound the trial run of a program that never ends, before and after it reads the board.
const MOST_BURSTS: usize = 100_000;
const MOST_BURSTS_WITH_A_BOARD: usize = 1_500;
/// Calls and printing are slow, and the probe gives no reason for more of either than this.
const MOST_CALLS: usize = 256;
const MOST_PRINTED: usize = 32 << 10;
/// A look copies every array, so the next is put off by a burst for each so many bytes.
const BYTES_VIEWED_IN_A_BURST: usize = 4 << 10;
/// What an array costs to view besides its own bytes.
const BYTES_FOR_AN_ARRAY: usize = 128;
/// The most bytes that are searched for the probe in all.
const MOST_SEARCHED: usize = 1 << 20;

/// An array that held the probe, and what it was seen to do.
pub struct BoardArray {
    id: ObjectKey,
    name: String,
    layout: Layout,
    /// The man's symbol, if the array held him when it was last looked at, or ever moved him.
    man: Option<u64>,
    has_moved_the_man: bool,
    looks_before_the_push: usize,
    looks_after_the_push: usize,
    /// Whether the whole file had been read before the push was played.
    is_behind_the_file: bool,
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
        let mut debugger = Debugger::new(program.clone(), setup(&search.probe.level)?);
        debugger.end_input();
        debugger.set_goal(Goal::Continue);
        let (mut bursts_with_a_board, mut next_look) = (0, 0);
        for _ in 0..MOST_BURSTS {
            if bursts_with_a_board == MOST_BURSTS_WITH_A_BOARD
                || debugger.run(STEPS_BETWEEN_LOOKS) != Stop::Budget
                || debugger.depth() > MOST_CALLS
                || debugger.console().len() > MOST_PRINTED
            {
                break;
            }
            if let Some(read) = commands_read(&debugger) {
                if bursts_with_a_board == next_look {
                    let viewed = search.look(&debugger, read >= PROBE_MOVES);
                    next_look += 1 + viewed / BYTES_VIEWED_IN_A_BURST;
                }
                bursts_with_a_board += 1;
            }
        }
        search.found.into_iter().max_by_key(BoardArray::likelihood)
    }

    fn new(view: &ArrayView, layout: Layout) -> BoardArray {
        BoardArray {
            id: view.id,
            name: view.name.clone(),
            layout,
            man: None,
            has_moved_the_man: false,
            looks_before_the_push: 0,
            looks_after_the_push: 0,
            is_behind_the_file: false,
        }
    }

    /// Whether the program reads all the commands before it plays any.
    pub fn plays_after_reading(&self) -> bool {
        self.is_behind_the_file && self.looks_after_the_push > 0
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
            .filter(|_| self.has_moved_the_man || self.looks_after_the_push == 0)
    }

    /// `None` while the array is not filled, or does not exist.
    pub fn picture(&self, level: &Level, debugger: &Debugger) -> Option<Picture> {
        let is_named = |view: &ArrayView| view.name == self.name;
        // On another level than the probe, other objects may have been made first.
        let view = (debugger.array(self.id).filter(is_named))
            .or_else(|| debugger.arrays().into_iter().find(is_named))?;
        let bytes = with_rows(view, debugger).bytes;
        let mut picture = Picture::start_of(level);
        for cell in Cell::all() {
            picture.board[cell] = match self.layout.value(&bytes, cell)? {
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

    /// Notes what the array holds at one moment of the trial.
    fn look(&mut self, bytes: &Bytes, probe: &Probe, has_read_all: bool) {
        let value = |cell| self.layout.value(bytes, cell);
        let is_man = |value: &u64| ![self.layout.empty, self.layout.block].contains(value);
        for cell in probe.changing.iter() {
            if let Some(man) = value(cell).filter(is_man) {
                self.has_moved_the_man |= cell != probe.start;
                self.man = Some(man);
            }
        }
        if value(probe.pushed_to) == Some(self.layout.block) {
            self.looks_after_the_push += 1;
        } else {
            self.looks_before_the_push += 1;
            self.is_behind_the_file |= has_read_all;
            if !self.has_moved_the_man && value(probe.start) == Some(self.layout.empty) {
                self.man = None;
            }
        }
    }

    /// The board that the program plays on was seen both before and after the push, and longest.
    fn likelihood(&self) -> (bool, bool, usize) {
        let (before, after) = (self.looks_before_the_push, self.looks_after_the_push);
        (before > 0 && after > 0, after > 0, before + after)
    }
}

/// How many commands of `blocks1.txt` a program has read. `None` until it has read the board.
pub fn commands_read(debugger: &Debugger) -> Option<usize> {
    let position = debugger.file_position(Rules::BLOCKS.file_name)?;
    Some(position.checked_sub(BOARD_END)? / 2)
}

struct Probe {
    level: Level,
    /// The squares that its moves change.
    changing: Cells,
    start: Cell,
    pushed_to: Cell,
}

impl Probe {
    fn new() -> Option<Probe> {
        let changing = [(3, 0), (3, 1), (3, 2), (4, 0), (4, 1)].into_iter();
        Some(Probe {
            level: read::level(PROBE, Some(Rules::BLOCKS)).ok()?,
            changing: changing
                .filter_map(|(row, column)| Cell::new(row, column))
                .collect(),
            start: Cell::new(3, 0)?,
            pushed_to: Cell::new(3, 2)?,
        })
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
        for view in debugger.arrays() {
            let view = with_rows(view, debugger);
            viewed += BYTES_FOR_AN_ARRAY + view.bytes.len();
            let is_new = !self.found.iter().any(|known| known.id == view.id);
            if is_new && self.bytes_searched < MOST_SEARCHED && !unmatched_before.contains(&view) {
                self.bytes_searched += view.bytes.len();
                let layout =
                    Layout::find(&view.bytes, &self.probe.level.board, self.probe.changing);
                self.found
                    .extend(layout.map(|layout| BoardArray::new(&view, layout)));
            }
            match self.found.iter_mut().find(|known| known.id == view.id) {
                Some(known) => known.look(&view.bytes, &self.probe, has_read_all),
                None => self.unmatched.push(view),
            }
        }
        viewed
    }
}

/// An array of pointers to rows gets the rows' bytes, end to end, in place of its own.
fn with_rows(mut view: ArrayView, debugger: &Debugger) -> ArrayView {
    let rows = view
        .pointers
        .iter()
        .flatten()
        .filter_map(|&row| debugger.array(row));
    let rows: Vec<ArrayView> = rows.take(2 * SIZE).collect();
    if rows.len() >= SIZE {
        view.bytes = rows.into_iter().flat_map(|row| row.bytes).collect();
    }
    view
}
