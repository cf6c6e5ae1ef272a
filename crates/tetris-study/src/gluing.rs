//! Between the two ways in which a fumen shows a setup: one coloured diagram, and a piece a page.

use tetris_engine::Steering;
use tetris_fumen::{FumenError, Page};
use tetris_geometry::Movement;
use tetris_search::{Budget, GaveUp};
use thiserror::Error;

use crate::SetupsError;
use crate::reading::{has_piece, of_diagram, piece_by_piece};

/// Why a diagram was not glued.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum GlueError {
    /// It is no setup.
    #[error(transparent)]
    Setup(#[from] SetupsError),
    /// A fumen cannot hold it.
    #[error(transparent)]
    Fumen(#[from] FumenError),
    /// The pieces of this page cannot be played.
    #[error("page {0}: in no order does each piece rest and get to its place")]
    NoOrder(usize),
    /// The search for an order was stopped.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

/// For each diagram, its pieces on a page each, in an order that SRS or else an online game can play.
/// Pages that have pieces already stay as they are.
///
/// # Errors
/// If a diagram does not split into pieces, or those cannot be played.
pub fn glued(pages: Vec<Page>, budget: &Budget<'_>) -> Result<Vec<Vec<Page>>, GlueError> {
    if pages.iter().any(has_piece) {
        return Ok(vec![pages]);
    }
    pages.iter().map(|page| glue(page, budget)).collect()
}

fn glue(diagram: &Page, budget: &Budget<'_>) -> Result<Vec<Page>, GlueError> {
    let setup = of_diagram(diagram)?;
    for steering in [Movement::Srs, Movement::Jstris, Movement::Tetrio].map(Steering::from) {
        if let Some((board, moves)) = setup.play(&steering, budget)? {
            let mut pages = tetris_fumen::decode(&tetris_fumen::encode_game_with(
                &board.to_grid(),
                &moves,
                &steering,
            )?)?;
            pages.iter_mut().for_each(|page| page.comment = diagram.comment.clone());
            return Ok(pages);
        }
    }
    Err(GlueError::NoOrder(diagram.number))
}

/// Pages with a piece each, as one diagram with its full rows kept. Diagrams stay as they are.
///
/// # Errors
/// If the field changes between two pieces, or they overlap.
pub fn unglued(pages: Vec<Page>) -> Result<Vec<Page>, SetupsError> {
    let Some(first) = pages.iter().find(|page| has_piece(page)) else { return Ok(pages) };
    let mut diagram = Page::new(piece_by_piece(&pages)?.diagram());
    // A quiz is about pieces that are yet to be played.
    if !first.comment.starts_with("#Q=") {
        diagram.comment = first.comment.clone();
    }
    Ok(vec![diagram])
}
