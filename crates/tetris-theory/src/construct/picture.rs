//! A few rows to fill exactly, and the order in which a tiling of them can be dropped.

use tetris_geometry::Move;

/// Whether each column is filled.
pub(super) type Row = Vec<bool>;

#[derive(Clone, Copy)]
pub(super) enum Layer<'a> {
    /// A full row, which clears.
    Scaffolding,
    Kept(&'a Row),
}

/// Columns are words. Bit 0 is the base, the last finished row, and the layers follow.
pub(super) struct Picture {
    /// Every cell, as if nothing cleared.
    cells: Vec<u64>,
    /// The cells that pieces must fill.
    pub(super) missing: Vec<u64>,
    scaffolding: u64,
}

/// A piece and the bit of its lowest row.
pub(super) type Tile = (Move, u32);

/// The columns that a tile covers, with its cells in each.
pub(super) fn columns_of((mv, row): Tile) -> impl Iterator<Item = (usize, u64)> {
    (usize::from(mv.column)..)
        .zip(mv.shape().columns().iter().map(move |&cells| u64::from(cells) << row))
}

fn rows_of((mv, row): Tile) -> u64 {
    ((1 << mv.shape().height()) - 1) << row
}

fn lowest(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

impl Picture {
    pub(super) const MAX_ROWS: usize = 59;

    /// `carry` is already in the first layer. `None` if it does not belong there, or the cells to
    /// fill are no multiple of 4.
    pub(super) fn new(base: &Row, carry: &Row, layers: &[Layer<'_>]) -> Option<Self> {
        let (mut cells, mut scaffolding) =
            (Vec::from_iter(base.iter().map(|&filled| u64::from(filled))), 0);
        for (layer, bit) in layers.iter().zip(1..) {
            match layer {
                Layer::Scaffolding => scaffolding |= 1 << bit,
                Layer::Kept(row) => cells
                    .iter_mut()
                    .zip(*row)
                    .for_each(|(column, &filled)| *column |= u64::from(filled) << bit),
            }
        }
        cells.iter_mut().for_each(|column| *column |= scaffolding);
        let missing = cells.iter().zip(carry).map(|(column, &carried)| {
            let present = u64::from(carried) << 1;
            (column & present == present).then_some(column & !present & !1)
        });
        let missing: Vec<u64> = missing.collect::<Option<_>>()?;
        let count: u32 = missing.iter().map(|column| column.count_ones()).sum();
        count.is_multiple_of(4).then_some(Self { cells, missing, scaffolding })
    }

    pub(super) fn is_tall(&self) -> bool {
        self.scaffolding >> 4 != 0
    }

    /// Whether a cell holds the tile up, once the rows in `gone` have cleared.
    fn holds_up(&self, tile: Tile, gone: u64) -> bool {
        columns_of(tile).any(|(column, cells)| {
            self.cells[column] >> ((lowest(cells) - 1) & !gone).ilog2() & 1 == 1
        })
    }

    /// Whether the tile could rest where it is, before or after the rows under it clear.
    pub(super) fn may_hold_up(&self, tile: Tile) -> bool {
        self.holds_up(tile, 0) || self.holds_up(tile, self.scaffolding & !rows_of(tile))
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
        let (gone, next_to_clear) =
            (self.scaffolding & !unfinished, lowest(self.scaffolding & unfinished));
        if next_to_clear == 0 {
            self.drop_all_but(None, gone, &mut site);
            return site.waiting.is_empty().then_some(site.dropped);
        }
        let in_that_row = |tile: &&Tile| rows_of(**tile) & next_to_clear != 0;
        site.waiting.iter().filter(in_that_row).find_map(|&last| {
            *nodes = nodes.checked_sub(site.waiting.len())?;
            let mut site = site.clone();
            self.drop_all_but(Some(last), gone, &mut site);
            let is_last = site.waiting.iter().filter(in_that_row).count() == 1;
            site.waiting.retain(|&tile| tile != last);
            (is_last && self.try_drop(last, gone, &mut site)).then(|| self.finish(site, nodes))?
        })
    }

    fn drop_all_but(&self, kept: Option<Tile>, gone: u64, site: &mut Site) {
        loop {
            let (mut waiting, before) = (std::mem::take(&mut site.waiting), site.dropped.len());
            waiting.retain(|&tile| Some(tile) == kept || !self.try_drop(tile, gone, site));
            site.waiting = waiting;
            if site.dropped.len() == before {
                return;
            }
        }
    }

    fn try_drop(&self, tile: Tile, gone: u64, site: &mut Site) -> bool {
        let is_next =
            columns_of(tile).all(|(column, cells)| lowest(site.missing[column]) == lowest(cells));
        let lands = is_next && self.holds_up(tile, gone);
        if lands {
            columns_of(tile).for_each(|(column, cells)| site.missing[column] ^= cells);
            site.dropped.push(tile.0);
        }
        lands
    }
}

#[derive(Clone)]
struct Site {
    missing: Vec<u64>,
    waiting: Vec<Tile>,
    dropped: Vec<Move>,
}
