//! Pieces as offsets from a centre cell, facing north (0), east, south or west.

use tetris_geometry::{Piece, Turns};

pub(crate) type Point = (i32, i32);

pub(crate) fn facing(turns: Turns) -> usize {
    (turns.index() + 2) % 4
}

pub(crate) fn cells(piece: Piece, facing: usize, (x, y): Point) -> [Point; 4] {
    let north = match piece {
        Piece::I => [(-1, 0), (0, 0), (1, 0), (2, 0)],
        Piece::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
        Piece::T => [(-1, 0), (0, 0), (1, 0), (0, 1)],
        Piece::L => [(-1, 0), (0, 0), (1, 0), (1, 1)],
        Piece::J => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        Piece::Z => [(-1, 1), (0, 1), (0, 0), (1, 0)],
        Piece::S => [(-1, 0), (0, 0), (0, 1), (1, 1)],
    };
    let turned = north.map(|cell| (0..facing).fold(cell, |(x, y), _| (y, -x)));
    turned.map(|(dx, dy)| (x + dx, y + dy))
}

/// The bottom left of the bounding box.
pub(crate) fn corner(cells: [Point; 4]) -> Point {
    cells.into_iter().fold((i32::MAX, i32::MAX), |(a, b), (x, y)| (a.min(x), b.min(y)))
}

/// The moves of the centre to try, in order.
pub(crate) fn kicks(piece: Piece, from: usize, to: usize) -> impl Iterator<Item = Point> {
    let offsets: [[Point; 5]; 4] = match piece {
        Piece::O => [[(0, 0); 5], [(0, -1); 5], [(-1, -1); 5], [(-1, 0); 5]],
        Piece::I => [
            [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
            [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
            [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
            [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
        ],
        _ => [
            [(0, 0); 5],
            [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            [(0, 0); 5],
            [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
        ],
    };
    offsets[from].into_iter().zip(offsets[to]).map(|(a, b)| (a.0 - b.0, a.1 - b.1))
}
