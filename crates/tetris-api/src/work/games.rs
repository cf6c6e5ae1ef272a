//! Games that are replayed: their results and their pictures.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::Serialize;
use tetris_engine::{Board, Refusal, Steering};
use tetris_fumen::{FumenError, PageProblem};
use tetris_geometry::Grid;
use tetris_render::{Clip, RenderError};
use tetris_replay::{BadGame, Game, Imported, Options};

use super::steps::{Step, Trace};
use crate::{Report, json};

/// So many of a quiz's next pieces are shown under each picture.
pub(crate) const QUIZ_PIECES_SHOWN: usize = 42;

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

/// [`replay_options`] for drawing: each move is followed, and a fumen that is no game gives diagrams.
pub(crate) fn drawing_options(start: Board, steering: Option<Steering>) -> Options {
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
pub(crate) fn wrong_claim(claimed: u64, lines: u64) -> String {
    format!("the line says -> {claimed}, but the game completes {lines}")
}

/// The widest field on which a move adds so few cells that a picture's memory is bounded by its input.
const WIDEST_UNLIMITED: u16 = 32;

/// Refuses a stack that is too large to keep in colour, which takes a byte for each cell of each row.
#[inline]
pub(crate) fn check_drawable(board: &Board) -> Result<(), String> {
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

/// The result of a game. It displays as its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Score {
    moves: u64,
    lines: u64,
    height: u32,
}

impl From<Game> for Score {
    fn from(Game { moves, lines, height, .. }: Game) -> Self {
        Self { moves, lines, height }
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.fmt(f)
    }
}

impl Report for Score {}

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

/// The picture of a game as data: its final board, and perhaps its steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Picture {
    lines: u64,
    height: u32,
    #[serde(serialize_with = "json::rows")]
    rows: Grid,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Step>>,
}

impl Picture {
    /// These rows of the clip's final board, or all of them.
    ///
    /// # Errors
    /// If that passes the limit for a picture.
    pub(crate) fn new(clip: &Clip, rows: Option<Range<u32>>) -> Result<Self, RenderError> {
        let rows = clip.final_grid(rows)?;
        Ok(Self { lines: clip.lines(), height: clip.end().height(), rows, steps: None })
    }

    /// Adds the clip's moves, as those of the game after `games_before` others.
    ///
    /// # Errors
    /// If there is no memory to play them again.
    pub(crate) fn with_steps(self, clip: &Clip, games_before: u64) -> Result<Self, RenderError> {
        let lines_in_steps: u64 = clip.landings().iter().map(|it| u64::from(it.lines())).sum();
        let lines = clip.lines() - lines_in_steps;
        let mut trace = Trace::joining(games_before, clip.moves_before(), lines);
        let mut board = clip.start().clone();
        let mut steps = Vec::new();
        for mv in clip.moves() {
            let landing = board.play_with(mv, clip.steering())?;
            steps.push(trace.step(landing, board.height()));
        }
        Ok(Self { steps: Some(steps), ..self })
    }
}

/// A clip as a fumen, with a page for each move.
///
/// # Errors
/// If a fumen cannot hold the game.
pub(crate) fn to_fumen(clip: &Clip) -> Result<String, FumenError> {
    tetris_fumen::encode_game_with(&clip.start().to_grid(), &clip.moves(), clip.steering())
}
