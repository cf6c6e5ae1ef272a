//! Queues in the order of a dictionary, so that those which begin alike stand together.

use std::ops::Range;

use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use crate::QueueList;
use crate::queues::Expanded;

/// A queue's *place* is its index here, and its *number* that in the list that it came from.
pub(crate) struct Sorted {
    pub(crate) queues: Expanded,
    numbers: Vec<u32>,
    /// For each place, and for the end, the weight of the queues before it.
    weights_before: Vec<u64>,
}

impl Sorted {
    pub(crate) fn new(list: &dyn QueueList, meter: &mut Meter<'_>) -> Result<Self, GaveUp> {
        let queues = Expanded::new(list, meter)?;
        meter.take(list.count().saturating_mul(3 * size_of::<u32>() + size_of::<u64>()))?;
        let mut numbers = Vec::from_iter(0..list.count() as u32);
        // Runs are split by one piece at a time, since the budget cannot stop a sort by comparison.
        let mut by_piece: [Vec<u32>; 8] = Default::default();
        let mut unsorted = vec![(0..numbers.len(), 0)];
        while let Some((run, nth)) = unsorted.pop() {
            for &number in &numbers[run.clone()] {
                meter.spend(1)?;
                let piece = queues.queue(number as usize).get(nth);
                by_piece[piece.map_or(0, |piece| 1 + piece.index())].push(number);
            }
            let mut start = run.start;
            for (kind, alike) in by_piece.iter_mut().enumerate() {
                let part = start..start + alike.len();
                numbers[part.clone()].copy_from_slice(alike);
                start = part.end;
                // The first kind is the queues that have ended.
                if kind > 0 && alike.len() > 1 {
                    unsorted.push((part, nth + 1));
                }
                alike.clear();
            }
        }
        let mut weights_before = Vec::with_capacity(numbers.len() + 1);
        let mut total = 0;
        for &number in &numbers {
            meter.spend(1)?;
            weights_before.push(total);
            total += list.weight(number as usize);
        }
        weights_before.push(total);
        Ok(Self { queues, numbers, weights_before })
    }

    pub(crate) fn places(&self) -> Range<usize> {
        0..self.numbers.len()
    }

    pub(crate) fn number(&self, place: usize) -> usize {
        self.numbers[place] as usize
    }

    pub(crate) fn queue(&self, place: usize) -> &[Piece] {
        self.queues.queue(self.number(place))
    }

    /// The first so many pieces of a queue, or all that it has.
    pub(crate) fn start(&self, place: usize, pieces: usize) -> &[Piece] {
        let queue = self.queue(place);
        &queue[..pieces.min(queue.len())]
    }

    pub(crate) fn weight(&self, places: Range<usize>) -> u64 {
        self.weights_before[places.end] - self.weights_before[places.start]
    }

    /// Cuts `places` into runs that have their first so many pieces in common.
    pub(crate) fn alike_in(
        &self,
        pieces: usize,
        mut places: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let start = self.start(places.clone().next()?, pieces);
            let is_alike = |&number: &u32| {
                let queue = self.queues.queue(number as usize);
                &queue[..pieces.min(queue.len())] == start
            };
            let run =
                places.start..places.start + self.numbers[places.clone()].partition_point(is_alike);
            places.start = run.end;
            Some(run)
        })
    }
}
