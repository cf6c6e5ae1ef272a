//! The two searches for packings, and the choice between them.
//!
//! The sweep fills the first empty cell. Its steps are very cheap, and in a flat region it sees most
//! dead ends early. The other search fills the cell with the fewest options. Its steps cost more, but
//! in a box it takes far fewer of them.

mod endgame;
mod narrowest;
mod pockets;
mod progress;
mod sweep;
mod unlimited;
mod window;

use std::ops::ControlFlow;

use tetris_search::{Budget, Meter};

use self::progress::{Progress, Stop};
pub(crate) use self::unlimited::count_unlimited;
use self::window::Windows;
use crate::puzzle::PlacementId;
use crate::{GaveUp, Puzzle, Space};

pub(crate) struct Search<'a> {
    puzzle: &'a Puzzle,
    method: Method,
}

enum Method {
    Sweep(Windows),
    Narrowest,
    /// The narrowest cell, with its options in an order that is drawn from this seed.
    Shuffled(u64),
}

impl<'a> Search<'a> {
    /// The search that finds a first packing soonest, as a rule.
    pub(crate) fn for_one(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, method: Windows::new(puzzle).map_or(Method::Narrowest, Method::Sweep) }
    }

    /// The search that gets through all packings soonest, as a rule.
    pub(crate) fn for_all(puzzle: &'a Puzzle) -> Self {
        // Small pieces fit almost anywhere, so looking for a narrow cell gains little.
        let has_large_pieces = puzzle.classes.iter().any(|class| class.size() > 4);
        if puzzle.space() == Space::Solid && has_large_pieces {
            Self { puzzle, method: Method::Narrowest }
        } else {
            Self::for_one(puzzle)
        }
    }

    /// A search that uses the most plentiful pieces first, and otherwise goes by chance.
    pub(crate) fn shuffled(puzzle: &'a Puzzle, seed: u64) -> Self {
        Self { puzzle, method: Method::Shuffled(seed) }
    }

    /// Visits every packing that has the placements in `given`. Returns whether `visit` broke off.
    pub(crate) fn run(
        &self,
        given: &[PlacementId],
        mut meter: Meter<'_>,
        visit: &mut dyn FnMut(&[PlacementId]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        let puzzle = self.puzzle;
        meter.check()?;
        let left = Vec::from_iter(puzzle.classes.iter().map(|class| class.count));
        let mut progress = Progress { chosen: Vec::new(), left, meter, visit };
        for &id in given {
            progress.place(id, puzzle.placement(id).class);
        }
        let filled = filled_by(puzzle, given);
        let result = match &self.method {
            Method::Sweep(windows) => sweep::run(windows, &filled, &mut progress),
            Method::Narrowest => narrowest::run(puzzle, &filled, None, &mut progress),
            Method::Shuffled(seed) => narrowest::run(puzzle, &filled, Some(*seed), &mut progress),
        };
        match result {
            Ok(()) => Ok(ControlFlow::Continue(())),
            Err(Stop::SeenEnough) => Ok(ControlFlow::Break(())),
            Err(Stop::GaveUp(cause)) => Err(cause),
        }
    }
}

impl Puzzle {
    /// The number of packings by each search that can run, for tests. A puzzle is otherwise given to one.
    #[doc(hidden)]
    pub fn counts_by_every_search(&self) -> Result<Vec<u64>, GaveUp> {
        let count = |method| {
            let mut found = 0;
            let mut visit = |_: &[PlacementId]| {
                found += 1;
                ControlFlow::Continue(())
            };
            let ending =
                Search { puzzle: self, method }.run(&[], Budget::new().meter(), &mut visit);
            ending.map(|_| found)
        };
        let sweep = Windows::new(self).map(Method::Sweep);
        sweep.into_iter().chain([Method::Narrowest, Method::Shuffled(0)]).map(count).collect()
    }
}

/// For each cell, whether one of the placements covers it.
fn filled_by(puzzle: &Puzzle, placements: &[PlacementId]) -> Vec<bool> {
    let mut filled = vec![false; puzzle.cells.len()];
    for cell in placements.iter().flat_map(|&id| puzzle.cells_of(id)) {
        filled[cell] = true;
    }
    filled
}

/// A placement that still fits.
#[derive(Clone, Copy)]
struct Entry<const WORDS: usize> {
    cells: Set<WORDS>,
    class: u32,
    id: PlacementId,
}

/// A set of small numbers.
type Set<const WORDS: usize> = [u64; WORDS];

fn set_of<const WORDS: usize>(members: impl IntoIterator<Item = usize>) -> Set<WORDS> {
    let mut set = [0; WORDS];
    for member in members {
        set[member / 64] |= 1 << (member % 64);
    }
    set
}

#[cfg_attr(optimised, inline(always))]
fn both<const WORDS: usize>(a: Set<WORDS>, b: &Set<WORDS>) -> Set<WORDS> {
    std::array::from_fn(|word| a[word] & b[word])
}

#[cfg_attr(optimised, inline(always))]
fn without<const WORDS: usize>(a: Set<WORDS>, b: &Set<WORDS>) -> Set<WORDS> {
    std::array::from_fn(|word| a[word] & !b[word])
}

#[cfg_attr(optimised, inline(always))]
fn is_empty<const WORDS: usize>(set: Set<WORDS>) -> bool {
    set.iter().fold(0, |any, word| any | word) == 0
}

/// The members of one word of a set, ascending.
#[cfg_attr(optimised, inline(always))]
fn members(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        member
    })
}
