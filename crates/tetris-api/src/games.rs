//! Games that are replayed: how they are read, and what is said of a bad one.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_engine::{Board, Refusal, Steering};
use tetris_fumen::{FumenError, PageProblem};
use tetris_render::Clip;
use tetris_replay::{BadGame, Imported, Options};

use crate::print::QUIZ_PIECES_SHOWN;
use crate::report::Report;

/// Options for a replay that reads fumens too.
///
/// With no `steering` a list is steered by SRS, and a fumen by the first built-in table that suits it.
pub(crate) fn replay_options(start: Board, steering: Option<Steering>) -> Options {
    let mut options = Options::default();
    options.start = start;
    options.steering = steering;
    options.fumen_importer = Some(|fumen, steering| Ok(import_game(fumen, steering)?));
    options
}

/// Options for drawing: each move is followed, and a fumen that is no game gives diagrams.
pub fn drawing_options(start: Board, steering: Option<Steering>) -> Options {
    let mut options = replay_options(start, steering);
    options.follow_moves = true;
    options.fumen_importer = Some(|fumen, steering| {
        let reason = match import_game(fumen, steering) {
            Ok(Imported::Game((_, moves, _), _)) if moves.is_empty() => String::new(),
            Ok(game) => return Ok(game),
            // Whoever names a movement wants to know if it cannot play the game.
            Err(error) if steering.is_some() && is_out_of_reach(&error) => return Err(error.into()),
            Err(error) => error.to_string(),
        };
        for page in tetris_fumen::pages(fumen)?.with_quizzes_cut_to(0) {
            page?;
        }
        Ok(Imported::Diagrams(reason))
    });
    options
}

/// Says that the number after a game's arrow is not its number of lines.
pub fn wrong_claim(claimed: u64, lines: u64) -> String {
    format!("the line says -> {claimed}, but the game completes {lines}")
}

/// The widest field on which a move adds so few cells that a picture's memory is bounded by its input.
const WIDEST_UNLIMITED: u16 = 32;

/// Refuses a stack that is too large to keep in colour, which takes a byte for each cell of each row.
#[inline]
pub fn check_drawable(board: &Board) -> Result<(), String> {
    let width = board.width().get();
    let most_rows = Clip::MAX_CELLS / u64::from(width);
    if width > WIDEST_UNLIMITED && u64::from(board.height()) > most_rows {
        return Err(format!("a stack that is {width} wide can be drawn up to {most_rows} rows"));
    }
    Ok(())
}

fn import_game(fumen: &str, steering: Option<&Steering>) -> Result<Imported, FumenError> {
    let pages = tetris_fumen::pages(fumen)?.with_quizzes_cut_to(QUIZ_PIECES_SHOWN);
    let play =
        |steering: Steering| Ok(Imported::Game(pages.clone().into_game(&steering)?, steering));
    if let Some(steering) = steering {
        return play(steering.clone());
    }
    let mut result = play(Steering::SRS);
    for steering in [Steering::JSTRIS, Steering::TETRIO] {
        if result.as_ref().is_err_and(is_out_of_reach) {
            result = play(steering);
        }
    }
    result
}

fn is_out_of_reach(error: &FumenError) -> bool {
    let FumenError::Page(_, PageProblem::Refused(refused)) = error else { return false };
    matches!(refused.refusal, Refusal::Unreachable | Refusal::NotDropped)
}

/// What stands for a bad game, so that the lines of output still match the games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Placeholder {
    error: String,
    line: u64,
    column: u64,
}

impl From<&BadGame> for Placeholder {
    fn from(bad: &BadGame) -> Self {
        Self { error: bad.to_string(), line: bad.excerpt.line, column: bad.excerpt.column }
    }
}

impl Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("error")
    }
}

impl Report for Placeholder {}
