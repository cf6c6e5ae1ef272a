//! A fumen as a game: pages whose fields change only by their pieces.

use tetris_engine::{Board, Steering};
use tetris_geometry::{Grid, Move};

use crate::{FumenError, Page, PageProblem, Pages, pages};

/// The first page's field, the moves, and each new comment with the number of moves before it.
pub type Game = (Grid, Vec<Move>, Vec<(usize, String)>);

/// Reads a fumen as one game. A piece that does not lock is no move.
///
/// A move has a row only where a hard drop would land elsewhere.
///
/// # Errors
/// If the fumen cannot be read, a piece cannot get to its place, or anything but a move changes
/// the field.
pub fn read_game(text: &str) -> Result<Game, FumenError> {
    pages(text)?.into_game(&Steering::SRS)
}

impl Pages {
    /// [`read_game`], for pieces that are steered in this way.
    ///
    /// # Errors
    /// As there.
    pub fn into_game(self, steering: &Steering) -> Result<Game, FumenError> {
        let mut pages = self.peekable();
        let start = pages.peek().cloned().transpose()?.map(|page| page.field).unwrap_or_default();
        let mut board = board_of(&start).map_err(|problem| FumenError::Page(1, problem))?;
        let mut moves = Vec::new();
        let mut comments = Vec::<(usize, String)>::new();
        while let Some(page) = pages.next().transpose()? {
            let fault = |problem| FumenError::Page(page.number, problem);
            if *page.comment != *comments.last().map_or("", |(_, comment)| comment) {
                comments.push((moves.len(), page.comment.to_string()));
            }
            moves.extend(play(&mut board, &page, steering).map_err(fault)?);
            // What the last page does to the field is never seen.
            if page.lock && (page.rise || page.mirror) && pages.peek().is_some() {
                return Err(fault(PageProblem::Transformed));
            }
        }
        Ok((start, moves, comments))
    }
}

fn board_of(field: &Grid) -> Result<Board, PageProblem> {
    Board::from_grid(field).map_err(|_| PageProblem::TooTall)
}

fn play(board: &mut Board, page: &Page, steering: &Steering) -> Result<Option<Move>, PageProblem> {
    if !board_of(&page.field)?.to_grid().same_cells(&board.to_grid()) {
        return Err(PageProblem::Edited);
    }
    if !page.lock {
        return Ok(None);
    }
    if page.is_piece_off_field {
        return Err(PageProblem::OverTheEdge);
    }
    let Some(mv @ Move { row: Some(row), .. }) = page.piece else { return Ok(None) };
    if page.field.full_rows().any(|full| (row..row + mv.shape().height()).contains(&full)) {
        return Err(PageProblem::Damaged);
    }
    // The page may still show full rows that the board has dropped.
    let dropped = page.field.full_rows().filter(|&full| full < row).count() as u32;
    Ok(Some(
        board.play_with(mv.at_row(row - dropped), steering).map_err(PageProblem::Refused)?.mv(),
    ))
}
