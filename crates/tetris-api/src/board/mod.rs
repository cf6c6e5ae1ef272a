//! What a pasted board means: rows of text, a solution-finder file, or a page of a fumen.

mod finder_options;
mod goal;
mod stated;

use std::num::NonZeroUsize;

use tetris_engine::{Board, Refusal};
use tetris_fumen::{FumenError, Page};
use tetris_geometry::{Grid, Width};
use tetris_notation::lines::{fumens, lines};
use tetris_notation::{BoardProblem, ParseError, counted, parse_board_file};
use thiserror::Error;

use self::finder_options::FinderOptions;
pub(crate) use self::goal::{Goal, ToClear};
pub(crate) use self::stated::{Stated, hold_in_words, movement_in_words};
use crate::note::{Level, Note, Notes};

/// A board as the user gave it. The default is the empty field, 10 wide.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardText<'a> {
    /// Rows or a fumen.
    pub text: Option<&'a str>,
    /// The page of a fumen. Without one, a lone page has its piece in it.
    pub page: Option<PageChoice>,
    /// The width that the board must have.
    pub width: Option<Width>,
}

/// Which board of a fumen is meant. `FromStr` reads a number, `end` or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageChoice {
    /// The field of this page, counted from 1, before its piece.
    Before(NonZeroUsize),
    /// The board after the last piece.
    End,
    /// The field of each page in turn.
    All,
}

/// Why there is no board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum BoardError {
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
    /// Every page was asked for, where there can be only one board.
    #[error("only chance takes --page all; give a number, or end")]
    EveryPage,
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
    /// A fumen has so many pages with different boards, and none was chosen.
    #[error(
        "the fumen has {0} pages; choose the board with --page end for the one after the last piece, or with --page N, or #N after the fumen, for the field before the piece of page N"
    )]
    SeveralPages(usize),
    /// The piece that would be part of the board lies off the field.
    #[error(
        "the piece of page {0} lies off the field; --page {0}, or #{0} after the fumen, gives the field without it"
    )]
    PieceOffField(usize),
    /// A line of rules has this phrase among them.
    #[error("{0:?} is no rule that a board can state; write a movement, and hold or no hold")]
    NoRule(String),
    /// The engine cannot hold it.
    #[error("cannot hold the board: it {0}")]
    TooLarge(Refusal),
}

/// A board as it was given.
#[derive(Debug)]
pub struct Given {
    /// Its cells, with any full rows.
    pub grid: Grid,
    /// What its height line, its line of rules or a fumen's comment says.
    pub(crate) options: FinderOptions,
}

impl Given {
    /// The rows to clear, if its text says.
    pub fn height(&self) -> Option<u32> {
        self.options.height
    }
}

impl<'a> BoardText<'a> {
    /// The board in `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text: Some(text), ..Self::default() }
    }

    /// The board as it was given, with any full rows.
    pub fn grid(&self) -> Result<Grid, BoardError> {
        Ok(self.read()?.grid)
    }

    /// The board to start play on.
    pub(crate) fn start(&self, notes: &Notes<'_>) -> Result<Board, BoardError> {
        without_full_rows(&self.grid()?, notes)
    }

    /// The board to clear.
    pub(crate) fn goal(self, wanted: ToClear, notes: &Notes<'_>) -> Result<Goal, BoardError> {
        self.read()?.goal(wanted, notes)
    }

    /// The board, and what its text says besides.
    pub fn read(&self) -> Result<Given, BoardError> {
        let empty = || Grid::new(self.width.unwrap_or_default());
        let Some(text) = self.text else {
            return Ok(Given { grid: empty(), options: FinderOptions::default() });
        };
        let (given, height) = match &fumens(text)[..] {
            [] if self.page.is_some() => return Err(BoardError::PageWithoutFumen),
            [] => {
                let file = parse_board_file(text, self.width)?;
                let grid = file.grid.unwrap_or_else(empty);
                (Given { grid, options: FinderOptions::default() }, file.height)
            }
            [fumen] => (self.read_fumen(fumen)?, height_above_fumen(text)?),
            several => return Err(BoardError::SeveralFumens(several.len())),
        };
        self.with_preamble(given, height, Stated::in_text(text).map_err(BoardError::NoRule)?)
    }

    /// The board of each page of a fumen, with its number.
    pub(crate) fn each_page(&self) -> Result<Vec<(usize, Given)>, BoardError> {
        let text = self.text.unwrap_or_default();
        let pages = match &fumens(text)[..] {
            [] => return Err(BoardError::PageWithoutFumen),
            [fumen] => {
                tetris_fumen::pages(fumen)?.with_quizzes_cut_to(0).collect::<Result<Vec<_>, _>>()?
            }
            several => return Err(BoardError::SeveralFumens(several.len())),
        };
        let height = height_above_fumen(text)?;
        let stated = Stated::in_text(text).map_err(BoardError::NoRule)?;
        let given = |page: Page| {
            let given =
                Given { options: FinderOptions::in_comment(&page.comment), grid: page.field };
            Ok((page.number, self.with_preamble(given, height, stated)?))
        };
        pages.into_iter().map(given).collect()
    }

    /// What stands above a board goes before what a fumen's comment says.
    fn with_preamble(
        &self,
        mut given: Given,
        height: Option<u32>,
        stated: Stated,
    ) -> Result<Given, BoardError> {
        let options = &mut given.options;
        options.height = height.or(options.height);
        options.stated = stated.or(options.stated);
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

    fn read_fumen(&self, fumen: &str) -> Result<Given, BoardError> {
        let pages = tetris_fumen::pages(fumen)?.with_quizzes_cut_to(0);
        let has_suffix = pages.are_chosen();
        let is_first_named = pages.are_chosen_by_the_first();
        let mut wanted = None::<Page>;
        let mut count = 0;
        let mut are_alike = true;
        for page in pages {
            let page = page?;
            count += 1;
            let is_as_the_first = wanted.as_ref().is_none_or(|it| it.field.same_cells(&page.field));
            are_alike &= is_as_the_first && page.piece.is_none();
            let is_wanted = match self.page {
                None => wanted.is_none(),
                Some(PageChoice::Before(number)) => page.number == number.get(),
                Some(PageChoice::End) => true,
                Some(PageChoice::All) => return Err(BoardError::EveryPage),
            };
            if is_wanted {
                wanted = Some(page);
            }
        }
        let asked = if let Some(PageChoice::Before(number)) = self.page { number.get() } else { 1 };
        let page = wanted.ok_or_else(|| match has_suffix {
            true => BoardError::PageNotChosen(asked),
            false => FumenError::NoSuchPage { asked, last: count }.into(),
        })?;
        if self.page.is_none() && count > 1 && !is_first_named && !are_alike {
            return Err(BoardError::SeveralPages(count));
        }
        let is_alone = self.page.is_none() && !has_suffix && count == 1;
        let takes_piece = page.lock && (is_alone || self.page == Some(PageChoice::End));
        if takes_piece && page.is_piece_off_field {
            return Err(BoardError::PieceOffField(page.number));
        }
        let options = FinderOptions::in_comment(&page.comment);
        Ok(Given { grid: if takes_piece { page.field_with_piece() } else { page.field }, options })
    }
}

/// The rows under `height` that are not yet full.
pub fn lines_under(height: u32, grid: &Grid) -> u32 {
    height - grid.full_rows().filter(|&row| row < height).count() as u32
}

/// A title may stand above a fumen, and so may a height line.
fn height_above_fumen(text: &str) -> Result<Option<u32>, BoardError> {
    let above = lines(text).map(|line| line.text).take_while(|line| fumens(line).is_empty());
    match parse_board_file(&Vec::from_iter(above).join("\n"), None) {
        Ok(file) if file.grid.is_some() => Err(BoardError::RowsAndFumen),
        Ok(file) => Ok(file.height),
        Err(_) => Ok(None),
    }
}

/// The board without its full rows, of which it warns.
pub(crate) fn without_full_rows(grid: &Grid, notes: &Notes<'_>) -> Result<Board, BoardError> {
    if let full @ 1.. = grid.full_rows().count() {
        notes.add(full_rows_removed(full));
    }
    Board::from_grid(grid).map_err(BoardError::TooLarge)
}

pub(crate) fn full_rows_removed(rows: usize) -> Note {
    let rows = counted(rows, "full row");
    Note::new(
        Level::Warning,
        format_args!("removed {rows} from the starting board, not counted as lines"),
    )
}

pub(crate) fn warn_of_blocks_above(height: u32, notes: &Notes<'_>) {
    notes.warning(format_args!(
        "ignored the blocks above the height of {height}, as solution-finder does"
    ));
}
