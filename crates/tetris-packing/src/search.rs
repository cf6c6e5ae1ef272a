//! The choice between the two searches.

use std::ops::ControlFlow;

use tetris_search::Meter;

use crate::progress::{Progress, Stop};
use crate::sweep::Sweep;
use crate::{GaveUp, Puzzle, narrowest};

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
        mut meter: Meter<'_>,
        visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<(), GaveUp> {
        let mut left = Vec::from_iter(self.puzzle.classes.iter().map(|class| class.count));
        let mut filled = vec![false; self.puzzle.cells.len()];
        for placement in given.iter().map(|&index| &self.puzzle.placements[index as usize]) {
            left[placement.class] -= 1;
            placement.cells.iter().for_each(|&cell| filled[usize::from(cell)] = true);
        }
        meter.check()?;
        let chosen = given.to_vec();
        let mut progress = Progress { chosen, left, shuffle: self.shuffle, meter, visit };
        let result = match &self.sweep {
            Some(sweep) => sweep.run(&filled, &mut progress),
            None => narrowest::run(self.puzzle, &filled, &mut progress),
        };
        match result {
            Ok(()) | Err(Stop::SeenEnough) => Ok(()),
            Err(Stop::GaveUp(cause)) => Err(cause.into()),
        }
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
        Engine::shuffled(&puzzle, 0).run(&[], crate::Budget::new().meter(), &mut count).unwrap();
        assert_eq!(found, expected);
    }
}
