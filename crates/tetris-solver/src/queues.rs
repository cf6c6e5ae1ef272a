//! Many queues: a numbered list of them, and sets of those numbers.

use std::ops::Range;

use tetris_geometry::Piece;
use tetris_search::{Budget, GaveUp, Meter};

/// Queues that are known by their numbers, so that a pattern need not be expanded.
pub trait QueueList: Sync {
    /// The number of queues.
    fn count(&self) -> usize;

    /// The number of pieces in the longest.
    fn longest(&self) -> usize;

    /// Appends the pieces of the queue with this number.
    fn push_queue(&self, number: usize, pieces: &mut Vec<Piece>);

    /// How many times the queue with this number counts, where a best choice is sought.
    fn weight(&self, _number: usize) -> u64 {
        1
    }
}

impl<Q: AsRef<[Piece]> + Sync> QueueList for [Q] {
    fn count(&self) -> usize {
        self.len()
    }

    fn longest(&self) -> usize {
        self.iter().map(|queue| queue.as_ref().len()).max().unwrap_or(0)
    }

    fn push_queue(&self, number: usize, pieces: &mut Vec<Piece>) {
        pieces.extend_from_slice(self[number].as_ref());
    }
}

/// Any list, as one that can be a `dyn QueueList`. A search that takes that is compiled once, here,
/// and not again in each caller.
pub(crate) struct Borrowed<'a, Q: ?Sized>(pub(crate) &'a Q);

impl<Q: QueueList + ?Sized> QueueList for Borrowed<'_, Q> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn longest(&self) -> usize {
        self.0.longest()
    }

    fn push_queue(&self, number: usize, pieces: &mut Vec<Piece>) {
        self.0.push_queue(number, pieces);
    }

    fn weight(&self, number: usize) -> u64 {
        self.0.weight(number)
    }
}

/// A list that is written out, since making a queue from its number takes longer than using it.
pub(crate) struct Expanded {
    pieces: Vec<Piece>,
    /// Where each queue starts, and where the last ends.
    bounds: Vec<u32>,
    longest: usize,
}

impl Expanded {
    pub(crate) fn if_short(queues: &dyn QueueList) -> Option<Self> {
        const MOST_PIECES: usize = 1 << 19;
        let is_short = Self::most_pieces(queues) <= MOST_PIECES;
        is_short.then(|| Self::new(queues, &mut Budget::new().memory(usize::MAX).meter()).ok())?
    }

    pub(crate) fn new(queues: &dyn QueueList, meter: &mut Meter<'_>) -> Result<Self, GaveUp> {
        let most_pieces = Self::most_pieces(queues);
        u32::try_from(most_pieces).or(Err(GaveUp::Size))?;
        meter.take(most_pieces.saturating_add(queues.count().saturating_mul(size_of::<u32>())))?;
        let mut pieces = Vec::with_capacity(most_pieces);
        let mut bounds = Vec::with_capacity(queues.count() + 1);
        bounds.push(0);
        for number in 0..queues.count() {
            meter.spend(1)?;
            queues.push_queue(number, &mut pieces);
            bounds.push(pieces.len() as u32);
        }
        Ok(Self { pieces, bounds, longest: queues.longest() })
    }

    fn most_pieces(queues: &dyn QueueList) -> usize {
        queues.count().saturating_mul(queues.longest() + 1)
    }

    pub(crate) fn queue(&self, number: usize) -> &[Piece] {
        &self.pieces[self.bounds[number] as usize..self.bounds[number + 1] as usize]
    }
}

impl QueueList for Expanded {
    fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    fn longest(&self) -> usize {
        self.longest
    }

    fn push_queue(&self, number: usize, pieces: &mut Vec<Piece>) {
        pieces.extend(self.queue(number));
    }
}

/// Some of the queues of a [`QueueList`], in a bit each.
///
/// ```
/// use tetris_solver::QueueSet;
///
/// let mut set = QueueSet::none_of(100);
/// set.insert(70);
/// assert_eq!(Vec::from_iter(set.iter()), [70]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct QueueSet {
    words: Box<[u64]>,
}

impl QueueSet {
    /// The empty set, in a list of so many queues.
    pub fn none_of(queues: usize) -> Self {
        Self { words: vec![0; queues.div_ceil(64)].into() }
    }

    /// Whether the queue with this number is in the set.
    pub fn contains(&self, number: usize) -> bool {
        self.words.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// Adds a queue.
    ///
    /// # Panics
    /// If the list has no such queue.
    pub fn insert(&mut self, number: usize) {
        self.words[number / 64] |= 1 << (number % 64);
    }

    /// The number of queues in the set.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The number of queues in the set whose numbers are in `range`.
    pub fn len_in(&self, range: Range<usize>) -> usize {
        let in_word = |index: usize| {
            let below = |number: usize| {
                !u64::MAX.unbounded_shl(number.saturating_sub(64 * index).min(64) as u32)
            };
            (self.words[index] & below(range.end) & !below(range.start)).count_ones() as usize
        };
        (range.start / 64..range.end.div_ceil(64).min(self.words.len())).map(in_word).sum()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// The numbers of the queues, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        ones(&self.words)
    }

    /// Adds the queues of another set of the same list.
    pub fn add_all(&mut self, other: &Self) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word |= other;
        }
    }

    /// Removes the queues that another set of the same list lacks.
    pub fn keep_only(&mut self, other: &Self) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word &= other;
        }
    }
}

/// The indices of the bits that are set, ascending.
pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let without_lowest = |&word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
        let rests = std::iter::successors(Some(word).filter(|&word| word != 0), without_lowest);
        rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}
