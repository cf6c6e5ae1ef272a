//! Points, as the players' scoring scripts give them.

use tetris_geometry::TSpin;

/// Whose points to give. They differ in the bonus for an empty board, and in what they count as a spin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreTable {
    /// An empty board earns 3000. A mini T-spin that clears two rows is full, no kick makes a mini
    /// full, and a half turn makes no spin.
    #[default]
    Jstris,
    /// An empty board earns 3500.
    Tetrio,
}

/// How points are given, and what came before the first move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scoring {
    /// Whose points.
    pub table: ScoreTable,
    /// Whether the last clear was of four rows, or a T-spin.
    pub back_to_back: bool,
    /// The clearing moves in an unbroken run so far.
    pub combo: u16,
}

impl Scoring {
    /// The points of the next move, which this then counts among those before.
    ///
    /// # Panics
    /// If no move clears so many lines with that spin.
    #[inline]
    pub fn play(&mut self, lines: u32, spin: TSpin, empties_board: bool) -> u32 {
        let is_jstris = self.table == ScoreTable::Jstris;
        let basic = match (spin, lines as usize) {
            (TSpin::None, lines) => [0, 100, 300, 500, 800][lines],
            (TSpin::Mini, lines @ 0..=1) => [100, 200][lines],
            (TSpin::Mini, 2) if !is_jstris => 400,
            (_, lines) => [400, 800, 1200, 1600][lines],
        };
        if lines == 0 {
            self.combo = 0;
            return basic;
        }
        let is_difficult = Self::is_difficult(lines, spin);
        let for_back_to_back = if is_difficult && self.back_to_back { basic / 2 } else { 0 };
        let for_combo = 50 * u32::from(self.combo);
        let for_empty_board = u32::from(empties_board) * if is_jstris { 3000 } else { 3500 };
        self.back_to_back = is_difficult;
        self.combo = self.combo.saturating_add(1);
        basic + for_back_to_back + for_combo + for_empty_board
    }

    /// Whether a clear keeps back to back going.
    #[inline]
    pub fn is_difficult(lines: u32, spin: TSpin) -> bool {
        lines == 4 || spin != TSpin::None
    }
}
