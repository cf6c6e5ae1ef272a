//! Cells in the plane or in space, and what a list of them makes.

use std::collections::BTreeSet;

/// A cell's column (to the right), row (down the page) and layer (towards the viewer).
pub type Point = [i16; 3];

/// Where forms live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Polyominoes, of up to 13 cells.
    Plane,
    /// Polycubes, of up to 9 cells.
    Solid,
}

pub(crate) fn neighbours(point: Point) -> impl Iterator<Item = Point> {
    (0..6).map(move |side| {
        let mut next = point;
        next[side / 2] += if side % 2 == 0 { 1 } else { -1 };
        next
    })
}

/// The parts of `cells` that hang together.
pub(crate) fn components(cells: impl IntoIterator<Item = Point>) -> Vec<Vec<Point>> {
    let mut unreached = BTreeSet::from_iter(cells);
    let mut parts = Vec::new();
    while let Some(first) = unreached.pop_first() {
        let mut part = vec![first];
        let mut done = 0;
        while let Some(&cell) = part.get(done) {
            part.extend(neighbours(cell).filter(|next| unreached.remove(next)));
            done += 1;
        }
        parts.push(part);
    }
    parts
}

/// Moves the cells so that each least coordinate is 0, and keeps their order.
pub(crate) fn to_origin(cells: &mut [Point]) {
    let least = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
    for cell in cells {
        *cell = [0, 1, 2].map(|axis| cell[axis] - least[axis]);
    }
}

/// Whether a cell is dark on a checkerboard.
pub(crate) fn is_dark(cell: &Point) -> bool {
    cell.iter().sum::<i16>() % 2 == 0
}

/// The size of the box from the origin that holds the cells.
pub(crate) fn extent<'a>(cells: impl Iterator<Item = &'a Point>) -> [usize; 3] {
    cells.fold([0; 3], |size, cell| [0, 1, 2].map(|axis| size[axis].max(cell[axis] as usize + 1)))
}
