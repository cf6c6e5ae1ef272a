//! Cutting a coloured diagram into its pieces.

use tetris_geometry::{Block, Cell, Grid, Piece};

use super::SetupError;
use super::error::MAX_READINGS;
use crate::spot::{Spot, each_spot};
use crate::tile::{MAX_PIECES, MAX_ROWS, Tile};

/// The steps after which a diagram counts as too large. Real ones take a few dozen.
const MAX_STEPS: usize = 1 << 20;

/// The ways to cut it that split the fewest pieces across full rows.
pub(super) fn readings(diagram: &Grid) -> Result<Vec<Vec<Tile>>, SetupError> {
    let coloured = diagram.blocks().filter(|&(_, block)| block != Block::Grey).count();
    if coloured > 4 * MAX_PIECES || diagram.height() > MAX_ROWS {
        return Err(SetupError::TooLarge);
    }
    let full_rows = diagram.full_rows().fold(0, |rows, row| rows | 1 << row);
    let mut readings = vec![Vec::new()];
    for piece in Piece::ALL {
        let own = diagram.blocks().filter(|&(_, block)| block == Block::Piece(piece));
        let cells = Vec::from_iter(own.map(|(cell, _)| cell));
        let ways = Cutter::new(piece, &cells, full_rows)?.best_ways()?;
        if readings.len() * ways.len() > MAX_READINGS {
            return Err(SetupError::TooManySplits);
        }
        let with_each_way =
            |tiles: Vec<Tile>| ways.iter().map(move |way| [&tiles[..], way].concat());
        readings = readings.into_iter().flat_map(with_each_way).collect();
    }
    Ok(readings)
}

/// The search for the ways to cut the cells of one colour.
struct Cutter {
    piece: Piece,
    /// Each spot, and its cells as bits.
    spots: Vec<(Spot, u128)>,
    all_cells: u128,
    chosen: Vec<Tile>,
    steps: usize,
}

impl Cutter {
    fn new(piece: Piece, cells: &[Cell], full_rows: u128) -> Result<Self, SetupError> {
        let mut spots = Vec::new();
        each_spot(piece, cells, full_rows, &mut |spot, bits| {
            spots.push((spot, bits));
            if spots.len() < MAX_STEPS { Ok(()) } else { Err(SetupError::TooLarge) }
        })?;
        let all_cells = u128::MAX.unbounded_shr(u128::BITS - cells.len() as u32);
        Ok(Self { piece, spots, all_cells, chosen: Vec::new(), steps: 0 })
    }

    /// It stops once there are more than [`MAX_READINGS`].
    fn best_ways(mut self) -> Result<Vec<Vec<Tile>>, SetupError> {
        for most_split in 0..=self.all_cells.count_ones() / 4 {
            let mut ways = Vec::new();
            self.cut(self.all_cells, most_split, &mut ways)?;
            if !ways.is_empty() {
                return Ok(ways);
            }
        }
        Err(SetupError::NoSplit(self.piece))
    }

    fn cut(
        &mut self,
        left: u128,
        most_split: u32,
        ways: &mut Vec<Vec<Tile>>,
    ) -> Result<(), SetupError> {
        if left == 0 {
            ways.push(self.chosen.clone());
            return Ok(());
        }
        self.steps += 1 + self.spots.len() / 64;
        if self.steps > MAX_STEPS {
            return Err(SetupError::TooLarge);
        }
        let first_cell = left & left.wrapping_neg();
        for index in 0..self.spots.len() {
            let (spot, cells) = self.spots[index];
            if ways.len() <= MAX_READINGS
                && cells & first_cell != 0
                && cells & !left == 0
                && let Some(most_split) = most_split.checked_sub(spot.is_split().into())
            {
                self.chosen.push(spot.tile());
                self.cut(left & !cells, most_split, ways)?;
                self.chosen.pop();
            }
        }
        Ok(())
    }
}
