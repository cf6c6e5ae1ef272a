//! Spots empty pockets of one or two cells in a window of the sweep.

/// The sides of the cells in a window.
pub(super) struct Pockets {
    /// How far the next cell along each axis is. The first axis is the sweep's own.
    strides: [u32; 3],
    /// By spot, for the other two axes, the window's cells that have a next one in the box.
    has_next: Vec<[u64; 2]>,
    /// The cells whose neighbours' neighbours all lie in the window.
    in_sight: u64,
}

impl Pockets {
    /// `sides` are the bounding box's, longest first. `None` if pieces could fill such pockets.
    pub(super) fn new(sides: [usize; 3], smallest_piece: usize) -> Option<Self> {
        let strides = [sides[1] * sides[2], sides[2], 1];
        let has_next = |spot: usize| {
            [1, 2].map(|axis| {
                let bits = (0..64)
                    .filter(|bit| (spot + bit) / strides[axis] % sides[axis] + 1 < sides[axis]);
                bits.fold(0, |mask, bit| mask | 1 << bit)
            })
        };
        (smallest_piece > 2 && strides[0] < 32).then(|| Self {
            strides: strides.map(|stride| stride as u32),
            has_next: (0..=sides.iter().product()).map(has_next).collect(),
            in_sight: u64::MAX >> (2 * strides[0]),
        })
    }

    /// For each side, the cells whose neighbour on that side is in `cells`.
    #[cfg_attr(optimised, inline(always))]
    fn beside(&self, spot: usize, cells: u64) -> [u64; 6] {
        let ([far, middle, _], [has_middle, has_near]) = (self.strides, self.has_next[spot]);
        [
            cells >> far,
            cells << far,
            cells >> middle & has_middle,
            (cells & has_middle) << middle,
            cells >> 1 & has_near,
            (cells & has_near) << 1,
        ]
    }

    /// A larger space always has a cell with two empty neighbours, within one step of any cell.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn any(&self, spot: usize, window: u64) -> bool {
        let empty = !window;
        let mut has_one = 0;
        let mut has_two = 0;
        for side in self.beside(spot, empty) {
            has_two |= has_one & side;
            has_one |= side;
        }
        let roomy = has_two & empty;
        let near_roomy = self.beside(spot, roomy).into_iter().fold(roomy, |all, side| all | side);
        empty & !near_roomy & self.in_sight != 0
    }
}
