//! Shapes made of cells, in the plane or in space.

use std::collections::BTreeSet;

use crate::point::{Point, Space, extent, to_origin};
use crate::symmetry::{Symmetry, point_numbered};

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
        self.least_orientation(group, |_| (0, 0))
    }

    /// The orientation with the fewest layers and then rows, which is the easiest to read.
    pub(crate) fn laid_flat(&self, group: &[Symmetry]) -> Self {
        self.least_orientation(group, |[_, rows, layers]| (layers, rows))
    }

    /// The orientation whose size has the least `rank`, and of those the one that sorts first.
    ///
    /// Listing forms is nearly all this, so no form is made but the last, and cells sort as numbers.
    fn least_orientation(
        &self,
        group: &[Symmetry],
        rank: fn([usize; 3]) -> (usize, usize),
    ) -> Self {
        let size = self.size();
        let mut least_rank = (usize::MAX, usize::MAX);
        let mut least = vec![0; self.0.len()];
        let mut turned = least.clone();
        for symmetry in group {
            let own_rank = rank(symmetry.apply_to_size(size));
            if own_rank > least_rank {
                continue;
            }
            symmetry.number_in_box(&self.0, size, &mut turned);
            turned.sort_unstable();
            if own_rank < least_rank || turned < least {
                least_rank = own_rank;
                std::mem::swap(&mut least, &mut turned);
            }
        }
        Self(least.into_iter().map(point_numbered).collect())
    }
}
