//! The space that a puzzle fills.

use std::str::FromStr;

use tetris_notation::drawing::{MAX_CELLS, parse_region};

use crate::{InputError, Polyform, drawing};

/// The cells to fill. `FromStr` reads a size such as `5x8` or `4x4x2`.
///
/// A size's longest side runs across the page, and its shortest is the number of layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region(pub(crate) Polyform);

impl Region {
    /// The most cells in a region.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// Reads rows of marks such as `#` for cells and `.` for gaps, with `:` between layers.
    ///
    /// # Errors
    /// If the drawing is ragged, empty, disconnected or too large.
    pub fn from_drawing(text: &str) -> Result<Self, InputError> {
        drawing::solid(&drawing::read(text, parse_region)?).map(Self)
    }

    /// Its cells.
    pub fn shape(&self) -> &Polyform {
        &self.0
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.0.size()[2] == 1
    }
}

impl FromStr for Region {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.trim().parse().ok().filter(|&side: &usize| side > 0);
        let mut sides: Vec<usize> =
            text.split(['x', 'X', '×']).map(side).collect::<Option<_>>().ok_or(InputError::Size)?;
        sides.extend((sides.len() == 2).then_some(1));
        sides.sort_unstable();
        let [layers, rows, columns] = sides[..] else { return Err(InputError::Size) };
        let cells = layers.saturating_mul(rows).saturating_mul(columns);
        if cells > Self::MAX_CELLS {
            return Err(InputError::TooLarge);
        }
        let point = |index: usize| {
            [index % columns, index / columns % rows, index / columns / rows].map(|it| it as i16)
        };
        Ok(Self(Polyform::new((0..cells).map(point))))
    }
}
