//! What a pasted setup means: a diagram in letters, or fumens.

use tetris_fumen::{FumenError, Page, PageProblem};
use tetris_notation::lines::fumens_by_line;
use tetris_notation::{BoardProblem, ParseError, parse_board};
use tetris_solver::{Setup, SetupError};
use thiserror::Error;

/// The most pages of a fumen that are read as setups.
const MAX_PAGES: usize = 10_000;

/// Why text holds no setups.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupsError {
    /// The rows are malformed.
    #[error(transparent)]
    Rows(#[from] ParseError<BoardProblem>),
    /// A fumen is malformed, or changes its field between pieces.
    #[error(transparent)]
    Fumen(#[from] FumenError),
    /// The pieces make no setup.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The same, because of this page of a fumen.
    #[error("page {0}: {1}")]
    Page(usize, SetupError),
}

/// A setup, and where its text has it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GivenSetup {
    /// The setup.
    pub setup: Setup,
    /// Its text, if it is a whole fumen.
    pub fumen: Option<String>,
    /// The line that its fumen starts on, from 1.
    pub line: Option<usize>,
    /// Its page, if that fumen has several setups.
    pub page: Option<usize>,
}

/// Reads a diagram in letters, or any number of fumens. A fumen has a piece on each page, or else
/// each of its pages is a coloured diagram.
///
/// # Errors
/// If the text is malformed, or a diagram does not split into pieces.
pub fn read_setups(text: &str) -> Result<Vec<GivenSetup>, SetupsError> {
    let fumens = fumens_by_line(text);
    if fumens.is_empty() {
        let setup = Setup::from_diagram(&parse_board(text)?)?;
        return Ok(vec![GivenSetup { setup, fumen: None, line: None, page: None }]);
    }
    let mut setups = Vec::new();
    for (line, fumen) in fumens {
        let pages = tetris_fumen::pages(&fumen)?.with_quizzes_cut_to(0).take(MAX_PAGES + 1);
        let pages = pages.collect::<Result<Vec<_>, _>>()?;
        let whole =
            |setup| GivenSetup { setup, fumen: Some(fumen.clone()), line: Some(line), page: None };
        match &pages[..] {
            _ if pages.len() > MAX_PAGES => return Err(SetupError::TooLarge.into()),
            _ if pages.iter().any(has_piece) => setups.push(whole(piece_by_piece(&pages)?)),
            [only] if only.number == 1 => setups.push(whole(Setup::from_diagram(&only.field)?)),
            _ => {
                for page in &pages {
                    let setup = of_diagram(page)?;
                    setups.push(GivenSetup {
                        setup,
                        fumen: None,
                        line: Some(line),
                        page: Some(page.number),
                    });
                }
            }
        }
    }
    Ok(setups)
}

pub(crate) fn has_piece(page: &Page) -> bool {
    page.lock && (page.piece.is_some() || page.is_piece_off_field)
}

pub(crate) fn of_diagram(page: &Page) -> Result<Setup, SetupsError> {
    Setup::from_diagram(&page.field).map_err(|why| SetupsError::Page(page.number, why))
}

pub(crate) fn piece_by_piece(pages: &[Page]) -> Result<Setup, SetupsError> {
    for pair in pages.windows(2) {
        if !pair[0].field_after().same_cells(&pair[1].field) {
            return Err(FumenError::Page(pair[1].number, PageProblem::Edited).into());
        }
    }
    let locking = pages.iter().filter(|page| page.lock);
    if let Some(page) = locking.clone().find(|page| page.is_piece_off_field) {
        return Err(FumenError::Page(page.number, PageProblem::OverTheEdge).into());
    }
    let with_piece = Vec::from_iter(locking.filter(|page| page.piece.is_some()));
    let board = with_piece.first().map(|page| page.field.clone()).unwrap_or_default();
    let moves = Vec::from_iter(with_piece.iter().filter_map(|page| page.piece));
    Setup::from_moves(&board, &moves).map_err(|why| match why {
        SetupError::Overlap(_) => {
            let counts = Vec::from_iter(1..moves.len());
            let fitting =
                counts.partition_point(|&count| Setup::from_moves(&board, &moves[..count]).is_ok());
            SetupsError::Page(with_piece[fitting].number, why)
        }
        _ => why.into(),
    })
}
