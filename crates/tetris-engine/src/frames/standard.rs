//! Frames 10 wide, whose masks are constants, in one word, two or eight.

use std::marker::PhantomData;

use tetris_cpu::if_bit_instructions;
use tetris_geometry::{KickTable, Movement, Piece, Turns, Width};

use super::{Bits, Flood, Flooding, Frame, Resting, Words, resting_places};

pub(crate) const COLUMNS: usize = Width::STANDARD.columns();
/// The rows of a bitboard.
pub(crate) const CEILING: usize = 40;

/// Room for a whole [`BitBoard`](crate::BitBoard), and the rows above it that turns need.
pub(crate) type Whole = Words<[u64; 8]>;

/// Room for the rows in which most of a game is played.
pub(crate) type Middling = Words<[u64; 3]>;

/// A set that holds some whole rows from the floor.
pub(crate) trait Rows: Bits + Copy + 'static {
    const ROWS: usize;
    const LEFT_OF: &'static [Self; COLUMNS + 1];

    /// The lowest rows of `whole`, and perhaps some cells of the next.
    #[cfg_attr(optimised, inline(always))]
    fn from_whole(whole: &Whole) -> Self {
        Self::from_words(&whole.0, 0)
    }

    #[cfg_attr(optimised, inline(always))]
    fn to_whole(self) -> Whole {
        Words(std::array::from_fn(|index| self.word(index)))
    }
}

/// The cells of the first `columns` columns in `rows` rows.
const fn left_of(columns: usize, rows: usize) -> [u64; 8] {
    let mut words = [0; 8];
    let mut cell = 0;
    while cell < rows * COLUMNS {
        words[cell / 64] |= ((cell % COLUMNS < columns) as u64) << (cell % 64);
        cell += 1;
    }
    words
}

/// By piece and turns, the cells of a piece with its corner on bit 0.
pub(crate) static OUTLINES: [[u64; 4]; 7] = {
    let mut outlines = [[0; 4]; 7];
    let mut index = 0;
    while index < 28 * 4 {
        let piece = index / 16;
        let turns = index / 4 % 4;
        let cell = Piece::ALL[piece].shape(Turns::ALL[turns]).cells()[index % 4];
        outlines[piece][turns] |= 1 << (cell.row as usize * COLUMNS + cell.column as usize);
        index += 1;
    }
    outlines
};

macro_rules! rows {
    ($set:ty, $rows:literal, |$words:ident| $from_words:expr) => {
        impl Rows for $set {
            const ROWS: usize = $rows;
            const LEFT_OF: &'static [Self; COLUMNS + 1] = &{
                let $words = [0_u64; 8];
                let mut table = [$from_words; COLUMNS + 1];
                let mut columns = 1;
                while columns <= COLUMNS {
                    let $words = left_of(columns, $rows);
                    table[columns] = $from_words;
                    columns += 1;
                }
                table
            };
        }
    };
}
rows!(u64, 6, |words| words[0]);
rows!(u128, 12, |words| (words[1] as u128) << 64 | words[0] as u128);
rows!(Middling, 19, |words| Words([words[0], words[1], words[2]]));
rows!(Whole, 51, |words| Words(words));

pub(crate) struct Standard<B>(PhantomData<B>);

impl<B: Rows> Standard<B> {
    pub(crate) const FRAME: Self = Self(PhantomData);

    /// Runs the move generator with the piece as a constant, which turns its shifts into constants.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn resting_places(
        cells: &B,
        piece: Piece,
        kicks: Option<&KickTable>,
        visit: impl FnMut(Turns, Resting<B>),
    ) {
        let frame = &Self::FRAME;
        match piece {
            Piece::I => resting_places(frame, cells, Piece::I, kicks, CEILING, visit),
            Piece::O => resting_places(frame, cells, Piece::O, kicks, CEILING, visit),
            Piece::T => resting_places(frame, cells, Piece::T, kicks, CEILING, visit),
            Piece::L => resting_places(frame, cells, Piece::L, kicks, CEILING, visit),
            Piece::J => resting_places(frame, cells, Piece::J, kicks, CEILING, visit),
            Piece::Z => resting_places(frame, cells, Piece::Z, kicks, CEILING, visit),
            Piece::S => resting_places(frame, cells, Piece::S, kicks, CEILING, visit),
        }
    }
}

impl<B: Rows> Frame for Standard<B> {
    type Cells = B;

    #[cfg_attr(optimised, inline(always))]
    fn width(&self) -> usize {
        COLUMNS
    }

    #[cfg_attr(optimised, inline(always))]
    fn rows(&self) -> usize {
        B::ROWS
    }

    #[cfg_attr(optimised, inline(always))]
    fn left_of(&self, columns: usize) -> &B {
        &B::LEFT_OF[columns]
    }

    #[cfg_attr(optimised, inline(always))]
    fn below(&self, row: usize) -> B {
        // The generator asks for these two, and a range in several words is no constant to the compiler.
        match row {
            0 => B::LEFT_OF[0],
            _ if row == B::ROWS => B::LEFT_OF[COLUMNS],
            _ => B::range(0, row * COLUMNS, B::ROWS * COLUMNS),
        }
    }
}

impl<B: Rows> Flooding for Standard<B> {
    #[cfg_attr(optimised, inline(always))]
    fn flood(&self, flood: &mut Flood<B>, piece: Piece, kicks: &KickTable) {
        // Constants take long to compile. In more words they would gain little, and in fewer a
        // processor with these instructions runs the orientations side by side.
        if const { B::ROWS != Middling::ROWS } {
            return flood_with_any_table(flood, piece, kicks);
        }
        let is = |movement: Movement| movement.kicks().is_some_and(|it| std::ptr::eq(it, kicks));
        // In the built-in tables the five pieces that are 3 by 2 kick alike, so T stands for them.
        match piece {
            Piece::O => flood_with_any_table(flood, piece, kicks),
            Piece::I if is(Movement::Srs) => flood_with::<B, Srs, true>(flood),
            Piece::I if is(Movement::Jstris) => flood_with::<B, Jstris, true>(flood),
            Piece::I if is(Movement::Tetrio) => flood_with::<B, Tetrio, true>(flood),
            _ if is(Movement::Srs) => flood_with::<B, Srs, false>(flood),
            _ if is(Movement::Jstris) => flood_with::<B, Jstris, false>(flood),
            _ if is(Movement::Tetrio) => flood_with::<B, Tetrio, false>(flood),
            _ => flood_with_any_table(flood, piece, kicks),
        }
    }
}

/// A kick table as a type, so that it can be a constant in generic code.
trait BuiltIn {
    const KICKS: &'static KickTable;
}

struct Srs;
struct Jstris;
struct Tetrio;

impl BuiltIn for Srs {
    const KICKS: &'static KickTable = &KickTable::SRS;
}

impl BuiltIn for Jstris {
    const KICKS: &'static KickTable = &KickTable::JSTRIS;
}

impl BuiltIn for Tetrio {
    const KICKS: &'static KickTable = &KickTable::TETRIO;
}

#[inline(never)]
fn flood_with<B: Rows, Table: BuiltIn, const IS_I: bool>(flood: &mut Flood<B>) {
    // A variable would be passed to the work at run time, and its shifts would not be constants.
    let piece = || if IS_I { Piece::I } else { Piece::T };
    let spread = if_bit_instructions(
        #[cfg_attr(optimised, inline(always))]
        || flood.spread(&Standard::FRAME, piece(), Table::KICKS),
    );
    if spread.is_err() {
        flood_with_any_table(flood, piece(), Table::KICKS);
    }
}

#[inline(never)]
fn flood_with_any_table<B: Rows>(flood: &mut Flood<B>, piece: Piece, kicks: &KickTable) {
    flood.spread(&Standard::FRAME, piece, kicks);
}
