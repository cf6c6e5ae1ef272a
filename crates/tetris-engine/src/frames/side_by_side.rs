//! The move generator for a low stack, with a piece's four orientations side by side in a vector.
//!
//! Each lane is a set of corners in the lowest eleven rows. So one shift tries a kick from every
//! place of every orientation, and the piece and the kick table are data. The flood repeats the same
//! few shifts, with no branch on what they find.

use std::array::from_fn;

use tetris_geometry::{Kick, KickTable, Piece, Rotation, Turns};

use super::quad::{CELLS, Quad, Sets, Shift};
use super::standard::{COLUMNS, Rows, Standard};
use super::{Bits, Frame, Resting};

const FRAME: Standard<u128> = Standard::FRAME;
const ROWS: usize = CELLS / COLUMNS;
const ROW: isize = COLUMNS as isize;

/// Where a piece can rest. Lanes of one shape are alike.
pub(crate) struct Places<Q> {
    dropped: Q,
    /// A drop can end one row above the frame. These corners of the top row lie under such places.
    under_dropped: Q,
    steered: Q,
}

impl<Q: Quad> Places<Q> {
    /// Those of all four lanes.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn count(&self) -> usize {
        self.dropped.or(self.under_dropped).or(self.steered).count()
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn of(&self, turns: Turns) -> Resting<u128> {
        let above_frame = self.under_dropped.set(turns) << COLUMNS;
        Resting { dropped: self.dropped.set(turns) | above_frame, steered: self.steered.set(turns) }
    }
}

/// A piece and its kicks, as shifts.
pub(crate) struct Generator {
    shapes: usize,
    /// The corners that a turn may reach, or be kept from, by way of rows above the frame.
    too_high: Sets,
    /// From each of the piece's cells to its corner.
    cells: [Shift; 4],
    left: Shift,
    right: Shift,
    /// By 1, 2, 3, 4 and 8 rows.
    down: [Shift; 5],
    up: Shift,
    between_walls: Sets,
    /// The corners that a step to the left may lead to, without coming round from the next row.
    after_left: Sets,
    after_right: Sets,
    /// Clockwise and anticlockwise, unless the piece is only dropped.
    quarter_turns: Option<[Kicks; 2]>,
    half_turn: Kicks,
}

/// The kicks of one rotation, in their order.
struct Kicks(Box<[NthKicks]>);

/// One kick of a rotation for each lane, which is the orientation that it leads to.
struct NthKicks {
    /// From where the kick before it led. It is circular, as that may have been outside the frame.
    onward: Shift,
    /// Where it leads without passing a wall or the floor. That is nowhere if a lane has no such kick.
    within_frame: Sets,
}

impl Generator {
    pub(crate) fn new(piece: Piece, table: Option<&KickTable>) -> Self {
        let kicks_into = |rotation: Rotation| {
            let table = table.unwrap_or(&KickTable::EMPTY);
            Turns::ALL.map(|to| table.kicks(piece, rotation.reversed().apply(to), rotation))
        };
        let [clockwise, anticlockwise, half] =
            [Rotation::Clockwise, Rotation::Anticlockwise, Rotation::Half].map(kicks_into);
        let too_high = |lane: usize| {
            let drops = [clockwise, anticlockwise, half].map(|kicks| drop_of(kicks[lane]));
            let deepest_drop = drops.into_iter().fold(0, usize::max);
            !FRAME.below(ROWS.saturating_sub(deepest_drop))
        };
        let to_corner =
            |cell| Turns::ALL.map(|turns| -(FRAME.offsets(piece, turns)[cell] as isize));
        let between_walls = |turns| FRAME.between_walls(piece, turns) & FRAME.below(ROWS);
        Self {
            shapes: piece.distinct_turns().len(),
            too_high: Sets::new(from_fn(too_high)),
            cells: from_fn(to_corner).map(Shift::new),
            left: Shift::new([-1; 4]),
            right: Shift::new([1; 4]),
            down: [1, 2, 3, 4, 8].map(|rows| Shift::new([-rows * ROW; 4])),
            up: Shift::new([ROW; 4]),
            between_walls: Sets::new(Turns::ALL.map(between_walls)),
            after_left: Sets::new([u128::LEFT_OF[COLUMNS - 1]; 4]),
            after_right: Sets::new([!u128::LEFT_OF[1]; 4]),
            quarter_turns: table.map(|_| [clockwise, anticlockwise].map(Kicks::new)),
            half_turn: Kicks::new(half),
        }
    }

    /// The number of lanes that differ in shape. They come first.
    pub(crate) fn shapes(&self) -> usize {
        self.shapes
    }

    /// Where the piece can rest on `cells`, unless those are too tall.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn resting_places<Q: Quad>(&self, cells: u128) -> Option<Places<Q>> {
        if cells > FRAME.below(ROWS) {
            return None;
        }
        let blocked = self.blocked::<Q>(cells);
        let shaded = self.with_shadow(blocked);
        let open = Q::of(&self.between_walls).without(shaded);
        let dropped = open.and(self.on_top_of(shaded));
        let top_row = Q::of(&self.between_walls).without(Q::splat(FRAME.below(ROWS - 1)));
        let under_dropped = top_row.and(blocked);
        let Some(quarter_turns) = &self.quarter_turns else {
            return Some(Places { dropped, under_dropped, steered: Q::splat(0) });
        };
        let fits = Q::of(&self.between_walls).without(blocked);
        let covered = fits.and(shaded).and(self.on_top_of(blocked));
        let mut reached = self.tuck(self.tuck(open, fits), fits);
        if !covered.without(reached).is_empty() {
            let in_doubt = fits.without(reached).and(Q::of(&self.too_high));
            if !in_doubt.is_empty() {
                return None;
            }
            reached = self.flood(quarter_turns, reached, fits, covered);
        }
        Some(Places { dropped, under_dropped, steered: covered.and(reached) })
    }

    /// The corners at which the piece would overlap `cells`.
    #[cfg_attr(optimised, inline(always))]
    fn blocked<Q: Quad>(&self, cells: u128) -> Q {
        let mut corners = Q::splat(0);
        for to_corner in afresh(&self.cells) {
            corners = corners.or(Q::splat(cells).shifted(to_corner));
        }
        corners
    }

    /// `corners`, and all those below them. Two wide steps wait less for each other than four doublings.
    #[cfg_attr(optimised, inline(always))]
    fn with_shadow<Q: Quad>(&self, corners: Q) -> Q {
        let [one, two, three, four, eight] = afresh(&self.down);
        let farther = corners.shifted(two).or(corners.shifted(three));
        let near = corners.or(corners.shifted(one)).or(farther);
        // Four rows are five whole bytes.
        near.or(near.shuffled(&four.picks)).or(near.shuffled(&eight.picks))
    }

    /// The corners just above `corners`, and those on the floor.
    #[cfg_attr(optimised, inline(always))]
    fn on_top_of<Q: Quad>(&self, corners: Q) -> Q {
        corners.shifted(afresh(&self.up)).or(Q::splat(FRAME.below(1)))
    }

    /// `reached`, and the corners that one shift or soft drop leads to.
    #[cfg_attr(optimised, inline(always))]
    fn tuck<Q: Quad>(&self, reached: Q, fits: Q) -> Q {
        let this = afresh(self);
        let left = reached.shifted(&this.left).and(Q::of(&this.after_left));
        let right = reached.shifted(&this.right).and(Q::of(&this.after_right));
        left.or(right).or(reached.shifted(&this.down[0])).and(fits).or(reached)
    }

    /// Turns and tucks until that reaches all of `wanted`, or nothing new.
    #[cfg_attr(optimised, inline(always))]
    fn flood<Q: Quad>(
        &self,
        [clockwise, anticlockwise]: &[Kicks; 2],
        mut reached: Q,
        fits: Q,
        wanted: Q,
    ) -> Q {
        loop {
            let turned = clockwise
                .ends(reached.turned(1), fits)
                .or(anticlockwise.ends(reached.turned(3), fits))
                .or(self.half_turn.ends(reached.turned(2), fits));
            let further = self.tuck(turned.or(reached), fits);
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

/// Has shifts read from memory where they are used. They are too many for the registers, so the
/// compiler would only copy them to the stack. It would also check the range of each that it shares.
#[cfg_attr(optimised, inline(always))]
fn afresh<T>(shifts: &T) -> &T {
    std::hint::black_box(shifts)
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

impl Kicks {
    fn new(lanes: [&[Kick]; 4]) -> Self {
        let most = lanes.iter().map(|kicks| kicks.len()).max().unwrap_or(0);
        Self((0..most).map(|nth| NthKicks::new(lanes, nth)).collect())
    }

    /// Where the rotation leads from `untried`. Each corner takes its first kick that fits.
    #[cfg_attr(optimised, inline(always))]
    fn ends<Q: Quad>(&self, mut untried: Q, fits: Q) -> Q {
        let mut ends = Q::splat(0);
        for kick in &self.0 {
            let kicked = untried.shifted(&kick.onward);
            let free = fits.and(Q::of(&kick.within_frame));
            ends = ends.or(kicked.and(free));
            untried = kicked.without(free);
        }
        ends
    }
}

impl NthKicks {
    fn new(lanes: [&[Kick]; 4], nth: usize) -> Self {
        let onward = |kicks: &[Kick]| {
            let before = nth.checked_sub(1).and_then(|before| kicks.get(before));
            kicks.get(nth).map_or(0, shift_of) - before.map_or(0, shift_of)
        };
        Self {
            onward: Shift::circular(lanes.map(onward)),
            within_frame: Sets::new(lanes.map(|kicks| kicks.get(nth).map_or(0, within_frame))),
        }
    }
}

fn shift_of(kick: &Kick) -> isize {
    isize::from(kick.up) * ROW + isize::from(kick.right)
}

/// The cells that `kick` leads to from the frame's own.
fn within_frame(kick: &Kick) -> u128 {
    let left_of = |column: isize| u128::LEFT_OF[column.clamp(0, ROW) as usize];
    let right = isize::from(kick.right);
    let starts = left_of(ROW - right) & !left_of(-right) & FRAME.below(ROWS);
    starts.shifted(shift_of(kick))
}
