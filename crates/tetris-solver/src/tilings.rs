//! Every distinct set of placed pieces that clears the board.

use rustc_hash::FxHashMap;
use tetris_engine::bitwise::{Bits, Frame};
use tetris_geometry::{Cell, Move, Piece};
use tetris_search::GaveUp;

use crate::field::Placement;
use crate::search::{Position, Search};

/// A piece's cells, with rows numbered as if none had cleared.
type Tile = (Piece, [Cell; 4]);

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
        let original =
            |row: u32| from.cleared.iter().fold(row, |row, &gone| row + u32::from(gone <= row));
        let mv = self.field.to_move(at);
        let width = self.field.width();
        let cells = mv.cells(self.field.row_of(at));
        let mut tiles = [
            &from.tiles[..],
            &[(at.piece, cells.map(|it| Cell::new(it.column, original(it.row))))],
        ]
        .concat();
        tiles.sort_unstable();

        let filled = self.field.full_rows(&self.field.cells_of(at).or(&from.position.stack.cells));
        let full = cells.iter().filter(|cell| filled.any_in(cell.row as usize * width, width));
        let mut cleared =
            Vec::from_iter(full.map(|cell| original(cell.row)).chain(from.cleared.clone()));
        cleared.sort_unstable();
        cleared.dedup();
        Partial { position, moves: [&from.moves[..], &[mv]].concat(), tiles, cleared }
    }
}
