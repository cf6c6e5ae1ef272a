//! The finitely many cases that make the construction complete for one width.

use tetris_engine::Board;
use tetris_geometry::{Block, Cell, Grid, Width};
use tetris_search::Budget;
use thiserror::Error;

use super::builds;
use super::row::Row;
use super::scaffolding::{Builder, Task};

/// A case for which no step was found: from the top, the row to build, the carry and the base.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("no step was found for the row, carry and base {0}")]
pub struct OpenCase(Grid);

/// Checks that [`construct`](super::construct_within) builds every reachable board of this width, and
/// returns the number of cases. That doubles with each column, so keep the width small.
///
/// A step never looks below its base. So it is enough to build every row from each base of one
/// cell, and from each safe carry over an empty base. The engine replays every one.
///
/// # Errors
/// At the first case that it cannot solve.
pub fn prove_width(width: Width) -> Result<u64, OpenCase> {
    let columns = width.columns();
    let none = Row::empty(columns);
    let mut builder = Builder::new(Budget::new().meter());
    let mut cases = 0;
    for column in 0..columns {
        cases += prove_start(&mut builder, width, &Row::run(columns, column, 1), &none)?;
    }
    for carry in Row::safe_carries(columns).iter().filter(|&carry| *carry != none) {
        cases += prove_start(&mut builder, width, &none, carry)?;
    }
    Ok(cases)
}

/// Builds every row that is neither empty nor full from one start, and returns their number.
fn prove_start(
    builder: &mut Builder<'_>,
    width: Width,
    base: &Row,
    carry: &Row,
) -> Result<u64, OpenCase> {
    let none = Row::empty(width.columns());
    let mut cases = 0;
    for target in std::iter::successors(none.successor(), Row::successor) {
        let open_case = || OpenCase(grid(width, &[base, carry, &target]));
        let Ok(Some(built)) = builder.build_safely(Task { base, carry, target: &target }) else {
            return Err(open_case());
        };
        let start = Board::from_grid(&grid(width, &[base, carry])).map_err(|_| open_case())?;
        if !builds(start, &built.moves, &grid(width, &[base, &target, &built.carry])) {
            return Err(open_case());
        }
        cases += 1;
    }
    Ok(cases)
}

/// `rows` go from the floor up.
fn grid(width: Width, rows: &[&Row]) -> Grid {
    let mut grid = Grid::new(width);
    for (cells, row) in rows.iter().zip(0..) {
        for (is_filled, column) in cells.cells().zip(0..) {
            grid.set(Cell::new(column, row), is_filled.then_some(Block::Grey));
        }
    }
    grid
}
