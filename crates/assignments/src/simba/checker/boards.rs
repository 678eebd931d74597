//! Positions to try routines on.

use gridstep_grid::{Board, Cell, Cells, Command, Direction, Piece, Position, Rules, SIZE, Trail};
use gridstep_lc3::Reg;

use super::TestCase;

/// Seeded choices that come out the same on every computer, which a random `usize` would not.
pub(crate) struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u32) -> Random {
        Random(fastrand::Rng::with_seed(seed.into()))
    }

    pub fn next_u32(&mut self) -> u32 {
        self.0.u32(..)
    }

    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        (self.next_u32() % bound as u32) as usize
    }

    /// About one in four of the cells.
    pub fn some_cells(&mut self) -> Cells {
        Cells::from_bits(self.0.u64(..) & self.0.u64(..))
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle(&mut self, cells: &mut [Cell]) {
        for index in 1..cells.len() {
            cells.swap(index, self.below(index + 1));
        }
    }
}

pub fn last_cell() -> Cell {
    Cell::new(SIZE - 1, SIZE - 1).unwrap_or_default()
}

/// A board with only Simba and his home. If the two cells are the same, he is home.
pub fn plain(simba: Cell, home: Cell) -> Position {
    let mut board = Board::EMPTY;
    board[home] = Piece::Home;
    board[simba] = Piece::Simba;
    Position {
        board,
        player: simba,
        trail: Trail::default(),
        counters: [0; 4],
        ending: None,
    }
}

/// Simba, his home, and this many others, anywhere.
pub fn crowded(rules: Rules, others: usize, random: &mut Random) -> Position {
    let mut cells: Vec<Cell> = Cell::all().collect();
    random.shuffle(&mut cells);
    let mut position = plain(cells[0], cells[1]);
    for &cell in &cells[2..][..others] {
        position.board[cell] = random.pick(extras(rules));
    }
    position
}

/// Every pair of Simba's cell and his home's.
pub fn pairs() -> Vec<TestCase> {
    let mut cases = Vec::with_capacity(Cell::all().count().pow(2));
    for simba in Cell::all() {
        cases.extend(Cell::all().map(|home| TestCase::at(plain(simba, home), home)));
    }
    cases
}

/// Every cell, direction and kind of neighbour: on a bare board, and then in mid-game.
pub fn moves(rules: Rules, random: &mut Random) -> Vec<TestCase> {
    let mut cases = Vec::new();
    for &kind in [Piece::Empty, Piece::Home].iter().chain(extras(rules)) {
        for (simba, direction) in Cell::all().flat_map(|c| Direction::ALL.map(|d| (c, d))) {
            if kind == Piece::Empty || simba.neighbour(direction).is_some() {
                let case = TestCase::new(facing(simba, direction, kind));
                cases.push(case.with(Reg::R0, rules.key(direction) as u16));
            }
        }
    }
    let extras = extras(rules);
    for index in 0..cases.len() {
        let mut case = cases[index].clone();
        let ahead = case.position.player.neighbour(case.direction());
        let free = !case.position.board.occupied().bits();
        let crowd = Cells::from_bits(random.some_cells().bits() & free);
        for cell in crowd.iter().filter(|&cell| Some(cell) != ahead) {
            case.position.board[cell] = match extras {
                [only] => *only,
                _ => random.pick(extras),
            };
        }
        open_walls(&mut case.position, random);
        if rules == Rules::LIVES {
            meet(
                &mut case.position,
                Piece::Friend,
                random.pick(&[0, 1, 1, 2, 8, 9, 16]),
            );
        }
        cases.push(case);
    }
    cases
}

/// A bare board with `kind` ahead of Simba, where there is a cell ahead.
pub fn facing(simba: Cell, direction: Direction, kind: Piece) -> Position {
    let is_far = simba.row() + simba.column() < SIZE;
    let mut position = plain(simba, if is_far { last_cell() } else { Cell::default() });
    if let Some(ahead) = simba.neighbour(direction) {
        position.board.place(ahead, kind);
    }
    position
}

pub fn open_walls(position: &mut Position, random: &mut Random) {
    for side in [Direction::Down, Direction::Right] {
        for cell in random.some_cells().iter() {
            position.trail.open(cell, side);
        }
    }
}

/// Plays up to `steps` random moves.
pub fn wander(rules: Rules, position: &mut Position, steps: usize, random: &mut Random) {
    for _ in 0..steps {
        crate::simba::referee::play(rules, position, random.pick(&rules.keys) as u8);
    }
}

/// Gives Simba the lives, or the death, that meeting a piece so many times would have.
pub fn meet(position: &mut Position, piece: Piece, times: usize) {
    let mut scratch = plain(Cell::default(), last_cell());
    for &direction in [Direction::Right, Direction::Left]
        .iter()
        .cycle()
        .take(times)
    {
        scratch.board[scratch.player.neighbour(direction).unwrap_or_default()] = piece;
        (Rules::LIVES.step)(&mut scratch, Command::Go(direction));
    }
    (position.counters, position.ending) = (scratch.counters, scratch.ending);
}

/// The pieces that a jungle may hold any number of.
pub fn extras(rules: Rules) -> &'static [Piece] {
    let pieces = rules.pieces;
    &pieces[pieces.partition_point(|piece| piece.is_unique())..]
}
