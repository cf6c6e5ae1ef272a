//! Many queues side by side, a bit each, and which of them offer some pieces in time.
//!
//! With hold, a queue allows an order exactly if for each `n` its first `n + 1` pieces include the
//! first `n` that are played. Without hold they are its first `n`. So what is in hold needs no state:
//! it is enough to know, for a multiset of played pieces, which queues have offered it by then.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};

use rustc_hash::FxHashMap;
use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use crate::QueueList;
use crate::multiset::Multiset;
use crate::queues::ones;

/// The most queues to match at once, which bounds the memory of their masks.
pub(crate) const MAX_BATCH: usize = 1 << 17;

const WORDS: usize = 8;
pub(crate) const BLOCK_QUEUES: usize = 64 * WORDS;

/// A bit for each of 512 queues. It is one cache line, or two vector registers.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Block([u64; WORDS]);

impl Block {
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn and(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn or(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn without(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }
}

/// The number of queues that have a bit in `blocks`.
pub(crate) fn count_of(blocks: &[Block]) -> usize {
    blocks.iter().flat_map(|block| block.0).map(|word| word.count_ones() as usize).sum()
}

fn set_bit(blocks: &mut [Block], index: usize) {
    blocks[index / BLOCK_QUEUES].insert(index % BLOCK_QUEUES);
}

fn bits(blocks: &[Block]) -> impl Iterator<Item = usize> {
    let in_block =
        |(index, block): (usize, _)| ones(block).map(move |bit| index * BLOCK_QUEUES + bit);
    blocks.iter().map(|block| &block.0[..]).enumerate().flat_map(in_block)
}

/// The starts of some queues.
pub(crate) struct Batch {
    numbers: Vec<u32>,
    /// Each start takes `places` entries. One that is a piece short ends in `None`.
    pieces: Vec<Option<Piece>>,
    places: usize,
    hold: bool,
}

impl Batch {
    /// Those of the queues with these numbers that have at least `to_play` pieces.
    pub(crate) fn new(
        queues: &dyn QueueList,
        numbers: impl Iterator<Item = usize>,
        to_play: usize,
        hold: bool,
    ) -> Self {
        Self::for_any_of(queues, numbers, to_play..=to_play, hold)
    }

    /// The same, where the number of pieces to play is not settled.
    pub(crate) fn for_any_of(
        queues: &dyn QueueList,
        numbers: impl Iterator<Item = usize>,
        to_play: RangeInclusive<usize>,
        hold: bool,
    ) -> Self {
        let places = to_play.end() + usize::from(hold);
        let mut batch = Self { numbers: Vec::new(), pieces: Vec::new(), places, hold };
        let mut queue = Vec::new();
        for number in numbers {
            queue.clear();
            queues.push_queue(number, &mut queue);
            if queue.len() >= *to_play.start() {
                batch.numbers.push(number as u32);
                batch.pieces.extend((0..places).map(|place| queue.get(place).copied()));
            }
        }
        batch
    }

    fn queue(&self, index: usize) -> &[Option<Piece>] {
        &self.pieces[index * self.places..][..self.places]
    }
}

pub(crate) struct Matcher {
    batch: Batch,
    /// The queues that are still to be tried.
    pub(crate) open: Vec<Block>,
    open_count: usize,
    /// Those of them that the last tiling covers.
    pub(crate) covered: Vec<Block>,
    /// By place and piece, and then by `n`, the queues that have more than `n` of it up to there.
    have_more_than: Vec<[Vec<Vec<Block>>; 7]>,
    /// Each multiset that has been asked for, and that some queue offers in time.
    offers: Vec<OfferLinks>,
    offer_of: FxHashMap<Multiset, Option<Offer>>,
    /// For each of those in turn, the queues that offer it.
    masks: Vec<Block>,
}

/// Some played pieces that a queue offers in time. It holds until the matcher closes any queue.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Offer(u32);

impl Offer {
    /// No piece has been played.
    pub(crate) const START: Self = Self(0);
}

struct OfferLinks {
    played: Multiset,
    /// The offer with each further piece, once those are known.
    next: Option<[Option<Offer>; 7]>,
}

impl Matcher {
    /// About what it takes to hold so many queues, before any mask is asked for.
    pub(crate) fn bytes_for(queues: usize, to_play: usize) -> usize {
        // A queue has its number twice, and for each place a byte and some 24 bits of counts.
        queues * (2 * size_of::<u32>() + 4 * (to_play + 1))
    }

    pub(crate) fn new(batch: Batch) -> Self {
        let count = batch.numbers.len();
        let none = vec![Block::default(); count.div_ceil(BLOCK_QUEUES)];
        let mut open = none.clone();
        let mut have_here = vec![vec![none.clone(); Piece::ALL.len()]; batch.places];
        for index in 0..count {
            set_bit(&mut open, index);
            for (by_piece, piece) in have_here.iter_mut().zip(batch.queue(index)) {
                if let Some(piece) = piece {
                    set_bit(&mut by_piece[piece.index()], index);
                }
            }
        }
        let mut so_far: [Vec<Vec<Block>>; 7] = Default::default();
        let mut have_more_than = Vec::new();
        for by_piece in have_here {
            for (tallies, have_one) in so_far.iter_mut().zip(by_piece) {
                add_one(tallies, have_one);
            }
            have_more_than.push(so_far.clone());
        }
        Self {
            batch,
            masks: open.clone(),
            open,
            open_count: count,
            covered: none,
            have_more_than,
            offers: vec![OfferLinks { played: Multiset::default(), next: None }],
            offer_of: FxHashMap::default(),
        }
    }

    /// For each piece, the offer once that is played too, if any queue allows it.
    #[inline]
    pub(crate) fn next_offers(
        &mut self,
        offer: Offer,
        meter: &mut Meter<'_>,
    ) -> Result<[Option<Offer>; 7], GaveUp> {
        match self.offers[offer.0 as usize].next {
            Some(next) => Ok(next),
            None => self.find_next_offers(offer, meter),
        }
    }

    #[cold]
    fn find_next_offers(
        &mut self,
        offer: Offer,
        meter: &mut Meter<'_>,
    ) -> Result<[Option<Offer>; 7], GaveUp> {
        let played = self.offers[offer.0 as usize].played;
        let mut next = [None; 7];
        for piece in Piece::ALL {
            let more = played.with(piece);
            next[piece.index()] = match self.offer_of.get(&more) {
                Some(&known) => known,
                None => self.add_offer(more, meter)?,
            };
        }
        self.offers[offer.0 as usize].next = Some(next);
        Ok(next)
    }

    fn add_offer(
        &mut self,
        played: Multiset,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Offer>, GaveUp> {
        let start = self.masks.len();
        let last_seen = played.len() + usize::from(self.batch.hold) - 1;
        let tallies = self.have_more_than.get(last_seen);
        let have_enough = |piece: Piece| tallies?[piece.index()].get(played.count(piece) - 1);
        if played.kinds().all(|piece| have_enough(piece).is_some()) {
            meter.spend(self.open.len())?;
            for &open in &self.open {
                meter.push(&mut self.masks, open)?;
            }
            for enough in played.kinds().filter_map(have_enough) {
                for (mask, enough) in self.masks[start..].iter_mut().zip(enough) {
                    *mask = mask.and(enough);
                }
            }
        }
        let is_offered = !self.masks[start..].iter().all(Block::is_empty);
        let offer = is_offered.then_some(Offer(self.offers.len() as u32));
        match offer {
            Some(_) => self.offers.push(OfferLinks { played, next: None }),
            None => self.masks.truncate(start),
        }
        self.offer_of.insert(played, offer);
        Ok(offer)
    }

    /// The pieces of an offer.
    pub(crate) fn played(&self, offer: Offer) -> Multiset {
        self.offers[offer.0 as usize].played
    }

    /// The queues of one block that make an offer.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn mask(&self, offer: Offer, block: usize) -> &Block {
        &self.masks[offer.0 as usize * self.open.len() + block]
    }

    /// Visits each queue that has a bit in `blocks`, by its number in the whole list.
    pub(crate) fn each_number(&self, blocks: &[Block], mut visit: impl FnMut(usize)) {
        let words = blocks.iter().flat_map(|block| block.0);
        for (mut word, numbers) in words.zip(self.batch.numbers.chunks(64)) {
            while word != 0 {
                visit(numbers[word.trailing_zeros() as usize] as usize);
                word &= word - 1;
            }
        }
    }

    /// The queues, sorted by what `key_of` says of their numbers.
    pub(crate) fn sorted_by(&self, key_of: &dyn Fn(usize) -> u32) -> BTreeMap<u32, Vec<Block>> {
        let mut sorted = BTreeMap::new();
        for (index, &number) in self.batch.numbers.iter().enumerate() {
            let none = || vec![Block::default(); self.open.len()];
            set_bit(sorted.entry(key_of(number as usize)).or_insert_with(none), index);
        }
        sorted
    }

    pub(crate) fn go_on_while_open(&self) -> ControlFlow<()> {
        if self.open_count == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn open_count(&self) -> usize {
        self.open_count
    }

    /// The numbers of the queues that the last tiling covers.
    pub(crate) fn last_covered(&self) -> impl Iterator<Item = usize> {
        bits(&self.covered).map(|index| self.batch.numbers[index] as usize)
    }

    /// Whether the first of these queues makes an offer.
    pub(crate) fn first_makes(&self, queues: &[Block]) -> impl Fn(Offer) -> bool {
        let first = bits(queues).next();
        move |offer| {
            first.is_some_and(|index| {
                self.mask(offer, index / BLOCK_QUEUES).0[index / 64 % WORDS] >> (index % 64) & 1
                    == 1
            })
        }
    }

    /// The last queue that is still open, which then counts as the only one covered.
    pub(crate) fn single_out(&mut self) -> Option<Vec<Piece>> {
        let index = bits(&self.open).last()?;
        self.covered.fill(Block::default());
        set_bit(&mut self.covered, index);
        Some(self.batch.queue(index).iter().flatten().copied().collect())
    }

    /// Stops trying the queues that are covered. Once few are left they move closer together.
    pub(crate) fn close_covered(&mut self, meter: &mut Meter<'_>) {
        for (open, covered) in self.open.iter_mut().zip(&self.covered) {
            for (open, covered) in open.0.iter_mut().zip(covered.0) {
                *open &= !covered;
                self.open_count -= covered.count_ones() as usize;
            }
        }
        if self.open.len() > 1 && self.open_count < self.batch.numbers.len() / 3 {
            meter.give_back((self.masks.capacity() - self.open.len()) * size_of::<Block>());
            let batch = &self.batch;
            let numbers = bits(&self.open).map(|index| batch.numbers[index]).collect();
            let pieces = bits(&self.open).flat_map(|index| batch.queue(index)).copied().collect();
            *self = Self::new(Batch { numbers, pieces, ..*batch });
        }
    }
}

/// Counts one more piece for the queues in `carry`, where `tallies[n]` has those with more than `n`.
fn add_one(tallies: &mut Vec<Vec<Block>>, mut carry: Vec<Block>) {
    for tally in tallies.iter_mut() {
        for (had, carry) in tally.iter_mut().zip(&mut carry) {
            let had_already = had.and(carry);
            *had = had.or(carry);
            *carry = had_already;
        }
    }
    if !carry.iter().all(Block::is_empty) {
        tallies.push(carry);
    }
}
