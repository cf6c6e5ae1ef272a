//! The share of a pattern's queues that can build some setups.

use tetris_geometry::{Grid, Piece};
use tetris_search::{Budget, GaveUp};
use tetris_solver::{QueueList, QueueSet, Requirement, Setup, Tile};

use crate::{Fewest, Obstacle, Rate, Starts, Study};

/// What [`Study::cover`] is to do besides counting.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CoverOptions {
    /// Tries each setup's mirror image after it.
    pub mirror: bool,
    /// Lists only the fewest setups that cover as many queues.
    pub minimal: bool,
    /// Keeps the set of each setup's queues.
    pub keeps_queues: bool,
}

/// How many queues can build each setup, any of them, and all.
#[derive(Debug)]
#[non_exhaustive]
pub struct Coverage {
    /// Each setup, or those of a minimal set.
    pub listed: Vec<Covered>,
    /// The number of setups that were tried, mirror images included.
    pub count: usize,
    /// The share of the queues that build some setup.
    pub any: Rate,
    /// The share that can build whichever is asked for.
    pub all: Rate,
    /// The starts of all the queues.
    pub starts: Starts,
    /// Those that build some setup.
    pub succeeding: QueueSet,
    /// If the listed ones are a minimal set, what is known of that.
    pub fewest: Option<Fewest>,
}

/// One setup, and the queues that build it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Covered {
    /// Its index among those that were given.
    pub index: usize,
    /// Whether it is that one's mirror image.
    pub mirrored: bool,
    /// The board in grey, and the pieces in their colours.
    pub diagram: Grid,
    /// The pieces.
    pub tiles: Vec<Tile>,
    /// The share of the queues that build it.
    pub rate: Rate,
    /// How many of those build no setup before it in the list.
    pub adds: u64,
    /// Their starts, if those were to be kept.
    pub queues: Option<QueueSet>,
}

impl Study {
    /// Why no queue can build any of `setups` as the rules ask, if counting pieces and rows shows that.
    pub fn obstacle_to_building(&self, setups: &[Setup]) -> Option<Obstacle> {
        let fewest = setups.iter().map(|setup| setup.tiles().len()).min()?;
        if fewest > self.dealer.longest() {
            return Some(Obstacle::TooShortForSetup(fewest));
        }
        let (piece, rows) = match self.rules.requirement? {
            Requirement::AnySpin => (Piece::T, 1),
            Requirement::FullSpin(rows) => (Piece::T, rows as usize),
            Requirement::Tetris | Requirement::TetrisAtEnd => (Piece::I, 4),
            _ => return None,
        };
        let has_piece = |setup: &&Setup| setup.tiles().iter().any(|tile| tile.piece == piece);
        match setups.iter().filter(has_piece).map(|it| it.diagram().full_rows().count()).max() {
            None => Some(Obstacle::LacksPiece(piece)),
            Some(full) => (full < rows).then_some(Obstacle::FillsTooFewRows(rows)),
        }
    }

    /// The queues that can build `setups`. Each of those has its own board, and need not clear it.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn cover(
        &self,
        setups: &[Setup],
        options: CoverOptions,
        budget: &Budget<'_>,
    ) -> Result<Coverage, GaveUp> {
        let pieces = setups.iter().map(|setup| setup.tiles().len()).fold(0, usize::max);
        let starts = self.starts_for(pieces, budget)?;
        let budget = &starts.rest_of(budget);
        let sides: &[bool] = if options.mirror { &[false, true] } else { &[false] };
        let keeps_queues = options.keeps_queues || options.minimal;
        let kept_sets = if keeps_queues { sides.len() * setups.len() } else { 0 };
        budget.meter().take((4 + kept_sets).saturating_mul(starts.count() / 8))?;

        let mut any = QueueSet::none_of(starts.count());
        let mut all = None::<QueueSet>;
        let mut listed = Vec::new();
        for (index, given) in setups.iter().enumerate() {
            for &mirrored in sides {
                let setup = if mirrored { given.mirrored() } else { given.clone() };
                let queues = setup.covered(&self.rules, &starts, budget)?;
                let before = starts.rate(&any).count;
                any.add_all(&queues);
                all.get_or_insert_with(|| queues.clone()).keep_only(&queues);
                listed.push(Covered {
                    index,
                    mirrored,
                    diagram: setup.diagram(),
                    tiles: setup.tiles().to_vec(),
                    rate: starts.rate(&queues),
                    adds: starts.rate(&any).count - before,
                    queues: keeps_queues.then_some(queues),
                });
            }
        }
        let coverage = Coverage {
            count: listed.len(),
            listed,
            any: starts.rate(&any),
            all: starts.rate(all.as_ref().unwrap_or(&any)),
            starts,
            succeeding: any,
            fewest: None,
        };
        Ok(if options.minimal { coverage.minimal(budget) } else { coverage })
    }
}

impl Coverage {
    fn minimal(mut self, budget: &Budget<'_>) -> Self {
        let sets = Vec::from_iter(self.listed.iter().filter_map(|setup| setup.queues.as_ref()));
        let fewest = Fewest::of(&sets, &self.starts, budget);
        self.listed = fewest.pick(self.listed);
        let mut before = 0;
        for (setup, &running) in self.listed.iter_mut().zip(&fewest.running) {
            setup.adds = running - before;
            before = running;
        }
        Self { fewest: Some(fewest), ..self }
    }
}
