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
/// One move a lane: the piece's columns as nibbles, and above them its column. Zero is no move.
pub(crate) type Step = [u32; LANES];

/// Each orientation's nibbles, and above them the first column where it crosses the wall.
static SHAPES: [u32; 28] = {
    let mut shapes = [0; 28];
    let mut index = 0;
    while index < 4 * shapes.len() {
        let (orientation, column) = (index / 4, index % 4);
        let columns = Piece::ALL[orientation / 4].shape(Turns::ALL[orientation % 4]).columns();
        shapes[orientation] |= ((COLUMNS + 1 - columns.len()) as u32) << 16;
        if column < columns.len() {
            shapes[orientation] |= (columns[column] as u32) << (4 * column);
        }
        index += 1;
    }
    shapes
};

/// Plays up to 32 short games side by side, several times faster than a [`Tally`](crate::Tally).
///
/// It scores only games of legal hard drops that stay low, and leaves the others to the caller.
///
/// ```
/// use tetris_engine::{Board, Lanes};
/// use tetris_geometry::{Move, Piece, Turns};
///
/// let mut lanes = Lanes::new(&Board::default()).unwrap();
/// while !lanes.is_full() {
///     lanes.add_moves((0..5).map(|n| Move::new(Piece::O, Turns::Zero, 2 * n)));
///     lanes.end_game();
/// }
/// assert!(lanes.play().all(|score| score.unwrap().lines == 2));
/// ```
#[derive(Clone, Debug)]
pub struct Lanes {
    kernel: Kernel,
    start: [u16; COLUMNS],
    steps: Box<[Step]>,
    /// The moves in each lane, and whether it holds one that lanes cannot play.
    games: [(usize, bool); LANES],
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
            steps: vec![[0; LANES]; MAX_MOVES].into(),
            games: [(0, false); LANES],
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

    /// Adds all of `moves` to the current game.
    #[inline]
    pub fn add_moves(&mut self, mut moves: impl Iterator<Item = Move>) {
        let lane = self.ended;
        let Some(&(mut len, mut unplayable)) = self.games.get(lane) else { return };
        for (step, mv) in self.steps[len..].iter_mut().zip(&mut moves) {
            let shape = SHAPES[mv.piece.index() * 4 + mv.turns.index()];
            unplayable |= mv.row.is_some() | (u32::from(mv.column) >= shape >> 16);
            step[lane] = shape & 0xffff | u32::from(mv.column) << 16;
            len += 1;
        }
        self.games[lane] = (len, unplayable || len == MAX_MOVES && moves.count() > 0);
    }

    /// Ends the current game. The next moves begin another.
    pub fn end_game(&mut self) {
        self.ended = LANES.min(self.ended + 1);
    }

    /// Plays the ended games and empties every lane. `None` stands for a game that was not scored.
    pub fn play(&mut self) -> impl Iterator<Item = Option<Score>> + use<> {
        let (games, ended) = (std::mem::take(&mut self.games), std::mem::take(&mut self.ended));
        let lengths = games.map(|(len, _)| len);
        let steps = &mut self.steps[..lengths.into_iter().fold(0, usize::max)];
        let mut columns = self.start.map(|cells| [cells; LANES]);
        let is_worthwhile = lengths.iter().sum::<usize>() >= LEAST_BUSY * steps.len();
        let touched =
            if is_worthwhile { self.kernel.play_lanes(&mut columns, steps) } else { [!0; LANES] };
        steps.fill([0; LANES]);

        let cells = |columns: [u16; COLUMNS]| {
            columns.iter().map(|it| u64::from(it.count_ones())).sum::<u64>()
        };
        let cells_before = cells(self.start);
        (0..ended).map(move |lane| {
            let (end, (moves, unplayable)) = (columns.map(|column| column[lane]), games[lane]);
            (!unplayable && touched[lane] >> ROWS == 0).then(|| Score {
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
            let (shape, left) = (step[lane] as u16, (step[lane] >> 16) as u16);
            // For each column, 4, 2 or 1 if the piece's underside there is 0, 1 or 2 rows up.
            let lowest = shape & !(shape << 1) & 0x6666 | shape & 0x1111;
            let factors = (lowest & 0x1111) << 2 | lowest & 0x2222 | (lowest & 0x4444) >> 2;
            let (cells, factors) = (spread(shape, left), spread(factors, left));

            let mut blocked = 0_u16;
            for (index, column) in columns.iter().enumerate() {
                blocked |= column[lane].wrapping_mul(nibble(factors, index));
            }
            let landing =
                ([1, 2, 4, 8].iter().fold(blocked, |bits, by| bits | bits >> by) >> 2) + 1;
            let mut common = !0;
            for (index, column) in columns.iter_mut().enumerate() {
                column[lane] |= nibble(cells, index).wrapping_mul(landing);
                common &= column[lane];
            }
            full[lane] = common;
            touched[lane] |=
                ((shape | shape >> 4 | shape >> 8 | shape >> 12) & 15).wrapping_mul(landing);
        }
        while full.iter().fold(0, |any, rows| any | rows) != 0 {
            for lane in 0..LANES {
                let below = full[lane].wrapping_sub(1) & !full[lane];
                for column in columns.iter_mut() {
                    column[lane] = column[lane] & below | column[lane] >> 1 & !below;
                }
                full[lane] = full[lane] >> 1 & !below;
            }
        }
    }
    touched
}

/// Four nibbles moved to column `left` of twelve.
#[inline(always)]
fn spread(nibbles: u16, left: u16) -> [u16; 3] {
    let only_if = |condition: bool, value: u16| if condition { value } else { 0 };
    let odd = left & 1 != 0;
    let (low, high) = if odd { (nibbles << 4, nibbles >> 12) } else { (nibbles, 0) };
    let (low, high) = if left & 2 != 0 { (low << 8, high << 8 | low >> 8) } else { (low, high) };
    let word =
        |index: u16| only_if(left >> 2 == index, low) | only_if((left >> 2) + 1 == index, high);
    [word(0), word(1), word(2)]
}

#[inline(always)]
fn nibble(words: [u16; 3], index: usize) -> u16 {
    words[index / 4] >> (4 * (index % 4)) & 15
}
