//! The features of a board, counted cell by cell.

use tetris_geometry::{Cell, Move};

use crate::Plain;

/// Drops a piece on a field of this height, and returns the eight features. If a cell would lie
/// above the top row, it changes nothing.
pub fn drop_for_features(board: &mut Plain, mv: Move, height: u32) -> Option<[f64; 8]> {
    let row = board.drop_row(mv)?;
    let own_rows = mv.cells(row).map(|cell| cell.row);
    let highest = *own_rows.iter().max()?;
    if highest >= height {
        return None;
    }
    let cleared = board.put(mv, row);
    let eroded = cleared.len() * own_rows.iter().filter(|row| cleared.contains(row)).count();

    let grid = board.to_grid();
    let width = board.width();
    let height = height as i32;
    let is_full = |x: i32, y: i32| {
        x < 0 || x >= width || y < 0 || grid.get(Cell::new(x as u16, y as u32)).is_some()
    };
    let count = |columns: i32, rows: i32, counts: &dyn Fn(i32, i32) -> usize| {
        (0..columns).flat_map(|x| (0..rows).map(move |y| counts(x, y))).sum::<usize>()
    };
    let is_hole = |x, y| !is_full(x, y) && (y..height).any(|above| is_full(x, above));
    let well_depth = |x, y| match is_full(x - 1, y) && is_full(x + 1, y) {
        true => (0..=y).rev().take_while(|&under| !is_full(x, under)).count(),
        false => 0,
    };
    let counts = [
        eroded,
        count(width + 1, height, &|x, y| usize::from(is_full(x - 1, y) != is_full(x, y))),
        count(width, height + 1, &|x, y| usize::from(is_full(x, y - 1) != is_full(x, y))),
        count(width, height, &|x, y| usize::from(is_hole(x, y))),
        count(width, height, &well_depth),
        count(width, height, &|x, y| {
            usize::from(is_full(x, y) && (0..y).any(|under| is_hole(x, under)))
        }),
        count(1, height, &|_, y| usize::from((0..width).any(|x| is_hole(x, y)))),
    ];
    let mut features = [f64::from(row + highest) / 2.0; 8];
    features[1..].copy_from_slice(&counts.map(|count| count as f64));
    Some(features)
}
