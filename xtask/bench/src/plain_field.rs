//! The plain engine, whose time is the unit of every figure.

use tetris_geometry::Move;

pub(crate) const FULL_ROW: u16 = (1 << 10) - 1;

/// One word a row, and a piece lowered a row at a time.
#[derive(Default)]
pub(crate) struct PlainField {
    pub(crate) rows: Vec<u16>,
    pub(crate) lines: u64,
}

impl PlainField {
    /// Returns the row that the piece landed on.
    #[inline]
    pub(crate) fn play(&mut self, mv: Move) -> usize {
        let masks = || mv.shape().rows().iter().map(|&mask| u16::from(mask) << mv.column);
        let hits = |row: &usize| {
            self.rows[*row..].iter().zip(masks()).fold(0, |hit, (a, b)| hit | a & b) != 0
        };
        let landed = (0..self.rows.len()).rev().find(hits).map_or(0, |row| row + 1);
        let mut row = landed;
        for mask in masks() {
            match self.rows.get_mut(row) {
                Some(cells) if *cells | mask == FULL_ROW => {
                    self.rows.remove(row);
                    self.lines += 1;
                    continue;
                }
                Some(cells) => *cells |= mask,
                None => self.rows.push(mask),
            }
            row += 1;
        }
        landed
    }
}
