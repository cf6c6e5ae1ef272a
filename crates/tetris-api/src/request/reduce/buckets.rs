//! The puzzle for 3-Partition as diagrams, with its buckets and items labelled.

use tetris_geometry::{Block, Cell, Grid, Move, Piece};

use crate::print::Exhibit;

/// The columns of a bucket, with its wall.
const BUCKET: u16 = 4;

pub(super) fn empty(board: &Grid, target: usize) -> Exhibit {
    let top = board.height() - 1;
    let well = board.width().get() - 1;
    let bucket = |index: u16| (Cell::new(index * BUCKET + 1, top), format!("bucket {}", index + 1));
    let mut labels = Vec::from_iter((0..well / BUCKET).map(bucket));
    // One row down, it keeps clear of the last bucket's label.
    labels.push((Cell::new(well, top - 1), "well".to_owned()));
    let caption = format!("the board for T = {target}");
    Exhibit { diagram: board.clone(), caption, labels, ..Exhibit::default() }
}

/// The solution with its full rows kept, and each item's number half way up its pieces.
pub(super) fn filled(board: &Grid, moves: &[Move], items: &[usize]) -> Exhibit {
    let pieces = stacked(board, moves);
    let mut exhibit = Exhibit { caption: "a triple in each bucket".to_owned(), ..empty(board, 0) };
    for (mv, cells) in moves.iter().zip(&pieces) {
        cells.iter().for_each(|&cell| exhibit.diagram.set(cell, Some(Block::Piece(mv.piece))));
    }
    // An item's pieces start with its only J.
    let starts = (0..moves.len()).filter(|&index| moves[index].piece == Piece::J);
    for (start, item) in starts.zip(items) {
        let middle = pieces[start + 3 * item / 2 + 1][0];
        let cell = Cell::new(middle.column / BUCKET * BUCKET + 1, middle.row);
        exhibit.labels.push((cell, format!("item {item}")));
    }
    Exhibit { pieces, ..exhibit }
}

/// A solution leaves no gaps, so each cell of a piece lies right on what its column had before.
fn stacked(board: &Grid, moves: &[Move]) -> Vec<[Cell; 4]> {
    let mut heights = vec![0; board.width().columns()];
    for (cell, _) in board.blocks() {
        heights[usize::from(cell.column)] += 1;
    }
    let mut on_top = |Cell { column, .. }| {
        let height = &mut heights[usize::from(column)];
        *height += 1;
        Cell::new(column, *height - 1)
    };
    moves.iter().map(|mv| mv.cells(0).map(&mut on_top)).collect()
}
