//! A bitboard's placements: listed, counted, and with their spins.

use std::num::NonZeroU64;

use tetris_geometry::{KickTable, Piece, TSpin, Turns};

use super::{BitBoard, put_low};
use crate::cpu::{Kernel, QuadJob};
use crate::frames::quad::Quad;
use crate::frames::side_by_side::Generator;
use crate::frames::standard::{CEILING, COLUMNS, Middling, OUTLINES, Rows, Standard, Whole};
use crate::frames::{Bits, Resting, resting_places, rows_for_kicks};
use crate::movegen::best_spin;
use crate::{Placement, Steering};

/// The placements of one piece, from [`BitBoard::placements`]. It owns no memory on the heap.
#[derive(Clone, Debug)]
pub struct Placements {
    piece: Piece,
    /// For each shape, the corners of its hard drops and then those of its steered places.
    corners: [[Whole; 2]; 4],
    /// A bit for each word of `corners` that is not zero.
    words_left: u64,
}

impl Placements {
    fn none(piece: Piece) -> Self {
        Self { piece, corners: Default::default(), words_left: 0 }
    }

    #[cfg_attr(optimised, inline(always))]
    fn add<B: Rows>(&mut self, turns: Turns, resting: Resting<B>) {
        self.corners[turns.index()] = [resting.dropped.to_whole(), resting.steered.to_whole()];
        for (kind, corners) in [resting.dropped, resting.steered].into_iter().enumerate() {
            for word in 0..size_of::<B>() / 8 {
                let index = 16 * turns.index() + 8 * kind + word;
                self.words_left |= u64::from(corners.word(word) != 0) << index;
            }
        }
    }

    /// Removes a placement, and returns its shape, whether it is steered, and its corner.
    #[cfg_attr(optimised, inline(always))]
    fn pop(&mut self) -> Option<(usize, bool, usize)> {
        let index = NonZeroU64::new(self.words_left)?.trailing_zeros() as usize;
        let shape = index / 16;
        let kind = index / 8 % 2;
        let word = &mut self.corners[shape][kind].0[index % 8];
        let corner = 64 * (index % 8) + word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.words_left ^= u64::from(*word == 0) << index;
        Some((shape, kind == 1, corner))
    }
}

impl Iterator for Placements {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        let (shape, is_steered, corner) = self.pop()?;
        Some(Placement {
            piece: self.piece,
            turns: Turns::ALL[shape],
            column: (corner % COLUMNS) as u16,
            is_steered,
            row: (corner / COLUMNS) as u32,
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let mut len = 0;
        let mut words_left = self.words_left;
        while let Some(index) = words_left.pop_highest() {
            len += self.corners[index / 16][index / 8 % 2].0[index % 8].count();
        }
        (len, Some(len))
    }
}

impl ExactSizeIterator for Placements {}

impl BitBoard {
    /// Every resting place that `piece` can get to, within the board's rows.
    ///
    /// Places that cover the same cells are one. Nothing is allocated.
    ///
    /// ```
    /// use tetris_engine::geometry::Piece;
    /// use tetris_engine::{BitBoard, Steering};
    ///
    /// let mut board = BitBoard::EMPTY;
    /// board.play("T00".parse()?)?;
    /// assert_eq!(board.placements(Piece::I, &Steering::HARD).len(), 17);
    /// // A flat I can also slide under the T.
    /// assert_eq!(board.placements(Piece::I, &Steering::SRS).len(), 18);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn placements(&self, piece: Piece, steering: &Steering) -> Placements {
        self.placements_on(Kernel::fastest(), piece, steering)
    }

    /// The placements by each set of instructions that this processor can run, for tests.
    #[doc(hidden)]
    pub fn placements_on_every_kernel(&self, piece: Piece, steering: &Steering) -> Vec<Placements> {
        Kernel::all().map(|kernel| self.placements_on(kernel, piece, steering)).collect()
    }

    fn placements_on(&self, kernel: Kernel, piece: Piece, steering: &Steering) -> Placements {
        let mut found = Placements::none(piece);
        let generator = steering.generator(piece);
        let list = |cells| kernel.run(Listing { generator, cells, found: &mut found })?;
        if self.low_cells().and_then(list).is_none() {
            self.generate_in_words(steering.kicks(), &mut found);
        }
        found
    }

    /// The number of ways to play `queue` in its order. Each is played out; none is remembered.
    ///
    /// ```
    /// use tetris_engine::geometry::Piece::{I, O};
    /// use tetris_engine::{BitBoard, Steering};
    ///
    /// assert_eq!(BitBoard::EMPTY.count_plays(&[I, O], &Steering::SRS), 17 * 9);
    /// ```
    pub fn count_plays(&self, queue: &[Piece], steering: &Steering) -> u64 {
        match *queue {
            [] => 1,
            [only] => self.placements(only, steering).len() as u64,
            [first, last] if let Some(count) = self.count_pairs(first, last, steering) => count,
            [first, ref later @ ..] => {
                let count = |placement| self.after(placement).count_plays(later, steering);
                self.placements(first, steering).map(count).sum()
            }
        }
    }

    /// Nearly all the work of a count is here, where the last piece's sets are only counted.
    /// It is `None` on a processor without vectors.
    fn count_pairs(&self, first: Piece, last: Piece, steering: &Steering) -> Option<u64> {
        let generator = steering.generator(last);
        let placements = &mut self.placements(first, steering);
        Kernel::fastest().run(CountingPairs { board: self, placements, last, generator, steering })
    }

    #[inline(never)]
    fn generate_in_words(&self, kicks: Option<&KickTable>, found: &mut Placements) {
        let piece = found.piece;
        let rows = self.height() as usize + spare_rows(kicks);
        if rows <= u128::ROWS {
            let cells = u128::from_whole(&self.cells);
            Standard::resting_places(&cells, piece, kicks, |turns, sets| found.add(turns, sets));
        } else if rows <= Middling::ROWS {
            let cells = Middling::from_whole(&self.cells);
            Standard::resting_places(&cells, piece, kicks, |turns, sets| found.add(turns, sets));
        } else {
            self.generate_in_all_words(kicks, found);
        }
    }

    #[inline(never)]
    fn generate_in_all_words(&self, kicks: Option<&KickTable>, found: &mut Placements) {
        let piece = found.piece;
        let add = |turns, sets| found.add(turns, sets);
        resting_places(&Standard::<Whole>::FRAME, &self.cells, piece, kicks, CEILING, add);
    }

    /// The best spin with which a piece can arrive at one of this board's placements.
    ///
    /// It is quick unless the piece is a T with three filled cells diagonal to its centre.
    pub fn best_spin(&self, placement: Placement, steering: &Steering) -> TSpin {
        let Placement { piece, turns, column, row, .. } = placement;
        let corner = row as usize * COLUMNS + usize::from(column);
        best_spin(&Standard::<Whole>::FRAME, &self.cells, piece, turns, corner, steering, None)
    }
}

struct Listing<'a> {
    generator: &'a Generator,
    cells: u128,
    found: &'a mut Placements,
}

impl QuadJob for Listing<'_> {
    /// `None` if the stack is too tall.
    type Output = Option<()>;

    #[cfg_attr(optimised, inline(always))]
    fn run<Q: Quad>(self) -> Option<()> {
        let places = self.generator.resting_places::<Q>(self.cells)?;
        for turns in Turns::ALL.into_iter().take(self.generator.shapes()) {
            self.found.add(turns, places.of(turns));
        }
        Some(())
    }
}

/// Counts the placements of the `last` piece after each of some `placements`.
struct CountingPairs<'a> {
    board: &'a BitBoard,
    placements: &'a mut Placements,
    last: Piece,
    generator: &'a Generator,
    steering: &'a Steering,
}

impl QuadJob for CountingPairs<'_> {
    type Output = u64;

    #[cfg_attr(optimised, inline(always))]
    fn run<Q: Quad>(self) -> u64 {
        let Self { board, placements, last, generator, steering } = self;
        let low_cells = board.low_cells();
        let mut count = 0;
        while let Some((shape, _, corner)) = placements.pop() {
            let outline = OUTLINES[placements.piece.index()][shape];
            if let Some(cells) = low_cells.and_then(|cells| put_low(cells, outline, corner))
                && let Some(places) = generator.resting_places::<Q>(cells)
            {
                count += places.count() * generator.shapes() / 4;
            } else {
                let mut board = *board;
                board.place_in_all_words(outline, corner);
                count += board.placements(last, steering).len();
            }
        }
        count as u64
    }
}

/// The rows that a frame needs above the stack: for turns, and for a piece that rests on top.
#[cfg_attr(optimised, inline(always))]
fn spare_rows(kicks: Option<&KickTable>) -> usize {
    rows_for_kicks(0, kicks).max(1)
}
