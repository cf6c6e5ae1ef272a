//! The hard drops of one orientation, in every column at once.
//!
//! Writing cases weighs millions of drops. Each depends only on the heights of the columns, unless
//! it clears a row, so the columns stand side by side in what becomes one vector.

use std::array::from_fn;

use tetris_engine::BitBoard;
use tetris_geometry::{Shape, Width};

pub(super) const COLUMNS: usize = Width::STANDARD.columns();
const LANES: usize = 16;

/// A number for each column. Those past the wall mean nothing.
pub(super) type Lanes = [i16; LANES];

/// The top of a board.
pub(super) struct Skyline {
    /// With room to look right of every lane.
    heights: [i16; LANES + 5],
    /// The rows that one piece could fill, each with a bit for each of its gaps.
    nearly_full: Vec<(i16, u16)>,
    /// The sum of the heights.
    area: i16,
    /// The sum of the differences between the heights of neighbours.
    steps: i16,
}

impl Skyline {
    pub(super) fn of(board: &BitBoard) -> Self {
        let mut skyline =
            Self { heights: [0; LANES + 5], nearly_full: Vec::new(), area: 0, steps: 0 };
        skyline.look_at(board);
        skyline
    }

    /// It runs after every move, so one pass finds the heights too, and stops where all is covered.
    pub(super) fn look_at(&mut self, board: &BitBoard) {
        const ALL: u16 = (1 << COLUMNS) - 1;
        self.heights.fill(0);
        self.nearly_full.clear();
        let mut covered = 0;
        for row in (0..board.height()).rev() {
            let blocks = board.row(row);
            let gaps = ALL & !blocks;
            let run = gaps >> gaps.trailing_zeros();
            if gaps & covered == 0 && run < 16 && run & (run + 1) == 0 {
                self.nearly_full.push((row as i16, gaps));
            }
            let mut tops = blocks & !covered;
            while tops != 0 {
                self.heights[tops.trailing_zeros() as usize] = row as i16 + 1;
                tops &= tops - 1;
            }
            covered |= blocks;
            if covered == ALL {
                break;
            }
        }
        let heights = &self.heights[..COLUMNS];
        self.area = heights.iter().sum();
        self.steps = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
    }

    /// Whether one piece might clear these rows, as bits from the lowest that clears.
    pub(super) fn could_clear(&self, rows: u8) -> bool {
        let open = self.nearly_full.iter().fold(0_u64, |open, (row, _)| open | 1 << row);
        self.nearly_full.iter().any(|(lowest, _)| u64::from(rows) << lowest & !open == 0)
    }

    /// For each column, the height of the one so many to its right.
    #[inline(always)]
    fn right_by(&self, columns: usize) -> Lanes {
        from_fn(|lane| self.heights[lane + columns])
    }

    /// The row on which a shape lands, by the column of its left edge.
    #[inline(always)]
    pub(super) fn landings(&self, shape: &Shape) -> Lanes {
        let mut rows = [0; LANES];
        for (nth, cells) in shape.columns().iter().enumerate() {
            let under = self.right_by(nth);
            let bottom = cells.trailing_zeros() as i16;
            rows = from_fn(|lane| rows[lane].max(under[lane] - bottom));
        }
        rows
    }

    /// A bit for each column from which a shape clears some row, given its [landings](Self::landings).
    #[inline(always)]
    pub(super) fn clearing(&self, shape: &Shape, landings: &Lanes) -> u16 {
        let mut columns = 0;
        for &(row, gaps) in &self.nearly_full {
            for (&cells, own_row) in shape.rows().iter().zip(0..) {
                let column = gaps.trailing_zeros().saturating_sub(cells.trailing_zeros());
                let fills = u16::from(cells) << column == gaps
                    && landings[column as usize] + own_row == row;
                columns |= u16::from(fills) << column;
            }
        }
        columns
    }

    /// The sum of the heights and that of the steps between them, once a shape has landed and
    /// cleared nothing.
    #[inline(always)]
    pub(super) fn area_and_steps(&self, shape: &Shape, landings: &Lanes) -> (Lanes, Lanes) {
        let mut area = [self.area; LANES];
        let mut steps = [self.steps; LANES];
        let mut left_before: Lanes = from_fn(|lane| self.heights[lane.saturating_sub(1)]);
        let mut left_after = left_before;
        let mut mend_step = |nth: usize, before: Lanes, after: Lanes| {
            for lane in 0..LANES {
                let change = (after[lane] - left_after[lane]).abs()
                    - (before[lane] - left_before[lane]).abs();
                // A wall is no step.
                steps[lane] += change & HAS_LEFT_NEIGHBOUR[lane + nth];
            }
            left_before = before;
            left_after = after;
        };
        for (nth, cells) in shape.columns().iter().enumerate() {
            let before = self.right_by(nth);
            let top = (u8::BITS - cells.leading_zeros()) as i16;
            let after: Lanes = from_fn(|lane| landings[lane] + top);
            area = from_fn(|lane| area[lane] + after[lane] - before[lane]);
            mend_step(nth, before, after);
        }
        let width = shape.columns().len();
        mend_step(width, self.right_by(width), self.right_by(width));
        (area, steps)
    }

    pub(super) fn area_and_steps_now(&self) -> (i16, i16) {
        (self.area, self.steps)
    }
}

/// All ones for each column that lies within the field and right of another.
const HAS_LEFT_NEIGHBOUR: [i16; LANES + 5] = {
    let mut masks = [0; LANES + 5];
    let mut column = 1;
    while column < COLUMNS {
        masks[column] = -1;
        column += 1;
    }
    masks
};
