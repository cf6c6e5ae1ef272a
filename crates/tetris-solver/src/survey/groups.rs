//! Sorting queues by the pieces that they start with, since those share their tilings.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tetris_search::GaveUp;

use crate::matcher::MAX_BATCH;
use crate::multiset::Multiset;
use crate::rules::Goal;
use crate::{QueueList, QueueSet, Solver};

/// Queues whose starts hold the same pieces.
pub(super) struct Group {
    pub(super) pieces: Multiset,
    pub(super) numbers: Vec<u32>,
}

/// What a group costs beside its numbers, in a table and in lists.
const GROUP_BYTES: usize = 160;
/// So many queues are sorted between two looks at the budget.
const QUEUES_A_CHECK: usize = 1 << 12;

impl Solver<'_> {
    /// The queues that may aim at `goal`, but for those in `settled`. No group passes [`MAX_BATCH`].
    pub(super) fn groups(
        &self,
        goal: Goal,
        queues: &dyn QueueList,
        settled: &QueueSet,
    ) -> Result<Vec<Group>, GaveUp> {
        let mut kept = self.budget.meter();
        let mut groups = BTreeMap::<Multiset, Vec<Vec<u32>>>::new();
        let firsts = Vec::from_iter((0..queues.count()).step_by(MAX_BATCH));
        // A round at a time, so that the parts never take much memory beside the whole.
        for round in firsts.chunks(4) {
            kept.check()?;
            for part in self.each(round, &|&first, _| self.sort_part(goal, queues, first, settled))
            {
                for (pieces, numbers) in part? {
                    let batches = groups.entry(pieces).or_default();
                    kept.take(2 * size_of_val(&numbers[..]))?;
                    match batches.last_mut().filter(|last| last.len() + numbers.len() <= MAX_BATCH)
                    {
                        Some(last) => last.extend(numbers),
                        None => {
                            kept.take(GROUP_BYTES)?;
                            batches.push(numbers);
                        }
                    }
                }
            }
        }
        let split = |(pieces, batches): (_, Vec<_>)| {
            batches.into_iter().map(move |numbers| Group { pieces, numbers })
        };
        Ok(groups.into_iter().flat_map(split).collect())
    }

    fn sort_part(
        &self,
        goal: Goal,
        queues: &dyn QueueList,
        first: usize,
        settled: &QueueSet,
    ) -> Result<FxHashMap<Multiset, Vec<u32>>, GaveUp> {
        let mut meter = self.budget.meter();
        let mut groups = FxHashMap::<Multiset, Vec<u32>>::default();
        let mut queue = Vec::new();
        for number in
            (first..queues.count().min(first + MAX_BATCH)).filter(|&it| !settled.contains(it))
        {
            if number.is_multiple_of(QUEUES_A_CHECK) {
                meter.check()?;
            }
            queue.clear();
            queues.push_queue(number, &mut queue);
            if self.rules.allow(goal, queue.len()) {
                let pieces = Multiset::of(self.rules.reachable(goal, &queue));
                groups.entry(pieces).or_default().push(number as u32);
            }
        }
        Ok(groups)
    }
}
