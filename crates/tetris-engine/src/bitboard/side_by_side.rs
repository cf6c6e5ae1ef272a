//! The move generator for a low stack, with a piece's four orientations side by side in a vector.
//!
//! Each lane is a set of corners in the lowest twelve rows. So one shift tries a kick from every
//! place of every orientation, and the piece and the kick table are data. Which kick each place takes
//! depends only on the stack. That is worked out once, and the flood then repeats the same few
//! shifts, with no branch on what they find.

use std::array::from_fn;
use std::hint::black_box;

use tetris_geometry::{Kick, KickTable, Piece, Rotation, Turns};

use super::quad::{Quad, Sets, Shifts};
use super::standard::{COLUMNS, Rows, Standard};
use crate::movegen::{Frame, Resting};

const FRAME: Standard<u128> = Standard::FRAME;
const ROW: isize = COLUMNS as isize;
/// The kicks that there is room for, as in the built-in tables.
const QUARTER_KICKS: usize = 5;
const HALF_KICKS: usize = 6;

/// The indices of [`Generator::steps`].
const LEFT: usize = 0;
const RIGHT: usize = 1;
const DOWN: usize = 2;
const UP: usize = 3;

/// A piece and its kicks, as shifts.
pub(crate) struct Generator {
    shapes: usize,
    /// The corners that a turn may reach, or be kept from, by way of rows above the frame.
    too_high: Sets,
    /// From each of the piece's cells to its corner.
    cells: Shifts<4>,
    steps: Shifts<4>,
    between_walls: Sets,
    /// The corners that a step to the right does not take round to the next row.
    may_step: Sets,
    /// Clockwise and anticlockwise, unless the piece is only dropped.
    quarter_turns: Option<[Kicks<QUARTER_KICKS>; 2]>,
    half_turn: Option<Kicks<HALF_KICKS>>,
}

/// The kicks of one rotation, in their order. Each lane is the orientation that they lead to.
struct Kicks<const N: usize> {
    forth: [Shifts<1>; N],
    back: Shifts<N>,
    /// The corners that each does not take through a wall. There are none if a lane has no such kick.
    starts: [Sets; N],
}

impl Generator {
    /// `None` if the table has too many kicks, or they lie too far apart.
    pub(crate) fn new(piece: Piece, table: Option<&KickTable>) -> Option<Box<Self>> {
        let kicks_into = |rotation: Rotation| {
            let table = table.unwrap_or(&KickTable::EMPTY);
            Turns::ALL.map(|to| table.kicks(piece, rotation.reversed().apply(to), rotation))
        };
        let [clockwise, anticlockwise, half] =
            [Rotation::Clockwise, Rotation::Anticlockwise, Rotation::Half].map(kicks_into);
        let deepest_drop =
            [clockwise, anticlockwise, half].into_iter().flatten().map(drop_of).max()?;
        let low_rows = u128::ROWS.checked_sub(deepest_drop)?;

        let to_corner =
            |cell| Turns::ALL.map(|turns| -(FRAME.offsets(piece, turns)[cell] as isize));
        let has_half_turn = half.iter().any(|kicks| !kicks.is_empty());
        let quarter_turns = [Kicks::new(clockwise)?, Kicks::new(anticlockwise)?];
        Some(Box::new(Self {
            shapes: piece.distinct_turns().len(),
            too_high: Sets([!FRAME.below(low_rows); 4]),
            cells: Shifts::new(from_fn(to_corner))?,
            steps: Shifts::new([[-1; 4], [1; 4], [-ROW; 4], [ROW; 4]])?,
            between_walls: Sets(Turns::ALL.map(|turns| *FRAME.between_walls(piece, turns))),
            may_step: Sets([u128::LEFT_OF[COLUMNS - 1]; 4]),
            quarter_turns: table.map(|_| quarter_turns),
            half_turn: if has_half_turn { Some(Kicks::new(half)?) } else { None },
        }))
    }

    /// The number of lanes that differ in shape. They come first.
    pub(crate) fn shapes(&self) -> usize {
        self.shapes
    }

    /// Where the piece can rest on `cells`, unless those are too tall. Lanes of one shape are alike.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn resting_places<Q: Quad>(&self, cells: u128) -> Option<Resting<Q>> {
        // A piece that rests on top needs a row for its corner.
        if cells >= 1 << ((u128::ROWS - 1) * COLUMNS) {
            return None;
        }
        let open = self.fits::<Q>(FRAME.with_shadow(cells));
        let dropped = self.lowest(open);
        let Some(quarter_turns) = &self.quarter_turns else {
            return Some(Resting { dropped, steered: Q::splat(0) });
        };
        let fits = self.fits::<Q>(cells);
        if !fits.without(open).and(Q::of(&self.too_high)).is_empty() {
            return None;
        }
        let covered = self.lowest(fits).without(open);
        let mut reached = self.tuck(self.tuck(open, fits), fits);
        if !covered.without(reached).is_empty() {
            reached = self.flood(quarter_turns, reached, fits, covered);
        }
        Some(Resting { dropped, steered: covered.and(reached) })
    }

    #[cfg_attr(optimised, inline(always))]
    fn fits<Q: Quad>(&self, obstacles: u128) -> Q {
        let mut corners = Q::of(&self.between_walls);
        for cell in 0..4 {
            corners = corners.without(Q::splat(obstacles).shifted(&self.cells, cell));
        }
        corners
    }

    #[cfg_attr(optimised, inline(always))]
    fn lowest<Q: Quad>(&self, corners: Q) -> Q {
        corners.without(corners.shifted(&self.steps, UP))
    }

    /// `reached`, and the corners that one shift or soft drop leads to.
    #[cfg_attr(optimised, inline(always))]
    fn tuck<Q: Quad>(&self, reached: Q, fits: Q) -> Q {
        let may_step = Q::of(&self.may_step);
        let left = reached.shifted(&self.steps, LEFT).and(may_step);
        let right = reached.shifted(&self.steps, RIGHT).and(may_step.shifted(&self.steps, RIGHT));
        left.or(right).or(reached.shifted(&self.steps, DOWN)).and(fits).or(reached)
    }

    /// Turns and tucks until that reaches all of `wanted`, or nothing new.
    #[cfg_attr(optimised, inline(always))]
    fn flood<Q: Quad>(
        &self,
        quarter_turns: &[Kicks<QUARTER_KICKS>; 2],
        mut reached: Q,
        fits: Q,
        wanted: Q,
    ) -> Q {
        let clockwise_takers = quarter_turns[0].takers(fits);
        let anticlockwise_takers = quarter_turns[1].takers(fits);
        loop {
            // Or the compiler copies every shift to the stack before the loop, which seldom repeats.
            let this = black_box(self);
            let [clockwise, anticlockwise] = black_box(quarter_turns);
            let mut further = reached
                .or(clockwise.ends(reached.turned(1), &clockwise_takers))
                .or(anticlockwise.ends(reached.turned(3), &anticlockwise_takers));
            if let Some(half_turn) = &this.half_turn {
                further = further.or(half_turn.ends(reached.turned(2), &half_turn.takers(fits)));
            }
            further = this.tuck(further, fits);
            let in_any_lane = self.with_twins(further);
            if further.without(reached).is_empty() || wanted.without(in_any_lane).is_empty() {
                return in_any_lane;
            }
            reached = further;
        }
    }

    /// In each lane, the corners of all the lanes that have its shape.
    #[cfg_attr(optimised, inline(always))]
    fn with_twins<Q: Quad>(&self, mut corners: Q) -> Q {
        if self.shapes <= 2 {
            corners = corners.or(corners.turned(2));
        }
        if self.shapes == 1 {
            corners = corners.or(corners.turned(1));
        }
        corners
    }
}

/// [`KickTable::deepest_drop`], for one list of kicks.
fn drop_of(kicks: &[Kick]) -> usize {
    let mut highest = 0;
    let mut deepest = 0;
    for kick in kicks {
        highest = kick.up.max(highest);
        deepest = kick.up.abs_diff(highest).max(deepest);
    }
    deepest.into()
}

impl<const N: usize> Kicks<N> {
    fn new(lanes: [&[Kick]; 4]) -> Option<Self> {
        if lanes.iter().any(|kicks| kicks.len() > N) {
            return None;
        }
        let amount = |kick: &Kick| isize::from(kick.up) * ROW + isize::from(kick.right);
        // A lane that has run out of kicks shifts as for its first, and has no starts.
        let amounts: [[isize; 4]; N] =
            from_fn(|nth| lanes.map(|kicks| kicks.get(nth).or(kicks.first()).map_or(0, amount)));
        let left_of = |column: isize| u128::LEFT_OF[column.clamp(0, ROW) as usize];
        let starts = |kick: &Kick| {
            left_of(ROW - isize::from(kick.right)) & !left_of(-isize::from(kick.right))
        };
        Some(Self {
            forth: amounts.map(|each| Shifts::new([each]).expect("one shift is near itself")),
            back: Shifts::new(amounts.map(|each| each.map(|amount| -amount)))?,
            starts: from_fn(|nth| Sets(lanes.map(|kicks| kicks.get(nth).map_or(0, starts)))),
        })
    }

    /// For each kick, the corners from which it is the first to fit.
    #[cfg_attr(optimised, inline(always))]
    fn takers<Q: Quad>(&self, fits: Q) -> [Q; N] {
        let mut takers = [fits; N];
        let mut kicked = Q::splat(0);
        for (nth, takers) in takers.iter_mut().enumerate() {
            let may_take = fits.shifted(&self.back, nth).and(Q::of(&self.starts[nth]));
            *takers = may_take.without(kicked);
            kicked = kicked.or(may_take);
        }
        takers
    }

    /// Where the rotation leads from `starts`.
    #[cfg_attr(optimised, inline(always))]
    fn ends<Q: Quad>(&self, starts: Q, takers: &[Q; N]) -> Q {
        let mut ends = Q::splat(0);
        for (forth, &takers) in self.forth.iter().zip(takers) {
            ends = ends.or(starts.and(takers).shifted(forth, 0));
        }
        ends
    }
}
