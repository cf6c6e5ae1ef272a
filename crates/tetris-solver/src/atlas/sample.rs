//! A few queues that have the same atlas as many.

use rustc_hash::FxHashMap;
use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use crate::multiset::Multiset;
use crate::rules::Goal;
use crate::{Leftovers, QueueList, Rules};

/// Some queues of a list, by their numbers there.
pub(super) struct Sample<'a> {
    queues: &'a dyn QueueList,
    pub(super) numbers: Vec<u32>,
}

impl<'a> Sample<'a> {
    /// A tiling's orders depend only on which pieces some queue with the tiling's pieces has dealt by
    /// each turn. So a queue is kept only if it is the first to deal some such pieces.
    pub(super) fn new(
        queues: &'a dyn QueueList,
        (rules, goals): (&Rules, &[Goal]),
        leftovers: Option<Leftovers<'_>>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, GaveUp> {
        let mut kinds = FxHashMap::default();
        let mut dealt = FxHashMap::default();
        let mut numbers = Vec::new();
        let mut queue = Vec::new();
        for number in 0..queues.count() {
            queue.clear();
            queues.push_queue(number, &mut queue);
            meter.spend(queue.len())?;
            let supply = leftovers.map(|it| (it.supply)(number));
            let before = dealt.len();
            for &goal in goals.iter().filter(|&&goal| rules.allow(goal, queue.len())) {
                let reachable = rules.reachable(goal, &queue);
                meter.make_room(&mut kinds)?;
                let new = kinds.len();
                let kind =
                    *kinds.entry((goal.pieces, Multiset::of(reachable), supply)).or_insert(new);
                let mut so_far = Multiset::default();
                for &piece in reachable {
                    so_far = so_far.with(piece);
                    meter.make_room(&mut dealt)?;
                    dealt.insert((kind, so_far), ());
                }
            }
            if dealt.len() > before {
                meter.push(&mut numbers, number as u32)?;
            }
        }
        Ok(Self { queues, numbers })
    }
}

impl QueueList for Sample<'_> {
    fn count(&self) -> usize {
        self.numbers.len()
    }

    fn longest(&self) -> usize {
        self.queues.longest()
    }

    fn push_queue(&self, number: usize, pieces: &mut Vec<Piece>) {
        self.queues.push_queue(self.numbers[number] as usize, pieces);
    }
}
