//! Work that is done once for each multiset of pieces that some queues could play.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use super::orders::AnyOrders;
use super::sieve::{Sieve, Solved};
use super::{Survey, Tools};
use crate::matcher::Matcher;
use crate::multiset::Multiset;
use crate::queues::{Borrowed, Expanded};
use crate::spot::Spot;
use crate::{QueueList, QueueSet, Scoring, Solver, tile};

/// By [`Piece::index`], how many there are of each piece.
pub type PieceCounts = [u8; 7];

/// Whether the queue with this number may clear by playing these pieces.
pub type Keeps<'a> = &'a (dyn Fn(usize, PieceCounts) -> bool + Sync);

/// Hears of each tiling that some queue can play, and may end the search.
type PlayableVisitor<'v> = dyn FnMut(&[Spot], &dyn AnyOrders, &mut Matcher, &mut Meter<'_>) -> Result<ControlFlow<()>, GaveUp>
    + 'v;

/// Hears of each tiling whose orders have been explored.
type ExploredVisitor<'v> =
    dyn FnMut(&[Spot], &dyn AnyOrders, &mut Meter<'_>) -> Result<(), GaveUp> + 'v;

type TaskRunner<'j> = &'j (dyn Fn(Task<'_, '_, '_>) -> Result<(), GaveUp> + Sync);

/// Which tilings to look at. A long study adds the first three in turn, so that it soon has a fair
/// answer to give at a limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A few for each multiset.
    Glance,
    /// Those with no piece split across a cleared row, which allow the most orders.
    Unsplit,
    /// The others.
    Split,
    All,
}

impl Effort {
    pub(crate) const IN_TURN: [Self; 3] = [Self::Glance, Self::Unsplit, Self::Split];
    const TILINGS_AT_A_GLANCE: usize = 64;
}

/// One multiset, and the queues that could play it.
pub(crate) struct Task<'t, 's, 'm> {
    survey: &'t Survey<'t, 't>,
    pieces: Multiset,
    pub(super) matcher: Matcher,
    tools: &'t mut Tools<'s>,
    pub(super) meter: &'t mut Meter<'m>,
}

impl Task<'_, '_, '_> {
    pub(super) fn each_playable(&mut self, visit: &mut PlayableVisitor<'_>) -> Result<(), GaveUp> {
        let Tools { tilers, orders } = self.tools;
        let play = &mut |spots: &[Spot], matcher: &mut Matcher, meter: &mut Meter<'_>| match orders
            .play(spots, matcher, meter)?
        {
            true => visit(spots, &**orders, matcher, meter),
            false => Ok(ControlFlow::Continue(())),
        };
        let all = (self.pieces, 0..=u8::MAX);
        self.survey.each_tiling(tilers, &mut self.matcher, all, self.meter, play).map(drop)
    }

    /// Visits the tilings that can be played, and perhaps some that no single queue can.
    pub(crate) fn each_explored(
        &mut self,
        effort: Effort,
        visit: &mut ExploredVisitor<'_>,
    ) -> Result<(), GaveUp> {
        let Tools { tilers, orders } = self.tools;
        let are_found_by_playing = self.survey.choices.is_empty();
        let splits = match effort {
            Effort::Glance | Effort::Unsplit => 0..=0,
            Effort::Split if are_found_by_playing => return Ok(()),
            // The tiler is quickest if it may find them all.
            Effort::Split | Effort::All => 0..=u8::MAX,
        };
        let mut visited = 0;
        let explore = &mut |spots: &[Spot], matcher: &mut Matcher, meter: &mut Meter<'_>| {
            let is_wanted = effort != Effort::Split || spots.iter().any(|spot| spot.is_split());
            if is_wanted && orders.explore(spots, matcher, meter)? {
                visit(spots, &**orders, meter)?;
                visited += 1;
            }
            let has_enough = effort == Effort::Glance && visited == Effort::TILINGS_AT_A_GLANCE;
            Ok(if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        let some = (self.pieces, splits);
        self.survey.each_tiling(tilers, &mut self.matcher, some, self.meter, explore).map(drop)
    }
}

impl Solver<'_> {
    /// For each multiset of pieces that clears the board, the queues that can clear with it.
    /// What a queue has left over follows from that.
    ///
    /// # Errors
    /// As [`Solver::solutions`].
    pub fn clearing_by_pieces(
        &self,
        queues: &(impl QueueList + ?Sized),
    ) -> Result<BTreeMap<PieceCounts, QueueSet>, GaveUp> {
        self.find_clearing_by_pieces(&Borrowed(queues))
    }

    fn find_clearing_by_pieces(
        &self,
        queues: &dyn QueueList,
    ) -> Result<BTreeMap<PieceCounts, QueueSet>, GaveUp> {
        let most_sets = self.budget.meter_among(2).bytes_left() / queues.count().div_ceil(8).max(1);
        let found = Mutex::new(BTreeMap::new());
        self.each_multiset(queues, &[], None, None, &|mut task: Task<'_, '_, '_>| {
            let solved = Solved::new(QueueSet::none_of(queues.count()));
            let sieve = Sieve::new(task.survey, &solved);
            sieve.run(&[task.pieces], &mut task.matcher, task.tools, task.meter)?;
            let clearing = solved.into_set();
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            if !clearing.is_empty() {
                found.insert(task.pieces.counts(), clearing);
            }
            if found.len() > most_sets { Err(GaveUp::Memory) } else { Ok(()) }
        })?;
        Ok(found.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Runs `job` on each multiset of each goal. It has half of a thread's memory, and the rest is
    /// for what it finds. A job that runs out of memory may be run again.
    pub(crate) fn each_multiset(
        &self,
        queues: &dyn QueueList,
        saves: &[Piece],
        keeps: Option<Keeps<'_>>,
        scoring: Option<Scoring>,
        job: TaskRunner<'_>,
    ) -> Result<(), GaveUp> {
        let goals = self.goals_of(queues)?;
        let expanded = Expanded::if_short(queues);
        let queues = expanded.as_ref().map_or(queues, |it| it as _);
        for goal in goals {
            if goal.pieces > tile::MAX_PIECES {
                return Err(GaveUp::Size);
            }
            Survey::new(self, goal, scoring)?.each_multiset(queues, saves, keeps, job)?;
        }
        Ok(())
    }
}

impl Survey<'_, '_> {
    /// As [`Solver::each_multiset`], for this goal.
    pub(super) fn each_multiset(
        &self,
        queues: &dyn QueueList,
        saves: &[Piece],
        keeps: Option<Keeps<'_>>,
        job: TaskRunner<'_>,
    ) -> Result<(), GaveUp> {
        let groups = self.solver.groups(self.goal, queues, &QueueSet::none_of(queues.count()))?;
        // For each multiset of pieces, the numbers of the queues that could play it.
        let mut able = BTreeMap::<Multiset, Vec<&[u32]>>::new();
        for group in &groups {
            for pieces in group.pieces.playable(self.goal.pieces, saves) {
                able.entry(pieces).or_default().push(&group.numbers);
            }
        }
        self.each(&Vec::from_iter(able), |&(pieces, ref lists), tools, meter| {
            meter.take(meter.bytes_left() / 2)?;
            let count = lists.iter().map(|numbers| numbers.len()).sum();
            meter.take(Matcher::bytes_for(count, self.goal.pieces))?;
            let mut numbers = Vec::new();
            for list in lists {
                meter.spend(list.len())?;
                let is_kept =
                    |&&it: &&u32| keeps.is_none_or(|keeps| keeps(it as usize, pieces.counts()));
                numbers.extend(list.iter().filter(is_kept));
            }
            if numbers.is_empty() {
                return Ok(());
            }
            job(Task {
                survey: self,
                pieces,
                matcher: self.matcher(queues, &numbers),
                tools,
                meter,
            })
        })?;
        Ok(())
    }
}
