//! A jungle as a linked list: read from a file's words, written as `Jungle.asm`, laid in memory.
//!
//! The head pointer holds the first node's address. A node is four words: the next node's address
//! or 0, a row, a column, and a symbol.

use gridstep_grid::{Board, Cell, InputError, Level, Piece, Rules, SIZE, read as text};
use gridstep_judge::lc3::word_at;
use gridstep_language::SourceFile;
use gridstep_lc3::{Assembly, Unit};

use crate::simba::{Variant, scene};

pub(crate) const NODE_WORDS: u16 = 4;
/// More than there are cells, since a hyena may be listed twice.
pub(crate) const MAX_NODES: usize = 256;

/// Reads the list in a file of its own, or in blocks that follow a program.
pub fn read(unit: &Unit) -> Result<Level, InputError> {
    let assembly = &unit.assembly;
    if let Some(error) = assembly.diagnostics.iter().find(|d| d.is_error()) {
        return Err(InputError {
            place: (!unit.text.is_empty()).then_some((error.line, error.column)),
            ..InputError::new(&error.message, &error.help)
        });
    }
    let head = head_pointer(assembly).ok_or_else(|| {
        InputError::new(
            "found a program, but no jungle list in it",
            "open the file that holds the list, which is often Jungle.asm",
        )
    })?;
    let board = read_nodes(assembly, head).map_err(|(at, error)| placed(unit, at, error))?;
    let has_lives = board.find(Piece::Friend).next().is_some()
        || Variant::of(unit).is_some_and(Variant::has_lives);
    let rules = if has_lives {
        Rules::LIVES
    } else {
        Rules::SIMBA
    };
    rules.start(&board).map_err(|lack| {
        let help = "link a node for each: Simba is `I` (x49) and his home is `H` (x48)";
        placed(unit, head, InputError::new(lack.message, help))
    })?;
    Ok(Level::new(rules, board))
}

/// Whether a file has something that was meant as a list, even one that [`read`] refuses.
pub fn is_in(unit: &Unit) -> bool {
    let word = |address| word_at(&unit.assembly, address);
    let first_symbol = || word(word(head_pointer(&unit.assembly)?)?.checked_add(3)?);
    !unit.assembly.has_errors() && first_symbol().and_then(piece_of).is_some()
}

/// A whole jungle as `Jungle.asm`, for a program whose `BLOCKS` holds `head`, or else for the starter.
pub fn file(level: &Level, head: Option<u16>) -> Option<SourceFile> {
    (level.rules.has_walls && level.rules.start(&level.board).is_ok()).then(|| {
        SourceFile::new(
            "Jungle.asm",
            write(&level.board, head.unwrap_or(usual_head(level.rules))),
        )
    })
}

fn write(board: &Board, head: u16) -> String {
    let pieces = pieces(board);
    let link = |index: usize| match pieces.get(index) {
        Some(_) => format!("NODE_{}", index + 1),
        None => "#0".into(),
    };
    let mut text = String::from("; A jungle for Save Simba, as a linked list.\n;\n");
    for row in board.rows() {
        text += &format!(";   {row}\n");
    }
    text += &format!(
        ";\n; A node is the next node's address (0 in the last), a row, a column and a symbol.\n\n\
        \x20       .ORIG x{head:04X}\n        .FILL {}    ; the head pointer\n",
        link(0)
    );
    for (index, &(cell, piece)) in pieces.iter().enumerate() {
        let [_, row, column, symbol] = node(0, cell, piece);
        text += &format!(
            "\n{:<8}.FILL {}\n        .FILL #{row}\n        .FILL #{column}\n        \
            .FILL x{symbol:02X}       ; {}\n",
            link(index),
            link(index + 1),
            piece.name()
        );
    }
    text + "        .END\n"
}

/// Where the starter for these rules expects the head pointer.
fn usual_head(rules: Rules) -> u16 {
    if rules == Rules::LIVES {
        0x5500
    } else {
        0x5000
    }
}

/// What stands on a board, row by row.
pub(crate) fn pieces(board: &Board) -> Vec<(Cell, Piece)> {
    let cells = board.occupied().iter();
    cells.map(|cell| (cell, board[cell])).collect()
}

pub(crate) fn node(next: u16, cell: Cell, piece: Piece) -> [u16; NODE_WORDS as usize] {
    [
        next,
        cell.row() as u16,
        cell.column() as u16,
        symbol_of(piece),
    ]
}

/// The words of a board's nodes, lying one after another from `first`.
pub(crate) fn packed(board: &Board, first: u16) -> Vec<u16> {
    let pieces = pieces(board);
    let mut words = Vec::new();
    for (count, &(cell, piece)) in (1..).zip(&pieces) {
        let is_last = usize::from(count) == pieces.len();
        let next = if is_last {
            0
        } else {
            first + count * NODE_WORDS
        };
        words.extend(node(next, cell, piece));
    }
    words
}

fn symbol_of(piece: Piece) -> u16 {
    match piece {
        Piece::Simba => b'I'.into(),
        _ => piece.symbol() as u16,
    }
}

pub(super) fn piece_of(symbol: u16) -> Option<Piece> {
    let mut pieces = Rules::LIVES.pieces.iter().copied();
    pieces.find(|&piece| symbol_of(piece) == symbol)
}

/// Where `BLOCKS` says, if the file loads that word. Else the start of its first block of data.
fn head_pointer(assembly: &Assembly) -> Option<u16> {
    let is_program = assembly.blocks.iter().any(|block| block.holds_code());
    let named = (assembly.symbols.get("BLOCKS").filter(|_| is_program))
        .and_then(|blocks| word_at(assembly, blocks.address))
        .filter(|&head| word_at(assembly, head).is_some());
    let mut data = (assembly.blocks.iter()).filter(|b| !b.holds_code() && !b.words.is_empty());
    named.or_else(|| Some(data.next()?.origin))
}

/// An error comes with the address of the word at fault.
fn read_nodes(assembly: &Assembly, head: u16) -> Result<Board, (u16, InputError)> {
    let refuse = |at, message: String, help: &str| Err((at, InputError::new(message, help)));
    let mut board = Board::EMPTY;
    let (mut pointer, mut seen) = (head, Vec::new());
    while let Some(address @ 1..) = word_at(assembly, pointer) {
        let words = [0, 1, 2, 3].map(|offset| word_at(assembly, address.checked_add(offset)?));
        let [Some(_), Some(row), Some(column), Some(symbol)] = words else {
            return refuse(
                pointer,
                format!("this points to x{address:04X}, where the file has no node of four words"),
                "the list starts with a pointer to its first node; \
                a node is next, row, column and symbol, and the last node's next is 0",
            );
        };
        let Some(cell) = Cell::new(row.into(), column.into()) else {
            let (offset, name, value) = match usize::from(row) < SIZE {
                true => (2, "column", column as i16),
                false => (1, "row", row as i16),
            };
            return refuse(
                address + offset,
                format!("found {name} {value}, expected 0 to 7"),
                "a node is next, row, column and symbol, in that order",
            );
        };
        let Some(piece) = piece_of(symbol) else {
            return refuse(
                address + 3,
                format!(
                    "found the symbol {}, expected I, H, # or F",
                    scene::describe(symbol)
                ),
                "write x49 for Simba, x48 for his home, x23 for a hyena or x46 for a friend",
            );
        };
        if seen.contains(&address) {
            return refuse(
                pointer,
                format!("this points back to the node at x{address:04X}, so the list never ends"),
                "the last node's next is 0",
            );
        }
        if seen.len() == MAX_NODES {
            let message = format!("the list has more than {MAX_NODES} nodes");
            return refuse(
                pointer,
                message,
                "a jungle has 64 cells: give each one node at most",
            );
        }
        if board[cell] != Piece::Empty && board[cell] != piece {
            let (first, second) = (board[cell].name(), piece.name());
            return refuse(
                address + 1,
                format!("found two nodes for {cell}: {first} and {second}"),
                "move one of them, or take it out of the list",
            );
        }
        text::place(&mut board, cell, piece).map_err(|error| (address + 3, error))?;
        seen.push(address);
        pointer = address;
    }
    Ok(board)
}

/// Places an error at the line that made a word, or else names its address.
fn placed(unit: &Unit, address: u16, error: InputError) -> InputError {
    let mut lines = unit.assembly.lines.iter();
    match lines.find(|line| usize::from(address.wrapping_sub(line.address)) < line.len) {
        Some(line) => {
            let text = unit.text.lines().nth(line.number - 1).unwrap_or_default();
            let indent = text.chars().take_while(|c| c.is_whitespace()).count();
            InputError {
                place: Some((line.number, indent + 1)),
                ..error
            }
        }
        None => InputError::new(format!("at x{address:04X}: {}", error.message), error.help),
    }
}
