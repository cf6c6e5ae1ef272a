//! The features after each drop of a piece.
//!
//! A drop that clears no row changes only the columns under the piece. So the features of the field
//! are summed up once, column by column, and each drop mends the few terms that it touches.

use tetris_geometry::{Move, Piece, Turns};

use crate::Features;
use crate::features::{hole_depth, holes, transitions, wells};
use crate::field::{Field, MAX_WIDTH, below, middle, top};

/// The columns that stand for each wall. A drop looks two columns to either side.
const WALL: usize = 2;
const PADDED: usize = MAX_WIDTH + 2 * WALL + 1;

/// The orientation that is tried first, by [`Piece::index`]. The others follow anticlockwise, as in
/// mdptetris, so that ties fall as they do there.
const FIRST_TURNS: [usize; 7] = [1, 0, 3, 0, 2, 1, 1];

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
        it.columns[WALL..right_wall].copy_from_slice(field.columns());
        for at in WALL..=right_wall {
            let [left, column, right] = [at - 1, at, at + 1].map(|at| it.columns[at]);
            it.tops[at] = top(column);
            it.full_before[at + 1] = it.full_before[at] & column;
            it.row_transitions_to[at] =
                it.row_transitions_to[at - 1] + (left ^ column).count_ones();
            it.wells_before[at + 1] = it.wells_before[at] + wells(left, column, right);
        }
        for at in (WALL..right_wall).rev() {
            let column = it.columns[at];
            it.full_from[at] = it.full_from[at + 1] & column;
            it.now.column_transitions += transitions(column);
            it.now.holes += holes(column).count_ones();
            it.now.hole_depth += hole_depth(column);
            it.rows_with_holes |= holes(column);
        }
        it.now.row_transitions = it.row_transitions_to[right_wall];
        it.now.wells = it.wells_before[right_wall];
        it
    }

    /// Visits each drop that stays under the ceiling, each shape once.
    #[inline(always)]
    pub(crate) fn each_drop(&self, piece: Piece, mut visit: impl FnMut(Move, Features)) {
        let shapes = piece.distinct_turns().len();
        for nth in 0..shapes {
            let turns = Turns::ALL[(FIRST_TURNS[piece.index()] + shapes - nth) % shapes];
            let mv = Move::new(piece, turns, 0);
            // With its width as a constant, each loop over the piece's columns is unrolled.
            match *mv.shape().columns() {
                [a] => self.slide(mv, [a], &mut visit),
                [a, b] => self.slide(mv, [a, b], &mut visit),
                [a, b, c] => self.slide(mv, [a, b, c], &mut visit),
                [a, b, c, d] => self.slide(mv, [a, b, c, d], &mut visit),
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
        visit: &mut impl FnMut(Move, Features),
    ) {
        let rows = mv.shape().height();
        for column in 0..=self.field.columns().len() - WIDE {
            mv.column = column as u16;
            let at = WALL + column;
            let mut row = 0;
            for (own, top) in cells.iter().zip(&self.tops[at..]) {
                row = row.max(top.saturating_sub(own.trailing_zeros()));
            }
            if row + rows > self.field.height() {
                continue;
            }
            let mut full = self.full_before[at] & self.full_from[at + WIDE];
            for (&own, column) in cells.iter().zip(&self.columns[at..]) {
                full &= column | u64::from(own) << row;
            }
            let features = match full {
                0 => Features { landing_height: middle(row, rows), ..self.mended(at, cells, row) },
                _ => self.after_clear(mv, row),
            };
            visit(mv, features);
        }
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
    #[inline(always)]
    fn mended<const WIDE: usize>(&self, at: usize, cells: [u8; WIDE], row: u32) -> Features {
        let mut features = self.now;
        let mut rows_with_holes = self.rows_with_holes;
        let mut near = [0; 4 + 2 * WALL];
        near[..WIDE + 2 * WALL].copy_from_slice(&self.columns[at - WALL..at + WIDE + WALL]);
        for (nth, own) in cells.into_iter().enumerate() {
            let top = self.tops[at + nth];
            let gap = row + own.trailing_zeros() - top;
            let column = &mut near[WALL + nth];
            let is_over_a_hole = (gap > 0) | (*column != below(top));
            *column |= u64::from(own) << row;
            features.holes += gap;
            features.column_transitions += 2 * u32::from(gap > 0);
            features.hole_depth += own.count_ones() * u32::from(is_over_a_hole);
            rows_with_holes |= below(gap) << top;
        }
        features.rows_with_holes = rows_with_holes.count_ones();

        features.row_transitions -=
            self.row_transitions_to[at + WIDE] - self.row_transitions_to[at - 1];
        for nth in WALL..=WALL + WIDE {
            features.row_transitions += (near[nth - 1] ^ near[nth]).count_ones();
        }
        features.wells -= self.wells_before[at + WIDE + 1] - self.wells_before[at - 1];
        for nth in WALL - 1..=WALL + WIDE {
            features.wells += wells(near[nth - 1], near[nth], near[nth + 1]);
        }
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
