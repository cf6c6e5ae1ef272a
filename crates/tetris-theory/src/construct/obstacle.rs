//! The three reasons why no game reaches a board.

use tetris_geometry::{Cell, Grid};
use thiserror::Error;

/// Why no game reaches a board. Rows count from 0 at the floor.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// This row is full.
    #[error("row {0} is full, and a full row clears at once")]
    FullRow(u32),
    /// This row is empty, and a higher one is not.
    #[error("row {0} is empty under a filled one, and every piece rests on something")]
    EmptyRow(u32),
    /// Pieces and cleared rows both change the count by multiples of `divisor`.
    #[error("the cell count is {cells}, and play keeps it a multiple of {divisor}; try to {}", advice(.fill, .change))]
    CellCount {
        /// The filled cells.
        cells: usize,
        /// The greatest common divisor of 4 and the width.
        divisor: usize,
        /// Cells whose change makes the board reachable.
        change: Vec<Cell>,
        /// Whether they are to be filled, rather than emptied.
        fill: bool,
    },
}

fn advice(fill: &bool, cells: &[Cell]) -> String {
    let places = Vec::from_iter(
        cells.iter().map(|cell| format!("column {} of row {}", cell.column, cell.row)),
    );
    format!("{} {}", if *fill { "fill" } else { "empty" }, places.join(" and "))
}

/// The greatest common divisor of 4 and the width.
pub(super) fn divisor(width: usize) -> usize {
    1 << width.trailing_zeros().min(2)
}

pub(super) fn check(target: &Grid) -> Result<(), Obstacle> {
    if let Some(row) = target.full_rows().next() {
        return Err(Obstacle::FullRow(row));
    }
    if let Some(row) = target.rows().position(|row| row.iter().all(Option::is_none)) {
        return Err(Obstacle::EmptyRow(row as u32));
    }
    let cells = target.blocks().count();
    let divisor = divisor(target.width().columns());
    // A change at the very top cannot make a row full or leave one empty.
    let highest = |count| target.blocks().skip(cells - count).map(|(cell, _)| cell);
    let (change, fill) = match cells % divisor {
        0 => return Ok(()),
        3 => (highest(1).map(|cell| Cell::new(cell.column, cell.row + 1)).collect(), true),
        extra => (highest(extra).collect(), false),
    };
    Err(Obstacle::CellCount { cells, divisor, change, fill })
}
