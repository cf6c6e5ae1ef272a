//! Hard drops that build a given board from the empty field.
//!
//! Rows are built from the floor up, one step each, with full rows as scaffolding that clears
//! away. A few loose cells, the carry, pass from step to step to keep the cell count whole.

mod beam;
mod obstacle;
mod picture;
mod proof;
mod row;
mod scaffolding;
mod tiler;

pub use obstacle::Obstacle;
pub use proof::{OpenCase, prove_width};
use tetris_engine::Board;
use tetris_geometry::{Grid, Move};
use tetris_search::Budget;
use thiserror::Error;

use self::picture::{Layer, Picture};
use self::row::Row;
use self::scaffolding::{Builder, Built, Task};
use crate::GaveUp;

/// The most rows in a board to build.
pub const MAX_ROWS: u32 = 1_000_000;

/// Why there are no moves.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConstructError {
    /// No game reaches the board.
    #[error(transparent)]
    Impossible(#[from] Obstacle),
    /// The search stopped. Some game may reach it.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// The board has more than [`MAX_ROWS`].
    #[error("the limit for a board to build is {MAX_ROWS} rows")]
    TooTall,
    /// The moves that were found do not build the board. That is a fault in this crate.
    #[error("the moves that were found do not build the board; please report this as a bug")]
    FailedCheck,
}

/// Moves that fill exactly the filled cells of `target`. They are replayed before they are returned.
///
/// ```
/// use tetris_theory::{Budget, construct::construct_within, notation::parse_board};
///
/// let moves = construct_within(&parse_board("##......../##........")?, &Budget::new())?;
/// assert_eq!(moves, ["O00".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If no moves do. On a field wider than 11 the search may also give up.
pub fn construct_within(target: &Grid, budget: &Budget<'_>) -> Result<Vec<Move>, ConstructError> {
    if target.height() > MAX_ROWS {
        return Err(ConstructError::TooTall);
    }
    obstacle::check(target)?;
    let rows = Vec::from_iter(target.rows().map(Row::of));
    let moves = build_rows(&rows, target.width().columns(), &mut Builder::new(budget.meter()))?;
    if !builds(Board::new(target.width()), &moves, target) {
        return Err(ConstructError::FailedCheck);
    }
    Ok(moves)
}

/// How far the building has come.
#[derive(Clone)]
struct Progress {
    rows: usize,
    carry: Row,
    moves: usize,
}

/// Tries the cheap ways first. They may leave a carry that leads nowhere; it then goes back to the
/// last safe carry, and builds the rows in between in the sure way.
fn build_rows(rows: &[Row], width: usize, builder: &mut Builder<'_>) -> Result<Vec<Move>, GaveUp> {
    let floor = Row::full(width);
    let safe_carries = Row::safe_carries(width);
    let mut moves = Vec::new();
    let mut now = Progress { rows: 0, carry: Row::empty(width), moves: 0 };
    let mut last_safe = now.clone();
    let mut sure_until = 0;
    while let Some(target) = rows.get(now.rows) {
        let base = rows[..now.rows].last().unwrap_or(&floor);
        let rows_left = &rows[now.rows..];
        let built = if now.rows < sure_until {
            let task = Task { base, carry: &now.carry, target };
            Some(builder.build_surely(task)?.ok_or(GaveUp::Row(now.rows as u32))?)
        } else if let Some(built) = without_scaffolding(builder, base, &now.carry, rows_left)? {
            Some(built)
        } else {
            beam::build(builder, base, &now.carry, rows_left)?
        };
        let Some(built) = built else {
            sure_until = now.rows + 1;
            now = last_safe.clone();
            moves.truncate(now.moves);
            continue;
        };
        moves.extend(built.moves);
        now = Progress { rows: now.rows + built.rows, carry: built.carry, moves: moves.len() };
        if safe_carries.contains(&now.carry) {
            last_safe = now.clone();
        }
    }
    Ok(moves)
}

/// Builds all of `rows`, or else a few of the first, if pieces plainly make them.
fn without_scaffolding(
    builder: &mut Builder<'_>,
    base: &Row,
    carry: &Row,
    rows: &[Row],
) -> Result<Option<Built>, GaveUp> {
    const FEW_ROWS: usize = 8;
    const NODES_FOR_ALL: usize = 20_000;
    const NODES_FOR_A_FEW: usize = 200;

    let all = (rows.len() <= Picture::MAX_ROWS).then_some((rows.len(), NODES_FOR_ALL));
    let a_few = (2..rows.len().min(FEW_ROWS + 1)).rev().map(|count| (count, NODES_FOR_A_FEW));
    for (count, nodes) in all.into_iter().chain(a_few) {
        let layers = Vec::from_iter(rows[..count].iter().map(Layer::Kept));
        if let Some(picture) = Picture::new(base, carry, &layers)
            && let Some(moves) = builder.fill(&picture, nodes, 0)?
        {
            return Ok(Some(Built { rows: count, moves, carry: Row::empty(base.width()) }));
        }
    }
    Ok(None)
}

fn builds(board: Board, moves: &[Move], target: &Grid) -> bool {
    let mut board = board.without_colours();
    moves.iter().all(|&mv| board.play(mv).is_ok()) && board.to_grid().same_cells(target)
}
