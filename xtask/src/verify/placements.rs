//! Tables of the ways to play a queue, with a column for each movement.

use std::ops::ControlFlow;

use anyhow::Result;
use tetris_engine::Board;
use tetris_geometry::Movement;
use tetris_notation::{parse_board, parse_queues};

use super::table::Row;

pub(super) fn check(row: &Row<'_>) -> Result<()> {
    let board = Board::from_grid(&parse_board(row.get("board")?)?)?.without_colours();
    let queue = &parse_queues(row.get("queue")?)?.queues[0];
    for &movement in Movement::ALL.iter().filter(|it| row.has_column(it.name())) {
        let count =
            board.count_plays(queue, &movement.into(), &mut |_| ControlFlow::Continue(()))?;
        row.expect(movement.name(), count.unwrap_or_default())?;
    }
    Ok(())
}
