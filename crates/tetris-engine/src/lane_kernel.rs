//! One hard drop in each of 32 games at once, a game to a vector lane.
//!
//! A column is a 16-bit word. Shifts by a different amount in each lane are written as
//! multiplications, which every vector unit has, so the compiler can vectorise plain loops.
//!
//! A piece spans at most four columns, so their numbers modulo 4, their *classes*, tell them apart.
//! That lets a lane keep the piece in four words, wherever in the field it is:
//!
//! ```text
//! column   0 1 2 3 4 5 6 7 8 9
//! class    0 1 2 3 0 1 2 3 0 1
//! T03            T T T             its span is columns 3 to 6, and class 2 holds none of its cells
//! ```

use tetris_geometry::{Move, Piece, Turns, Width};

pub(crate) const LANES: usize = 32;
pub(crate) const COLUMNS: usize = Width::STANDARD.columns();

type Columns = [[u16; LANES]; COLUMNS];
/// One hard drop a lane. Zero is no move.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct LaneMoves(pub(crate) [LaneMove; LANES]);

/// A hard drop in the form that [`Lanes`](crate::Lanes) play.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct LaneMove {
    /// For each class of column, a nibble of the piece's cells. Zero if the move crosses the wall.
    cells: u16,
    /// Three bits a class: 4, 2 or 1 if the underside is 0, 1 or 2 rows up. Above them, the left column.
    place: u16,
}

impl LaneMove {
    /// `None` if the move is steered or crosses the wall.
    pub fn new(mv: Move) -> Option<Self> {
        let drop = DROPS[mv.piece.index() * 4 + mv.turns.index()].get(usize::from(mv.column))?;
        (mv.row.is_none() && drop.cells != 0).then_some(*drop)
    }

    /// All ones if `column` is one of the four from the piece's left one, and otherwise zero.
    #[cfg_attr(optimised, inline(always))]
    fn span_mask(self, column: usize) -> u16 {
        // Vector units compare signed words.
        let starts_right_of = |column: usize| (self.place >> 12) as i16 > column as i16;
        let is_reached = column < 4 || starts_right_of(column - 4);
        let is_passed = column + 4 < COLUMNS && starts_right_of(column);
        u16::from(is_reached & !is_passed).wrapping_neg()
    }

    /// The piece's cells in each class, once it has landed on the columns `under` it.
    #[cfg_attr(optimised, inline(always))]
    fn dropped_on(self, under: [u16; 4]) -> [u16; 4] {
        // Each column is raised by two rows, less the gap under the piece there. So the highest
        // bit of all lies two rows above the highest row on which the piece would overlap.
        let mut blocked = 0_u16;
        for (class, cells) in under.into_iter().enumerate() {
            blocked |= cells.wrapping_mul(self.place >> (3 * class) & 7);
        }
        for distance in [1, 2, 4, 8] {
            blocked |= blocked >> distance;
        }
        // All bits up to the highest are now set, so adding one gives the bit of the landing row.
        let landing = (blocked >> 2) + 1;
        [0, 4, 8, 12].map(|nibble| (self.cells >> nibble & 15).wrapping_mul(landing))
    }
}

/// By orientation and column.
static DROPS: [[LaneMove; COLUMNS]; 28] = {
    let mut drops = [[LaneMove { cells: 0, place: 0 }; COLUMNS]; 28];
    let mut index = 0;
    while index < 28 * COLUMNS * 4 {
        let orientation = index / 4 / COLUMNS;
        let left = index / 4 % COLUMNS;
        let offset = index % 4;
        let columns = Piece::ALL[orientation / 4].shape(Turns::ALL[orientation % 4]).columns();
        if offset < columns.len() && left + columns.len() <= COLUMNS {
            let drop = &mut drops[orientation][left];
            let class = (left + offset) % 4;
            drop.cells |= (columns[offset] as u16) << (4 * class);
            drop.place |= (4 >> columns[offset].trailing_zeros()) << (3 * class);
            drop.place |= (left as u16) << 12;
        }
        index += 1;
    }
    drops
};

/// How each lane ended.
pub(crate) struct Ends {
    /// The rows that any piece touched.
    pub(crate) touched: [u16; LANES],
    /// The rows that hold a block, and the number of blocks.
    pub(crate) used: [u16; LANES],
    pub(crate) cells: [u16; LANES],
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn play_steps(start: &[u16; COLUMNS], steps: &[LaneMoves]) -> Ends {
    let columns = &mut start.map(|cells| [cells; LANES]);
    let mut touched = [0; LANES];
    for step in steps {
        let mut full = [0_u16; LANES];
        // With only 16-bit words in the loop, a vector holds twice the lanes.
        let mut cells = [0; LANES];
        let mut places = [0; LANES];
        for lane in 0..LANES {
            LaneMove { cells: cells[lane], place: places[lane] } = step.0[lane];
        }
        let (cells, places) = std::hint::black_box((cells, places));
        for lane in 0..LANES {
            let mv = LaneMove { cells: cells[lane], place: places[lane] };
            let mut under = [0; 4];
            for (index, column) in columns.iter().enumerate() {
                under[index % 4] |= column[lane] & mv.span_mask(index);
            }
            let placed = mv.dropped_on(under);
            let mut in_every_column = !0;
            for (index, column) in columns.iter_mut().enumerate() {
                column[lane] |= placed[index % 4] & mv.span_mask(index);
                in_every_column &= column[lane];
            }
            full[lane] = in_every_column;
            touched[lane] |= placed[0] | placed[1] | placed[2] | placed[3];
        }
        remove_rows(columns, full);
    }
    let mut ends = Ends { touched, used: [0; LANES], cells: [0; LANES] };
    for column in columns {
        for (lane, cells) in column.iter().enumerate() {
            ends.used[lane] |= cells;
            ends.cells[lane] += cells.count_ones() as u16;
        }
    }
    ends
}

/// Each pass removes the lowest full row of every lane, and leaves a lane without one as it is.
#[cfg_attr(optimised, inline(always))]
fn remove_rows(columns: &mut Columns, mut full: [u16; LANES]) {
    while full.iter().fold(0, |any, rows| any | rows) != 0 {
        for lane in 0..LANES {
            let lowest = full[lane] & full[lane].wrapping_neg();
            let below = lowest.wrapping_sub(1);
            for column in columns.iter_mut() {
                // The rows below count twice, so halving moves only those above. The sum is even,
                // and the rounding is there because a rounded average is one instruction.
                let sum = u32::from(column[lane] ^ lowest) + u32::from(column[lane] & below);
                column[lane] = ((sum + 1) >> 1) as u16;
            }
            full[lane] = full[lane] >> 1 & !below;
        }
    }
}
