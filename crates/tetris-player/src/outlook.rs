//! The features after each drop of a piece.
//!
//! A drop that clears no row changes only the columns under the piece. So the features of the field
//! are summed up once, column by column, and each drop mends the few terms that it touches.

use tetris_geometry::{Move, Piece, Turns};

use crate::Features;
use crate::features::{holes, wells};
use crate::field::{Field, MAX_WIDTH, below, middle, top};

/// The columns that stand for each wall. A drop looks two columns to either side.
const WALL: usize = 2;
const PADDED: usize = MAX_WIDTH + 2 * WALL + 1;

/// The orientation that is tried first, by [`Piece::index`]. The others follow anticlockwise, as in
/// mdptetris, so that ties fall as they do there.
const FIRST_TURNS: [usize; 7] = [1, 0, 3, 0, 2, 1, 1];

/// Hears of the drops of a piece.
pub(crate) trait Judge {
    /// Whether a drop could matter that has these features, or more wells. Wells take the longest to count.
    fn may_care(&self, least: Features) -> bool;

    fn hear(&mut self, mv: Move, features: Features);
}

impl Judge for dyn FnMut(Move, Features) + '_ {
    #[inline(always)]
    fn may_care(&self, _: Features) -> bool {
        true
    }

    #[inline(always)]
    fn hear(&mut self, mv: Move, features: Features) {
        self(mv, features);
    }
}

/// A field, ready for many drops. Each list is by column, the walls included.
pub(crate) struct Outlook<'f> {
    field: &'f Field,
    columns: [u64; PADDED],
    tops: [u32; PADDED],
    /// The rows that are full in all the columns before each, and in all from it on.
    full_before: [u64; PADDED],
    full_from: [u64; PADDED],
    /// The changes along the rows, up to the left edge of each column.
    row_transitions_to: [u32; PADDED],
    wells_before: [u32; PADDED],
    /// Those of the field as it is.
    now: Features,
    /// A bit for each row with a hole.
    rows_with_holes: u64,
}

impl<'f> Outlook<'f> {
    #[inline(always)]
    pub(crate) fn new(field: &'f Field) -> Self {
        let wall = below(field.height());
        let right_wall = WALL + field.columns().len();
        let mut it = Self {
            field,
            columns: [wall; PADDED],
            tops: [0; PADDED],
            full_before: [wall; PADDED],
            full_from: [wall; PADDED],
            row_transitions_to: [0; PADDED],
            wells_before: [0; PADDED],
            now: Features::default(),
            rows_with_holes: 0,
        };
        let mut now = Features::default();
        let mut rows_with_holes = 0;
        let mut full = wall;
        let mut left = wall;
        for (index, &column) in field.columns().iter().enumerate() {
            let at = WALL + index;
            let right = field.columns().get(index + 1).copied().unwrap_or(wall);
            now.count_column(left, column, right);
            rows_with_holes |= holes(column);
            it.columns[at] = column;
            it.tops[at] = top(column);
            it.full_before[at] = full;
            it.row_transitions_to[at] = now.row_transitions;
            it.wells_before[at + 1] = now.wells;
            full &= column;
            left = column;
        }
        now.row_transitions += (left ^ wall).count_ones();
        it.row_transitions_to[right_wall] = now.row_transitions;
        it.wells_before[right_wall + 1] = now.wells;
        let mut full = wall;
        for (full_from, column) in it.full_from[WALL..].iter_mut().zip(field.columns()).rev() {
            full &= column;
            *full_from = full;
        }
        it.now = now;
        it.rows_with_holes = rows_with_holes;
        it
    }

    /// Tells of each drop that stays under the ceiling, each shape once.
    #[inline(always)]
    pub(crate) fn each_drop(&self, piece: Piece, judge: &mut (impl Judge + ?Sized)) {
        let shapes = piece.distinct_turns().len();
        for nth in 0..shapes {
            let turns = Turns::ALL[(FIRST_TURNS[piece.index()] + shapes - nth) % shapes];
            let mv = Move::new(piece, turns, 0);
            // With its width as a constant, each loop over the piece's columns is unrolled.
            match *mv.shape().columns() {
                [a] => self.slide(mv, [a], judge),
                [a, b] => self.slide(mv, [a, b], judge),
                [a, b, c] => self.slide(mv, [a, b, c], judge),
                [a, b, c, d] => self.slide(mv, [a, b, c, d], judge),
                _ => unreachable!("a piece has four cells"),
            }
        }
    }

    /// Drops one orientation, which has these cells in its columns, in each place from the left.
    #[inline(always)]
    fn slide<const WIDE: usize>(
        &self,
        mut mv: Move,
        cells: [u8; WIDE],
        judge: &mut (impl Judge + ?Sized),
    ) {
        let rows = mv.shape().height();
        for column in 0..self.field.columns().len() + 1 - WIDE {
            mv.column = column as u16;
            let at = WALL + column;
            let mut row = 0;
            for (nth, own) in cells.into_iter().enumerate() {
                row = row.max(self.tops[at + nth] as i32 - own.trailing_zeros() as i32);
            }
            let row = row as u32;
            if row + rows > self.field.height() {
                continue;
            }
            let mut after = [0; WIDE];
            let mut full = self.full_before[at] & self.full_from[at + WIDE];
            for nth in 0..WIDE {
                after[nth] = self.columns[at + nth] | u64::from(cells[nth]) << row;
                full &= after[nth];
            }
            if full != 0 {
                judge.hear(mv, self.after_clear(mv, row));
                continue;
            }
            let mut features = self.without_near_wells(at, cells, row, after);
            features.landing_height = middle(row, rows);
            if judge.may_care(features) {
                features.wells += self.near_wells(at, after);
                judge.hear(mv, features);
            }
        }
    }

    /// The wells in and beside the columns from `at` on, once those are as `after`.
    #[inline(always)]
    fn near_wells<const WIDE: usize>(&self, at: usize, after: [u64; WIDE]) -> u32 {
        let mut left = self.columns[at - 2];
        let mut column = self.columns[at - 1];
        let mut sum = 0;
        for right in after {
            sum += wells(left, column, right);
            (left, column) = (column, right);
        }
        let beyond = self.columns[at + WIDE];
        sum + wells(left, column, beyond) + wells(column, beyond, self.columns[at + WIDE + 1])
    }

    #[inline(never)]
    fn after_clear(&self, mv: Move, row: u32) -> Features {
        tetris_cpu::with_bit_instructions(
            #[inline(always)]
            || {
                let mut field = *self.field;
                let landed = field.put(mv, row);
                Features::of(&field, landed)
            },
        )
    }

    /// The features once a piece lies on `row`, from the column `at` on, and clears nothing.
    /// Its columns are then as `after`. The wells in and beside its columns are left out.
    #[inline(always)]
    fn without_near_wells<const WIDE: usize>(
        &self,
        at: usize,
        cells: [u8; WIDE],
        row: u32,
        after: [u64; WIDE],
    ) -> Features {
        let mut features = self.now;
        let mut rows_with_holes = self.rows_with_holes;
        for (nth, own) in cells.into_iter().enumerate() {
            let gap = row + own.trailing_zeros() - self.tops[at + nth];
            let holes = below(row + own.trailing_zeros()) & !after[nth];
            features.holes += gap;
            features.column_transitions += 2 * u32::from(gap > 0);
            features.hole_depth += own.count_ones() * u32::from(holes != 0);
            rows_with_holes |= holes;
        }
        features.rows_with_holes = rows_with_holes.count_ones();
        features.wells -= self.wells_before[at + WIDE + 1] - self.wells_before[at - 1];
        features.row_transitions -=
            self.row_transitions_to[at + WIDE] - self.row_transitions_to[at - 1];
        let mut left = self.columns[at - 1];
        for column in after {
            features.row_transitions += (left ^ column).count_ones();
            left = column;
        }
        features.row_transitions += (left ^ self.columns[at + WIDE]).count_ones();
        features
    }
}

impl Field {
    /// Visits each drop of [`Field::drops`], in another order, with the features after it.
    pub fn each_outcome(&self, piece: Piece, visit: &mut dyn FnMut(Move, Features)) {
        tetris_cpu::with_bit_instructions(
            #[inline(always)]
            || Outlook::new(self).each_drop(piece, visit),
        );
    }
}
