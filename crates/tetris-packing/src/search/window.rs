//! The cells that a sweep along the region's longest side has in view.
//!
//! A *spot* is a place in the bounding box, numbered in the order of the sweep. All spots before the
//! first empty one are filled, and only the next 64 can be partly filled. Those are one word, the
//! *window*, in which a set bit is a spot that is filled or lies outside the region.

use super::pockets::Pockets;
use crate::puzzle::PlacementId;
use crate::{Point, Puzzle};

const MAX_ORIENTATIONS: usize = 512;
const MAX_SPOTS: usize = 1 << 13;

/// A piece in one orientation.
#[derive(Clone, Copy, Default)]
pub(super) struct Orientation {
    /// Its cells, in a window that starts at the first of them.
    pub(super) cells: u64,
    pub(super) class: usize,
}

/// A puzzle in terms of windows.
pub(super) struct Windows {
    pub(super) spots: usize,
    spot_of_cell: Vec<usize>,
    pub(super) orientations: Vec<Orientation>,
    /// By spot and orientation, the placement that starts there.
    placements: Vec<Option<PlacementId>>,
    pockets: Option<Pockets>,
}

/// The first empty spot, or the one past the last, and the window that starts there.
#[derive(Clone, Copy)]
pub(super) struct Front {
    pub(super) spot: usize,
    pub(super) window: u64,
}

impl Windows {
    /// `None` if a piece can reach past the window, or the tables would be large.
    pub(super) fn new(puzzle: &Puzzle) -> Option<Self> {
        let size = puzzle.region.shape().size();
        let spots: usize = size.iter().product();
        let count = puzzle.placements.last().map_or(0, |last| last.orientation + 1);
        if spots > MAX_SPOTS || count > MAX_ORIENTATIONS {
            return None;
        }
        let spot = |cell: &Point| {
            puzzle.axes.iter().fold(0, |spot, &axis| spot * size[axis] + cell[axis] as usize)
        };
        let spot_of_cell = Vec::from_iter(puzzle.cells.iter().map(spot));
        let mut orientations = vec![Orientation::default(); count];
        let mut placements = vec![None; spots * count];
        for (placement, id) in puzzle.placements.iter().zip(0..) {
            let first = spot_of_cell[usize::from(placement.cells[0])];
            let mut cells = 0;
            for cell in puzzle.cells_of(id) {
                cells |= 1_u64.checked_shl((spot_of_cell[cell] - first) as u32)?;
            }
            orientations[placement.orientation] = Orientation { cells, class: placement.class };
            placements[first * count + placement.orientation] = Some(id);
        }
        let smallest = orientations.iter().map(|it| it.cells.count_ones()).min().unwrap_or(0);
        let pockets = Pockets::new(puzzle.axes.map(|axis| size[axis]), smallest as usize);
        Some(Self { spots, spot_of_cell, orientations, placements, pockets })
    }

    /// For each orientation, its placement that starts at `spot`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn placements_at(&self, spot: usize) -> &[Option<PlacementId>] {
        &self.placements[spot * self.orientations.len()..][..self.orientations.len()]
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn has_pocket(&self, Front { spot, window }: Front) -> bool {
        self.pockets.as_ref().is_some_and(|pockets| pockets.any(spot, window))
    }

    /// The windows before any piece is added to the cells that are `filled`.
    pub(super) fn blocked(&self, filled: &[bool]) -> Blocked {
        let mut windows = vec![1; self.spots + 1];
        for (&spot, &is_filled) in self.spot_of_cell.iter().zip(filled) {
            windows[spot] = is_filled.into();
        }
        windows[self.spots] = u64::MAX;
        for spot in (0..self.spots).rev() {
            windows[spot] |= windows[spot + 1] << 1;
        }
        Blocked(windows)
    }
}

/// For each spot and one past the last, the window of what is blocked from the start.
pub(super) struct Blocked(Vec<u64>);

impl Blocked {
    pub(super) fn first_front(&self) -> Front {
        self.advance(0, self.0[0])
    }

    /// Slides the window at `spot` on to the first empty spot.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn advance(&self, mut spot: usize, mut window: u64) -> Front {
        let end = self.0.len() - 1;
        while window == u64::MAX {
            spot = end.min(spot + 64);
            window = self.0[spot];
            if spot == end {
                return Front { spot, window };
            }
        }
        spot += window.trailing_ones() as usize;
        window = window >> window.trailing_ones() | self.0[spot];
        // The spots that have just come into the window may be blocked too.
        if window & 1 == 0 { Front { spot, window } } else { self.advance_again(spot, window) }
    }

    #[cold]
    fn advance_again(&self, spot: usize, window: u64) -> Front {
        self.advance(spot, window)
    }
}
