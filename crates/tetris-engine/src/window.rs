//! The top 16 rows of a 10-wide field in three machine words.
//!
//! Each word holds four columns, one nibble a row. A move is then a short chain of bit operations
//! with no branch to mispredict: a count of leading zeros finds the landing row, and one bit
//! extraction a word removes any full rows.
//!
//! That chain sets the speed, so what can wait is kept off it. Rows that fill are removed by the next
//! move: first from the few cells under its piece, and from the words while it finds its landing row.
//!
//! ```text
//! columns    0 1 2 3    4 5 6 7    8 9 - -
//! row 1      4 5 6 7    4 5 6 7    4 5 6 7      the bit of each cell
//! row 0      0 1 2 3    0 1 2 3    0 1 2 3
//! ```

use std::hint::cold_path;

use tetris_geometry::{Move, Piece, Turns};

pub(crate) const ROWS: u32 = 16;
pub(crate) const COLUMNS: usize = 10;

/// The lowest bit of every row.
const EACH_ROW: u64 = 0x1111_1111_1111_1111;
/// Columns 10 and 11, which count as filled in the test for full rows.
const PADDING: u64 = 0b1100 * EACH_ROW;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Window {
    words: [u64; 3],
}

/// One hard drop as masks.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Masks {
    /// The piece's columns in each word. They fall on different bits of a nibble.
    columns: [u64; 3],
    /// Those bits where its underside is its bottom, and those where it is higher.
    low_underside: u64,
    high_underside: u64,
    /// How many bits higher that is. No piece has undersides at three heights.
    step: u32,
    /// The bits of a nibble that are not the piece's.
    beside: u64,
    /// The piece on row 0, with its words laid over each other.
    overlaid: u64,
    /// The piece on row 0.
    cells: [u64; 3],
    /// The free bits that it needs above its landing row; too many for an illegal move.
    headroom: u32,
}

/// The place of a move in [`MASKS`]. One that is steered or beyond the wall has none.
#[cfg_attr(optimised, inline(always))]
fn index_of(mv: Move) -> usize {
    if mv.row.is_some() || usize::from(mv.column) >= COLUMNS {
        return MASKS.len();
    }
    (mv.piece.index() * 4 + mv.turns.index()) * COLUMNS + usize::from(mv.column)
}

/// What a tally can play.
pub trait Playable: Copy + Into<Move> {
    /// Its place in the window's table. A move that is not there has one past the end.
    fn window_index(self) -> usize;
}

impl Playable for Move {
    #[cfg_attr(optimised, inline(always))]
    fn window_index(self) -> usize {
        index_of(self)
    }
}

static MASKS: [Masks; 28 * COLUMNS] = {
    let illegal = Masks {
        columns: [0; 3],
        low_underside: 0,
        high_underside: 0,
        beside: !0,
        overlaid: 0,
        step: 0,
        cells: [0; 3],
        headroom: u32::MAX,
    };
    let mut table = [illegal; 28 * COLUMNS];
    let mut index = 0;
    while index < table.len() {
        let orientation = index / COLUMNS;
        let left = index % COLUMNS;
        let shape = Piece::ALL[orientation / 4].shape(Turns::ALL[orientation % 4]);
        if left + shape.columns().len() <= COLUMNS {
            let masks = &mut table[index];
            masks.headroom = 4 * shape.height();
            let mut next = 0;
            while next < 4 {
                let cell = shape.cells()[next];
                let column = left + cell.column as usize;
                let underside = shape.columns()[cell.column as usize].trailing_zeros();
                let in_each_row = EACH_ROW << (column % 4);
                let bit = 1 << (4 * cell.row as usize + column % 4);
                masks.columns[column / 4] |= in_each_row;
                masks.beside &= !in_each_row;
                masks.cells[column / 4] |= bit;
                masks.overlaid |= bit;
                if underside == 0 {
                    masks.low_underside |= in_each_row;
                } else {
                    masks.high_underside |= in_each_row;
                    masks.step = 4 * underside;
                }
                next += 1;
            }
        }
        index += 1;
    }
    table
};

/// How a run of moves in the window ended.
pub(crate) struct Run {
    pub(crate) played: u64,
    /// A move that the window could not play, taken from the iterator.
    pub(crate) stuck: Option<Move>,
}

impl Window {
    pub(crate) fn fill(&mut self, column: usize, row: u32) {
        self.words[column / 4] |= 1 << (4 * row as usize + column % 4);
    }

    pub(crate) fn is_filled(&self, column: usize, row: u32) -> bool {
        self.words[column / 4] >> (4 * row as usize + column % 4) & 1 == 1
    }

    pub(crate) fn cells(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(crate) fn height(&self) -> u32 {
        ROWS - (self.words[0] | self.words[1] | self.words[2]).leading_zeros() / 4
    }

    /// Plays until a move is illegal, steered, too high, or would fall below the window.
    ///
    /// `remove_rows` takes rows out of each word. Its mask has the highest bit of each of those.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn play(
        &mut self,
        on_floor: bool,
        moves: &mut impl Iterator<Item: Playable>,
        remove_rows: impl Fn([u64; 4], u64) -> [u64; 4],
    ) -> Run {
        // Above the floor, a piece that meets nothing in the window would fall on through it.
        let floor = u64::from(on_floor);
        let [mut a, mut b, mut c] = self.words;
        // The rows that the last move filled, which are still in the words.
        let mut full = 0;
        let mut played = 0;
        let stuck = loop {
            let Some(mv) = moves.next() else {
                cold_path();
                break None;
            };
            let Some(masks) = MASKS.get(mv.window_index()) else {
                cold_path();
                break Some(mv.into());
            };
            let Masks { columns, cells, .. } = masks;
            let mut under = a & columns[0] | b & columns[1] | c & columns[2];
            [under, a, b, c] = remove_rows([under, a, b, c], std::mem::take(&mut full));
            // The cells under the piece, each lowered by the gap below the piece in its column.
            // The piece lands right above the highest of those.
            let blocked =
                under & masks.low_underside | (under & masks.high_underside) >> masks.step;
            let room = blocked.leading_zeros();
            if room < masks.headroom || blocked | floor == 0 {
                cold_path();
                break Some(mv.into());
            }
            // The bits that are not free, rounded up to whole rows.
            let lift = (64 + 3 - room) & 60;
            // A row is full if the piece fills up its own columns there, and the others are filled.
            let in_own_columns = (under | masks.beside) + (masks.overlaid << lift);
            let in_other_columns = (a | columns[0]) & (b | columns[1]) & (c | columns[2] | PADDING);
            full = full_nibbles(in_own_columns & in_other_columns);
            [a, b, c] = [a | cells[0] << lift, b | cells[1] << lift, c | cells[2] << lift];
            played += 1;
        };
        [_, a, b, c] = remove_rows([0, a, b, c], full);
        self.words = [a, b, c];
        Run { played, stuck }
    }
}

/// The highest bit of each nibble that has all four. Adding 1 to the other three carries only then.
#[cfg_attr(optimised, inline(always))]
fn full_nibbles(word: u64) -> u64 {
    ((word & (7 * EACH_ROW)) + EACH_ROW) & word & (8 * EACH_ROW)
}

/// The portable `remove_rows` for [`Window::play`].
#[cfg_attr(optimised, inline(always))]
pub(crate) fn remove_rows_by_shifting(mut words: [u64; 4], full: u64) -> [u64; 4] {
    let mut full = full >> 3;
    // The first pass does nothing if no row is full, which is cheaper than a branch on that.
    loop {
        let below = !full & full.wrapping_sub(1);
        words = words.map(|word| word & below | word >> 4 & !below);
        // The other full rows have moved down by one.
        full = (full & full.wrapping_sub(1)) >> 4;
        if full == 0 {
            return words;
        }
    }
}

#[cfg(test)]
mod tests {
    use tetris_geometry::Grid;
    use tetris_oracle::{Plain, Rng, random_game};

    use super::*;
    use crate::HardDrop;

    fn played(on_floor: bool, mut moves: impl Iterator<Item: Playable>) -> usize {
        Window::default().play(on_floor, &mut moves, remove_rows_by_shifting).played as usize
    }

    /// The board plays what a window leaves, so a window that gave up early would only be slow.
    #[test]
    fn it_plays_until_a_piece_passes_its_top() {
        let mut rng = Rng::new(1);
        for careless in [0, 20, 100].repeat(10) {
            let game = random_game(&mut rng, &Grid::default(), 60, careless);
            let mut plain = Plain::new(&Grid::default());
            let stays_in = |&&mv: &&Move| plain.play(mv).unwrap().0 + mv.shape().height() <= ROWS;
            let expected = game.iter().take_while(stays_in).count();
            let drops = Vec::from_iter(game.iter().flat_map(|&mv| HardDrop::new(mv)));
            assert_eq!(played(true, game.iter().copied()), expected);
            assert_eq!(played(true, drops.iter()), expected);
            assert_eq!(played(true, drops.into_iter()), expected);
            assert_eq!(played(false, game.into_iter()), 0);
        }
    }
}
