use tetris_geometry::{Block, Move};

use crate::cpu::Kernel;
use crate::window::{self, Window};
use crate::{Board, MoveError, Steering};

/// The totals of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Moves played.
    pub moves: u64,
    /// Rows completed.
    pub lines: u64,
    /// Rows up to the highest block.
    pub height: u32,
}

/// A window must play this many moves to repay lifting it off the board.
const WORTHWHILE_RUN: u64 = 64;
/// The most moves to play on the board before trying a window again.
const LONGEST_WAIT: u32 = 4096;

/// Plays games for their [`Score`] alone, by the same rules as [`Board`].
///
/// On width 10 the top of the stack lives in registers for as long as play stays there.
///
/// ```
/// use tetris_engine::{Board, Tally};
/// use tetris_engine::geometry::{Move, Piece, Turns};
///
/// let mut tally = Tally::new(Board::default());
/// tally.play_all(&mut (0..5).map(|n| Move::new(Piece::O, Turns::Zero, 2 * n)))?;
/// assert_eq!(tally.score().lines, 2);
/// # Ok::<(), tetris_engine::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tally {
    kernel: Kernel,
    steering: Steering,
    start: (Board, Option<Lifted>),
    /// The stack, less any rows in `lifted`.
    board: Board,
    board_changed: bool,
    lifted: Option<Lifted>,
    progress: Progress,
}

/// The rows from `floor` up, lifted off the board.
#[derive(Clone, Copy, Debug)]
struct Lifted {
    window: Window,
    floor: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    moves: u64,
    lines: u64,
    lifted_at: u64,
    /// Moves left to play on the board, of a wait that doubles while windows do not pay.
    wait_left: u32,
    wait: u32,
}

impl Tally {
    /// A game that starts on `board`.
    pub fn new(board: Board) -> Self {
        let mut board = board.without_colours();
        let lifted = lift(&mut board);
        Self {
            kernel: Kernel::fastest(),
            steering: Steering::SRS,
            start: (board.clone(), lifted),
            board,
            board_changed: false,
            lifted,
            progress: Progress::default(),
        }
    }

    /// Sets how a move with a row may get there. The default is SRS.
    pub fn steering(self, steering: Steering) -> Self {
        Self { steering, ..self }
    }

    /// Uses no special processor instructions. The results are the same.
    pub fn portable(self) -> Self {
        Self { kernel: Kernel::PORTABLE, ..self }
    }

    /// Begins a new game on the starting board.
    #[inline]
    pub fn restart(&mut self) {
        if std::mem::take(&mut self.board_changed) {
            self.board.clone_from(&self.start.0);
        }
        self.lifted = self.start.1;
        self.progress = Progress::default();
    }

    /// The totals so far.
    #[inline]
    pub fn score(&self) -> Score {
        let height = match self.lifted {
            Some(Lifted { window, floor }) if window.height() > 0 => floor + window.height(),
            _ => self.board.height(),
        };
        Score { moves: self.progress.moves, lines: self.progress.lines, height }
    }

    /// Plays every move of the iterator.
    ///
    /// # Errors
    /// At the first refused move, which is the last one taken from `moves` and changes nothing.
    #[inline]
    pub fn play_all(&mut self, moves: &mut impl Iterator<Item = Move>) -> Result<(), MoveError> {
        loop {
            let next = match &mut self.lifted {
                Some(Lifted { window, floor }) => {
                    let cells_before = window.cells();
                    let run = self.kernel.play(window, *floor == 0, moves);
                    let cells_cleared = cells_before + 4 * run.played - window.cells();
                    self.progress.moves += run.played;
                    self.progress.lines += cells_cleared / window::COLUMNS as u64;
                    run.stuck
                }
                None => moves.next(),
            };
            let Some(mv) = next else { return Ok(()) };
            self.play_on_board(mv)?;
        }
    }

    #[inline]
    fn play_on_board(&mut self, mv: Move) -> Result<(), MoveError> {
        let progress = &mut self.progress;
        self.board_changed = true;
        if let Some(lifted) = self.lifted.take() {
            put_back(&mut self.board, lifted);
            let paid = progress.moves - progress.lifted_at >= WORTHWHILE_RUN;
            progress.wait = if paid { 4 } else { (2 * progress.wait).clamp(4, LONGEST_WAIT) };
            progress.wait_left = progress.wait;
        }
        progress.lines += u64::from(self.board.play_with(mv, &self.steering)?.lines());
        progress.moves += 1;
        match progress.wait_left.checked_sub(1) {
            Some(left) => progress.wait_left = left,
            None => (self.lifted, progress.lifted_at) = (lift(&mut self.board), progress.moves),
        }
        Ok(())
    }
}

/// Moves the top rows into a window, leaving room above them to play.
fn lift(board: &mut Board) -> Option<Lifted> {
    if board.width().columns() != window::COLUMNS {
        return None;
    }
    let floor = board.height().saturating_sub(window::ROWS - 6);
    board.reserve(floor + window::ROWS).ok()?;
    let mut window = Window::default();
    for row in (floor..board.height()).rev() {
        let slot = board.stack.slot_of(row);
        for column in (0..window::COLUMNS).filter(|&at| board.stack.block(slot, at).is_some()) {
            window.fill(column, row - floor);
        }
        board.stack.erase(slot, row);
    }
    Some(Lifted { window, floor })
}

fn put_back(board: &mut Board, Lifted { window, floor }: Lifted) {
    let mut slot = board.stack.slot_of(floor);
    for row in 0..window.height() {
        for column in (0..window::COLUMNS).filter(|&column| window.is_filled(column, row)) {
            board.stack.fill(slot, floor + row, column, Block::Grey);
        }
        slot = board.stack.slot_above(slot);
    }
}
