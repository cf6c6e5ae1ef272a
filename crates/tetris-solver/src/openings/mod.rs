//! Which first pieces of a clear serve the most queues.
//!
//! The tilings of the whole board give the [`candidates`]. Each is then settled on its own, unless
//! too few queues can even build it for it to be among the best.

mod candidates;
mod deal;
mod settling;

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tetris_engine::Board;
use tetris_geometry::{Grid, Move};
use tetris_search::{GaveUp, Meter};

use self::candidates::Candidates;
use self::deal::Deal;
use self::settling::Settling;
use crate::best_so_far::best_few;
use crate::multiset::Multiset;
use crate::queues::Borrowed;
use crate::sorted::Sorted;
use crate::survey::Effort;
use crate::{BestSoFar, Leftovers, QueueList, Solver, Tile, tile};

/// Which openings to list.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct OpeningSearch<'a> {
    /// The pieces in each.
    pub pieces: NonZeroUsize,
    /// Only so many of the best. Those that cannot be among them are not settled.
    pub limit: Option<usize>,
    /// A queue finishes an opening only if it can leave what this asks for.
    pub leftovers: Option<Leftovers<'a>>,
}

impl OpeningSearch<'_> {
    /// All the openings of so many pieces.
    pub fn new(pieces: NonZeroUsize) -> Self {
        Self { pieces, limit: None, leftovers: None }
    }
}

/// The first pieces of a clear. Of two, the better is the lesser.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The pieces, sorted.
    pub tiles: Vec<Tile>,
    /// One order of play, which some queue allows.
    pub moves: Vec<Move>,
    /// The weight of the queues that can build it.
    pub covered: u64,
    /// The weight of those that can then clear the board. It is not 0.
    pub solvable: u64,
}

impl Opening {
    /// The board in grey and the pieces in their colours, with the full rows kept.
    pub fn diagram(&self, board: &Board) -> Grid {
        tile::diagram(&board.to_grid(), &self.tiles)
    }
}

impl Ord for Opening {
    fn cmp(&self, other: &Self) -> Ordering {
        let worth = |it: &Self| Reverse((it.solvable, it.covered));
        worth(self).cmp(&worth(other)).then_with(|| self.tiles.cmp(&other.tiles))
    }
}

impl PartialOrd for Opening {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The best openings so far, which any thread adds to.
struct Leaders {
    /// The worst is on top.
    best: Mutex<BinaryHeap<Opening>>,
    limit: usize,
    /// The most that there is memory for.
    room: usize,
}

impl Leaders {
    fn best(&self) -> MutexGuard<'_, BinaryHeap<Opening>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An opening that fewer queues finish cannot get in.
    fn bar(&self) -> u64 {
        let best = self.best();
        if best.len() < self.limit { 1 } else { best.peek().map_or(u64::MAX, |it| it.solvable) }
    }

    fn add(&self, opening: Opening) -> Result<(), GaveUp> {
        let mut best = self.best();
        if best.len() > self.room {
            return Err(GaveUp::Memory);
        }
        best.push(opening);
        if best.len() > self.limit {
            best.pop();
        }
        Ok(())
    }
}

/// Some first pieces, and the queues that offer them.
#[derive(Default)]
struct Offered {
    /// The places of the queues, in runs that begin alike.
    heads: Vec<Range<usize>>,
    weight: u64,
}

struct Contest<'a> {
    queues: Sorted,
    offers: BTreeMap<Multiset, Offered>,
    search: OpeningSearch<'a>,
    leaders: Leaders,
}

impl Solver<'_> {
    /// The sets of placed pieces that a clear can begin with, best first: by the queues that can
    /// build one and then clear, by their weights. A requirement is for the moves after the opening.
    ///
    /// ```
    /// use tetris_solver::engine::Board;
    /// use tetris_solver::engine::geometry::Piece::{I, O};
    /// use tetris_solver::{OpeningSearch, Rules, Solver};
    ///
    /// let solver = Solver::new(Board::default(), Rules::default());
    /// let openings = solver.openings(&[[I, I, O, O, O]][..], OpeningSearch::new(1.try_into()?))?;
    /// // The I lies on the floor, with room for 0 to 3 of the O pieces to its left.
    /// assert_eq!(openings.found.len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the queues do not fit in memory.
    pub fn openings(
        &self,
        queues: &(impl QueueList + ?Sized),
        search: OpeningSearch<'_>,
    ) -> Result<BestSoFar<Vec<Opening>>, GaveUp> {
        self.find_openings(&Borrowed(queues), search)
    }

    fn find_openings(
        &self,
        list: &dyn QueueList,
        search: OpeningSearch<'_>,
    ) -> Result<BestSoFar<Vec<Opening>>, GaveUp> {
        let pieces = search.pieces.get();
        if self.goals_of(list)?.iter().all(|goal| goal.pieces < pieces) {
            return Ok(BestSoFar { found: Vec::new(), gave_up: None });
        }
        let mut meter = self.budget.meter();
        let queues = Sorted::new(list, &mut meter)?;
        let offers = offers(&queues, pieces, self.rules.hold, &mut meter)?;
        let limit = search.limit.unwrap_or(usize::MAX);
        let bytes_each = 3 * size_of::<Opening>() + pieces * size_of::<(Tile, Move)>();
        let room = limit.min(meter.bytes_left() / 4 / bytes_each);
        meter.take(room * bytes_each)?;
        let leaders = Leaders { best: Mutex::default(), limit, room };
        let contest = Contest { queues, offers, search, leaders };

        let budget = self.budget.clone().memory(meter.bytes_left());
        let solver = self.within(budget);
        let mut candidates = Candidates::default();
        let searched = Effort::IN_TURN.into_iter().try_for_each(|(effort, part)| {
            solver.in_part(part, |solver| contest.improve(solver, &mut candidates, effort))
        });
        let leaders = std::mem::take(&mut *contest.leaders.best());
        let found = match searched {
            Ok(()) => leaders.into_sorted_vec(),
            Err(_) => best_few(leaders.into_vec()),
        };
        Ok(BestSoFar { found, gave_up: searched.err() })
    }
}

impl Contest<'_> {
    /// Settles the openings of some tilings.
    fn improve(
        &self,
        solver: &Solver<'_>,
        candidates: &mut Candidates,
        effort: Effort,
    ) -> Result<(), GaveUp> {
        let bar = self.leaders.bar();
        let is_worth_a_look = |pieces| self.offers.get(&pieces).is_some_and(|it| it.weight >= bar);
        let wanted = (self.search.pieces.get(), effort);
        solver.in_part(0.0..0.5, |solver| {
            // An opening need not do what is required, so its tilings are found without that.
            let unruled =
                solver.varied(solver.rules.clone().with_requirement(None), solver.budget.clone());
            candidates.gather(&unruled, &self.queues.queues, wanted, &is_worth_a_look)
        })?;

        let mut offers = Vec::from_iter(self.offers.iter().filter(|(_, it)| it.weight >= bar));
        offers.sort_by_key(|(_, offered)| Reverse(offered.weight));
        let share_before = |nth: usize| 0.5 + 0.5 * nth as f64 / offers.len() as f64;
        for (nth, &(&pieces, offered)) in offers.iter().enumerate() {
            let mut meter = solver.budget.meter();
            meter.take(candidates.bytes)?;
            let new = candidates.hand_out(pieces);
            if new.is_empty() || offered.weight < self.leaders.bar() {
                continue;
            }
            let played = (pieces, solver.rules.hold);
            let deal =
                Deal::new(&self.queues, &offered.heads, played, self.search.leftovers, &mut meter)?;
            let solver = solver.within(solver.budget.clone().memory(meter.bytes_left()));
            solver.in_part(share_before(nth)..share_before(nth + 1), |solver| {
                Settling::new(solver, &deal, self.search.leftovers, &self.leaders).settle_all(&new)
            })?;
        }
        Ok(())
    }
}

/// Each multiset of so many pieces that some queue can play first.
fn offers(
    queues: &Sorted,
    pieces: usize,
    hold: bool,
    meter: &mut Meter<'_>,
) -> Result<BTreeMap<Multiset, Offered>, GaveUp> {
    let mut offers = BTreeMap::<Multiset, Offered>::new();
    let seen = pieces + usize::from(hold);
    for places in queues.alike_in(seen, queues.places()) {
        meter.spend(16)?;
        let head = queues.start(places.start, seen);
        if head.len() < pieces {
            continue;
        }
        for played in Multiset::of(head).playable(pieces, &[]) {
            let offered = offers.entry(played).or_default();
            offered.weight += queues.weight(places.clone());
            meter.push(&mut offered.heads, places.clone())?;
        }
    }
    Ok(offers)
}
