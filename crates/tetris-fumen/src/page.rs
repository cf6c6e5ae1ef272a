//! A page, as an editor shows it.

use std::sync::Arc;

use tetris_engine::Board;
use tetris_geometry::{Block, Cell, Grid, Move};

/// One page of a fumen.
///
/// ```
/// let pages = tetris_fumen::decode("v115@vhChOJhwBDtB")?;
/// assert_eq!(pages[1].field.to_string(), "IIII......");
/// assert_eq!(pages[2].field_after().to_string(), "........OO");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// The field before the piece is played, without the garbage row under its floor.
    pub field: Grid,
    /// The piece, always with its row.
    pub piece: Option<Move>,
    /// The comment, carried over from earlier pages if this one sets none.
    pub comment: Arc<str>,
    /// Whether the piece is added and full rows clear before the next page.
    pub lock: bool,
    /// Whether the garbage row then rises into the field. It does so only with `lock`.
    pub rise: bool,
    /// Whether the field is then mirrored. It is so only with `lock`.
    pub mirror: bool,
    /// Whether a viewer should use guideline colours. It counts on the first page only.
    pub guideline_colours: bool,
    /// The row under the floor.
    pub garbage: [Option<Block>; 10],
    /// Its number in the whole fumen, from 1. Writing ignores it.
    pub number: usize,
    /// Whether it has a piece over the edge of the field, which `piece` then leaves out.
    pub is_piece_off_field: bool,
}

impl Page {
    /// A page that shows `field`, with no piece and no comment.
    pub fn new(field: Grid) -> Self {
        Self {
            field,
            piece: None,
            comment: Arc::default(),
            lock: true,
            rise: false,
            mirror: false,
            guideline_colours: true,
            garbage: [None; 10],
            number: 1,
            is_piece_off_field: false,
        }
    }

    /// The cells of the piece.
    pub fn piece_cells(&self) -> Option<[Cell; 4]> {
        self.piece.and_then(|mv| Some(mv.cells(mv.row?)))
    }

    /// The field once the piece has locked and full rows have cleared, before any rise or mirror.
    pub fn field_after(&self) -> Grid {
        if !self.lock {
            return self.field.clone();
        }
        Board::from_grid(&self.field_with_piece())
            .map_or_else(|_| self.field.clone(), |it| it.to_grid())
    }

    /// The field with the piece in it, before any row clears.
    pub fn field_with_piece(&self) -> Grid {
        let mut field = self.field.clone();
        for cell in self.piece_cells().into_iter().flatten() {
            field.set(cell, self.piece.map(|mv| Block::Piece(mv.piece)));
        }
        field
    }
}
