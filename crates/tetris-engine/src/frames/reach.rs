//! The move generator: where a piece can come to rest, found for all places at once.
//!
//! It works in three stages, and stops as soon as every resting place is reached. Hard drops find
//! those that are open to the sky. Tucks, which are shifts and soft drops, find many of the others.
//! Only what is then left needs turns and their kicks.
//!
//! The large functions are inlined only in release builds. Without optimisation each inlined copy
//! keeps stack space of its own, and together they would overflow a thread's 2 MiB.

use tetris_geometry::{KickTable, Piece, Turns};

use super::Bits;
use super::flood::{ALL_ORIENTATIONS, Flood, Flooding, tuck};

/// The corners at which one shape can rest.
#[derive(Clone, Copy, Debug)]
pub struct Resting<B> {
    /// Where a hard drop lands.
    pub dropped: B,
    /// Where only steering gets it.
    pub steered: B,
}

/// The rows that a frame needs to steer pieces into a stack of this height.
///
/// A covered corner lies at least two rows below the height. A turn into it starts, and tries
/// its earlier kicks, at most [`KickTable::deepest_drop`] rows higher. The frame must hold those.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn rows_for_kicks(height: usize, kicks: Option<&KickTable>) -> usize {
    height + kicks.map_or(0, |kicks| kicks.deepest_drop().saturating_sub(1) as usize)
}

/// Calls `visit` with each distinct shape of `piece` and the places where it can rest on `cells`.
///
/// Only places wholly below row `ceiling` count. The frame must hold their corners, and the
/// [`rows_for_kicks`] for the stack.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn resting_places<F: Flooding>(
    frame: &F,
    cells: &F::Cells,
    piece: Piece,
    kicks: Option<&KickTable>,
    ceiling: usize,
    visit: impl FnMut(Turns, Resting<F::Cells>),
) {
    let approach = Approach { frame, cells, piece, ceiling };
    match piece.distinct_turns().len() {
        1 => approach.resting_places::<1>(kicks, visit),
        2 => approach.resting_places::<2>(kicks, visit),
        _ => approach.resting_places::<4>(kicks, visit),
    }
}

/// As [`resting_places`] without kicks. It is small, so each caller can afford a copy.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn hard_drops<F: Flooding>(
    frame: &F,
    cells: &F::Cells,
    piece: Piece,
    ceiling: usize,
    visit: impl FnMut(Turns, Resting<F::Cells>),
) {
    Approach { frame, cells, piece, ceiling }.hard_drops(piece.distinct_turns(), visit);
}

/// One piece above one stack.
struct Approach<'a, F: Flooding> {
    frame: &'a F,
    cells: &'a F::Cells,
    piece: Piece,
    ceiling: usize,
}

/// What is known of one shape. Each set holds corners.
struct Shape<B> {
    fits: B,
    reached: B,
    dropped: B,
    /// The resting places that no hard drop gets to.
    covered: B,
}

impl<F: Flooding> Approach<'_, F> {
    #[cfg_attr(optimised, inline(always))]
    fn resting_places<const SHAPES: usize>(
        &self,
        kicks: Option<&KickTable>,
        mut visit: impl FnMut(Turns, Resting<F::Cells>),
    ) {
        let Some(kicks) = kicks else {
            return self.hard_drops(&Turns::ALL[..SHAPES], visit);
        };
        let shadow = self.frame.with_shadow(self.cells.clone());
        let mut shapes = each_turn(
            #[cfg_attr(optimised, inline(always))]
            |turns| self.dropped_shape(&shadow, Turns::ALL[turns % SHAPES]),
        );
        let shapes = &mut shapes[..SHAPES];
        if !self.tuck_all(shapes) {
            self.turn_all(shapes, kicks);
        }
        for (shape, turns) in shapes.iter().zip(Turns::ALL) {
            let steered = shape.covered.clone().and(&shape.reached);
            visit(turns, Resting { dropped: shape.dropped.clone(), steered });
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn hard_drops(&self, shapes: &[Turns], mut visit: impl FnMut(Turns, Resting<F::Cells>)) {
        let shadow = self.frame.with_shadow(self.cells.clone());
        for &turns in shapes {
            let dropped = self.resting(&self.frame.fits(&shadow, self.piece, turns), turns);
            visit(turns, Resting { dropped, steered: self.frame.below(0) });
        }
    }

    /// Those of `corners` that have none below, and at which the piece lies under the ceiling.
    #[cfg_attr(optimised, inline(always))]
    fn resting(&self, corners: &F::Cells, turns: Turns) -> F::Cells {
        let height = self.piece.shape(turns).height() as usize;
        let rows = (self.ceiling + 1).saturating_sub(height).min(self.frame.rows());
        self.frame.lowest(corners).and(&self.frame.below(rows))
    }

    #[cfg_attr(optimised, inline(always))]
    fn dropped_shape(&self, shadow: &F::Cells, turns: Turns) -> Shape<F::Cells> {
        let fits = self.frame.fits(self.cells, self.piece, turns);
        let open = self.frame.fits(shadow, self.piece, turns);
        Shape {
            dropped: self.resting(&open, turns),
            covered: self.resting(&fits, turns).without(&open),
            reached: open,
            fits,
        }
    }

    /// Tucks until that reaches every covered place, or nothing new. Returns whether it did.
    #[cfg_attr(optimised, inline(always))]
    fn tuck_all(&self, shapes: &mut [Shape<F::Cells>]) -> bool {
        loop {
            let mut gained = self.frame.below(0);
            let mut missing = self.frame.below(0);
            for (shape, turns) in shapes.iter_mut().zip(Turns::ALL) {
                let further = tuck(self.frame, self.piece, turns, &shape.reached, &shape.fits);
                gained = further.clone().without(&shape.reached).or(&gained);
                missing = shape.covered.clone().without(&further).or(&missing);
                shape.reached = further;
            }
            if missing.is_empty() || gained.is_empty() {
                return missing.is_empty();
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn turn_all(&self, shapes: &mut [Shape<F::Cells>], kicks: &KickTable) {
        let count = shapes.len();
        let mut flood = Flood {
            fits: each_turn(
                #[cfg_attr(optimised, inline(always))]
                |turns| shapes[turns % count].fits.clone(),
            ),
            reached: each_turn(
                #[cfg_attr(optimised, inline(always))]
                |turns| shapes[turns % count].reached.clone(),
            ),
            wanted: each_turn(
                #[cfg_attr(optimised, inline(always))]
                |turns| shapes[turns % count].covered.clone(),
            ),
            shapes: count,
            pending: ALL_ORIENTATIONS,
        };
        while flood.pending != 0 {
            self.frame.flood(&mut flood, self.piece, kicks);
        }
        for (turns, reached) in flood.reached.iter().enumerate() {
            let shape = &mut shapes[turns % count];
            shape.reached = shape.reached.clone().or(reached);
        }
    }
}

/// `array::from_fn`, but always inlined, so that each shape is a constant in its own code.
#[cfg_attr(optimised, inline(always))]
fn each_turn<T>(value: impl Fn(usize) -> T) -> [T; 4] {
    [value(0), value(1), value(2), value(3)]
}

/// For each orientation, every corner that steering reaches, resting or not.
pub(crate) fn reachable<F: Flooding>(
    frame: &F,
    cells: &F::Cells,
    piece: Piece,
    kicks: &KickTable,
) -> [F::Cells; 4] {
    let approach = Approach { frame, cells, piece, ceiling: 0 };
    let shadow = frame.with_shadow(cells.clone());
    let mut shapes = Turns::ALL.map(|turns| approach.dropped_shape(&shadow, turns));
    for shape in &mut shapes {
        shape.covered = shape.fits.clone();
    }
    if !approach.tuck_all(&mut shapes) {
        approach.turn_all(&mut shapes, kicks);
    }
    shapes.map(|shape| shape.reached)
}
