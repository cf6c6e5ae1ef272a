//! What a pasted board means: rows of text, a solution-finder file, or a page of a fumen.

use std::num::{NonZeroUsize, ParseIntError};
use std::str::FromStr;

use tetris_engine::{Board, Refusal};
use tetris_fumen::{FumenError, Page};
use tetris_geometry::{Grid, Width};
use tetris_notation::lines::{fumens, lines};
use tetris_notation::{BoardProblem, ParseError, parse_board_file};
use thiserror::Error;

use super::finder_options::FinderOptions;
use crate::{Context, Notice};

/// A board as the user gave it. The default is the empty field, 10 wide.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BoardRequest<'a> {
    /// Rows or a fumen.
    pub text: Option<&'a str>,
    /// The page of a fumen. Without one, a lone page has its piece in it.
    pub page: Option<PageChoice>,
    /// The width that the board must have.
    pub width: Option<Width>,
}

/// Which board of a fumen is meant. `FromStr` reads a number or `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageChoice {
    /// The field of this page, counted from 1, before its piece.
    Before(NonZeroUsize),
    /// The board after the last piece.
    End,
}

impl FromStr for PageChoice {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        if text.eq_ignore_ascii_case("end") {
            Ok(Self::End)
        } else {
            text.parse().map(Self::Before)
        }
    }
}

/// How much of a board is to be cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ToClear {
    /// The height that the board's text gives, or without one any number of lines.
    #[default]
    AsWritten,
    /// So many lines, beside those that are full already.
    Lines(u32),
    /// So many rows from the floor, full ones included.
    Height(u32),
}

/// Why there is no board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum BoardError {
    /// The rows are malformed.
    #[error(transparent)]
    Rows(#[from] ParseError<BoardProblem>),
    /// The fumen is malformed, or lacks the page.
    #[error(transparent)]
    Fumen(#[from] FumenError),
    /// The text holds so many fumens.
    #[error("there are {0} fumens here; give one board, and put # before the others")]
    SeveralFumens(usize),
    /// The text holds rows, and then a fumen.
    #[error("there are rows and a fumen here; give one board")]
    RowsAndFumen,
    /// A page was asked for, of rows.
    #[error("only a fumen has pages, and this board is not one")]
    PageWithoutFumen,
    /// The page that was asked for is not among those that the fumen's suffix chooses.
    #[error("page {0} is not among those that the # after the fumen chooses")]
    PageNotChosen(usize),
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

/// A board as it was given.
pub(crate) struct Given {
    pub(crate) grid: Grid,
    pub(crate) height: Option<u32>,
    /// The other options in a fumen's comment.
    pub(crate) left_out: Vec<String>,
}

impl<'a> BoardRequest<'a> {
    /// The board in `text`.
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text: Some(text), ..Self::default() }
    }

    /// The board as it was given, with any full rows.
    ///
    /// # Errors
    /// If it is malformed, or does not suit the page or width.
    pub(crate) fn grid(&self, context: &Context<'_>) -> Result<Grid, BoardError> {
        Ok(self.read(context)?.grid)
    }

    /// The board to start play on.
    ///
    /// # Errors
    /// As [`BoardRequest::grid`], or if the board is too large.
    pub(crate) fn start(&self, context: &Context<'_>) -> Result<Board, BoardError> {
        without_full_rows(&self.grid(context)?, Notice::FullRowsRemoved, context)
    }

    /// The board to clear, and the number of lines that it takes, if that is settled.
    ///
    /// # Errors
    /// As [`BoardRequest::start`].
    pub(crate) fn to_clear(
        self,
        wanted: ToClear,
        context: &Context<'_>,
    ) -> Result<(Board, Option<u32>), BoardError> {
        let Given { grid, height, left_out } = self.read(context)?;
        if !left_out.is_empty() {
            context.tell(Notice::OptionsLeftOut(left_out));
        }
        let height = match (wanted, height) {
            (ToClear::Lines(lines), _) => {
                return Ok((
                    without_full_rows(&grid, Notice::FullRowsNotInLines, context)?,
                    Some(lines),
                ));
            }
            (ToClear::AsWritten, None) => {
                return Ok((without_full_rows(&grid, Notice::FullRowsRemoved, context)?, None));
            }
            (ToClear::Height(height), _) | (ToClear::AsWritten, Some(height)) => height,
        };
        if grid.height() > height {
            context.tell(Notice::BlocksAboveHeight(height));
        }
        let mut under_height = Grid::new(grid.width());
        for (cell, block) in grid.blocks().filter(|(cell, _)| cell.row < height) {
            under_height.set(cell, Some(block));
        }
        let lines = height - under_height.full_rows().count() as u32;
        if lines == 0 {
            context.tell(Notice::ClearedAlready);
        }
        Ok((Board::from_grid(&under_height).map_err(BoardError::TooLarge)?, Some(lines)))
    }

    pub(crate) fn read(&self, context: &Context<'_>) -> Result<Given, BoardError> {
        let empty = || Grid::new(self.width.unwrap_or_default());
        let Some(text) = self.text else {
            return Ok(Given { grid: empty(), height: None, left_out: Vec::new() });
        };
        let given = match &fumens(text)[..] {
            [] if self.page.is_some() => return Err(BoardError::PageWithoutFumen),
            [] => {
                let file = parse_board_file(text)?;
                Given {
                    grid: file.grid.unwrap_or_else(empty),
                    height: file.height,
                    left_out: Vec::new(),
                }
            }
            [fumen] => {
                let given = self.read_fumen(fumen, context)?;
                Given { height: height_above_fumen(text)?.or(given.height), ..given }
            }
            several => return Err(BoardError::SeveralFumens(several.len())),
        };
        self.check_width(&given.grid)?;
        Ok(given)
    }

    pub(crate) fn check_width(&self, grid: &Grid) -> Result<(), BoardError> {
        match self.width {
            Some(asked) if asked != grid.width() => {
                Err(BoardError::Width { asked, found: grid.width() })
            }
            _ => Ok(()),
        }
    }

    fn read_fumen(&self, fumen: &str, context: &Context<'_>) -> Result<Given, BoardError> {
        let pages = tetris_fumen::pages(fumen)?.with_quizzes_cut_to(0);
        let has_suffix = pages.are_chosen();
        let mut wanted = None;
        let mut last = 0;
        for page in pages {
            let page = page?;
            last = page.number;
            let is_wanted = match self.page {
                None => wanted.is_none(),
                Some(PageChoice::Before(number)) => page.number == number.get(),
                Some(PageChoice::End) => true,
            };
            if is_wanted {
                wanted = Some(page);
            }
        }
        let asked = if let Some(PageChoice::Before(number)) = self.page { number.get() } else { 1 };
        let page = wanted.ok_or_else(|| match has_suffix {
            true => BoardError::PageNotChosen(asked),
            false => FumenError::NoSuchPage { asked, last }.into(),
        })?;
        let is_unchosen = self.page.is_none() && !has_suffix;
        if is_unchosen && last > 1 {
            context.tell(Notice::SeveralPages(last));
        }
        let takes_piece = self.page == Some(PageChoice::End) || is_unchosen && last == 1;
        let FinderOptions { height, left_out } = FinderOptions::in_comment(&page.comment);
        let grid = if takes_piece { with_locked_piece(page, context) } else { page.field };
        Ok(Given { grid, height, left_out })
    }
}

fn with_locked_piece(page: Page, context: &Context<'_>) -> Grid {
    if !page.lock {
        return page.field;
    }
    if page.is_piece_off_field {
        context.tell(Notice::PieceOffField);
    }
    page.field_with_piece()
}

/// A title may stand above a fumen, and so may a height line.
fn height_above_fumen(text: &str) -> Result<Option<u32>, BoardError> {
    let above = lines(text).map(|line| line.text).take_while(|line| fumens(line).is_empty());
    match parse_board_file(&Vec::from_iter(above).join("\n")) {
        Ok(file) if file.grid.is_some() => Err(BoardError::RowsAndFumen),
        Ok(file) => Ok(file.height),
        Err(_) => Ok(None),
    }
}

pub(crate) fn without_full_rows(
    grid: &Grid,
    notice: fn(usize) -> Notice,
    context: &Context<'_>,
) -> Result<Board, BoardError> {
    if let full @ 1.. = grid.full_rows().count() {
        context.tell(notice(full));
    }
    Board::from_grid(grid).map_err(BoardError::TooLarge)
}
