//! Many short games at once, one to a vector lane.
//!
//! A column is a 16-bit word. Shifts by a different amount in each lane are written as
//! multiplications, which every vector unit has, so the compiler can vectorise plain loops.

use tetris_geometry::{Cell, Move, Piece, Turns, Width};

use crate::cpu::Kernel;
use crate::{Board, Score};

const LANES: usize = 32;
const COLUMNS: usize = Width::STANDARD.columns();
/// The top two bits of a column are room for the landing test.
const ROWS: u32 = 14;
const MAX_MOVES: usize = 1024;
/// With fewer busy lanes on average, playing the games one by one is faster.
const LEAST_BUSY: usize = 6;

pub(crate) type Columns = [[u16; LANES]; COLUMNS];
/// One hard drop a lane. Zero is no move.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Step([LaneMove; LANES]);

/// A hard drop in the form that [`Lanes`] play.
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

/// Plays up to 32 short games side by side, several times faster than a [`Tally`](crate::Tally).
///
/// It scores only games that stay short and low, and leaves the others to the caller.
///
/// ```
/// use tetris_engine::{Board, LaneMove, Lanes};
/// use tetris_engine::geometry::{Move, Piece, Turns};
///
/// let mut lanes = Lanes::new(&Board::default()).unwrap();
/// while !lanes.is_full() {
///     lanes.add_moves((0..5).flat_map(|n| LaneMove::new(Move::new(Piece::O, Turns::Zero, 2 * n))));
///     lanes.end_game();
/// }
/// assert!(lanes.play().all(|score| score.unwrap().lines == 2));
/// ```
#[derive(Clone, Debug)]
pub struct Lanes {
    kernel: Kernel,
    start: [u16; COLUMNS],
    steps: Box<[Step]>,
    /// The moves in each lane. A game that reaches [`MAX_MOVES`] is cut there, and not scored.
    lengths: [usize; LANES],
    ended: usize,
}

impl Lanes {
    /// Lanes for games that start on `board`, if it is 10 wide and low enough.
    pub fn new(board: &Board) -> Option<Self> {
        let column = |column: usize| {
            let rows = (0..ROWS).filter(|&row| board.is_filled(Cell::new(column as u16, row)));
            rows.fold(0, |cells, row| cells | 1 << row)
        };
        (board.width() == Width::STANDARD && board.height() <= ROWS).then(|| Self {
            kernel: Kernel::fastest(),
            start: std::array::from_fn(column),
            steps: vec![Step::default(); MAX_MOVES].into(),
            lengths: [0; LANES],
            ended: 0,
        })
    }

    /// Uses no special processor instructions. The results are the same.
    pub fn portable(self) -> Self {
        Self { kernel: Kernel::PORTABLE, ..self }
    }

    /// Whether every lane holds a game. Further moves and games are ignored until [`Lanes::play`].
    pub fn is_full(&self) -> bool {
        self.ended == LANES
    }

    /// Adds all of `moves` to the current game, and returns how many there were.
    #[inline]
    pub fn add_moves(&mut self, mut moves: impl Iterator<Item = LaneMove>) -> usize {
        let lane = self.ended;
        let Some(len) = self.lengths.get_mut(lane) else { return moves.count() };
        let slots = self.steps[*len..].iter_mut().zip(&mut moves);
        let added = slots.map(|(step, mv)| step.0[lane] = mv).fold(0, |added, ()| added + 1);
        *len += added;
        if *len == MAX_MOVES { added + moves.count() } else { added }
    }

    /// Ends the current game. The next moves begin another.
    pub fn end_game(&mut self) {
        self.ended = LANES.min(self.ended + 1);
    }

    /// Plays the ended games and empties every lane. `None` stands for a game that was not scored.
    pub fn play(&mut self) -> impl Iterator<Item = Option<Score>> + use<> {
        let (lengths, ended) = (std::mem::take(&mut self.lengths), std::mem::take(&mut self.ended));

        let steps = &mut self.steps[..lengths.into_iter().fold(0, usize::max)];
        let mut columns = self.start.map(|cells| [cells; LANES]);
        let is_worthwhile = lengths.iter().sum::<usize>() >= LEAST_BUSY * steps.len();
        let touched =
            if is_worthwhile { self.kernel.play_lanes(&mut columns, steps) } else { [!0; LANES] };
        steps.fill(Step::default());

        let cells = |columns: [u16; COLUMNS]| {
            columns.iter().map(|it| u64::from(it.count_ones())).sum::<u64>()
        };
        let cells_before = cells(self.start);
        (0..ended).map(move |lane| {
            let (end, moves) = (columns.map(|column| column[lane]), lengths[lane]);
            (moves < MAX_MOVES && touched[lane] >> ROWS == 0).then(|| Score {
                moves: moves as u64,
                lines: (cells_before + 4 * moves as u64 - cells(end)) / COLUMNS as u64,
                height: u16::BITS
                    - end.into_iter().fold(0, |all, column| all | column).leading_zeros(),
            })
        })
    }
}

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
