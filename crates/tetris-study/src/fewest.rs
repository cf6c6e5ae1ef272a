//! The fewest solutions or setups that cover all that any do, in an order to learn.

use std::cmp::Reverse;

use tetris_search::{Budget, GaveUp};
use tetris_solver::{QueueList, QueueSet, minimal_set};

use crate::Starts;

/// The words of sets of queues that take a few milliseconds to count.
const EFFORT_TO_ORDER_ANYWAY: usize = 1 << 22;

/// What is known of a minimal set, in which each member adds the most to those before it.
#[derive(Clone, Debug)]
pub struct Fewest {
    chosen: Vec<usize>,
    /// For each member, the queues that it and those before it cover.
    pub running: Vec<u64>,
    /// No set that covers as much is smaller than this.
    pub lower_bound: usize,
    /// Why the set is only the best so far.
    pub gave_up: Option<GaveUp>,
}

impl Fewest {
    pub(crate) fn of(sets: &[&QueueSet], starts: &Starts, budget: &Budget<'_>) -> Self {
        Self::by_weight(sets, (starts.count(), &|set| starts.rate(set).count), budget)
    }

    /// For sets of so many members, which `weigh` gives their worth.
    pub(crate) fn by_weight(
        sets: &[&QueueSet],
        (members, weigh): (usize, &dyn Fn(&QueueSet) -> u64),
        budget: &Budget<'_>,
    ) -> Self {
        let found = minimal_set(sets, budget);
        let mut fewest = Self {
            chosen: Vec::new(),
            running: Vec::new(),
            lower_bound: found.lower_bound,
            gave_up: found.gave_up,
        };
        let mut left = found.chosen;
        let mut covered = QueueSet::none_of(members);
        let mut meter = budget.meter();
        let mut effort = 0_usize;
        while !left.is_empty() {
            // With no time left, a large set keeps the order that it has.
            effort = effort.saturating_add(left.len() * members.div_ceil(64));
            let stopped = meter.check().err().filter(|_| effort > EFFORT_TO_ORDER_ANYWAY);
            fewest.gave_up = fewest.gave_up.or(stopped);
            let candidates = if stopped.is_some() { &left[..1] } else { &left[..] };
            let with = |&next: &usize| {
                let mut more = covered.clone();
                more.add_all(sets[next]);
                weigh(&more)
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
    pub(crate) fn pick<T>(&self, items: Vec<T>) -> Vec<T> {
        let mut items = Vec::from_iter(items.into_iter().map(Some));
        self.chosen.iter().filter_map(|&index| items[index].take()).collect()
    }
}
