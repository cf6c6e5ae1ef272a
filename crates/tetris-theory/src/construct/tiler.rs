//! Tiles a picture from left to right, until a tiling can be dropped.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use tetris_geometry::{Move, Piece};

use super::picture::{Picture, Tile, columns_of};

static ORIENTATIONS: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let turned =
        |piece: Piece| piece.distinct_turns().iter().map(move |&turns| Move::new(piece, turns, 0));
    Piece::ALL.into_iter().flat_map(turned).collect()
});

/// A column, and what is missing in it and the three that follow. Further ones are untouched.
pub(super) type Frontier = (usize, [u64; 4]);

/// Returns the moves, if it finds any, and spends from `nodes`. Each round tries tiles in another order.
pub(super) fn tile(
    picture: &Picture,
    round: u32,
    nodes: &mut usize,
    dead: &mut FxHashSet<Frontier>,
) -> Option<Vec<Move>> {
    dead.clear();
    let missing = [&picture.missing[..], &[0; 3]].concat();
    Tiler { picture, round, missing, tiles: Vec::new(), nodes, dead, tilings: 0 }.extend(0)
}

struct Tiler<'a> {
    picture: &'a Picture,
    round: u32,
    missing: Vec<u64>,
    tiles: Vec<Tile>,
    nodes: &'a mut usize,
    /// Frontiers from which there is no tiling at all.
    dead: &'a mut FxHashSet<Frontier>,
    tilings: usize,
}

impl Tiler<'_> {
    fn extend(&mut self, from: usize) -> Option<Vec<Move>> {
        *self.nodes = self.nodes.checked_sub(1)?;
        let Some(column) =
            (from..self.picture.missing.len()).find(|&column| self.missing[column] != 0)
        else {
            self.tilings += 1;
            return self.picture.drop_order(&self.tiles, self.nodes);
        };
        let frontier = (column, std::array::from_fn(|right| self.missing[column + right]));
        if self.dead.contains(&frontier) {
            return None;
        }
        if column > from && self.picture.is_tall() && !self.can_cover_bottom(column) {
            return None;
        }
        let (first_row, tilings_before) = (self.missing[column].trailing_zeros(), self.tilings);
        let scrambled =
            (self.round * (self.tiles.len() as u32 + 11)).wrapping_mul(0x9e37_79b9) >> 16;
        let (later, sooner) = ORIENTATIONS.split_at(scrambled as usize % ORIENTATIONS.len());
        for &mv in sooner.iter().chain(later) {
            let row = first_row.checked_sub(mv.shape().columns()[0].trailing_zeros());
            let tile = row.map(|row| (Move { column: column as u16, ..mv }, row));
            let Some(tile) = tile.filter(|&tile| self.fits(tile)) else { continue };
            self.flip(tile);
            self.tiles.push(tile);
            if let Some(moves) = self.extend(column) {
                return Some(moves);
            }
            self.tiles.pop();
            self.flip(tile);
        }
        if self.tilings == tilings_before {
            self.dead.insert(frontier);
        }
        None
    }

    /// Over a sparse base each tile of the bottom layer must hang on the next. That can fail far to
    /// the right, and is better found out before trying every tiling of the layers above.
    fn can_cover_bottom(&mut self, from: usize) -> bool {
        let Some(column) = (from..self.missing.len()).find(|&column| self.missing[column] & 2 != 0)
        else {
            return true;
        };
        *self.nodes = self.nodes.saturating_sub(1);
        *self.nodes > 0
            && ORIENTATIONS.iter().any(|&mv| {
                let left = column.checked_sub(mv.shape().rows()[0].trailing_zeros() as usize);
                let tile = left.map(|left| (Move { column: left as u16, ..mv }, 1));
                let Some(tile) = tile.filter(|&tile| self.fits(tile)) else { return false };
                self.flip(tile);
                let covers = self.can_cover_bottom(column);
                self.flip(tile);
                covers
            })
    }

    fn fits(&self, tile: Tile) -> bool {
        columns_of(tile).all(|(column, cells)| cells & !self.missing[column] == 0)
            && self.picture.may_hold_up(tile)
    }

    fn flip(&mut self, tile: Tile) {
        columns_of(tile).for_each(|(column, cells)| self.missing[column] ^= cells);
    }
}
