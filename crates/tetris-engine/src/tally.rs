//! Playing for the score alone, in a window where that pays and on a board where it does not.

use tetris_cpu::with_bit_instructions;
use tetris_geometry::{Block, Move};

use crate::cpu::Kernel;
use crate::window::{self, Window};
use crate::{Board, MoveError, Playable, Steering};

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
    /// What `board` and `lifted` are before the first move.
    start_board: Board,
    start_lifted: Option<Lifted>,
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
            start_board: board.clone(),
            start_lifted: lifted,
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

    /// A copy for each set of instructions that this processor can run, for tests.
    #[doc(hidden)]
    pub fn on_every_kernel(&self) -> Vec<Self> {
        Kernel::all().map(|kernel| Self { kernel, ..self.clone() }).collect()
    }

    /// Begins a new game on the starting board.
    #[inline]
    pub fn restart(&mut self) {
        if std::mem::take(&mut self.board_changed) {
            self.board.clone_from(&self.start_board);
        }
        self.lifted = self.start_lifted;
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
        self.play_any(moves)
    }

    /// As [`Tally::play_all`], for moves in any form.
    #[doc(hidden)]
    #[inline]
    pub fn play_any(&mut self, moves: &mut impl Iterator<Item: Playable>) -> Result<(), MoveError> {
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
                None => moves.next().map(Into::into),
            };
            let Some(mv) = next else { return Ok(()) };
            self.put_window_back();
            with_bit_instructions(
                #[cfg_attr(optimised, inline(always))]
                || self.play_on_board(mv, moves),
            )?;
            if self.progress.wait_left > 0 {
                return Ok(());
            }
            self.lifted = lift(&mut self.board);
            self.progress.lifted_at = self.progress.moves;
        }
    }

    /// Starts a wait, unless one is running.
    fn put_window_back(&mut self) {
        let progress = &mut self.progress;
        self.board_changed = true;
        if let Some(lifted) = self.lifted.take() {
            put_back(&mut self.board, lifted);
            let has_paid = progress.moves - progress.lifted_at >= WORTHWHILE_RUN;
            progress.wait = if has_paid { 4 } else { (2 * progress.wait).clamp(4, LONGEST_WAIT) };
            progress.wait_left = progress.wait;
        } else if progress.wait_left == 0 {
            progress.wait_left = LONGEST_WAIT;
        }
    }

    /// Plays `first` and the moves after it, until they or the wait run out.
    #[cfg_attr(optimised, inline(always))]
    fn play_on_board(
        &mut self,
        first: Move,
        moves: &mut impl Iterator<Item: Playable>,
    ) -> Result<(), MoveError> {
        let Self { board, steering, progress, .. } = self;
        let mut unusual = Some(first);
        while let Some(mv) = unusual {
            progress.add(1, board.play_with(mv, steering)?.lines());
            let run = board.stack.drop_many(moves, progress.wait_left, board.max_height);
            progress.add(run.moves, run.lines);
            unusual = run.stuck;
        }
        Ok(())
    }
}

impl Progress {
    /// Counts moves that were played on the board.
    fn add(&mut self, moves: u32, lines: u32) {
        self.moves += u64::from(moves);
        self.lines += u64::from(lines);
        self.wait_left -= moves;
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
    for (row, slot) in board.stack.slots(floor..board.height()) {
        for column in (0..window::COLUMNS).filter(|&at| board.stack.block(slot, at).is_some()) {
            window.fill(column, row - floor);
        }
    }
    board.stack.empty_from(floor);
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

#[cfg(test)]
mod tests {
    use tetris_geometry::{Piece, Turns};

    use super::*;

    #[test]
    fn low_play_on_a_tall_stack_returns_to_a_window() {
        let upright = |column| Move::new(Piece::I, Turns::One, column);
        let tower = (0..9).map(upright).cycle().take(9 * 20);
        let lid = [Move::new(Piece::O, Turns::Zero, 8)];
        let rows = [0, 2, 4, 6, 8].map(|column| Move::new(Piece::O, Turns::Zero, column));
        let mut tally = Tally::new(Board::default());
        tally.play_all(&mut tower.chain(lid).chain(rows.repeat(100))).unwrap();
        assert!(tally.lifted.is_some_and(|lifted| lifted.floor > 0));
    }
}
