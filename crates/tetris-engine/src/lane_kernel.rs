//! One hard drop in each of 32 games at once, a game to a vector lane.
//!
//! A column is a 16-bit word. Shifts by a different amount in each lane are written as
//! multiplications, which every vector unit has, so the compiler can vectorise plain loops.

use tetris_geometry::{Move, Piece, Turns, Width};

pub(crate) const LANES: usize = 32;
pub(crate) const COLUMNS: usize = Width::STANDARD.columns();

pub(crate) type Columns = [[u16; LANES]; COLUMNS];
/// One hard drop a lane. Zero is no move.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Step(pub(crate) [LaneMove; LANES]);

/// A hard drop in the form that [`Lanes`](crate::Lanes) play.
///
/// A piece covers at most four columns, so their numbers modulo 4 tell them apart.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct LaneMove {
    /// For each such class, a nibble of the piece's cells. Zero if the move crosses the wall.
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
}

/// By orientation and column.
static DROPS: [[LaneMove; COLUMNS]; 28] = {
    let mut drops = [[LaneMove { cells: 0, place: 0 }; COLUMNS]; 28];
    let mut index = 0;
    while index < 28 * COLUMNS * 4 {
        let (orientation, left, offset) = (index / 4 / COLUMNS, index / 4 % COLUMNS, index % 4);
        let columns = Piece::ALL[orientation / 4].shape(Turns::ALL[orientation % 4]).columns();
        if offset < columns.len() && left + columns.len() <= COLUMNS {
            let (drop, class) = (&mut drops[orientation][left], (left + offset) % 4);
            drop.cells |= (columns[offset] as u16) << (4 * class);
            drop.place |= (4 >> columns[offset].trailing_zeros()) << (3 * class);
            drop.place |= (left as u16) << 12;
        }
        index += 1;
    }
    drops
};

/// Returns, for each lane, the rows that any piece touched.
#[inline(always)]
pub(crate) fn play_steps(columns: &mut Columns, steps: &[Step]) -> [u16; LANES] {
    let mut touched = [0; LANES];
    for step in steps {
        let mut full = [0_u16; LANES];
        for lane in 0..LANES {
            let LaneMove { cells, place } = step.0[lane];
            let is_right_of = |column: usize| (place >> 12) as i16 > column as i16;
            // All ones in the four columns from the piece's left one. Those of a class lie 4 apart.
            let in_span = |column: usize| {
                let is_reached = column < 4 || is_right_of(column - 4);
                let is_passed = column + 4 < COLUMNS && is_right_of(column);
                u16::from(is_reached & !is_passed).wrapping_neg()
            };
            let mut under = [0; 4];
            for (index, column) in columns.iter().enumerate() {
                under[index % 4] |= column[lane] & in_span(index);
            }
            let mut blocked = 0_u16;
            for (class, cells) in under.into_iter().enumerate() {
                blocked |= cells.wrapping_mul(place >> (3 * class) & 7);
            }
            let landing =
                ([1, 2, 4, 8].iter().fold(blocked, |bits, by| bits | bits >> by) >> 2) + 1;
            let placed = [0, 4, 8, 12].map(|nibble| (cells >> nibble & 15).wrapping_mul(landing));
            let mut common = !0;
            for (index, column) in columns.iter_mut().enumerate() {
                column[lane] |= placed[index % 4] & in_span(index);
                common &= column[lane];
            }
            full[lane] = common;
            touched[lane] |= placed[0] | placed[1] | placed[2] | placed[3];
        }
        while full.iter().fold(0, |any, rows| any | rows) != 0 {
            for lane in 0..LANES {
                let lowest = full[lane] & full[lane].wrapping_neg();
                let below = lowest.wrapping_sub(1);
                for column in columns.iter_mut() {
                    // The rows below count twice, so halving moves only those above. A rounded average is one instruction.
                    let sum = u32::from(column[lane] ^ lowest) + u32::from(column[lane] & below);
                    column[lane] = ((sum + 1) >> 1) as u16;
                }
                full[lane] = full[lane] >> 1 & !below;
            }
        }
    }
    touched
}
