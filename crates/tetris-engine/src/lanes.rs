//! Gathers short games into vector lanes, and scores them.

use tetris_geometry::{Cell, Width};

use crate::cpu::Kernel;
use crate::lane_kernel::{COLUMNS, LANES, LaneMove, Step};
use crate::{Board, Score};

/// The top two bits of a column are room for the landing test.
const ROWS: u32 = 14;
const MAX_MOVES: usize = 1024;
/// With fewer busy lanes on average, playing the games one by one is faster.
const LEAST_BUSY: usize = 6;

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
