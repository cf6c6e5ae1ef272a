//! A few rows to fill exactly, and the order in which a tiling of them can be dropped.
//!
//! A column is a word, and so is a set of rows. Bit 0 is the base, the last finished row, and the
//! layers follow. Rows keep their bits when scaffolding under them clears.

use tetris_geometry::Move;

use super::row::Row;

const BASE: u64 = 1;
pub(super) const FIRST_LAYER: u64 = 2;

#[derive(Clone, Copy)]
pub(super) enum Layer<'a> {
    /// A full row, which clears.
    Scaffolding,
    Kept(&'a Row),
}

pub(super) struct Picture {
    /// Every cell, as if nothing cleared.
    cells: Vec<u64>,
    /// The cells that pieces must fill.
    pub(super) missing: Vec<u64>,
    scaffolding: u64,
}

/// A piece in a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tile {
    pub(super) mv: Move,
    /// The bit of its lowest row.
    pub(super) row: u32,
}

impl Tile {
    /// The columns that it covers, with its cells in each.
    pub(super) fn columns(self) -> impl Iterator<Item = (usize, u64)> {
        let cells = self.mv.shape().columns().iter().map(move |&it| u64::from(it) << self.row);
        (usize::from(self.mv.column)..).zip(cells)
    }

    fn rows(self) -> u64 {
        ((1 << self.mv.shape().height()) - 1) << self.row
    }

    /// Takes its cells out of `missing`, or puts them back.
    pub(super) fn toggle(self, missing: &mut [u64]) {
        for (column, cells) in self.columns() {
            missing[column] ^= cells;
        }
    }
}

/// A tiling that is partly dropped.
#[derive(Clone)]
struct Site {
    missing: Vec<u64>,
    waiting: Vec<Tile>,
    dropped: Vec<Move>,
}

impl Picture {
    /// A word also holds the base, and the four rows of a tile that is tried above the top.
    pub(super) const MAX_ROWS: usize = 59;

    /// `carry` is already in the first layer. `None` if it does not belong there, or the cells to
    /// fill are no multiple of 4.
    pub(super) fn new(base: &Row, carry: &Row, layers: &[Layer<'_>]) -> Option<Self> {
        let mut cells = Vec::from_iter(base.cells().map(u64::from));
        let mut scaffolding = 0;
        for (layer, bit) in layers.iter().zip(1..) {
            let Layer::Kept(row) = layer else {
                scaffolding |= 1 << bit;
                continue;
            };
            for (column, is_filled) in cells.iter_mut().zip(row.cells()) {
                *column |= u64::from(is_filled) << bit;
            }
        }
        let mut missing = Vec::with_capacity(cells.len());
        for (column, is_carried) in cells.iter_mut().zip(carry.cells()) {
            *column |= scaffolding;
            let carried = if is_carried { FIRST_LAYER } else { 0 };
            if carried & !*column != 0 {
                return None;
            }
            missing.push(*column & !carried & !BASE);
        }
        let count: u32 = missing.iter().map(|column| column.count_ones()).sum();
        count.is_multiple_of(4).then_some(Self { cells, missing, scaffolding })
    }

    /// Whether it has scaffolding above its third layer.
    pub(super) fn is_tall(&self) -> bool {
        self.scaffolding >> 4 != 0
    }

    /// Whether a cell holds the tile up, once the rows in `cleared` are gone.
    fn holds_up(&self, tile: Tile, cleared: u64) -> bool {
        tile.columns().any(|(column, cells)| {
            // The base never clears, so there is always such a row.
            let rows_below = (lowest(cells) - 1) & !cleared;
            self.cells[column] >> rows_below.ilog2() & 1 == 1
        })
    }

    /// Whether the tile could rest where it is, before or after the rows under it clear.
    pub(super) fn may_hold_up(&self, tile: Tile) -> bool {
        self.holds_up(tile, 0) || self.holds_up(tile, self.scaffolding & !tile.rows())
    }

    /// An order in which each tile, dropped, lands in its place. It spends from `nodes`.
    pub(super) fn drop_order(&self, tiles: &[Tile], nodes: &mut usize) -> Option<Vec<Move>> {
        let site =
            Site { missing: self.missing.clone(), waiting: tiles.to_vec(), dropped: Vec::new() };
        self.finish(site, nodes)
    }

    /// Rows clear from the bottom up, and a tile may need the row under it to be there still.
    /// So one tile of the lowest row is kept back while all others that can go are dropped.
    fn finish(&self, mut site: Site, nodes: &mut usize) -> Option<Vec<Move>> {
        let unfinished = site.missing.iter().fold(0, |rows, column| rows | column);
        let cleared = self.scaffolding & !unfinished;
        let next_to_clear = lowest(self.scaffolding & unfinished);
        if next_to_clear == 0 {
            self.drop_all_but(None, cleared, &mut site);
            return site.waiting.is_empty().then_some(site.dropped);
        }
        let is_in_that_row = |tile: &&Tile| tile.rows() & next_to_clear != 0;
        for &last in site.waiting.iter().filter(is_in_that_row) {
            *nodes = nodes.checked_sub(site.waiting.len())?;
            let mut site = site.clone();
            self.drop_all_but(Some(last), cleared, &mut site);
            site.waiting.retain(|&tile| tile != last);
            let completes_row = !site.waiting.iter().any(|tile| is_in_that_row(&tile));
            if completes_row
                && self.try_drop(last, cleared, &mut site)
                && let Some(moves) = self.finish(site, nodes)
            {
                return Some(moves);
            }
        }
        None
    }

    /// Drops waiting tiles until none can go.
    fn drop_all_but(&self, kept: Option<Tile>, cleared: u64, site: &mut Site) {
        loop {
            let dropped_before = site.dropped.len();
            let mut waiting = std::mem::take(&mut site.waiting);
            waiting.retain(|&tile| Some(tile) == kept || !self.try_drop(tile, cleared, site));
            site.waiting = waiting;
            if site.dropped.len() == dropped_before {
                return;
            }
        }
    }

    /// Columns fill from the bottom up, so nothing is ever in the way of a tile that is next in each.
    fn try_drop(&self, tile: Tile, cleared: u64, site: &mut Site) -> bool {
        let is_next =
            tile.columns().all(|(column, cells)| lowest(site.missing[column]) == lowest(cells));
        let lands = is_next && self.holds_up(tile, cleared);
        if lands {
            tile.toggle(&mut site.missing);
            site.dropped.push(tile.mv);
        }
        lands
    }
}

/// The lowest set bit alone.
fn lowest(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}
