//! The 48 symmetries of a cube.

use crate::Point;

/// A signed permutation of the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    axes: [usize; 3],
    signs: [i16; 3],
}

impl Symmetry {
    pub(crate) const MIRROR: Self = Self { axes: [0, 1, 2], signs: [-1, 1, 1] };

    /// The identity comes first. `flat` keeps only those of the plane, and `mirrors` adds reflections.
    pub(crate) fn group(flat: bool, mirrors: bool) -> Vec<Self> {
        let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
        let signs = |bits: u8| [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { 1 } else { -1 });
        let all = orders
            .into_iter()
            .flat_map(|axes| (0..8).map(move |bits| Self { axes, signs: signs(bits) }));
        all.filter(|it| {
            (!flat || it.axes[2] == 2 && it.signs[2] == 1) && (mirrors || it.is_rotation())
        })
        .collect()
    }

    pub(crate) fn is_rotation(self) -> bool {
        let is_even = (self.axes[0] + 1) % 3 == self.axes[1];
        is_even == (self.signs.iter().product::<i16>() == 1)
    }

    pub(crate) fn apply(self, point: Point) -> Point {
        [0, 1, 2].map(|axis| self.signs[axis] * point[self.axes[axis]])
    }
}
