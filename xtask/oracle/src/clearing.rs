//! The clearing problem, by trying everything.

use std::collections::BTreeSet;

use tetris_geometry::{Cell, Piece};

use crate::{Kicks, Plain};

/// Placed pieces, with rows numbered as if none had cleared.
pub type Tiling = BTreeSet<(Piece, [Cell; 4])>;

/// Where some moves have led.
#[derive(Clone)]
pub struct Reached {
    /// The board.
    pub board: Plain,
    /// The unplayed pieces.
    pub queue: Vec<Piece>,
    /// The played ones.
    pub tiling: Tiling,
    /// For each row of the board, its number if none had cleared.
    row_names: Vec<u32>,
}

/// Every position that one or more moves lead to. Play goes on only from those that `goes_on`
/// allows. Without kicks, pieces are only dropped.
pub fn positions(
    board: &Plain,
    queue: &[Piece],
    hold: bool,
    kicks: Option<&Kicks>,
    goes_on: &dyn Fn(&Reached) -> bool,
) -> Vec<Reached> {
    let row_names = Vec::from_iter(0..board.height() + 4 * queue.len() as u32);
    let mut open = vec![Reached {
        board: board.clone(),
        queue: queue.to_vec(),
        tiling: Tiling::new(),
        row_names,
    }];
    let mut found = Vec::new();
    let mut seen = BTreeSet::new();
    while let Some(from) = open.pop() {
        for (index, &piece) in from.queue.iter().enumerate().take(if hold { 2 } else { 1 }) {
            for mv in from.board.moves(piece, kicks) {
                let mut next = from.clone();
                let row = mv.row.expect("placements have rows");
                let named = |cell: Cell| Cell::new(cell.column, from.row_names[cell.row as usize]);
                next.tiling.insert((next.queue.remove(index), mv.cells(row).map(named)));
                for cleared in next.board.put(mv, row).into_iter().rev() {
                    next.row_names.remove(cleared as usize);
                }
                if seen.insert((next.tiling.clone(), next.queue.clone())) {
                    open.extend(goes_on(&next).then(|| next.clone()));
                    found.push(next);
                }
            }
        }
    }
    found
}

/// Every set of placed pieces that leaves the board empty.
pub fn clearing_tilings(
    board: &Plain,
    queue: &[Piece],
    hold: bool,
    kicks: Option<&Kicks>,
) -> BTreeSet<Tiling> {
    let may_clear = |it: &Reached| gaps_in_used_rows(&it.board) <= 4 * it.queue.len();
    let reached = positions(board, queue, hold, kicks, &may_clear).into_iter();
    reached.filter(|it| it.board.height() == 0).map(|it| it.tiling).collect()
}

/// Each of these must be filled, since a row leaves only when it is full.
pub(crate) fn gaps_in_used_rows(board: &Plain) -> usize {
    let grid = board.to_grid();
    let used_rows = grid.rows().filter(|row| row.iter().any(Option::is_some));
    used_rows.flatten().filter(|cell| cell.is_none()).count()
}
