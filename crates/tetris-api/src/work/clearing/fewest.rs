//! The fewest solutions or setups that cover all that any do, in an order to learn.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use tetris_search::{Budget, GaveUp};
use tetris_solver::{QueueList, QueueSet, minimal_set};

use super::starts::Starts;

/// The words of sets of queues that take a few milliseconds to count.
const EFFORT_TO_ORDER_ANYWAY: usize = 1 << 22;

/// It displays as `a minimal set of 3`, or as how far the search got.
#[derive(Clone, Debug)]
pub(super) struct Fewest {
    /// Indices, each of the set that adds the most to those before it.
    pub(super) chosen: Vec<usize>,
    /// The queues that each and those before it cover.
    pub(super) running: Vec<u64>,
    pub(super) lower_bound: usize,
    pub(super) gave_up: Option<GaveUp>,
}

impl Fewest {
    pub(super) fn of(sets: &[&QueueSet], starts: &Starts<'_>, budget: &Budget<'_>) -> Self {
        let found = minimal_set(sets, budget);
        let mut fewest = Self {
            chosen: Vec::new(),
            running: Vec::new(),
            lower_bound: found.lower_bound,
            gave_up: found.gave_up,
        };
        let mut left = found.chosen;
        let mut covered = QueueSet::none_of(starts.count());
        let mut meter = budget.meter();
        let mut effort = 0_usize;
        while !left.is_empty() {
            // With no time left, a large set keeps the order that it has.
            effort = effort.saturating_add(left.len() * starts.count().div_ceil(64));
            let stopped = meter.check().err().filter(|_| effort > EFFORT_TO_ORDER_ANYWAY);
            fewest.gave_up = fewest.gave_up.or(stopped);
            let candidates = if stopped.is_some() { &left[..1] } else { &left[..] };
            let with = |&next: &usize| {
                let mut more = covered.clone();
                more.add_all(sets[next]);
                starts.rate(&more).count
            };
            let gains = candidates.iter().map(with).enumerate();
            let (best, running) =
                gains.min_by_key(|&(_, running)| Reverse(running)).unwrap_or_default();
            let next = left.remove(best);
            covered.add_all(sets[next]);
            fewest.chosen.push(next);
            fewest.running.push(running);
        }
        fewest
    }

    /// The chosen ones of `items`, in their order.
    pub(super) fn pick<T>(&self, items: Vec<T>) -> Vec<T> {
        let mut items = Vec::from_iter(items.into_iter().map(Some));
        self.chosen.iter().filter_map(|&index| items[index].take()).collect()
    }
}

impl Display for Fewest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { chosen, lower_bound, .. } = self;
        match self.gave_up {
            None => write!(f, "a minimal set of {}", chosen.len()),
            Some(why) => write!(
                f,
                "a set of {}; {why}, and a minimal set has at least {lower_bound}",
                chosen.len()
            ),
        }
    }
}
