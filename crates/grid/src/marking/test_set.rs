//! A seeded set of Blocks files with their right reports.

use fastrand::Rng;

use super::level_of;
use crate::{Board, Cell, Command, Direction, Level, Piece, Play, Rules, SIZE};

/// The seed where none is chosen, so that the page and the command line give the same set.
pub const DEFAULT_SEED: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlocksCase {
    /// Numbered, and fit to name a folder: `07-valid-push-up`.
    pub name: String,
    pub level: Level,
    /// The text of `blocks1.txt`.
    pub input: String,
    pub report: String,
}

/// The simplest cases come first. Every seed gives the same names and covers the same ground.
pub fn test_set(seed: u32) -> Vec<BlocksCase> {
    let mut set = TestSetBuilder {
        random: Rng::with_seed(seed.into()),
        cases: Vec::new(),
    };
    set.add_random("no-moves", 25, 0);
    set.add_single_moves();
    set.add_corners();
    set.add_random("no-blocks", 0, 40);
    set.add_random("full-board", 100, 12);
    for (percent, moves) in [(10, 30), (20, 60), (30, 100), (40, 100), (50, 200)] {
        set.add_random(&format!("random-{percent}-percent-blocks"), percent, moves);
    }
    set.add_random("long-script", 20, 2000);
    set.cases
}

/// The path and text of each file: a folder for each case, with its input and its report.
pub fn test_files(seed: u32) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for case in test_set(seed) {
        files.push((
            format!("{}/{}", case.name, Rules::BLOCKS.file_name),
            case.input,
        ));
        files.push((format!("{}/expected.txt", case.name), case.report));
    }
    files
}

struct TestSetBuilder {
    /// It is asked only for `u8`, since a random `usize` would differ between the page and the command line.
    random: Rng,
    cases: Vec<BlocksCase>,
}

impl TestSetBuilder {
    /// Each situation in each direction.
    fn add_single_moves(&mut self) {
        // Each has a name, the squares from the man onwards, and whether the edge comes right after them.
        let situations = [
            ("valid-move", "@.", false),
            ("valid-push", "@O.", false),
            ("move-to-edge", "@.", true),
            ("push-to-edge", "@O.", true),
            ("move-off-edge", "@", true),
            ("push-off-edge", "@O", true),
            ("push-two-blocks", "@OO.", false),
            ("push-three-blocks", "@OOO.", false),
        ];
        for (name, ahead, at_edge) in situations {
            for direction in Direction::ALL {
                let most_room = (SIZE - 1 - ahead.len()) as u8;
                let room = if at_edge {
                    0
                } else {
                    self.random.u8(1..=most_room)
                };
                let lane = self.random.u8(1..SIZE as u8 - 1);
                let board = self.board_with_lane(direction, lane.into(), ahead, room.into());
                self.add(&format!("{name}-{}", direction.word()), board, &[direction]);
            }
        }
    }

    /// Takes the man, and then a block, along an edge into each corner, and tries both edges there.
    fn add_corners(&mut self) {
        use Direction::{Down, Left, Right, Up};
        let corners = [
            ("top-left", Left, Up, 0),
            ("top-right", Right, Up, 0),
            ("bottom-left", Left, Down, SIZE - 1),
            ("bottom-right", Right, Down, SIZE - 1),
        ];
        for (corner, along, out, row) in corners {
            let board = self.board_with_lane(along, row, "@.", 0);
            self.add(&format!("man-in-{corner}"), board, &[along, along, out]);
            let mut board = self.board_with_lane(along, row, "@O.", 0);
            let inner_row = if row == 0 { 1 } else { row - 1 };
            lane(along, inner_row).for_each(|cell| board[cell] = Piece::Empty);
            let moves = [along, along, out.opposite(), along, out];
            self.add(&format!("block-in-{corner}"), board, &moves);
        }
    }

    fn add_random(&mut self, name: &str, percent_blocks: u8, moves: usize) {
        let mut board = self.scatter(percent_blocks);
        let man = Cell::from_index(self.random.u8(..(SIZE * SIZE) as u8).into());
        board.place(man.expect("the index is on the board"), Piece::Man);
        let moves: Vec<Direction> = (0..moves)
            .map(|_| Direction::ALL[usize::from(self.random.u8(..4))])
            .collect();
        self.add(name, board, &moves);
    }

    /// A board of scattered blocks, except for one row or column. That holds only the squares in
    /// `ahead`, which end `room` cells from the edge.
    fn board_with_lane(&mut self, way: Direction, index: usize, ahead: &str, room: usize) -> Board {
        let mut board = self.scatter(15);
        let mut symbols = std::iter::repeat_n('.', room).chain(ahead.chars().rev());
        for cell in lane(way, index) {
            board[cell] = match symbols.next() {
                Some('@') => Piece::Man,
                Some('O') => Piece::Block,
                _ => Piece::Empty,
            };
        }
        board
    }

    fn scatter(&mut self, percent: u8) -> Board {
        let mut board = Board::EMPTY;
        for cell in Cell::all().filter(|_| self.random.u8(..100) < percent) {
            board[cell] = Piece::Block;
        }
        board
    }

    fn add(&mut self, name: &str, board: Board, moves: &[Direction]) {
        let commands: Vec<Command> = moves.iter().copied().map(Command::Go).collect();
        let play = Play::new(Rules::BLOCKS, &board, &commands).expect("every case has a man");
        self.cases.push(BlocksCase {
            name: format!("{:02}-{name}", self.cases.len() + 1),
            level: level_of(board, &commands),
            input: (Rules::BLOCKS.file)(&board, &commands),
            report: play.output(play.len()),
        });
    }
}

/// The row or column with this index, starting from the edge that `way` leads to.
fn lane(way: Direction, index: usize) -> impl Iterator<Item = Cell> {
    let edge = match way {
        Direction::Left => Cell::new(index, 0),
        Direction::Up => Cell::new(0, index),
        Direction::Right => Cell::new(index, SIZE - 1),
        Direction::Down => Cell::new(SIZE - 1, index),
    };
    std::iter::successors(edge, move |cell| cell.neighbour(way.opposite()))
}
