//! Tiles a picture from left to right, until a tiling can be dropped.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use tetris_geometry::{Move, Piece};

use super::picture::{FIRST_LAYER, Picture, Tile};

static ORIENTATIONS: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let turned =
        |piece: Piece| piece.distinct_turns().iter().map(move |&turns| Move::new(piece, turns, 0));
    Piece::ALL.into_iter().flat_map(turned).collect()
});

/// All that matters for how a tiling can go on. No tile reaches further than these columns.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Frontier {
    /// The first column that is unfinished.
    column: usize,
    /// What is missing in it, and in the three that follow.
    missing: [u64; 4],
}

/// Returns the moves, if it finds any, and spends from `nodes`. Each round tries tiles in another order.
pub(super) fn tile(
    picture: &Picture,
    round: u32,
    nodes: &mut usize,
    dead_ends: &mut FxHashSet<Frontier>,
) -> Option<Vec<Move>> {
    dead_ends.clear();
    // Nothing is missing in the three columns beyond the wall, so no tile fits across it.
    let missing = [&picture.missing[..], &[0; 3]].concat();
    Tiler { picture, round, missing, tiles: Vec::new(), nodes, dead_ends, tilings: 0 }.extend(0)
}

struct Tiler<'a> {
    picture: &'a Picture,
    round: u32,
    missing: Vec<u64>,
    tiles: Vec<Tile>,
    nodes: &'a mut usize,
    /// Frontiers from which there is no tiling at all.
    dead_ends: &'a mut FxHashSet<Frontier>,
    /// The whole tilings so far, none of which could be dropped.
    tilings: usize,
}

impl Tiler<'_> {
    /// Covers the lowest missing cell of the first unfinished column in each way, and goes on.
    fn extend(&mut self, from: usize) -> Option<Vec<Move>> {
        *self.nodes = self.nodes.checked_sub(1)?;
        let Some(column) = self.first_column_missing(u64::MAX, from) else {
            self.tilings += 1;
            return self.picture.drop_order(&self.tiles, self.nodes);
        };
        let missing = std::array::from_fn(|right| self.missing[column + right]);
        let frontier = Frontier { column, missing };
        if self.dead_ends.contains(&frontier) {
            return None;
        }
        if column > from && self.picture.is_tall() && !self.can_cover_bottom(column) {
            return None;
        }
        let first_row = self.missing[column].trailing_zeros();
        let tilings_before = self.tilings;
        for &mv in self.orientations() {
            let rise = mv.shape().columns()[0].trailing_zeros();
            let Some(row) = first_row.checked_sub(rise) else { continue };
            let tile = Tile { mv: Move { column: column as u16, ..mv }, row };
            if !self.fits(tile) {
                continue;
            }
            tile.toggle(&mut self.missing);
            self.tiles.push(tile);
            if let Some(moves) = self.extend(column) {
                return Some(moves);
            }
            self.tiles.pop();
            tile.toggle(&mut self.missing);
        }
        // A tiling that could not be dropped may work after other tiles, so that is no dead end.
        if self.tilings == tilings_before {
            self.dead_ends.insert(frontier);
        }
        None
    }

    /// All of them, starting at one that a hash of the round and the depth picks.
    fn orientations(&self) -> impl Iterator<Item = &'static Move> + use<> {
        let seed = self.round * (self.tiles.len() as u32 + 11);
        let hash = seed.wrapping_mul(0x9e37_79b9) >> 16;
        let (later, sooner) = ORIENTATIONS.split_at(hash as usize % ORIENTATIONS.len());
        sooner.iter().chain(later)
    }

    /// Over a sparse base each tile of the bottom layer must hang on the next. That can fail far to
    /// the right, and is better found out before trying every tiling of the layers above.
    fn can_cover_bottom(&mut self, from: usize) -> bool {
        let Some(column) = self.first_column_missing(FIRST_LAYER, from) else { return true };
        *self.nodes = self.nodes.saturating_sub(1);
        if *self.nodes == 0 {
            return false;
        }
        for &mv in ORIENTATIONS.iter() {
            let overhang = mv.shape().rows()[0].trailing_zeros() as usize;
            let Some(left) = column.checked_sub(overhang) else { continue };
            let tile = Tile { mv: Move { column: left as u16, ..mv }, row: 1 };
            if !self.fits(tile) {
                continue;
            }
            tile.toggle(&mut self.missing);
            let covers = self.can_cover_bottom(column);
            tile.toggle(&mut self.missing);
            if covers {
                return true;
            }
        }
        false
    }

    fn first_column_missing(&self, rows: u64, from: usize) -> Option<usize> {
        (from..self.picture.missing.len()).find(|&column| self.missing[column] & rows != 0)
    }

    fn fits(&self, tile: Tile) -> bool {
        tile.columns().all(|(column, cells)| cells & !self.missing[column] == 0)
            && self.picture.may_hold_up(tile)
    }
}
