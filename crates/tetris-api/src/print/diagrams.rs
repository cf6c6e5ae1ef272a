//! Pictures that are no game: the pages of a fumen, and solutions as players draw them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;
use tetris_engine::Board;
use tetris_fumen::{FumenError, Page};
use tetris_geometry::{Cell, Grid, Move, Movement, Piece};
use tetris_render::{Diagram, Sheet};
use tetris_solver::{Setup, Tile};
use tetris_study::Rate;

use crate::json::{self, joined};

/// So many of a quiz's next pieces are shown under each picture.
pub const QUIZ_PIECES_SHOWN: usize = 42;

/// A comment has room for 4,095 characters, and a sign takes three.
const LONGEST_PATTERN_IN_FUMEN: usize = 1000;

/// Diagrams that can be drawn or linked to.
pub(crate) trait Diagrams {
    /// The diagrams, to draw.
    ///
    /// # Errors
    /// If they come from a fumen that is malformed.
    fn sheet(&self) -> Result<Sheet, FumenError>;

    /// A fumen with a page for each.
    ///
    /// # Errors
    /// If a fumen cannot hold them.
    fn to_fumen(&self) -> Result<String, FumenError>;
}

/// Some pages of a fumen, as an editor shows them.
#[derive(Clone, Debug)]
pub(crate) struct FumenPages<'a> {
    fumen: &'a str,
    wanted: RangeInclusive<u64>,
}

/// One page as data. It has the keys of a game's picture, so that either reads as a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct PagePicture {
    lines: u64,
    height: u32,
    #[serde(serialize_with = "json::rows")]
    rows: Grid,
    page: usize,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    piece: Option<Move>,
    comment: String,
}

impl<'a> FumenPages<'a> {
    /// The pages of `fumen` whose numbers are in `wanted`.
    pub(crate) fn new(fumen: &'a str, wanted: RangeInclusive<u64>) -> Self {
        Self { fumen, wanted }
    }

    /// Each page as data.
    ///
    /// # Errors
    /// If the fumen is malformed, or has none of the pages.
    pub(crate) fn pictures(&self) -> Result<impl Iterator<Item = PagePicture>, FumenError> {
        Ok(self.pages(usize::MAX)?.map(|page| {
            let rows = page.field_with_piece();
            let comment = page.comment.to_string();
            PagePicture {
                lines: 0,
                height: rows.height(),
                rows,
                page: page.number,
                piece: page.piece,
                comment,
            }
        }))
    }

    fn pages(&self, quiz_pieces: usize) -> Result<impl Iterator<Item = Page>, FumenError> {
        let pages = tetris_fumen::pages(self.fumen)?;
        let last =
            pages.clone().with_quizzes_cut_to(0).try_fold(0, |_, page| page.map(|it| it.number))?;
        if *self.wanted.start() > last as u64 {
            return Err(FumenError::NoSuchPage { asked: *self.wanted.start() as usize, last });
        }
        let is_wanted = |page: &Page| self.wanted.contains(&(page.number as u64));
        Ok(pages.with_quizzes_cut_to(quiz_pieces).flatten().filter(is_wanted))
    }
}

impl Diagrams for FumenPages<'_> {
    fn sheet(&self) -> Result<Sheet, FumenError> {
        let diagram = |page: Page| {
            let piece = page.piece.map(|mv| format!(": {mv}")).unwrap_or_default();
            Diagram::new(page.field_with_piece(), &format!("page {}{piece}", page.number))
                .with_outline(page.piece_cells())
                .with_comment(&page.comment)
        };
        Ok(Sheet::new(
            "The pages of a fumen",
            self.pages(QUIZ_PIECES_SHOWN)?.map(diagram).collect(),
        ))
    }

    fn to_fumen(&self) -> Result<String, FumenError> {
        tetris_fumen::encode(self.pages(usize::MAX)?)
    }
}

/// Solutions, each as one coloured diagram with its full rows kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gallery {
    title: String,
    exhibits: Vec<Exhibit>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Exhibit {
    pub(crate) diagram: Grid,
    pub(crate) caption: String,
    pub(crate) moves: Vec<Move>,
    pub(crate) pieces: Vec<[Cell; 4]>,
    pub(crate) labels: Vec<(Cell, String)>,
    /// What a fumen's comment says after the pieces.
    pub(crate) share: Option<Rate>,
    /// The starts to build it from.
    pub(crate) pattern: Option<String>,
    pub(crate) heading: Option<String>,
}

impl Exhibit {
    /// Some placed pieces, which may serve a `share` of the queues.
    pub(crate) fn new(diagram: Grid, tiles: &[Tile], share: Option<Rate>, caption: String) -> Self {
        let pieces = tiles.iter().map(|tile| tile.cells).collect();
        Self { diagram, caption, pieces, share, ..Self::default() }
    }

    pub(crate) fn page(&self) -> Page {
        let mut page = solution_page(self.diagram.clone(), &self.moves);
        let share = self.share.map(|share| format!("{:.2}%", share.percent()));
        let pattern = self.pattern.clone().filter(|it| it.len() < LONGEST_PATTERN_IN_FUMEN);
        let parts = [Some(page.comment.to_string()), share, pattern.map(|it| format!("for {it}"))];
        page.comment = joined(parts.into_iter().flatten().filter(|it| !it.is_empty()), " ").into();
        page
    }

    /// What `moves` put on `board`, with the full rows kept. `None` if they cannot be played.
    pub(crate) fn of_play(board: &Grid, movement: Movement, moves: &[Move]) -> Option<Self> {
        let setup = Setup::from_play(&Board::from_grid(board).ok()?, &movement.into(), moves)?;
        let pieces = setup.tiles().iter().map(|tile| tile.cells).collect();
        Some(Self { diagram: setup.diagram(), pieces, ..Self::default() })
    }
}

impl Gallery {
    pub(crate) fn new(title: String) -> Self {
        Self { title, exhibits: Vec::new() }
    }

    pub(crate) fn add(&mut self, exhibit: Exhibit) {
        self.exhibits.push(exhibit);
    }
}

impl Diagrams for Gallery {
    fn sheet(&self) -> Result<Sheet, FumenError> {
        let diagram = |it: &Exhibit| {
            let plain = Diagram::new(it.diagram.clone(), &it.caption)
                .with_moves(&it.moves)
                .with_pieces(it.pieces.clone());
            let plain = it.pattern.iter().fold(plain, |plain, pattern| plain.with_pattern(pattern));
            let plain = it.heading.iter().fold(plain, |plain, heading| plain.with_heading(heading));
            it.labels.iter().fold(plain, |diagram, (cell, words)| diagram.with_label(*cell, words))
        };
        Ok(Sheet::new(&self.title, self.exhibits.iter().map(diagram).collect()))
    }

    fn to_fumen(&self) -> Result<String, FumenError> {
        tetris_fumen::encode(self.exhibits.iter().map(Exhibit::page))
    }
}

/// A solution as a fumen's page, with its pieces as the comment.
pub(crate) fn solution_page(diagram: Grid, moves: &[Move]) -> Page {
    let mut page = Page::new(diagram);
    page.comment = Arc::from(pieces_of(moves));
    page
}

pub(crate) fn pieces_of(moves: &[Move]) -> String {
    Piece::letters(&Vec::from_iter(moves.iter().map(|mv| mv.piece)))
}
