//! A board to clear, and how much of it.

use tetris_engine::Board;
use tetris_theory::partition::Instance;

use super::finder_options::FinderOptions;
use super::{
    BoardError, Given, Stated, full_rows_removed, lines_under, warn_of_blocks_above,
    without_full_rows,
};
use crate::note::Notes;

/// How much of a board is to be cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ToClear {
    /// The height that the board's text gives, or without one any number of lines.
    #[default]
    AsWritten,
    /// So many lines, beside those that are full already.
    Lines(u32),
    /// So many rows from the floor, full ones included.
    Height(u32),
    /// Any number of lines, whatever the board's text says.
    Any,
}

/// A board to clear, and what is known of how.
pub(crate) struct Goal {
    pub(crate) board: Board,
    /// The lines that it takes, if their number is settled.
    pub(crate) lines: Option<u32>,
    /// The rows that were full already.
    pub(crate) full_rows: u32,
    pub(crate) stated: Stated,
    /// An option in a fumen's comment for a movement that is not built in.
    pub(crate) other_movement: Option<String>,
}

impl Given {
    /// The board to clear.
    pub(crate) fn goal(self, wanted: ToClear, notes: &Notes<'_>) -> Result<Goal, BoardError> {
        let Self { mut grid, options } = self;
        options.tell_of_left_out(notes);
        let FinderOptions { height, mut stated, other_movement, .. } = options;
        let full_rows = grid.full_rows().count();
        // The puzzles of format version 1 have no line of rules, and neither has a board cut from one.
        if Instance::is_board(&grid) {
            stated = stated.or(Stated::CHALLENGE);
        }
        let (board, lines) = match (wanted, height) {
            (ToClear::Lines(lines), _) => {
                if full_rows > 0 {
                    let hint = "--height counts them, where --lines does not";
                    notes.add(full_rows_removed(full_rows).with_hint(hint));
                }
                (Board::from_grid(&grid).map_err(BoardError::TooLarge)?, Some(lines))
            }
            (ToClear::Any, _) | (ToClear::AsWritten, None) => {
                (without_full_rows(&grid, notes)?, None)
            }
            (ToClear::Height(height), _) | (ToClear::AsWritten, Some(height)) => {
                if grid.height() > height {
                    warn_of_blocks_above(height, notes);
                    grid = grid.lowest_rows(height);
                }
                let lines = lines_under(height, &grid);
                if lines == 0 {
                    notes.info("the rows to clear are full, so the board is cleared already");
                }
                (Board::from_grid(&grid).map_err(BoardError::TooLarge)?, Some(lines))
            }
        };
        Ok(Goal { board, lines, full_rows: full_rows as u32, stated, other_movement })
    }
}
