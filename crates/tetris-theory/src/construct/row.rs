//! The cells of one row, and the carries that may pass from one row to the next.

use tetris_geometry::Block;

use super::obstacle::divisor;

/// On a wide field, runs start only this near a wall.
const NEAR_WALL: usize = 8;

/// Whether each column is filled.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Row(Vec<bool>);

impl Row {
    pub(super) fn of(blocks: &[Option<Block>]) -> Self {
        Self(blocks.iter().map(Option::is_some).collect())
    }

    pub(super) fn empty(width: usize) -> Self {
        Self(vec![false; width])
    }

    pub(super) fn full(width: usize) -> Self {
        Self(vec![true; width])
    }

    /// `len` cells side by side, from the column `start`.
    pub(super) fn run(width: usize, start: usize, len: usize) -> Self {
        Self((0..width).map(|column| (start..start + len).contains(&column)).collect())
    }

    /// The runs of each length, from the left. None is a full row.
    pub(super) fn runs(width: usize, lengths: &[usize]) -> Vec<Self> {
        let mut runs = Vec::new();
        for &len in lengths.iter().filter(|&&len| len < width) {
            let last_start = width - len;
            let is_near_wall = |&start: &usize| start.min(last_start - start) < NEAR_WALL;
            let starts = (0..=last_start).filter(is_near_wall);
            runs.extend(starts.map(|start| Self::run(width, start, len)));
        }
        runs
    }

    /// The carries from which every row can be built, the empty one first.
    pub(super) fn safe_carries(width: usize) -> Vec<Self> {
        let mut carries = vec![Self::empty(width)];
        let lengths: &[usize] = match divisor(width) {
            // On an odd width, scaffolding alone makes any count a multiple of 4.
            1 => return carries,
            2 => &[3],
            _ => &[2, 3, 5],
        };
        carries.push(Self::run(width, 0, 1));
        carries.push(Self::run(width, width - 1, 1));
        carries.extend(Self::runs(width, lengths));
        carries
    }

    /// The next row when counting in binary, unless that is the full one.
    pub(super) fn successor(&self) -> Option<Self> {
        let mut next = self.clone();
        let first_gap = self.cells().position(|is_filled| !is_filled)?;
        next.0[..first_gap].fill(false);
        next.0[first_gap] = true;
        (next.count() < next.width()).then_some(next)
    }

    pub(super) fn width(&self) -> usize {
        self.0.len()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = bool> {
        self.0.iter().copied()
    }

    /// The number of filled cells.
    pub(super) fn count(&self) -> usize {
        self.cells().filter(|&is_filled| is_filled).count()
    }
}
