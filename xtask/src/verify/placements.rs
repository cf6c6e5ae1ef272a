//! Tables of the ways to play a queue, with a column for each movement.

use anyhow::Result;
use tetris_api::board::BoardRequest;
use tetris_api::{Context, placements};
use tetris_geometry::Movement;
use tetris_notation::parse_queues;

use super::table::Row;

pub(super) fn check(row: &Row<'_>) -> Result<()> {
    let context = Context::default();
    let board = BoardRequest::new(row.get("board")?).start(&context)?;
    let queue = &parse_queues(row.get("queue")?)?.queues[0];
    for &movement in Movement::ALL.iter().filter(|movement| row.has_column(movement.name())) {
        row.expect(movement.name(), placements::count(&board, queue, &movement.into(), &context)?)?;
    }
    Ok(())
}
