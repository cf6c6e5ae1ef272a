//! The 48 symmetries of a cube, and their groups.

use crate::{Point, Space};

/// A signed permutation of the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    axes: [usize; 3],
    signs: [i16; 3],
}

impl Symmetry {
    pub(crate) const MIRROR: Self = Self { axes: [0, 1, 2], signs: [-1, 1, 1] };

    /// The rotations and reflections. The identity comes first.
    pub(crate) fn all(space: Space) -> Vec<Self> {
        let mut all = Vec::new();
        for axes in [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]] {
            for flipped in 0..8 {
                let signs = [0, 1, 2].map(|axis| if flipped >> axis & 1 == 0 { 1 } else { -1 });
                let keeps_plane = axes[2] == 2 && signs[2] == 1;
                if space == Space::Solid || keeps_plane {
                    all.push(Self { axes, signs });
                }
            }
        }
        all
    }

    /// The identity comes first.
    pub(crate) fn rotations(space: Space) -> Vec<Self> {
        Self::all(space).into_iter().filter(|symmetry| symmetry.is_rotation()).collect()
    }

    /// Swapping two axes is a reflection, and so is flipping one. Two reflections make a rotation.
    pub(crate) fn is_rotation(self) -> bool {
        let has_even_swaps = (self.axes[0] + 1) % 3 == self.axes[1];
        let has_even_flips = self.signs.iter().product::<i16>() == 1;
        has_even_swaps == has_even_flips
    }

    pub(crate) fn apply(self, point: Point) -> Point {
        [0, 1, 2].map(|axis| self.signs[axis] * point[self.axes[axis]])
    }

    /// The size that a box has afterwards.
    pub(crate) fn apply_to_size(self, size: [usize; 3]) -> [usize; 3] {
        self.axes.map(|axis| size[axis])
    }

    /// Moves a point along with its box, whose corner stays on the origin.
    pub(crate) fn apply_in_box(self, point: Point, size: [usize; 3]) -> Point {
        let moved = self.apply(point);
        let size = self.apply_to_size(size);
        let shift = |axis: usize| if self.signs[axis] < 0 { size[axis] as i16 - 1 } else { 0 };
        [0, 1, 2].map(|axis| moved[axis] + shift(axis))
    }

    /// As [`Symmetry::apply_in_box`] for each of `cells`, which it gives as numbers that sort as points do.
    pub(crate) fn number_in_box(self, cells: &[Point], size: [usize; 3], numbers: &mut [i64]) {
        // A number is a sum of its point's coordinates, each with a weight. A symmetry only moves the weights.
        let mut weights = [0; 3];
        let mut origin = 0;
        for (axis, shift) in AXIS_SHIFTS.into_iter().enumerate() {
            let from = self.axes[axis];
            weights[from] = i64::from(self.signs[axis]) << shift;
            if self.signs[axis] < 0 {
                origin += (size[from] as i64 - 1) << shift;
            }
        }
        for (number, &[column, row, layer]) in numbers.iter_mut().zip(cells) {
            *number = origin
                + weights[0] * i64::from(column)
                + weights[1] * i64::from(row)
                + weights[2] * i64::from(layer);
        }
    }
}

/// Where each coordinate of a point lies in its number.
const AXIS_SHIFTS: [u32; 3] = [32, 16, 0];

pub(crate) fn point_numbered(number: i64) -> Point {
    AXIS_SHIFTS.map(|shift| (number >> shift) as i16)
}
