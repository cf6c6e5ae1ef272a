//! A pattern as a set of pieces for each place in its queues, and the numbering of those queues.

use tetris_geometry::Piece;

/// One byte: a bit for each piece of the set, and one more if the place continues a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place(u8);

const CONTINUES: u8 = 1 << 7;

pub(super) fn bit_of(piece: Piece) -> u8 {
    1 << piece.index()
}

impl Place {
    /// The first place of a draw from `set`.
    pub(super) fn first(set: u8) -> Self {
        Self(set)
    }

    /// A later place, which cannot repeat a piece of the same draw.
    pub(super) fn later(set: u8) -> Self {
        Self(set | CONTINUES)
    }

    fn set(self) -> u8 {
        self.0 & !CONTINUES
    }

    fn continues(self) -> bool {
        self.0 & CONTINUES != 0
    }
}

/// A pattern, or its first places. Its queues are numbered, so that none need be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternRef<'a> {
    places: &'a [Place],
}

impl<'a> PatternRef<'a> {
    pub(super) fn new(places: &'a [Place]) -> Self {
        Self { places }
    }

    /// The number of pieces in each queue.
    pub fn queue_len(self) -> usize {
        self.places.len()
    }

    /// The number of queues.
    pub fn total(self) -> u64 {
        self.choices().fold(1, |total: u64, choices| total.saturating_mul(choices.into()))
    }

    /// The pattern of the first `pieces` places. Each of its queues starts equally many of these,
    /// and their numbers are adjacent.
    pub fn start(self, pieces: usize) -> Self {
        Self { places: &self.places[..pieces.min(self.places.len())] }
    }

    /// Appends the queue with this number, counted from 0.
    pub fn push_queue(self, mut number: u64, queue: &mut Vec<Piece>) {
        // The number's digits, in a mixed radix, say which of the pieces that are left comes next.
        let mut digits = [0; u64::BITS as usize];
        for (digit, choices) in digits.iter_mut().zip(self.choices()) {
            *digit = choices;
        }
        for digit in digits[..self.places.len()].iter_mut().rev() {
            let choices = u64::from(*digit);
            *digit = (number % choices) as u8;
            number /= choices;
        }
        let mut left = 0;
        for (place, digit) in self.places.iter().zip(digits) {
            if !place.continues() {
                left = place.set();
            }
            let from_chosen = (0..digit).fold(left, |set, _| set & (set - 1));
            let piece = Piece::ALL[from_chosen.trailing_zeros() as usize];
            left &= !bit_of(piece);
            queue.push(piece);
        }
    }

    /// For each place, the number of pieces that can stand there after any start.
    fn choices(self) -> impl Iterator<Item = u8> {
        self.places.iter().scan(0, |choices, place| {
            *choices =
                if place.continues() { *choices - 1 } else { place.set().count_ones() as u8 };
            Some(*choices)
        })
    }
}
