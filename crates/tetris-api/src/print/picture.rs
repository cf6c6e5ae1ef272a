//! A picture as JSON.

use std::ops::Range;

use serde::Serialize;
use tetris_geometry::Grid;
use tetris_render::{Clip, RenderError};

use super::steps::{Step, Trace};
use crate::json;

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
