//! The 28 orientations, as data.

use serde::Serialize;
use tetris_geometry::{Grid, Piece, Turns};

/// One piece, turned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Orientation {
    piece: Piece,
    turns: Turns,
    rows: Grid,
}

/// Each piece in each of its four turns.
pub(crate) fn orientations() -> impl Iterator<Item = Orientation> {
    let turned =
        |piece: Piece, turns| Orientation { piece, turns, rows: piece.shape(turns).to_grid() };
    Piece::ALL.into_iter().flat_map(move |piece| Turns::ALL.map(|turns| turned(piece, turns)))
}
