//! Shapes made of cells, in the plane or in space.

use std::collections::BTreeSet;

use crate::point::{Point, Space, extent, to_origin};
use crate::symmetry::Symmetry;

/// Cells in one orientation, moved so that each least coordinate is 0. It displays as a drawing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polyform(Vec<Point>);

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
