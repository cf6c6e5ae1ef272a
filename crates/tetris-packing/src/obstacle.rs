//! Reasons, found without searching, why a puzzle has no packing.

use std::collections::BTreeSet;

use thiserror::Error;

use crate::class::Class;
use crate::point::is_dark;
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

/// How many of the cells are dark on a checkerboard, and how many light.
pub(crate) fn colours_of(cells: &[Point]) -> [usize; 2] {
    let dark = cells.iter().filter(|cell| is_dark(cell)).count();
    [dark, cells.len() - dark]
}

impl Puzzle {
    /// A simple reason why there is no packing. Without one there may still be none.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let region = self.cells.len();
        if !self.needs_every_piece {
            return (!self.has_pieces_for(region)).then_some(Obstacle::NoSum(region));
        }
        let pieces = self.volume_of_pieces();
        if pieces != region {
            return Some(Obstacle::Volume { region, pieces });
        }
        let fitting = BTreeSet::from_iter(self.placements.iter().map(|placement| placement.class));
        match (0..self.classes.len()).find(|class| !fitting.contains(class)) {
            Some(class) => Some(Obstacle::FitsNowhere(self.classes[class].letter())),
            None => self.checkerboard_obstacle(),
        }
    }

    /// Whether some of the pieces have exactly so many cells.
    fn has_pieces_for(&self, volume: usize) -> bool {
        let mut is_sum = vec![false; volume + 1];
        is_sum[0] = true;
        for class in &self.classes {
            // For each sum, the fewest pieces of this class that it takes.
            let mut taken = vec![0; volume + 1];
            for sum in class.size()..=volume {
                let rest = sum - class.size();
                if !is_sum[sum] && is_sum[rest] && taken[rest] < class.count {
                    is_sum[sum] = true;
                    taken[sum] = taken[rest] + 1;
                }
            }
        }
        is_sum[volume]
    }

    /// Wherever a piece lies, it covers the same split of colours, one way round or the other.
    fn checkerboard_obstacle(&self) -> Option<Obstacle> {
        let mut dark_sums = BTreeSet::from([0]);
        for class in &self.classes {
            let split = colours_of(class.shape().cells());
            for _ in 0..class.count {
                dark_sums = dark_sums.iter().flat_map(|sum| split.map(|dark| sum + dark)).collect();
            }
        }
        let region @ [dark, _] = colours_of(&self.cells);
        let nearest = dark_sums.into_iter().rev().min_by_key(|sum| sum.abs_diff(dark))?;
        let nearest = [nearest, self.cells.len() - nearest];
        (nearest != region).then_some(Obstacle::Checkerboard { region, nearest })
    }

    /// A clause that names the cause of an [`Obstacle::Checkerboard`]: the pieces that cover more
    /// cells of one colour than of the other.
    pub fn parity_cause(&self) -> String {
        let is_uneven = |class: &&Class| {
            let [dark, light] = colours_of(class.shape().cells());
            dark != light && !class.is_gap()
        };
        let uneven = Vec::from_iter(self.classes.iter().filter(is_uneven));
        let letters = Vec::from_iter(uneven.iter().map(|class| class.letter().to_string()));
        match &letters[..] {
            [] => "every piece covers as many dark cells as light ones".to_owned(),
            [only] => format!("only the {only} covers more of one colour than of the other"),
            _ => format!("{} each cover more of one colour than of the other", letters.join(", ")),
        }
    }
}
