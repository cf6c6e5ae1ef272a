//! Shapes made of cells, in the plane or in space.

use std::collections::BTreeSet;
use std::fmt;

use crate::symmetry::Symmetry;
use crate::{Diagram, Space};

/// A cell's column (to the right), row (down the page) and layer (towards the viewer).
pub type Point = [i16; 3];

/// Cells in one orientation, moved so that each least coordinate is 0. It displays as a drawing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polyform(Vec<Point>);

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

impl Polyform {
    pub(crate) fn new(cells: impl IntoIterator<Item = Point>) -> Self {
        let mut cells = Vec::from_iter(cells);
        to_origin(&mut cells);
        cells.sort_unstable();
        Self(cells)
    }

    /// The cells, sorted.
    pub fn cells(&self) -> &[Point] {
        &self.0
    }

    /// The columns, rows and layers of the bounding box.
    pub fn size(&self) -> [usize; 3] {
        extent(self.0.iter())
    }

    /// Where it lives, as it lies now.
    pub(crate) fn space(&self) -> Space {
        if self.size()[2] == 1 { Space::Plane } else { Space::Solid }
    }

    /// Whether it can be laid in the plane.
    pub(crate) fn is_flat(&self) -> bool {
        self.size().contains(&1)
    }

    pub(crate) fn mirrored(&self) -> Self {
        self.transformed(Symmetry::MIRROR)
    }

    fn transformed(&self, symmetry: Symmetry) -> Self {
        Self::new(self.0.iter().map(|&cell| symmetry.apply(cell)))
    }

    pub(crate) fn orientations(&self, group: &[Symmetry]) -> BTreeSet<Self> {
        group.iter().map(|&symmetry| self.transformed(symmetry)).collect()
    }

    /// The same form for all that the group turns into each other.
    pub(crate) fn canonical(&self, group: &[Symmetry]) -> Self {
        group
            .iter()
            .map(|&symmetry| self.transformed(symmetry))
            .min()
            .unwrap_or_else(|| self.clone())
    }

    /// The orientation with the fewest layers and then rows, which is the easiest to read.
    pub(crate) fn laid_flat(&self, group: &[Symmetry]) -> Self {
        let flatness = |form: &Self| (form.size()[2], form.size()[1]);
        self.orientations(group).into_iter().min_by_key(flatness).unwrap_or_else(|| self.clone())
    }
}

impl fmt::Display for Polyform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagram { pieces: vec![('#', self.0.clone())], open: Vec::new() }.fmt(f)
    }
}
