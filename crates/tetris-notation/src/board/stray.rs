//! Rows of a board in a text of queues, patterns or moves, where a `#` would start a comment.

use super::cells::cells;
use crate::lines::{Line, every_line};
use crate::queue::quiz_text;

/// Anything narrower is more likely a comment, such as `#...`, or a slip.
const FEWEST_CELLS: usize = 4;

/// Whether the line is one row, or several joined by `/`, and could be no queue.
fn is_rows(line: &str) -> bool {
    let is_row = |row| cells(row, row).is_ok_and(|cells| !cells.is_empty());
    line.contains(['.', '_', '#', '*', 'X', 'x', 'G', 'g'])
        && line.trim_end_matches('/').split('/').all(|row| is_row(row.trim()))
}

/// Whether the line is surely rows: it has an empty cell, and is no queue with a full stop after it.
pub(crate) fn shows_board(line: &str) -> bool {
    let line = line.trim();
    let is_drawn = line.contains(['/', '#', 'X']) || !line.contains(char::is_alphabetic);
    let is_wide = line.contains('/') || line.len() >= FEWEST_CELLS && line != "#...";
    line.contains(['.', '_']) && is_drawn && is_wide && is_rows(line)
}

/// What the first lines of a text of queues are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    /// A board, in so many lines.
    Board(usize),
    /// No board.
    Queues,
    /// The text has only comments and rows so far.
    Unknown,
}

impl Lead {
    /// Looks for a board above the first queue.
    ///
    /// ```
    /// use tetris_notation::Lead;
    ///
    /// assert_eq!(Lead::of("# two rows\n######....\n######....\nOO\n"), Lead::Board(3));
    /// assert_eq!(Lead::of("##########\nOO\n"), Lead::Queues);
    /// ```
    pub fn of(text: &str) -> Self {
        let is_above_queues = |line: Line<'_>| {
            let is_comment = line.content().is_empty() && quiz_text(line.text).is_none();
            is_comment || line.is_code_fence() || is_rows(line.trimmed())
        };
        let mut has_board = false;
        for line in every_line(text) {
            if !is_above_queues(line) {
                return if has_board { Self::Board(line.number - 1) } else { Self::Queues };
            }
            has_board |= shows_board(line.trimmed());
        }
        Self::Unknown
    }
}
