use tetris_engine::{Board, Steering};
use tetris_geometry::{Grid, Move};

use crate::{FumenError, Page, PageProblem, decode};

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
    read_game_with(text, &Steering::SRS)
}

/// [`read_game`], for pieces that are steered in another way than by SRS.
///
/// # Errors
/// As there.
pub fn read_game_with(text: &str, steering: &Steering) -> Result<Game, FumenError> {
    let pages = decode(text)?;
    let start = pages.first().map(|page| page.field.clone()).unwrap_or_default();
    let mut board = board_of(&start).map_err(|problem| FumenError::Page(1, problem))?;
    let (mut moves, mut comments) = (Vec::new(), Vec::new());
    let mut comment = "";
    for (index, page) in pages.iter().enumerate() {
        if *page.comment != *comment {
            comment = &page.comment;
            comments.push((moves.len(), comment.to_owned()));
        }
        moves.extend(
            play(&mut board, page, steering)
                .map_err(|problem| FumenError::Page(index + 1, problem))?,
        );
    }
    Ok((start, moves, comments))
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
    if page.rise || page.mirror {
        return Err(PageProblem::Transformed);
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
