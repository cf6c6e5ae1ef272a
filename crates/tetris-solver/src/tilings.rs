//! Every distinct set of placed pieces with which one queue, of any length, clears the board.

use rustc_hash::FxHashMap;
use tetris_engine::movegen::{Bits, Frame};
use tetris_geometry::Move;
use tetris_search::GaveUp;

use crate::Tile;
use crate::field::Placement;
use crate::search::{Position, Search};

struct Partial<B> {
    position: Position<B>,
    moves: Vec<Move>,
    /// Sorted, so that the order of play does not show.
    tiles: Vec<Tile>,
    /// The rows that have cleared, ascending, numbered as tiles are.
    cleared: Vec<u32>,
}

impl<B: Bits> Search<'_, B> {
    pub(crate) fn one_order_for_each_tiling(&mut self) -> Result<Vec<Vec<Move>>, GaveUp> {
        let start =
            Partial { position: self.start(), moves: vec![], tiles: vec![], cleared: vec![] };
        let mut open = vec![start];
        let mut found = Vec::new();
        let mut options = Vec::new();
        let mut seen = FxHashMap::default();
        while let Some(partial) = open.pop() {
            if self.is_finished(&partial.position) {
                found.push(partial.moves);
                continue;
            }
            self.options(&partial.position, &mut options);
            for at in options.drain(..) {
                let heap_bytes = partial.position.stack.cells.heap_bytes();
                self.meter.step(heap_bytes)?;
                let Some(position) = self.advance(&partial.position, at) else { continue };
                let next = self.extend(&partial, at, position);
                // The tiles settle the stack and, with the queue, the pieces that are left.
                if !seen.contains_key(&next.tiles) && self.finish(next.position.clone())?.is_some()
                {
                    self.meter.take(heap_bytes + 2 * size_of_val(&next.tiles[..]) + 64)?;
                    self.meter.make_room(&mut seen)?;
                    seen.insert(next.tiles.clone(), ());
                    open.push(next);
                }
            }
        }
        Ok(found)
    }

    fn extend(&self, from: &Partial<B>, at: Placement, position: Position<B>) -> Partial<B> {
        let mv = self.field.to_move(at);
        let row = self.field.row_of(at);
        let tile = Tile::placed(mv, row, &from.cleared);
        let mut tiles = [&from.tiles[..], &[tile]].concat();
        tiles.sort_unstable();

        let width = self.field.width();
        let full = self.field.full_rows(&self.field.cells_of(at).or(&from.position.stack.cells));
        let mut own_rows = Vec::from_iter(tile.cells.map(|cell| cell.row));
        own_rows.dedup();
        let completed = own_rows
            .into_iter()
            .zip(row as usize..)
            .filter(|&(_, now)| full.any_in(now * width, width));
        let mut cleared = from.cleared.clone();
        cleared.extend(completed.map(|(original, _)| original));
        cleared.sort_unstable();
        Partial { position, moves: [&from.moves[..], &[mv]].concat(), tiles, cleared }
    }
}
