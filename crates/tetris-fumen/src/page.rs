//! A page, as an editor shows it.

use std::sync::Arc;

use tetris_engine::Board;
use tetris_geometry::{Block, Cell, Grid, Move, Piece, Turns};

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

    /// Its mirror image, in which L and J swap, and S and Z: on the field, and in a quiz.
    pub fn mirrored(&self) -> Self {
        let mut image = self.recoloured(Block::mirrored);
        image.field = image.field.mirrored();
        image.garbage.reverse();
        image.piece = self.piece.map(|mv| Move {
            piece: mv.piece.mirrored(),
            turns: Turns::ALL[(4 - mv.turns.index()) % 4],
            column: self.field.width().get().saturating_sub(mv.column + mv.shape().width()),
            ..mv
        });
        if let Some(quiz) = self.comment.strip_prefix("#Q=") {
            let (pieces, later) = quiz.split_at(quiz.find(';').unwrap_or(quiz.len()));
            let swap = |c| Piece::from_letter(c).map_or(c, |piece| piece.mirrored().letter());
            image.comment =
                format!("#Q={}{later}", String::from_iter(pieces.chars().map(swap))).into();
        }
        image
    }

    /// The page with every block grey. Its piece stays.
    pub fn greyed(&self) -> Self {
        self.recoloured(|_| Block::Grey)
    }

    fn recoloured(&self, colour: impl Fn(Block) -> Block) -> Self {
        let mut page =
            Self { garbage: self.garbage.map(|block| block.map(&colour)), ..self.clone() };
        for (cell, block) in self.field.blocks() {
            page.field.set(cell, Some(colour(block)));
        }
        page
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
