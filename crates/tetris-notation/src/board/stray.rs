//! Rows of a board in a text of queues, patterns or moves, where they could pass for a comment or a title.

use tetris_geometry::Width;

use super::cells::{cells, is_cell};
use super::rows::{height_in, is_wrapping};
use super::{frame, values};

/// Anything narrower is more likely a comment or a slip.
const FEWEST_CELLS: usize = 4;
const STANDARD_COLUMNS: usize = Width::STANDARD.columns();

/// Whether the line is surely rows of a board, in any of its forms.
pub(crate) fn shows_board(line: &str) -> bool {
    let bare = line.trim_matches(is_wrapping);
    let is_json = bare.starts_with('{') && bare.contains("\"rows\"");
    is_json || has_symbols(bare) || has_spaces(line) || has_frame(bare) || has_numbers(bare)
}

/// Whether the line belongs to a board, if it stands beside lines that surely do.
pub(crate) fn may_be_of_board(line: &str) -> bool {
    let bare = line.trim_matches(is_wrapping);
    let is_around_rows =
        frame::is_border(bare) || frame::is_open_floor(bare) || values::is_ruler(bare);
    let is_height = bare.split('#').next().and_then(|number| height_in(number.trim())).is_some();
    let is_empty_row = frame::inside(bare).is_some_and(|row| row.trim().is_empty());
    is_rows(bare) || shows_board(line) || is_around_rows || is_height || is_empty_row
}

/// Whether the line is one row, or several joined by `/`, and could be no queue.
fn is_rows(line: &str) -> bool {
    let is_row = |row| cells(row, row).is_ok_and(|cells| !cells.is_empty());
    line.contains(['.', '_', '#', '*', 'X', 'x', 'G', 'g'])
        && line.trim_end_matches('/').split('/').all(|row| is_row(row.trim()))
}

/// As `####....##`. A queue with a full stop after it is none, and neither is a comment of only dots.
fn has_symbols(line: &str) -> bool {
    let gaps = line.matches(['.', '_']).count();
    let is_coloured = gaps > 1 && !line.contains(char::is_lowercase);
    let is_drawn = line.contains(['/', '#', 'X']) || is_coloured;
    let is_rule = line.starts_with('#') && gaps + 1 == line.len() && line.len() != STANDARD_COLUMNS;
    let is_wide = line.contains('/') || line.len() >= FEWEST_CELLS;
    gaps > 0 && is_drawn && is_wide && !is_rule && is_rows(line)
}

/// As `####    ##`.
fn has_spaces(line: &str) -> bool {
    let blocks = line.matches(['#', 'X']).count();
    let has_gap = line.trim().contains(' ') || line.len() == STANDARD_COLUMNS && line.contains(' ');
    let is_drawn = line.chars().all(|c| "#X ".contains(c));
    is_drawn && has_gap && blocks >= FEWEST_CELLS && line.len() <= STANDARD_COLUMNS
}

/// As `|##..|`. A row of a Markdown table has letters between bars of their own.
fn has_frame(line: &str) -> bool {
    frame::inside(line).is_some_and(|row| {
        let is_drawn =
            |c: char| is_cell(c) || matches!(c, ' ' | '0' | '1') || frame::BARS.contains(&c);
        let is_table = row.contains(frame::BARS) && !row.contains(['#', 'X', '.']);
        row.len() >= FEWEST_CELLS
            && row.chars().all(is_drawn)
            && !row.trim().is_empty()
            && !is_table
    })
}

/// As `1111111100`, `1,1,0,0` or `[[1, 1, 0, 0],`. Four digits alone may be a year.
fn has_numbers(line: &str) -> bool {
    let first = values::lists(line).next().or(line.split('/').next()).unwrap_or(line);
    let is_wide = |numbers: Vec<u8>| numbers.len() >= FEWEST_CELLS && first.len() > FEWEST_CELLS;
    let is_date = first.len() < STANDARD_COLUMNS && first.contains(|c| ('2'..='9').contains(&c));
    values::numbers(first).is_some_and(is_wide) && !values::is_ruler(first) && !is_date
}
