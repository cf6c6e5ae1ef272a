use tetris_engine::Board;
use tetris_geometry::{Block, Cell, Grid, Width};
use tetris_search::Budget;
use thiserror::Error;

use super::builds;
use super::picture::Row;
use super::step::{Stepper, count, run, safe_carries};

/// A case for which no step was found: from the top, the row to build, the carry and the base.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("no step was found for the row, carry and base {0}")]
pub struct OpenCase(Grid);

/// Checks that [`construct`](super::construct) builds every reachable board of this width, and
/// returns the number of cases. That doubles with each column, so keep the width small.
///
/// A step never looks below its base. So it is enough to build every row from each base of one
/// cell, and from each safe carry over an empty base. The engine replays every one.
///
/// # Errors
/// At the first case that it cannot solve.
pub fn prove_width(width: Width) -> Result<u64, OpenCase> {
    let columns = width.columns();
    let none = vec![false; columns];
    let bases = (0..columns).map(|column| (run(columns, column, 1), none.clone()));
    let starts =
        bases.chain(safe_carries(columns).into_iter().skip(1).map(|carry| (none.clone(), carry)));
    let mut stepper = Stepper::new(Budget::new().meter());
    let mut cases = 0;
    for (base, carry) in starts {
        let mut target = none.clone();
        while advance(&mut target) {
            let step = stepper.safe_step(&base, &carry, &target).ok().flatten();
            let start = Board::from_grid(&grid(width, [&base, &carry, &none])).ok();
            let works = step.zip(start).is_some_and(|(step, start)| {
                builds(start, &step.moves, &grid(width, [&base, &target, &step.carry]))
            });
            if !works {
                return Err(OpenCase(grid(width, [&base, &carry, &target])));
            }
            cases += 1;
        }
    }
    Ok(cases)
}

/// Counts in binary, and stops before the full row.
fn advance(row: &mut Row) -> bool {
    for cell in row.iter_mut() {
        *cell = !*cell;
        if *cell {
            break;
        }
    }
    count(row) < row.len()
}

fn grid(width: Width, rows: [&Row; 3]) -> Grid {
    let mut grid = Grid::new(width);
    for (cells, row) in rows.into_iter().zip(0..) {
        for (&filled, column) in cells.iter().zip(0..) {
            grid.set(Cell::new(column, row), filled.then_some(Block::Grey));
        }
    }
    grid
}
