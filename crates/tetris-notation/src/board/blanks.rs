//! Rows in which a gap is a space. Editors cut spaces from the end of a line, and people indent,
//! so the hard part is to find the walls.

use std::cmp::Ordering;

use tetris_geometry::Width;

use super::cells::{Blocks, cell};
use super::problem::{BoardProblem, Error};

/// A byte that is not UTF-8 is the non-breaking space of Windows-1252.
pub(super) fn is_space(symbol: char) -> bool {
    matches!(symbol, ' ' | '\u{a0}' | char::REPLACEMENT_CHARACTER)
}

/// Whether some row has a symbol for an empty cell. Spaces around such rows are only a margin.
pub(super) fn draws_gaps(rows: &[&str]) -> bool {
    rows.iter().any(|row| row.contains(['.', '_']))
}

/// Where the cells of a row stand among its characters.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    first: usize,
    /// It is 2 where a space parts each cell from the next.
    step: usize,
    columns: usize,
}

impl Spacing {
    /// The spacing of some rows. `has_walls` says that they stand between bars or quotes.
    pub(super) fn of(
        text: &str,
        rows: &[&str],
        has_walls: bool,
        width: Option<Width>,
    ) -> Result<Self, Error> {
        let lengths = || rows.iter().map(|row| row.chars().count());
        let longest = lengths().fold(0, usize::max);
        let is_ragged = lengths().any(|length| length != longest);
        let blocks = || {
            let symbols = rows.iter().flat_map(|row| row.chars().enumerate());
            symbols.filter(|&(_, symbol)| !is_space(symbol)).map(|(place, _)| place)
        };
        let leftmost = blocks().min().unwrap_or(0);
        let rightmost = blocks().max().unwrap_or(0);
        let expected = width.unwrap_or_default().columns();

        let alternates = rightmost > leftmost && blocks().all(|place| place % 2 == leftmost % 2);
        if alternates && longest > expected {
            let first = leftmost % 2;
            let drawn = (longest - first).div_ceil(2);
            return Ok(Self { first, step: 2, columns: drawn.max(expected) });
        }
        let unclear = Error::at(text, rows[0], BoardProblem::UnclearWidth(longest));
        let columns = match longest.cmp(&expected) {
            _ if has_walls => longest,
            _ if width.is_some() => expected.max(rightmost + 1),
            Ordering::Equal => expected,
            Ordering::Greater if leftmost == 0 && rightmost < expected => expected,
            Ordering::Greater if leftmost == 0 && rightmost + 1 == longest => longest,
            Ordering::Less if alternates => return Err(unclear),
            Ordering::Less if is_ragged => expected,
            Ordering::Less if rows.iter().any(|row| row.ends_with(is_space)) => longest,
            _ => return Err(unclear),
        };
        Ok(Self { first: 0, step: 1, columns })
    }

    pub(super) fn cells(self, text: &str, row: &str) -> Blocks {
        let mut blocks = Vec::new();
        for (start, symbol) in row.char_indices().skip(self.first).step_by(self.step) {
            let written = &row[start..start + symbol.len_utf8()];
            blocks.push(match cell(written) {
                Ok((_, block)) => block,
                Err(_) if is_space(symbol) => None,
                Err(_) => return Err(Error::at(text, written, BoardProblem::NotACell(symbol))),
            });
        }
        blocks.resize(self.columns, None);
        Ok(blocks)
    }
}
