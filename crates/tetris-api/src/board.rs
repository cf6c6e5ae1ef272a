//! What a pasted board means: rows of text, or a page of a fumen.

use std::num::NonZeroUsize;

use tetris_engine::{Board, Refusal};
use tetris_fumen::FumenError;
use tetris_geometry::{Grid, Width};
use tetris_notation::{BoardProblem, ParseError, parse_board};
use thiserror::Error;

use crate::{Context, Notice};

/// A board as the user gave it. The default is the empty field, 10 wide.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BoardRequest<'a> {
    /// Rows or a fumen.
    pub text: Option<&'a str>,
    /// The page of a fumen, from 1.
    pub page: Option<NonZeroUsize>,
    /// The width that the board must have.
    pub width: Option<Width>,
}

/// Why there is no board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// The rows are malformed.
    #[error(transparent)]
    Rows(#[from] ParseError<BoardProblem>),
    /// The fumen is malformed.
    #[error(transparent)]
    Fumen(#[from] FumenError),
    /// The fumen ends before the page.
    #[error("there is no page {asked}: the fumen ends at page {last}")]
    NoSuchPage {
        /// The page that was asked for.
        asked: usize,
        /// The number of pages.
        last: usize,
    },
    /// A page was asked for, of rows.
    #[error("only a fumen has pages, and this board is not one")]
    PageWithoutFumen,
    /// The board has another width than was asked for.
    #[error("the width must be {asked}, but the board is {found} wide")]
    Width {
        /// The width that was asked for.
        asked: Width,
        /// That of the board.
        found: Width,
    },
    /// The engine cannot hold it.
    #[error("cannot hold the board: it {0}")]
    TooLarge(Refusal),
}

impl<'a> BoardRequest<'a> {
    /// The board in `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text: Some(text), ..Self::default() }
    }

    /// The board as it was given, with any full rows.
    ///
    /// # Errors
    /// If it is malformed, or does not suit the page or width.
    pub fn grid(&self) -> Result<Grid, BoardError> {
        let grid = match self.text {
            None => Grid::new(self.width.unwrap_or_default()),
            Some(text) if tetris_fumen::is_fumen(text) => self.page_of(text)?,
            Some(_) if self.page.is_some() => return Err(BoardError::PageWithoutFumen),
            Some(text) => parse_board(text)?,
        };
        match self.width {
            Some(asked) if asked != grid.width() => {
                Err(BoardError::Width { asked, found: grid.width() })
            }
            _ => Ok(grid),
        }
    }

    /// The board to start play on.
    ///
    /// # Errors
    /// As [`BoardRequest::grid`], or if the board is too large.
    pub fn start(&self, context: &Context<'_>) -> Result<Board, BoardError> {
        let grid = self.grid()?;
        if let full @ 1.. = grid.full_rows().count() {
            context.tell(Notice::FullRowsRemoved(full));
        }
        Board::from_grid(&grid).map_err(BoardError::TooLarge)
    }

    fn page_of(&self, fumen: &str) -> Result<Grid, BoardError> {
        let pages = tetris_fumen::decode(fumen)?;
        let asked = self.page.map_or(1, NonZeroUsize::get);
        let missing = BoardError::NoSuchPage { asked, last: pages.len() };
        Ok(pages.into_iter().nth(asked - 1).ok_or(missing)?.field)
    }
}
