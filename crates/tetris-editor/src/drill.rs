//! Practice: one queue of a study, the moves played on it so far, and how they went.

use serde::{Deserialize, Serialize};
use tetris_api::for_editor::{board_text, letters, refused};
use tetris_api::request::Chance;
use tetris_api::{Budget, Error, Host};
use tetris_geometry::{Cell, Grid, Move, MoveList, Piece};
use tetris_notation::parse_moves;
use tetris_search::Dice;

use crate::position::Position;

/// The most rows that the page draws for a drill.
const MAX_ROWS: u32 = 40;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Drill {
    study: Box<Chance>,
    /// With `round`, it picks the queue. A link holds both, so they must pick the same in every release.
    seed: u64,
    round: u64,
    played: String,
    resigned: bool,
}

#[derive(Serialize)]
pub(crate) struct Turn {
    width: u16,
    /// The rows to draw.
    height: u32,
    #[serde(serialize_with = "tetris_api::for_editor::rows")]
    rows: Grid,
    /// The pieces that may be played.
    hand: Vec<Choice>,
    /// Those after them that the player can see.
    next: Vec<Piece>,
    ending: Option<RoundEnd>,
}

#[derive(Serialize)]
struct Choice {
    piece: Piece,
    placements: Vec<(Move, [Cell; 4])>,
}

#[derive(Serialize)]
struct RoundEnd {
    outcome: HowItWent,
    text: String,
    way: Option<Way>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum HowItWent {
    Cleared,
    /// The queue had a clear, and the player missed it.
    Lost,
    Impossible,
}

/// A clear that starts with the player's first moves.
#[derive(Serialize)]
struct Way {
    start: String,
    moves: String,
    /// The number of the player's moves in it.
    at: usize,
    /// The others, as a diagram.
    #[serde(serialize_with = "tetris_api::for_editor::rows")]
    rows: Grid,
}

impl Drill {
    pub(crate) fn text_bytes(&self) -> usize {
        let texts = self.study.patterns.pattern.iter().chain(&self.study.board.board);
        self.played.len() + texts.map(String::len).sum::<usize>()
    }

    pub(crate) fn turn(&self, budget: &Budget<'_>) -> Result<Turn, Error> {
        let played = parse_moves(&self.played).map_err(refused)?;
        let study = self.study.to_study(Host::new().within(budget.clone()))?;
        let mut now = Position::dealt(study, &mut Dice::in_series(self.seed, self.round));
        let mut history = vec![now.clone()];
        for &mv in &played {
            let no_such_move = || refused(format!("{mv} cannot be played in this drill"));
            now = now.after(mv).ok_or_else(no_such_move)?;
            history.push(now.clone());
        }
        let choice = |&piece: &Piece| Choice { piece, placements: now.placements(piece) };
        let hand = Vec::from_iter(now.at_hand().iter().map(choice));
        let is_stuck = hand.iter().all(|choice| choice.placements.is_empty());
        let ending = match now.is_cleared() || is_stuck || self.resigned {
            true => Some(ending(&history, &played, budget)?),
            false => None,
        };
        let in_sight = now.unplayed().iter().take(self.study.see.map_or(usize::MAX, Into::into));
        let start = &history[0];
        let rows_needed =
            start.lines().unwrap_or(start.board().height().max(now.board().height()) + 4);
        Ok(Turn {
            width: now.board().width().get(),
            height: rows_needed.max(now.board().height()).clamp(4, MAX_ROWS),
            rows: now.board().rows_to_grid(0..MAX_ROWS),
            next: in_sight.skip(hand.len()).copied().collect(),
            hand,
            ending,
        })
    }
}

/// `history` has the position before each move, and the one after the last.
fn ending(history: &[Position], played: &[Move], budget: &Budget<'_>) -> Result<RoundEnd, Error> {
    let queue = letters(history[0].unplayed());
    if history[played.len()].is_cleared() {
        return Ok(RoundEnd {
            outcome: HowItWent::Cleared,
            text: "Cleared!".to_owned(),
            way: None,
        });
    }
    for (at, position) in history.iter().enumerate().rev() {
        let Some((rest, rows)) = position.way_to_clear(budget)? else { continue };
        let text = match played.get(at) {
            Some(mv) => format!("The clear of {queue} was lost at move {}, {mv}.", at + 1),
            None => format!("The clear of {queue} was still open."),
        };
        let start = board_text(&history[0].board().to_grid());
        let moves = MoveList(&[&played[..at], &rest].concat()).to_string();
        return Ok(RoundEnd {
            outcome: HowItWent::Lost,
            text,
            way: Some(Way { start, moves, at, rows }),
        });
    }
    let text = format!("The queue {queue} has no clear.");
    Ok(RoundEnd { outcome: HowItWent::Impossible, text, way: None })
}
