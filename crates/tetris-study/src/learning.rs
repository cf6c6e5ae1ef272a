//! The fewest solutions to learn for each setup of a guide.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tetris_engine::Board;
use tetris_geometry::{Grid, Piece};
use tetris_search::{Budget, GaveUp};
use tetris_solver::{ListedSolution, PieceCounts, QueueList, QueueSet, Ranking, Tile, left_after};

use crate::guide::STEPS_TO_SHORTEN;
use crate::keep::leftovers_meet;
use crate::{Fewest, Guide, GuidedSetup, Openers, Rate, Study};

/// A way to finish a setup.
#[derive(Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// The setup in grey, without its full rows, and the other pieces in their colours.
    pub diagram: Grid,
    /// Those pieces.
    pub tiles: Vec<Tile>,
    /// The share of the setup's queues that can clear so.
    pub rate: Rate,
    /// The share that can clear by it, or by an earlier one.
    pub running: Rate,
}

/// The unplayed pieces once a setup is built, and what would be left if none of them were played.
type Rest = (Vec<Piece>, PieceCounts);

impl Study {
    /// For each setup of `guide`, few solutions that cover all its queues that clear, in an order to
    /// learn. They are the fewest, unless that would take long to prove.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn lessons(
        &self,
        guide: &Guide,
        openers: Openers<'_>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Vec<Lesson>>, GaveUp> {
        let of_setups = guide.setups.iter().enumerate();
        let setup_of = FxHashMap::from_iter(
            of_setups.flat_map(|(nth, it)| it.starts.iter().map(move |start| (&start[..], nth))),
        );
        let longest = setup_of.keys().map(|start| start.len()).fold(0, usize::max);
        let mut rests = vec![BTreeMap::<Rest, u64>::new(); guide.setups.len()];
        let mut meter = budget.meter();
        for number in 0..guide.starts.count() {
            meter.spend(16)?;
            let mut queue = Vec::new();
            guide.starts.push_queue(number, &mut queue);
            let Some(&nth) = setup_of.get(&queue[..longest.min(queue.len())]) else { continue };
            let mut played = [0; 7];
            for tile in &guide.setups[nth].tiles {
                played[tile.piece.index()] += 1;
                if let Some(first) = queue.iter().position(|&piece| piece == tile.piece) {
                    queue.remove(first);
                }
            }
            let supply =
                if openers.keeps.is_empty() { [0; 7] } else { guide.starts.supply(number) };
            let weight = rests[nth].entry((queue, left_after(supply, played))).or_default();
            meter.take(if *weight == 0 { 128 } else { 0 })?;
            *weight += guide.starts.weight(number);
        }
        let of_each = guide.setups.iter().zip(rests);
        of_each.map(|(setup, rests)| self.lessons_for(setup, rests, openers, budget)).collect()
    }

    fn lessons_for(
        &self,
        setup: &GuidedSetup,
        rests: BTreeMap<Rest, u64>,
        openers: Openers<'_>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Lesson>, GaveUp> {
        let (rests, weights): (Vec<Rest>, Vec<u64>) = rests.into_iter().unzip();
        let (queues, supplies): (Vec<_>, Vec<_>) = rests.into_iter().unzip();
        let board = Board::from_grid(&setup.diagram).or(Err(GaveUp::Size))?;
        let lines = self.rules.lines.after(setup.diagram.full_rows().count() as u32);
        let after =
            Self::with_rules(self.dealer.clone(), board, self.rules.clone().with_lines(lines));
        let meet = leftovers_meet(openers.keeps);
        let is_kept = |rest: usize, played| meet(&[left_after(supplies[rest], played)]);
        let mut ranking = Ranking::default();
        // An expression such as `T&&I` asks for several ways to clear, and no one solution meets it.
        let asks_each =
            openers.see.is_some() || openers.keeps.iter().all(|it| it.is_of_one_leftover());
        ranking.keeps = (!openers.keeps.is_empty() && asks_each).then_some(&is_kept);
        let all = after.solver(budget.clone()).best_solutions(&queues[..], &[], ranking)?.best;

        let weigh = |set: &QueueSet| set.iter().map(|rest| weights[rest]).sum();
        let sets = Vec::from_iter(all.iter().map(ListedSolution::queues));
        let fewest = Fewest::by_weight(
            &sets,
            (queues.len(), &weigh),
            &budget.clone().work(STEPS_TO_SHORTEN),
        );
        let lesson = |(solution, &running): (ListedSolution, &u64)| Lesson {
            diagram: solution.diagram(&after.board),
            tiles: solution.tiles(),
            rate: Rate { count: weigh(solution.queues()), ..setup.solvable },
            running: Rate { count: running, ..setup.solvable },
        };
        Ok(fewest.pick(all).into_iter().zip(&fewest.running).map(lesson).collect())
    }
}
