//! The number of ways to play a queue, on a board of any size.

use std::ops::ControlFlow;

use tetris_geometry::Piece;

use crate::{BitBoard, Board, MoveError, Steering};

/// A [`BitBoard`] counts the plays of so many pieces in a few milliseconds.
const PIECES_AT_ONCE: usize = 4;

/// Hears how many plays were counted since its last call, and may stop the count.
type Watcher<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

impl Board {
    /// The number of ways to play `queue` in its order, with rows clearing as they fill. It calls
    /// `watcher` every few milliseconds with the plays that are new, and is `None` if that breaks off.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tetris_engine::geometry::Piece::{I, O};
    /// use tetris_engine::{Board, Steering};
    ///
    /// let go_on = &mut |_| ControlFlow::Continue(());
    /// assert_eq!(Board::default().count_plays(&[I, O], &Steering::SRS, go_on)?, Some(17 * 9));
    /// # Ok::<(), tetris_engine::MoveError>(())
    /// ```
    ///
    /// # Errors
    /// If a piece would take the board past a limit.
    pub fn count_plays(
        &self,
        queue: &[Piece],
        steering: &Steering,
        watcher: Watcher<'_>,
    ) -> Result<Option<u64>, MoveError> {
        let Some((&next, later)) = queue.split_first() else { return Ok(Some(1)) };
        // Each piece raises the stack by at most four rows.
        if self.height() as usize + 4 * queue.len() <= BitBoard::ROWS as usize
            && let Ok(small) = BitBoard::try_from(self)
        {
            return Ok(count_in_parts(small, queue, steering, watcher));
        }
        if watcher(0).is_break() {
            return Ok(None);
        }
        let moves = self.placements_with(next, steering);
        if later.is_empty() {
            return Ok(Some(moves.len() as u64));
        }
        let count_after = |mv| {
            let mut board = self.clone();
            board.play_with(mv, steering)?;
            board.count_plays(later, steering, watcher)
        };
        let counts = moves.into_iter().map(count_after);
        counts.map(Result::transpose).sum::<Option<Result<u64, _>>>().transpose()
    }
}

fn count_in_parts(
    board: BitBoard,
    queue: &[Piece],
    steering: &Steering,
    watcher: Watcher<'_>,
) -> Option<u64> {
    if queue.len() <= PIECES_AT_ONCE {
        let count = board.count_plays(queue, steering);
        return watcher(count).is_continue().then_some(count);
    }
    let count_after = |it| count_in_parts(board.after(it), &queue[1..], steering, watcher);
    board.placements(queue[0], steering).map(count_after).sum()
}
