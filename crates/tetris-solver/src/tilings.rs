//! Every distinct set of placed pieces that clears the board.

use rustc_hash::FxHashMap;
use tetris_geometry::{Cell, Move, Piece};

use crate::GaveUp;
use crate::bits::Bits;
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

impl<B: Bits> Search<'_, '_, B> {
    /// One order of play for each tiling.
    pub(crate) fn tilings(&mut self) -> Result<Vec<Vec<Move>>, GaveUp> {
        let start =
            Partial { position: self.start(), moves: vec![], tiles: vec![], cleared: vec![] };
        let (mut open, mut found, mut options) = (vec![start], Vec::new(), Vec::new());
        let mut seen = FxHashMap::default();
        while let Some(partial) = open.pop() {
            if self.is_finished(&partial.position) {
                found.push(partial.moves);
                continue;
            }
            self.options(&partial.position, &mut options);
            for at in options.drain(..) {
                let heap_bytes = partial.position.stack.cells.heap_bytes();
                self.budget.step(heap_bytes)?;
                let Some(position) = self.advance(&partial.position, at) else { continue };
                let next = self.extend(&partial, at, position);
                // The tiles settle the stack and, with the queue, the pieces that are left.
                if !seen.contains_key(&next.tiles) && self.finish(next.position.clone())?.is_some()
                {
                    self.budget.take(heap_bytes + 2 * size_of_val(&next.tiles[..]) + 64)?;
                    self.budget.make_room(&mut seen)?;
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
        let (mv, width) = (self.field.to_move(at), self.field.width);
        let cells = mv.cells(self.field.row_of(at));
        let mut tiles = [
            &from.tiles[..],
            &[(at.piece, cells.map(|it| Cell::new(it.column, original(it.row))))],
        ]
        .concat();
        tiles.sort_unstable();

        let filled =
            self.field.rows_without_gaps(&self.field.cells_of(at).or(&from.position.stack.cells));
        let full = cells.iter().filter(|cell| filled.any_in(cell.row as usize * width, width));
        let mut cleared =
            Vec::from_iter(full.map(|cell| original(cell.row)).chain(from.cleared.clone()));
        cleared.sort_unstable();
        cleared.dedup();
        Partial { position, moves: [&from.moves[..], &[mv]].concat(), tiles, cleared }
    }
}
