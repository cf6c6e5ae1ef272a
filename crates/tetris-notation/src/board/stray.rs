//! Rows of a board in a text of queues, patterns or moves, where a `#` would start a comment.

use super::cells::cells;

/// Anything narrower is more likely a comment, such as `#...`, or a slip.
const FEWEST_CELLS: usize = 4;

/// Whether the line is one row, or several joined by `/`, and could be no queue.
pub(crate) fn is_rows(line: &str) -> bool {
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
