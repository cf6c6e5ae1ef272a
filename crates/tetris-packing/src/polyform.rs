use std::collections::BTreeSet;
use std::fmt;

use crate::Diagram;
use crate::symmetry::Symmetry;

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
    let (mut left, mut parts) = (BTreeSet::from_iter(cells), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut part, mut done) = (vec![first], 0);
        while let Some(&cell) = part.get(done) {
            part.extend(neighbours(cell).filter(|next| left.remove(next)));
            done += 1;
        }
        parts.push(part);
    }
    parts
}

/// Moves the cells so that each least coordinate is 0, and keeps their order.
pub(crate) fn to_origin(cells: &mut [Point]) {
    let least = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
    cells.iter_mut().for_each(|cell| *cell = [0, 1, 2].map(|axis| cell[axis] - least[axis]));
}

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

    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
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
        Diagram { pieces: vec![('#', self.0.clone())] }.fmt(f)
    }
}
