//! Finding setups: those that fill a shape, and those that begin a clear.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use tetris_engine::Board;
use tetris_geometry::{Grid, Move};
use tetris_notation::Keep;
use tetris_search::{Budget, GaveUp};
use tetris_solver::{Leftovers, OpeningSearch, QueueList, QueueSet, Setup, Shape, Tile};

use crate::keep::leftovers_meet;
use crate::target::{mirrored_board, mirrored_shape};
use crate::{Rate, Starts, Study};

/// Which setups to list.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SetupOptions {
    /// Only so many of the best.
    pub limit: Option<usize>,
    /// Asks the mirror image of the question too, if that is another one.
    pub mirror: bool,
    /// Keeps the set of each setup's queues.
    pub keeps_queues: bool,
}

/// The first pieces of a clear, and what the player does after them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Openers<'a> {
    /// The pieces in each setup.
    pub pieces: NonZeroUsize,
    /// If there are any, a queue must meet one of them.
    pub keeps: &'a [Keep],
    /// The player knows only so many unplayed pieces. They should include the setup's own.
    pub see: Option<NonZeroUsize>,
}

impl Openers<'_> {
    /// Setups of so many pieces, for a player who sees all the queue and wants only to clear.
    pub fn new(pieces: NonZeroUsize) -> Self {
        Self { pieces, keeps: &[], see: None }
    }

    /// Lends `ask` the solver's form of the question.
    pub(crate) fn as_search<T>(
        self,
        starts: &Starts,
        ask: impl FnOnce(OpeningSearch<'_>) -> T,
    ) -> T {
        let Self { pieces, keeps, see } = self;
        let leftovers = Leftovers {
            supply: &|number| starts.supply(number),
            are_wanted: &leftovers_meet(keeps),
            each_counts_alone: keeps.iter().all(Keep::is_of_one_leftover),
        };
        let mut search = OpeningSearch::new(pieces);
        search.see = see;
        search.leftovers = (!keeps.is_empty()).then_some(leftovers);
        ask(search)
    }
}

/// The setups that were found.
#[derive(Debug)]
#[non_exhaustive]
pub struct SetupList {
    /// The setups, best first.
    pub listed: Vec<FoundSetup>,
    /// The number of queues.
    pub total: u64,
    /// For a shape: how many setups there are, listed or not, and the share that build one.
    pub all: Option<(usize, Rate)>,
    /// The queues, cut to the pieces that matter to building a setup.
    pub starts: Starts,
    /// As [`Starts::overlap`], for the pieces that matter to the whole question.
    pub overlap: usize,
    /// Why the list is only the best so far.
    pub gave_up: Option<GaveUp>,
}

/// One setup of a list.
#[derive(Debug)]
#[non_exhaustive]
pub struct FoundSetup {
    /// The board in grey and the pieces in their colours, with the full rows kept.
    pub diagram: Grid,
    /// The pieces.
    pub tiles: Vec<Tile>,
    /// One order of play.
    pub moves: Vec<Move>,
    /// The queues that can build it.
    pub covered: u64,
    /// If it begins a clear, those of them that can finish that.
    pub solvable: Option<u64>,
    /// Whether it is on the mirror image of the board.
    pub mirrored: bool,
    /// The starts that can build it, if those were to be kept.
    pub queues: Option<QueueSet>,
}

impl SetupList {
    fn new(starts: Starts, weighed: &Starts) -> Self {
        let total = weighed.total();
        let overlap = weighed.overlap();
        Self { listed: Vec::new(), total, all: None, starts, overlap, gave_up: None }
    }

    /// Of setups that are as good, the earlier stays first.
    fn ranked(mut self, limit: Option<usize>) -> Self {
        self.listed.sort_by_cached_key(|setup| Reverse((setup.solvable, setup.covered)));
        self.listed.truncate(limit.unwrap_or(usize::MAX));
        self
    }
}

impl Study {
    /// The setups that fill `shape` on the board, which they need not clear.
    ///
    /// # Errors
    /// If the shape is too large, or the budget stops the search before it can list any.
    pub fn setups_for(
        &self,
        shape: &Shape,
        options: SetupOptions,
        budget: &Budget<'_>,
    ) -> Result<SetupList, GaveUp> {
        let starts = self.starts_for(*shape.pieces().end(), budget)?;
        let mut questions = vec![(self.board.clone(), shape.clone())];
        let image = (mirrored_board(&self.board), mirrored_shape(shape, self.board.width()));
        if options.mirror && (image.0.is_some() || image.1 != *shape) {
            questions.push((image.0.unwrap_or_else(|| self.board.clone()), image.1));
        }

        let mut list = SetupList::new(starts.clone(), &starts);
        let mut any = QueueSet::none_of(starts.count());
        let mut count = 0;
        for ((board, shape), mirrored) in questions.into_iter().zip([false, true]) {
            let solver = self.on(&board).solver(starts.rest_of(budget));
            let weigh = |queues: &QueueSet| starts.rate(queues).count;
            let best = solver.setups_for(&shape, &starts, starts.ranking(options.limit, &weigh))?;
            any.add_all(&best.found.covered);
            count += best.found.count;
            list.listed.extend(best.found.best.into_iter().map(|setup| FoundSetup {
                diagram: setup.diagram(&board),
                tiles: setup.tiles(),
                moves: setup.moves(),
                covered: weigh(setup.queues()),
                solvable: None,
                mirrored,
                queues: options.keeps_queues.then(|| setup.queues().clone()),
            }));
            list.gave_up = best.gave_up;
            if list.gave_up.is_some() {
                break;
            }
        }
        list.all = Some((count, starts.rate(&any)));
        Ok(list.ranked(options.limit))
    }

    /// The first pieces of a clear, ranked by the queues that build them and then clear.
    ///
    /// # Errors
    /// If the budget stops the search before it can list any.
    pub fn openings(
        &self,
        openers: Openers<'_>,
        options: SetupOptions,
        budget: &Budget<'_>,
    ) -> Result<SetupList, GaveUp> {
        let (starts, _) = self.prepare(openers.keeps, openers.see, budget)?;
        let budget = &starts.rest_of(budget);
        // A requirement is for the moves after the opening.
        let building = self.rules.clone().with_requirement(None);

        let mut list = SetupList::new(self.starts_for(openers.pieces.get(), budget)?, &starts);
        let image = options.mirror.then(|| mirrored_board(&self.board)).flatten();
        for (board, mirrored) in [self.board.clone()].into_iter().chain(image).zip([false, true]) {
            let best = openers.as_search(&starts, |mut search| {
                search.limit = options.limit;
                self.on(&board).solver(budget.clone()).openings(&starts, search)
            })?;
            let grid = board.to_grid();
            for opening in best.found {
                let covered = || {
                    Setup::from_opening(&grid, &opening).covered(&building, &list.starts, budget)
                };
                let queues = options.keeps_queues.then(covered).transpose()?;
                list.listed.push(FoundSetup {
                    queues,
                    diagram: opening.diagram(&board),
                    tiles: opening.tiles,
                    moves: opening.moves,
                    covered: opening.covered,
                    solvable: Some(opening.solvable),
                    mirrored,
                });
            }
            list.gave_up = best.gave_up;
            if list.gave_up.is_some() {
                break;
            }
        }
        Ok(list.ranked(options.limit))
    }

    fn on(&self, board: &Board) -> Self {
        Self::with_rules(self.dealer.clone(), board.clone(), self.rules.clone())
    }
}
