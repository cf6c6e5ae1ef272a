//! Hard drops that build a given board from the empty field.
//!
//! Rows are built from the floor up, one step each, with full rows as scaffolding that clears
//! away. A few loose cells, the carry, pass from step to step to keep the cell count whole.

mod obstacle;
mod picture;
mod proof;
mod step;
mod thrifty;
mod tiler;

pub use obstacle::Obstacle;
pub use proof::{OpenCase, prove_width};
use tetris_engine::Board;
use tetris_geometry::{Grid, Move};
use tetris_search::{Budget, Meter};
use thiserror::Error;

use self::picture::{Layer, Picture, Row};
use self::step::{Step, Stepper, safe_carries};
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
/// # Errors
/// If no moves do. On a field wider than 11 the search may also give up.
pub fn construct(
    target: &Grid,
    watcher: &dyn Fn(u64) -> bool,
) -> Result<Vec<Move>, ConstructError> {
    construct_metered(target, Meter::new(watcher, usize::MAX))
}

/// [`construct`] within a budget.
///
/// # Errors
/// As there, or if the budget stops the search.
pub fn construct_within(target: &Grid, budget: &Budget<'_>) -> Result<Vec<Move>, ConstructError> {
    construct_metered(target, budget.meter())
}

fn construct_metered(target: &Grid, meter: Meter<'_>) -> Result<Vec<Move>, ConstructError> {
    if target.height() > MAX_ROWS {
        return Err(ConstructError::TooTall);
    }
    obstacle::check(target)?;
    let rows =
        Vec::from_iter(target.rows().map(|row| Row::from_iter(row.iter().map(Option::is_some))));
    let moves = build_rows(&rows, target.width().columns(), &mut Stepper::new(meter))?;
    if !builds(Board::new(target.width()), &moves, target) {
        return Err(ConstructError::FailedCheck);
    }
    Ok(moves)
}

fn build_rows(rows: &[Row], width: usize, stepper: &mut Stepper<'_>) -> Result<Vec<Move>, GaveUp> {
    let (floor, none, safe) = (vec![true; width], vec![false; width], safe_carries(width));
    // The rows built, the carry and the number of moves: now, and when the carry was last safe.
    let mut now = (0_usize, none.clone(), 0);
    let (mut checkpoint, mut careful_until, mut moves) = (now.clone(), 0, Vec::new());
    while let Some(target) = rows.get(now.0) {
        let (built, carry, _) = &now;
        let base = built.checked_sub(1).map_or(&floor, |below| &rows[below]);
        let found = if *built < careful_until {
            Some((1, stepper.sure_step(base, carry, target)?.ok_or(GaveUp::Row(*built as u32))?))
        } else if let Some((count, moves)) =
            without_scaffolding(stepper, base, carry, &rows[*built..])?
        {
            Some((count, Step { moves, carry: none.clone() }))
        } else {
            thrifty::build(stepper, base, carry, &rows[*built..])?
        };
        now = match found {
            Some((count, step)) => {
                moves.extend(step.moves);
                (built + count, step.carry, moves.len())
            }
            None => {
                careful_until = built + 1;
                moves.truncate(checkpoint.2);
                checkpoint.clone()
            }
        };
        if safe.contains(&now.1) {
            checkpoint = now.clone();
        }
    }
    Ok(moves)
}

/// Builds all of `rows`, or else a few of the first, if pieces plainly make them.
fn without_scaffolding(
    stepper: &mut Stepper<'_>,
    base: &Row,
    carry: &Row,
    rows: &[Row],
) -> Result<Option<(usize, Vec<Move>)>, GaveUp> {
    const FEW_ROWS: usize = 8;
    let all = (rows.len() <= Picture::MAX_ROWS).then_some((rows.len(), 20_000));
    for (count, nodes) in
        all.into_iter().chain((2..rows.len().min(FEW_ROWS + 1)).rev().map(|count| (count, 200)))
    {
        let layers = Vec::from_iter(rows[..count].iter().map(Layer::Kept));
        if let Some(picture) = Picture::new(base, carry, &layers)
            && let Some(moves) = stepper.draw(&picture, nodes, 0)?
        {
            return Ok(Some((count, moves)));
        }
    }
    Ok(None)
}

fn builds(board: Board, moves: &[Move], target: &Grid) -> bool {
    let mut board = board.without_colours();
    moves.iter().all(|&mv| board.play(mv).is_ok()) && board.to_grid().same_cells(target)
}
