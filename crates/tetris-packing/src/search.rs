//! What the two searches share, and the choice between them.

use std::ops::ControlFlow;

use crate::sweep::Sweep;
use crate::{GaveUp, Puzzle, narrowest};

pub(crate) type Watcher<'a> = dyn Fn(u64) -> bool + Sync + 'a;

/// The packing so far, and who hears of it.
pub(crate) struct Progress<'a> {
    /// Indices of placements.
    pub(crate) chosen: Vec<u32>,
    /// For each class, the pieces not yet placed.
    pub(crate) left: Vec<usize>,
    /// Set for a short try, which takes the options in an order drawn from this seed.
    pub(crate) shuffle: Option<u64>,
    work: usize,
    watcher: &'a Watcher<'a>,
    visit: &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>,
}

/// Why a search unwinds: it gave up, or with `None` the visitor has seen enough.
pub(crate) type Stop = Option<GaveUp>;

impl Progress<'_> {
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work;
        if self.work < 1 << 16 || (self.watcher)(std::mem::take(&mut self.work) as u64) {
            Ok(())
        } else {
            Err(Some(GaveUp::Time))
        }
    }

    pub(crate) fn found(&mut self) -> Result<(), Stop> {
        self.spend(100)?;
        if (self.visit)(&self.chosen).is_break() { Err(None) } else { Ok(()) }
    }
}

pub(crate) struct Engine<'a> {
    puzzle: &'a Puzzle,
    sweep: Option<Sweep>,
    shuffle: Option<u64>,
}

impl<'a> Engine<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, sweep: Sweep::new(puzzle), shuffle: None }
    }

    /// A search that uses the most plentiful pieces first, and otherwise goes by chance.
    pub(crate) fn shuffled(puzzle: &'a Puzzle, seed: u64) -> Self {
        Self { puzzle, sweep: None, shuffle: Some(seed) }
    }

    /// Visits every packing that has the placements in `given`.
    pub(crate) fn run(
        &self,
        given: &[u32],
        watcher: &Watcher<'_>,
        visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<(), GaveUp> {
        let mut left = Vec::from_iter(self.puzzle.classes.iter().map(|class| class.count));
        let mut filled = vec![false; self.puzzle.cells.len()];
        for placement in given.iter().map(|&index| &self.puzzle.placements[index as usize]) {
            left[placement.class] -= 1;
            placement.cells.iter().for_each(|&cell| filled[usize::from(cell)] = true);
        }
        if !watcher(0) {
            return Err(GaveUp::Time);
        }
        let mut progress = Progress {
            chosen: given.to_vec(),
            left,
            shuffle: self.shuffle,
            work: 0,
            watcher,
            visit,
        };
        let result = match &self.sweep {
            Some(sweep) => sweep.run(&filled, &mut progress),
            None => narrowest::run(self.puzzle, &filled, &mut progress),
        };
        result.or_else(|stop| stop.map_or(Ok(()), Err))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// Puzzles with published counts all suit the sweep, so the other search is forced here.
    #[rstest]
    #[case("3x3x3", "soma", 11520)]
    #[case("3x20", "pentominoes", 8)]
    #[case("8x2x2", "tetracubes", 1792)]
    fn the_narrowest_cell_search_finds_the_published_counts(
        #[case] size: &str,
        #[case] pieces: &str,
        #[case] expected: usize,
    ) {
        let puzzle = Puzzle::new(size.parse().unwrap(), &pieces.parse().unwrap()).unwrap();
        let mut found = 0;
        let mut count = |_: &[u32]| {
            found += 1;
            ControlFlow::Continue(())
        };
        Engine::shuffled(&puzzle, 0).run(&[], &|_| true, &mut count).unwrap();
        assert_eq!(found, expected);
    }
}
