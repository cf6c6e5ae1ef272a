//! The queues of some patterns, cut to the pieces that can matter.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tetris_geometry::Piece;
use tetris_notation::{Keep, Pattern, Sequence};
use tetris_search::{Budget, GaveUp, Meter};
use tetris_solver::{PieceCounts, QueueList, QueueSet, Ranking};

use crate::{Dealer, Rate};

/// What a queue takes while a table is sorted.
const BYTES_A_ROW: usize = 160;

/// The queues of a study, cut to the pieces that can matter, and numbered. A start stands for all the
/// queues of its sequence that begin so, and the [`QueueSet`]s of a result are sets of starts.
#[derive(Clone, Debug)]
pub struct Starts {
    dealer: Dealer,
    /// By the length of a pattern, how many pieces of a start matter, a held one included.
    lengths: Vec<usize>,
    /// For each pattern, the number just past its last start.
    ends: Vec<u32>,
    /// With distinct queues, the starts that no earlier one equals.
    counted: Option<QueueSet>,
    overlap: usize,
}

impl Starts {
    /// `matter` says how many pieces of a queue of some length can matter.
    pub(crate) fn new(
        dealer: &Dealer,
        matter: impl Fn(usize) -> usize,
        budget: &Budget<'_>,
    ) -> Result<Self, GaveUp> {
        let mut meter = budget.meter();
        meter.take(dealer.pattern.bytes())?;
        let length_of_start = |written: usize| {
            let whole = written + dealer.held.iter().len();
            match matter(whole) {
                // Queues that cannot succeed are still told apart. One pattern has no two alike.
                0 if dealer.distinct && dealer.pattern.len() > 1 => whole,
                cut => cut,
            }
        };
        let lengths = (0..=Pattern::MAX_PIECES).map(length_of_start).collect();
        let mut starts =
            Self { dealer: dealer.clone(), lengths, ends: Vec::new(), counted: None, overlap: 0 };
        for pattern in starts.dealer.pattern.iter() {
            meter.spend(1)?;
            let end = u32::try_from(starts.count() as u64 + starts.start_of(pattern).total());
            meter.push(&mut starts.ends, end.or(Err(GaveUp::Size))?)?;
        }
        if starts.longest() == 0 {
            return Ok(starts);
        }
        if starts.dealer.distinct {
            starts.counted = Some(starts.first_of_each(&mut meter)?);
        } else if starts.ends.len() > 1
            && let Ok((_, overlap)) = starts.firsts_and_overlap(&mut meter)
        {
            starts.overlap = overlap;
        }
        Ok(starts)
    }

    /// The starts that count again, as an earlier sequence of the pattern has them too.
    pub fn overlap(&self) -> usize {
        self.overlap
    }

    /// The queues that have none of the starts that `succeed`. Each is as it was written, without a
    /// held piece. They are made as they are read, since they may be very many.
    pub fn failing(&self, succeed: &QueueSet) -> impl Iterator<Item = Vec<Piece>> {
        let fails = |&number: &usize| !succeed.contains(number) && self.is_counted(number);
        (0..self.count()).filter(fails).flat_map(|number| self.queues_of(number))
    }

    /// Each distinct queue, cut to the pieces that can matter, with the number of its start.
    ///
    /// # Errors
    /// If telling them apart passes the budget.
    pub fn cut_queues(
        &self,
        meter: &mut Meter<'_>,
    ) -> Result<impl Iterator<Item = (Vec<Piece>, usize)> + use<'_>, GaveUp> {
        let firsts = self.first_of_each(meter)?;
        let numbers = (0..self.count()).filter(move |&number| firsts.contains(number));
        Ok(numbers.flat_map(|number| self.rows_of(number).map(move |queue| (queue, number))))
    }

    /// The budget, less the memory that the starts take.
    pub(crate) fn rest_of<'a>(&self, budget: &Budget<'a>) -> Budget<'a> {
        let own = self.dealer.pattern.bytes() + self.ends.capacity() * size_of::<u32>();
        budget.clone().memory(budget.meter().bytes_left().saturating_sub(own))
    }

    /// The starts that no earlier one equals.
    fn first_of_each(&self, meter: &mut Meter<'_>) -> Result<QueueSet, GaveUp> {
        Ok(self.firsts_and_overlap(meter)?.0)
    }

    /// Those starts, and the number of others that repeat one of another pattern.
    fn firsts_and_overlap(&self, meter: &mut Meter<'_>) -> Result<(QueueSet, usize), GaveUp> {
        meter.take(self.count() / 8)?;
        let can_repeat =
            self.ends.len() > 1 || self.dealer.pattern.iter().any(|it| self.is_cut(it));
        let mut overlap = 0;
        let mut firsts = QueueSet::none_of(self.count());
        let mut seen = FxHashMap::default();
        let mut start = Vec::new();
        for number in 0..self.count() {
            meter.spend(1)?;
            if can_repeat {
                start.clear();
                self.push_queue(number, &mut start);
                let packed = start
                    .iter()
                    .fold(0_u128, |bits, piece| bits << 3 | (piece.index() as u128 + 1));
                meter.make_room(&mut seen)?;
                // An empty start stands for queues that are too short, and says nothing about them.
                let pattern = self.pattern_of(number) as u32;
                if !start.is_empty()
                    && let Some(last_in) = seen.insert(packed, pattern)
                {
                    overlap += usize::from(last_in != pattern);
                    continue;
                }
            }
            firsts.insert(number);
        }
        Ok((firsts, overlap))
    }

    /// Whether the pieces that matter end within a part that is listed. Its queues then count as a
    /// start each, so that starts repeat.
    fn is_cut(&self, pattern: Sequence<'_>) -> bool {
        let numbered = self.dealer.held.iter().len() + self.start_of(pattern).queue_len();
        numbered > self.lengths[pattern.queue_len()]
    }

    fn pattern_of(&self, number: usize) -> usize {
        self.ends.partition_point(|&end| end as usize <= number)
    }

    /// All the pieces that a start's queues are dealt, and the rest of their last draw's set.
    pub(crate) fn supply(&self, number: usize) -> PieceCounts {
        let (pattern, within) = self.locate(number);
        self.dealer.supply(pattern, self.start_of(pattern), within)
    }

    /// How many of a pattern's own pieces matter, and so without a held one.
    fn written_length(&self, pattern: Sequence<'_>) -> usize {
        self.lengths[pattern.queue_len()].saturating_sub(self.dealer.held.iter().len())
    }

    fn start_of<'p>(&self, pattern: Sequence<'p>) -> Sequence<'p> {
        pattern.start(self.written_length(pattern))
    }

    /// The pattern of a start, and its number within that.
    fn locate(&self, number: usize) -> (Sequence<'_>, u64) {
        let index = self.pattern_of(number);
        let first = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        (self.dealer.pattern.get(index), number as u64 - u64::from(first))
    }

    /// Ranks by `weigh`, unless each start stands for as many queues as any other.
    pub(crate) fn ranking<'r>(
        &self,
        limit: Option<usize>,
        weigh: &'r (dyn Fn(&QueueSet) -> u64 + Sync),
    ) -> Ranking<'r> {
        let has_repeats = self.counted.as_ref().is_some_and(|it| it.len() < self.count());
        let mut ranking = Ranking::default();
        ranking.limit = limit;
        ranking.weigh = (self.ends.len() > 1 || has_repeats).then_some(weigh);
        ranking
    }

    /// The queues that a table has a row for: the start itself, or each that is too short to have one.
    fn rows_of(&self, number: usize) -> impl Iterator<Item = Vec<Piece>> {
        let (whole, within) = self.locate(number);
        let (shown, numbers, length) = match self.lengths[whole.queue_len()] {
            0 => (whole, 0..whole.total(), usize::MAX),
            length => (self.start_of(whole), within..within + 1, length),
        };
        numbers.map(move |number| {
            let mut queue = Vec::from_iter(self.dealer.held);
            shown.push_queue(number, &mut queue);
            queue.truncate(length);
            queue
        })
    }

    /// Each distinct queue with the number of its start, in the order of solution-finder's `cover`.
    /// It is whole, unless only distinct starts count.
    ///
    /// # Errors
    /// If they pass the budget.
    pub fn sorted_queues(&self, meter: &mut Meter<'_>) -> Result<Vec<(Vec<Piece>, usize)>, GaveUp> {
        let place = |piece: &Piece| Keep::ORDER.iter().position(|other| other == piece);
        let mut sorted = BTreeMap::new();
        for number in (0..self.count()).filter(|&number| self.is_counted(number)) {
            for queue in self.queues_of(number) {
                meter.spend(16)?;
                meter.take(BYTES_A_ROW)?;
                let packed =
                    queue.iter().filter_map(place).fold(1, |bits, it| bits << 3 | it as u128);
                sorted.entry(packed).or_insert((queue, number));
            }
        }
        Ok(sorted.into_values().collect())
    }

    fn is_counted(&self, number: usize) -> bool {
        self.counted.as_ref().is_none_or(|counted| counted.contains(number))
    }

    /// The queues that a start counts for, as they were written, and so without a held piece.
    fn queues_of(&self, number: usize) -> impl Iterator<Item = Vec<Piece>> {
        let (whole, within) = self.locate(number);
        let start = self.start_of(whole);
        let matter = self.written_length(whole);
        let (shown, length) =
            if self.counted.is_some() { (start, matter) } else { (whole, usize::MAX) };
        let queues_each = shown.total() / start.total();
        (within * queues_each..(within + 1) * queues_each).map(move |number| {
            let mut queue = Vec::new();
            shown.push_queue(number, &mut queue);
            queue.truncate(length);
            queue
        })
    }

    /// The queues that each start of a pattern stands for.
    fn queues_each(&self, pattern: Sequence<'_>) -> u64 {
        pattern.total() / self.start_of(pattern).total()
    }

    /// The number of queues that count.
    pub(crate) fn total(&self) -> u64 {
        self.counted.as_ref().map_or(self.dealer.pattern.total(), |counted| counted.len() as u64)
    }

    /// The rate of the queues that begin with these starts.
    pub fn rate(&self, starts: &QueueSet) -> Rate {
        let total = self.dealer.pattern.total();
        match &self.counted {
            Some(counted) => {
                let mut among_counted = starts.clone();
                among_counted.keep_only(counted);
                Rate { count: among_counted.len() as u64, total: counted.len() as u64 }
            }
            // Most sets have far fewer members than a file has lines.
            None if starts.len() < self.ends.len() / 8 => {
                Rate { count: starts.iter().map(|number| self.weight(number)).sum(), total }
            }
            None => {
                let mut count = 0;
                let mut first = 0;
                for (pattern, &end) in self.dealer.pattern.iter().zip(&self.ends) {
                    if let found @ 1.. = starts.len_in(first..end as usize) {
                        count += found as u64 * self.queues_each(pattern);
                    }
                    first = end as usize;
                }
                Rate { count, total }
            }
        }
    }
}

impl QueueList for Starts {
    fn count(&self) -> usize {
        self.ends.last().map_or(0, |&end| end as usize)
    }

    fn longest(&self) -> usize {
        self.dealer
            .pattern
            .iter()
            .map(|pattern| self.lengths[pattern.queue_len()])
            .fold(0, usize::max)
    }

    fn push_queue(&self, number: usize, pieces: &mut Vec<Piece>) {
        let (pattern, within) = self.locate(number);
        let end = pieces.len() + self.lengths[pattern.queue_len()];
        pieces.extend(self.dealer.held);
        self.start_of(pattern).push_queue(within, pieces);
        pieces.truncate(end);
    }

    fn weight(&self, number: usize) -> u64 {
        match &self.counted {
            Some(counted) => counted.contains(number).into(),
            None => self.queues_each(self.locate(number).0),
        }
    }
}
