//! The queues that clear as wished, for a player who sees all the queue or only some.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use tetris_geometry::{Move, Piece};
use tetris_notation::Keep;
use tetris_search::{Budget, GaveUp};
use tetris_solver::{BestSoFar, Preview, QueueList, QueueSet, Reason, Solver, Strategy};

use crate::keep::{keeping, own_leftover_meets};
use crate::{Rate, Starts, Study, Wish};

/// The queues that clear as wished.
#[derive(Debug)]
#[non_exhaustive]
pub struct Clears {
    /// Their share.
    pub rate: Rate,
    /// The starts of all the queues.
    pub starts: Starts,
    /// Those that succeed.
    pub succeeding: QueueSet,
    /// The figures of each expression to keep.
    pub keeps: Vec<Kept>,
    /// With few previews, the best first move, if all the queues look alike at the start.
    pub next_move: Option<Move>,
    /// Why no queue succeeds, unless the study has an [obstacle](Study::obstacle).
    pub why_none: Option<Reason>,
    /// Why the figures are only the best so far.
    pub gave_up: Option<GaveUp>,
}

/// The queues that can keep what an expression asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kept {
    /// Those that meet it.
    pub rate: Rate,
    /// Those that meet it, or an earlier one.
    pub running: Rate,
}

impl Study {
    /// The share of the queues that clear the board.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn rate(&self, budget: &Budget<'_>) -> Result<Rate, GaveUp> {
        Ok(self.chance(&Wish::Any, None, budget)?.rate)
    }

    /// The queues that clear as wished. With `see`, the player knows only so many unplayed pieces,
    /// and each figure is that of its own best strategy.
    ///
    /// # Errors
    /// If the budget stops the search before there is any figure.
    pub fn chance(
        &self,
        wish: &Wish,
        see: Option<NonZeroUsize>,
        budget: &Budget<'_>,
    ) -> Result<Clears, GaveUp> {
        let (starts, solver) = self.prepare(wish.keeps(), see, budget)?;
        let mut clears = match see {
            None => with_full_sight(&solver, starts, wish, budget)?,
            Some(see) => with_preview(&solver, starts, wish, see)?,
        };
        if clears.rate.count == 0 && clears.gave_up.is_none() && self.obstacle().is_none() {
            let only_queue = (self.dealer.pattern.total() == 1).then(|| self.dealer.nth(0));
            let reason = only_queue.and_then(|queue| solver.obstacle(&queue));
            clears.why_none = Some(reason.unwrap_or(Reason::Exhausted));
        }
        Ok(clears)
    }

    /// For each piece, the share of the queues that can clear with it left in hold.
    ///
    /// # Errors
    /// As [`Study::chance`].
    pub fn saves(
        &self,
        see: Option<NonZeroUsize>,
        budget: &Budget<'_>,
    ) -> Result<BestSoFar<BTreeMap<Piece, Rate>>, GaveUp> {
        let (starts, solver) = self.prepare(&[], see, budget)?;
        let mut saves = BestSoFar { found: BTreeMap::new(), gave_up: None };
        for piece in Piece::ALL {
            let saving = match see {
                None => solver.clearing(&starts, &[piece])?,
                Some(see) => {
                    let best = best_strategy(&solver, &starts, see, &[piece], &[])?;
                    saves.gave_up = saves.gave_up.or(best.gave_up);
                    best.found.clearing
                }
            };
            saves.found.insert(piece, starts.rate(&saving));
        }
        Ok(saves)
    }
}

impl Clears {
    fn new(starts: Starts, succeeding: QueueSet, keeps: Vec<Kept>) -> Self {
        let rate = starts.rate(&succeeding);
        Self { rate, starts, succeeding, keeps, next_move: None, why_none: None, gave_up: None }
    }
}

fn with_full_sight(
    solver: &Solver<'_>,
    starts: Starts,
    wish: &Wish,
    budget: &Budget<'_>,
) -> Result<Clears, GaveUp> {
    if wish.keeps().is_empty() {
        let succeeding = solver.clearing(&starts, wish.saves())?;
        return Ok(Clears::new(starts, succeeding, Vec::new()));
    }
    let mut keeps = Vec::new();
    let mut any = QueueSet::none_of(starts.count());
    for meeting in keeping(solver, &starts, wish.keeps(), &mut budget.meter())? {
        any.add_all(&meeting);
        keeps.push(Kept { rate: starts.rate(&meeting), running: starts.rate(&any) });
    }
    Ok(Clears::new(starts, any, keeps))
}

fn with_preview(
    solver: &Solver<'_>,
    starts: Starts,
    wish: &Wish,
    see: NonZeroUsize,
) -> Result<Clears, GaveUp> {
    let expressions = wish.keeps();
    let BestSoFar { found: overall, mut gave_up } =
        best_strategy(solver, &starts, see, wish.saves(), expressions)?;
    let mut rate_of = |some: &[Keep]| {
        if some.len() == expressions.len() {
            return Ok(starts.rate(&overall.clearing));
        }
        let best = best_strategy(solver, &starts, see, &[], some)?;
        gave_up = gave_up.or(best.gave_up);
        Ok::<_, GaveUp>(starts.rate(&best.found.clearing))
    };
    let mut keeps = Vec::new();
    for index in 0..expressions.len() {
        let rate = rate_of(&expressions[index..=index])?;
        let running = if index == 0 { rate } else { rate_of(&expressions[..=index])? };
        keeps.push(Kept { rate, running });
    }
    let next_move = overall.first_move;
    Ok(Clears { next_move, gave_up, ..Clears::new(starts, overall.clearing, keeps) })
}

/// A strategy ends with one leftover for a queue, which must meet one of any `keeps`.
fn best_strategy(
    solver: &Solver<'_>,
    starts: &Starts,
    see: NonZeroUsize,
    saves: &[Piece],
    keeps: &[Keep],
) -> Result<BestSoFar<Strategy>, GaveUp> {
    let is_kept = own_leftover_meets(keeps, starts);
    let mut preview = Preview::new(see);
    preview.saves = saves;
    preview.keeps = (!keeps.is_empty()).then_some(&is_kept);
    solver.strategy(starts, preview)
}
