//! The puzzle for 3-Partition as diagrams, with its buckets and items labelled.

use tetris_geometry::{Cell, Grid, Move};
use tetris_theory::partition::Instance;

use crate::print::Exhibit;

pub(super) fn empty(instance: &Instance, board: &Grid) -> Exhibit {
    let buckets = instance.items().len() as u16 / 3;
    let bucket =
        |index| (Cell::new(middle_of(index, instance), 0), format!("bucket {}", index + 1));
    let mut labels = Vec::from_iter((0..buckets).map(bucket));
    // One row up, it keeps clear of the last bucket's label.
    labels.push((Cell::new(board.width().get() - 1, 1), "well".to_owned()));
    let caption = format!("the board for T = {}", instance.target());
    Exhibit { diagram: board.clone(), caption, labels, ..Exhibit::default() }
}

/// The solution with its full rows kept, and each item's value half way up its pieces.
pub(super) fn filled(instance: &Instance, board: &Grid, moves: &[Move]) -> Option<Exhibit> {
    let mut exhibit = Exhibit::of_play(board, instance.movement(), moves)?;
    exhibit.caption = "a triple in each bucket".to_owned();
    exhibit.labels = empty(instance, board).labels;
    for (run, item) in instance.runs().into_iter().zip(instance.items()) {
        let [cell, ..] = exhibit.pieces[run.start.midpoint(run.end)];
        let column = middle_of(cell.column / instance.bucket_columns(), instance);
        exhibit.labels.push((Cell::new(column, cell.row), format!("value {item}")));
    }
    Some(exhibit)
}

fn middle_of(bucket: u16, instance: &Instance) -> u16 {
    bucket * instance.bucket_columns() + instance.bucket_columns() / 2 - 1
}
