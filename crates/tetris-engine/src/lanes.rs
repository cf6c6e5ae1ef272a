//! Gathers short games into vector lanes, and scores them.

use tetris_geometry::{Cell, Width};

use crate::cpu::Kernel;
use crate::lane_kernel::{COLUMNS, LANES, LaneMove, LaneMoves};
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
    steps: Box<[LaneMoves]>,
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
            steps: vec![LaneMoves::default(); MAX_MOVES].into(),
            lengths: [0; LANES],
            ended: 0,
        })
    }

    /// A copy for each set of instructions that this processor can run, for tests.
    #[doc(hidden)]
    pub fn on_every_kernel(&self) -> Vec<Self> {
        Kernel::all().map(|kernel| Self { kernel, ..self.clone() }).collect()
    }

    /// Whether every lane holds a game. Further moves and games are ignored until [`Lanes::play`].
    pub fn is_full(&self) -> bool {
        self.ended == LANES
    }

    /// Adds all of `moves` to the current game, and returns how many there were.
    #[cfg_attr(optimised, inline(always))]
    pub fn add_moves(&mut self, mut moves: impl Iterator<Item = LaneMove>) -> usize {
        let lane = self.ended;
        let Some(len) = self.lengths.get_mut(lane) else { return moves.count() };
        let mut added = 0;
        for step in &mut self.steps[*len..] {
            let Some(mv) = moves.next() else { break };
            step.0[lane] = mv;
            added += 1;
        }
        *len += added;
        if *len == MAX_MOVES { added + moves.count() } else { added }
    }

    /// Adds a game of so many moves, and gives their places to be filled in. `None` if it is too long,
    /// or the lanes are full.
    #[cfg_attr(optimised, inline(always))]
    pub fn add_game(
        &mut self,
        moves: usize,
    ) -> Option<impl ExactSizeIterator<Item = &mut LaneMove>> {
        let lane = Some(self.ended).filter(|&lane| lane < LANES)?;
        let steps = self.steps.get_mut(..moves)?;
        self.lengths[lane] = moves;
        self.ended += 1;
        Some(steps.iter_mut().map(move |step| &mut step.0[lane]))
    }

    /// Takes the last game out again.
    pub fn take_back(&mut self) {
        let Some(lane) = self.ended.checked_sub(1) else { return };
        let moves = std::mem::take(&mut self.lengths[lane]);
        self.steps[..moves].iter_mut().for_each(|step| step.0[lane] = LaneMove::default());
        self.ended = lane;
    }

    /// Ends the current game. The next moves begin another.
    pub fn end_game(&mut self) {
        self.ended = LANES.min(self.ended + 1);
    }

    /// Plays the ended games and empties every lane. `None` stands for a game that was not scored.
    pub fn play(&mut self) -> impl Iterator<Item = Option<Score>> + use<> {
        let lengths = std::mem::take(&mut self.lengths);
        let ended = std::mem::take(&mut self.ended);
        let steps = &mut self.steps[..lengths.into_iter().fold(0, usize::max)];
        let is_worthwhile = lengths.iter().sum::<usize>() >= LEAST_BUSY * steps.len();
        let ends = is_worthwhile.then(|| self.kernel.play_lanes(&self.start, steps));
        steps.fill(LaneMoves::default());

        let cells_at_start: u64 = self.start.iter().map(|it| u64::from(it.count_ones())).sum();
        (0..ended).map(move |lane| {
            let ends = ends.as_ref()?;
            let stayed_low = ends.touched[lane] >> ROWS == 0;
            let moves = lengths[lane] as u64;
            (stayed_low && lengths[lane] < MAX_MOVES).then(|| Score {
                moves,
                // The kernel counts no lines. They follow from the cells that came in and those that are left.
                lines: (cells_at_start + 4 * moves - u64::from(ends.cells[lane])) / COLUMNS as u64,
                height: u16::BITS - ends.used[lane].leading_zeros(),
            })
        })
    }
}
