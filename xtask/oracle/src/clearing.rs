//! The clearing problem, by trying everything.

use std::collections::BTreeSet;

use tetris_geometry::{Cell, Piece};

use crate::{Kicks, Pilot, Plain};

/// Placed pieces, with rows numbered as if none had cleared.
pub type Tiling = BTreeSet<(Piece, [Cell; 4])>;

/// Every set of placed pieces that leaves the board empty. Without kicks, pieces are only dropped.
pub fn clearing_tilings(
    board: &Plain,
    queue: &[Piece],
    hold: bool,
    kicks: Option<&Kicks>,
) -> BTreeSet<Tiling> {
    let row_names = Vec::from_iter(0..board.height() + 4 * queue.len() as u32);
    let mut open = vec![(board.clone(), queue.to_vec(), row_names, Tiling::new())];
    let mut found = BTreeSet::new();
    let mut seen = BTreeSet::new();
    while let Some((board, queue, row_names, tiling)) = open.pop() {
        for (index, &piece) in queue.iter().enumerate().take(if hold { 2 } else { 1 }) {
            let placements = match kicks {
                Some(kicks) => Pilot { board: &board, piece, kicks }.placements(),
                None => board.drops(piece),
            };
            for mv in placements {
                let mut board = board.clone();
                let mut queue = queue.clone();
                let mut row_names = row_names.clone();
                let mut tiling = tiling.clone();
                let row = mv.row.expect("placements have rows");
                let cells =
                    mv.cells(row).map(|cell| Cell::new(cell.column, row_names[cell.row as usize]));
                tiling.insert((queue.remove(index), cells));
                for cleared in board.put(mv, row).into_iter().rev() {
                    row_names.remove(cleared as usize);
                }
                if board.height() == 0 {
                    found.insert(tiling.clone());
                }
                if gaps_in_used_rows(&board) <= 4 * queue.len()
                    && !queue.is_empty()
                    && seen.insert((tiling.clone(), queue.clone()))
                {
                    open.push((board, queue, row_names, tiling));
                }
            }
        }
    }
    found
}

/// Each of these must be filled, since a row leaves only when it is full.
pub(crate) fn gaps_in_used_rows(board: &Plain) -> usize {
    let grid = board.to_grid();
    let used_rows = grid.rows().filter(|row| row.iter().any(Option::is_some));
    used_rows.flatten().filter(|cell| cell.is_none()).count()
}
