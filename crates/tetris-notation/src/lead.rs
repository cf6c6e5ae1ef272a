//! A board that stands above the queues of a text.

use crate::board::{is_rows, shows_board};
use crate::lines::{Line, every_line};
use crate::queue::quiz_text;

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
