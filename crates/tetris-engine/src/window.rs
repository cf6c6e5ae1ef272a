//! The top 16 rows of a 10-wide field in three machine words.
//!
//! Each word holds four columns, one nibble a row. A move is then a short chain of bit operations
//! with no branch to mispredict: a count of leading zeros finds the landing row, and one bit
//! extraction a word removes any full rows.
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
struct Masks {
    /// The piece's columns in each word. They fall on different bits of a nibble.
    columns: [u64; 3],
    /// Those bits, by how far the piece's underside there is above its bottom.
    undersides: [u64; 3],
    /// The piece on row 0.
    cells: [u64; 3],
    /// The free bits that it needs above its landing row; too many for an illegal move.
    headroom: u32,
}

const fn masks_index(mv: Move) -> usize {
    (mv.piece.index() * 4 + mv.turns.index()) * COLUMNS + mv.column as usize
}

static MASKS: [Masks; 28 * COLUMNS] = {
    let illegal = Masks { columns: [0; 3], undersides: [0; 3], cells: [0; 3], headroom: u32::MAX };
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
                masks.columns[column / 4] |= EACH_ROW << (column % 4);
                masks.undersides[underside as usize] |= EACH_ROW << (column % 4);
                masks.cells[column / 4] |= 1 << (4 * cell.row as usize + column % 4);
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
    /// `remove_rows` takes rows out of each word. Its mask has the lowest bit of each of those.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn play(
        &mut self,
        on_floor: bool,
        moves: &mut impl Iterator<Item = Move>,
        remove_rows: impl Fn([u64; 3], u64) -> [u64; 3],
    ) -> Run {
        // Above the floor, a piece that meets nothing in the window would fall on through it.
        let most_room = if on_floor { 64 } else { 63 };
        let [mut a, mut b, mut c] = self.words;
        let mut played = 0;
        let stuck = loop {
            let Some(mv) = moves.next() else {
                cold_path();
                break None;
            };
            if mv.row.is_some() || usize::from(mv.column) >= COLUMNS {
                cold_path();
                break Some(mv);
            }
            let Masks { columns, undersides, cells, headroom } = &MASKS[masks_index(mv)];
            // The cells under the piece, each lowered by the gap below the piece in its column.
            // The piece lands right above the highest of those.
            let under = a & columns[0] | b & columns[1] | c & columns[2];
            let blocked =
                under & undersides[0] | under >> 4 & undersides[1] | under >> 8 & undersides[2];
            let room = blocked.leading_zeros();
            if room < *headroom || room > most_room {
                cold_path();
                break Some(mv);
            }
            // The bits that are not free, rounded up to whole rows.
            let lift = (64 + 3 - room) & 60;
            let placed = cells.map(|cells| cells << lift);
            let words = [a | placed[0], b | placed[1], c | placed[2]];
            // A row is full if its nibble is full in all three words.
            let common = words[0] & words[1] & (words[2] | PADDING);
            let in_pairs = common & common >> 2;
            [a, b, c] = remove_rows(words, in_pairs & in_pairs >> 1 & EACH_ROW);
            played += 1;
        };
        self.words = [a, b, c];
        Run { played, stuck }
    }
}

/// The portable `remove_rows` for [`Window::play`].
#[cfg_attr(optimised, inline(always))]
pub(crate) fn remove_rows_by_shifting(mut words: [u64; 3], mut full: u64) -> [u64; 3] {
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
