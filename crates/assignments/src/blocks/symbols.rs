//! A program that draws the pieces with other symbols has one fault of form, not a wrong board.

use gridstep_grid::{Cell, Level, SIZE};

/// Each symbol that a program prints, with the one that the report has for that piece.
pub struct OwnSymbols(Vec<(u8, u8)>);

impl OwnSymbols {
    /// Reads them off the output for a level with no moves. `None` unless each piece has one symbol
    /// of its own, and some are not the report's.
    pub fn learn(level: &Level, output: &[u8]) -> Option<OwnSymbols> {
        let rows = output
            .split(|&byte| byte == b'\n')
            .filter(|line| line.len() == SIZE);
        let printed: Vec<u8> = rows.flatten().copied().collect();
        let right = Cell::all().map(|cell| level.board[cell].symbol() as u8);
        let mut pairs: Vec<(u8, u8)> = printed.iter().copied().zip(right).collect();
        pairs.sort();
        pairs.dedup();
        let shares_a_symbol = |a: &(u8, u8)| pairs.iter().any(|b| (a.0 == b.0) != (a.1 == b.1));
        let is_one_to_one = printed.len() == SIZE * SIZE && !pairs.iter().any(shares_a_symbol);
        let differs = pairs.iter().any(|(own, right)| own != right);
        (is_one_to_one && differs).then_some(OwnSymbols(pairs))
    }

    /// The output with the report's symbols in its rows.
    pub fn translate(&self, output: &[u8]) -> Vec<u8> {
        let mut output = output.to_vec();
        let rows = output
            .split_mut(|&byte| byte == b'\n')
            .filter(|line| line.len() == SIZE);
        for symbol in rows.flatten() {
            if let Some(&(_, right)) = self.0.iter().find(|(own, _)| own == symbol) {
                *symbol = right;
            }
        }
        output
    }
}
