//! The buttons that change a game. They edit the user's text in place, and leave the rest of it be.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tetris_engine::{Board, Steering};
use tetris_geometry::{Cell, Move, MoveList, Movement, Piece, Turns};
use tetris_notation::line_ends::is_end;
use tetris_render::RenderError;

use crate::error::PageError;
use crate::fault::Field;
use crate::game::Played;
use crate::replay::Form;
use tetris_api::Budget;
use tetris_api::for_editor::board_text;

/// What the player shows.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shown {
    /// The board after so many moves.
    Move(usize),
    /// The page of a fumen with this index.
    Page(usize),
}

/// A piece that is about to be dropped.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Aim {
    step: Shown,
    piece: Piece,
    turns: Turns,
}

impl Aim {
    /// For each column that it fits in, the move and where it would land.
    pub(crate) fn drops(
        self,
        form: &Form,
        budget: &Budget<'_>,
    ) -> Result<Vec<(Move, [Cell; 4])>, PageError> {
        let board = board_at(&form.play(budget)?, self.step)?;
        let moves =
            (0..board.width().get()).map(|column| Move::new(self.piece, self.turns, column));
        Ok(moves.filter_map(|mv| Some((mv, mv.cells(board.drop_row(mv).ok()?)))).collect())
    }
}

/// A change at the step on the screen.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Change {
    step: Shown,
    action: Action,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    /// Adds a move after the step.
    Place(Move),
    /// Takes out the move that is refused, or else the one that led to the step.
    Remove,
    /// Makes this step of a fumen the starting board.
    Start,
}

/// The new texts, and the number of moves after which to show the game.
#[derive(Debug, Serialize)]
pub(crate) struct Edited {
    moves: String,
    board: String,
    movement: Option<Movement>,
    /// The game to show. One that was shown for its fault stays, once that is mended.
    game: Option<usize>,
    at: usize,
}

impl Change {
    pub(crate) fn apply(self, form: &Form, budget: &Budget<'_>) -> Result<Edited, PageError> {
        let played = form.play(budget)?;
        // With a bad board or fumen, or a mistake in the first move, there is no game to change.
        let has_game = played.written.has_moves() || !played.pages.is_empty();
        if played.fault.as_ref().is_some_and(|fault| fault.field == Field::Board || !has_game) {
            return Err(mend_first());
        }
        match played.written.fumen.clone() {
            Some(span) => self.on_fumen(form, &played, span),
            None => self.on_list(form, &played, budget),
        }
    }

    fn on_list(
        self,
        form: &Form,
        played: &Played,
        budget: &Budget<'_>,
    ) -> Result<Edited, PageError> {
        let text = &form.moves;
        let mut meant = played.clip.moves();
        let is_at_mistake = played.ends_in_fault && matches!(self.action, Action::Remove);
        let shown = if is_at_mistake { meant.len() } else { moves_shown(played, self.step) };
        meant.truncate(shown);
        let moves = match self.action {
            Action::Place(mv) => {
                meant.push(mv);
                played.written.insert(text, shown, mv)
            }
            Action::Remove if is_at_mistake => {
                played.written.remove(text, shown).ok_or_else(mend_first)?
            }
            Action::Remove => {
                meant.pop().ok_or_else(no_move)?;
                played.written.remove(text, meant.len()).ok_or_else(no_move)?
            }
            Action::Start => return Err(PageError::Text("This is no fumen.".into())),
        };
        let edited = Form { moves, game: Some(played.games_before + 1), ..form.clone() };
        // In a table, other cells can look like moves, and a new comma can start a cell.
        let after = edited.play(budget)?;
        let is_as_meant = after.clip.moves().starts_with(&meant)
            && after.games_before == played.games_before
            && played.written.starts_with(&played.clip.moves());
        if !is_as_meant {
            return Err(PageError::Text(
                "The buttons cannot change this text. Type the change.".into(),
            ));
        }
        Ok(Edited {
            moves: edited.moves,
            board: edited.board,
            movement: form.movement,
            game: if played.ends_in_fault && played.games > 1 { edited.game } else { form.game },
            at: meant.len(),
        })
    }

    /// A fumen cannot be edited, so it becomes a board and a list. It stays in the text as a comment.
    fn on_fumen(
        self,
        form: &Form,
        played: &Played,
        fumen: Range<usize>,
    ) -> Result<Edited, PageError> {
        let (start, mut moves) = match (self.step, self.action) {
            (Shown::Page(_), _) | (_, Action::Start) => (board_at(played, self.step)?, Vec::new()),
            (Shown::Move(_), _) => (played.clip.start().clone(), played.clip.moves()),
        };
        let mut at = moves_shown(played, self.step).min(moves.len());
        match self.action {
            Action::Place(mv) => {
                moves.insert(at, mv);
                at += 1;
            }
            Action::Remove => {
                at = at.checked_sub(1).ok_or_else(no_move)?;
                moves.remove(at);
            }
            Action::Start => {}
        }
        let mut text = form.moves.clone();
        let commented = format!("# {}", text[fumen.clone()].replace('\n', "\n# "));
        let list = if moves.is_empty() && played.games > 1 {
            "[]".into()
        } else {
            MoveList(&moves).to_string()
        };
        // The list takes the fumen's place among the games, below any remark on its last line.
        let line_end = text[fumen.end..].find(is_end).map_or(text.len(), |len| fumen.end + len);
        text.insert_str(line_end, &format!("\n{list}"));
        text.replace_range(fumen, &commented);
        let movement = half_turns_of(played.clip.steering()).or(form.movement);
        Ok(Edited {
            moves: text,
            board: board_text(&start.to_grid()),
            movement,
            game: form.game,
            at,
        })
    }
}

fn mend_first() -> PageError {
    PageError::Text("Mend the mistake first.".into())
}

fn no_move() -> PageError {
    PageError::Text("There is no move here to remove.".into())
}

fn moves_shown(played: &Played, step: Shown) -> usize {
    match step {
        Shown::Move(moves) => moves.min(played.clip.landings().len()),
        Shown::Page(_) => 0,
    }
}

fn board_at(played: &Played, step: Shown) -> Result<Board, PageError> {
    if let Shown::Page(index) = step
        && let Some(page) = played.pages.get(index)
    {
        let board = Board::from_grid(&page.field_with_piece());
        return board.map_err(|why| PageError::Text(why.to_string()));
    }
    let mut board = played.clip.start().clone();
    for landing in &played.clip.landings()[..moves_shown(played, step)] {
        board.play_with(landing.mv(), played.clip.steering()).map_err(RenderError::from)?;
    }
    Ok(board)
}

/// The movement that a list must name to be steered so. SRS needs no name.
fn half_turns_of(steering: &Steering) -> Option<Movement> {
    [Movement::Jstris, Movement::Tetrio].into_iter().find(|&it| Steering::from(it) == *steering)
}
