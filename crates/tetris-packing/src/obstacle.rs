use std::collections::BTreeSet;

use thiserror::Error;

use crate::{Point, Puzzle};

/// A reason, found without searching, why a puzzle has no packing.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The cell counts differ.
    #[error("the volume is wrong: the region has {region} cells, and the pieces have {pieces}")]
    Volume {
        /// The region's cells.
        region: usize,
        /// The pieces' cells.
        pieces: usize,
    },
    /// No number of copies has this many cells.
    #[error("the volume is wrong: no number of these pieces makes {0} cells")]
    NoSum(usize),
    /// The piece with this letter is too large or the wrong shape.
    #[error("the piece {0} fits nowhere in the region")]
    FitsNowhere(char),
    /// The pieces cannot match the region's colours.
    #[error(
        "the parity is wrong: as a checkerboard the region has {} dark and {} light cells, and the nearest that the pieces can cover is {} and {}",
        region[0], region[1], nearest[0], nearest[1]
    )]
    Checkerboard {
        /// The region's dark and light cells.
        region: [usize; 2],
        /// The closest split that the pieces allow.
        nearest: [usize; 2],
    },
}

fn dark_cells(cells: &[Point]) -> usize {
    cells.iter().filter(|cell| cell.iter().sum::<i16>() % 2 == 0).count()
}

impl Puzzle {
    /// A simple reason why there is no packing. Without one there may still be none.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let region = self.cells.len();
        let sizes = || self.classes.iter().map(|class| class.shape().cells().len());
        if self.is_unlimited {
            let mut is_sum = vec![true];
            (1..=region).for_each(|cells| {
                is_sum.push(sizes().any(|size| size <= cells && is_sum[cells - size]))
            });
            return (!is_sum[region]).then_some(Obstacle::NoSum(region));
        }
        let pieces = sizes().zip(&self.classes).map(|(size, class)| size * class.count).sum();
        if pieces != region {
            return Some(Obstacle::Volume { region, pieces });
        }
        let placed = BTreeSet::from_iter(self.placements.iter().map(|placement| placement.class));
        if let Some(class) = (0..self.classes.len()).find(|class| !placed.contains(class)) {
            return Some(Obstacle::FitsNowhere(self.classes[class].letters[0].0));
        }
        // Wherever a piece lies, it covers the same split of colours, one way round or the other.
        let mut darks = BTreeSet::from([0]);
        for cells in self
            .classes
            .iter()
            .flat_map(|class| std::iter::repeat_n(class.shape().cells(), class.count))
        {
            let splits = [dark_cells(cells), cells.len() - dark_cells(cells)];
            darks = darks.into_iter().flat_map(|dark| splits.map(|more| dark + more)).collect();
        }
        let dark = dark_cells(&self.cells);
        let nearest = darks.into_iter().rev().min_by_key(|other| other.abs_diff(dark))?;
        (nearest != dark).then_some(Obstacle::Checkerboard {
            region: [dark, region - dark],
            nearest: [nearest, region - nearest],
        })
    }
}
