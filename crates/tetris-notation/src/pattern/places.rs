//! A pattern as a set of pieces for each place in its queues, and the numbering of those queues.

use tetris_geometry::Piece;

/// The most pieces in a queue.
pub(super) const MAX_PIECES: usize = 32;

/// One byte: a bit for each piece of the set, and one more if the place continues a draw.
/// With no piece, it is filled from the pattern's next [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place(u8);

const CONTINUES: u8 = 1 << 7;

fn bit_of(piece: Piece) -> u8 {
    1 << piece.index()
}

impl Place {
    pub(super) fn only(piece: Piece) -> Self {
        Self(bit_of(piece))
    }

    /// The places of a draw without repeats, from a bag that has each piece at most once.
    pub(super) fn draw(bag: [u8; 7], len: usize) -> impl Iterator<Item = Self> {
        let set = bag.iter().rev().fold(0, |set, count| set << 1 | count);
        (0..len).map(move |index| Self(if index == 0 { set } else { set | CONTINUES }))
    }

    pub(super) fn listed(len: usize) -> impl Iterator<Item = Self> {
        Self::draw([0; 7], len)
    }

    fn set(self) -> u8 {
        self.0 & !CONTINUES
    }

    fn continues(self) -> bool {
        self.0 & CONTINUES != 0
    }

    fn is_listed(self) -> bool {
        self.set() == 0
    }
}

/// The queues of a part that is no plain draw. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    /// End to end, in order.
    pub(super) pieces: Vec<Piece>,
    pub(super) len: usize,
    pub(super) last_draw: LastDraw,
}

/// The draw that a pattern ends with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastDraw {
    /// By [`Piece::index`], how many of each its set has.
    pub bag: [u8; 7],
    /// The pieces that it draws.
    pub len: usize,
}

/// One sequence of a [`Pattern`](super::Pattern), or its first places. Its queues are numbered, so that few need be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sequence<'a> {
    places: &'a [Place],
    tables: &'a [Table],
}

impl<'a> Sequence<'a> {
    pub(super) fn new(places: &'a [Place], tables: &'a [Table]) -> Self {
        Self { places, tables }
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
    /// and their numbers are adjacent. So it is longer if it would end within a part that has a
    /// condition, or a set with repeats or inner sets.
    pub fn start(self, pieces: usize) -> Self {
        let rest = self.places.get(pieces..).unwrap_or_default();
        let in_table = rest.iter().take_while(|place| place.is_listed() && place.continues());
        let places = &self.places[..self.places.len() - rest.len() + in_table.count()];
        let tables = places.iter().filter(|place| place.is_listed() && !place.continues()).count();
        Self { places, tables: &self.tables[..tables] }
    }

    /// Its draws, which do not depend on each other. A part with a condition is one.
    pub(super) fn draws(self) -> impl Iterator<Item = Self> {
        let mut tables = self.tables;
        self.places.chunk_by(|_, next| next.continues()).map(move |places| {
            let own;
            (own, tables) = tables.split_at(places[0].is_listed().into());
            Self { places, tables: own }
        })
    }

    /// Whether it is more than plain draws.
    pub(super) fn has_tables(self) -> bool {
        !self.tables.is_empty()
    }

    pub(super) fn queues(self) -> impl Iterator<Item = Vec<Piece>> {
        (0..self.total()).map(move |number| {
            let mut queue = Vec::new();
            self.push_queue(number, &mut queue);
            queue
        })
    }

    /// The draw that it ends with, whose set holds the rest of the bag.
    pub fn last_draw(self) -> LastDraw {
        match (self.places.last(), self.tables.last()) {
            (Some(place), Some(table)) if place.is_listed() => table.last_draw,
            (Some(place), _) => LastDraw {
                bag: Piece::ALL.map(|piece| u8::from(place.set() & bit_of(piece) != 0)),
                len: 1 + self.places.iter().rev().take_while(|place| place.continues()).count(),
            },
            (None, _) => LastDraw::default(),
        }
    }

    /// Appends the queue with this number, counted from 0.
    pub fn push_queue(self, mut number: u64, queue: &mut Vec<Piece>) {
        // The number's digits, in a mixed radix, say which of the pieces that are left comes next.
        let mut digits = [0; MAX_PIECES];
        for (digit, choices) in digits.iter_mut().zip(self.choices()) {
            *digit = choices;
        }
        for digit in digits[..self.places.len()].iter_mut().rev() {
            let choices = u64::from(*digit);
            *digit = (number % choices) as u32;
            number /= choices;
        }
        let mut tables = self.tables.iter();
        let mut left = 0;
        for (place, &digit) in self.places.iter().zip(&digits) {
            if !place.continues() {
                left = place.set();
            }
            if !place.is_listed() {
                let from_chosen = (0..digit).fold(left, |set, _| set & (set - 1));
                let piece = Piece::ALL[from_chosen.trailing_zeros() as usize];
                left &= !bit_of(piece);
                queue.push(piece);
            } else if !place.continues()
                && let Some(Table { pieces, len, .. }) = tables.next()
            {
                queue.extend(&pieces[digit as usize * len..][..*len]);
            }
        }
    }

    /// For each place, the choices that it has after any start. A table's are all in its first.
    fn choices(self) -> impl Iterator<Item = u32> {
        let mut tables = self.tables.iter().map(|table| (table.pieces.len() / table.len) as u32);
        self.places.iter().scan(0, move |choices, place| {
            *choices = match (place.is_listed(), place.continues()) {
                (false, false) => place.set().count_ones(),
                (false, true) => *choices - 1,
                (true, false) => tables.next()?,
                (true, true) => 1,
            };
            Some(*choices)
        })
    }
}
