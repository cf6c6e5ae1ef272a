//! What a request has chosen about the layout of its results.

use std::ops::{Range, RangeInclusive};

use tetris_engine::{Board, Steering};
use tetris_render::{Clip, Style, Theme};

use super::format::Format;
use crate::error::{Error, Result};

#[derive(Clone)]
pub(crate) struct Look {
    pub(crate) format: Format,
    pub(crate) theme: Theme,
    pub(crate) has_colour: bool,
    /// Whether each move is drawn, and not only the final board.
    pub(crate) steps: bool,
    /// Whether games end on an empty board, so that an image of the end would show nothing.
    pub(crate) games_end_empty: bool,
    /// Whether an image of a game has a line around each piece.
    pub(crate) outlines_pieces: bool,
    pub(crate) rows: Option<Range<u32>>,
    pub(crate) moves: RangeInclusive<u64>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            format: Format::Text,
            theme: Theme::default(),
            has_colour: false,
            steps: false,
            games_end_empty: false,
            outlines_pieces: false,
            rows: None,
            moves: 1..=u64::MAX,
        }
    }
}

impl Look {
    /// The plain look of `format`, which must be among those `offered`.
    pub(crate) fn new(format: Format, offered: &[Format]) -> Result<Self> {
        let offered = || offered.iter().filter(|format| format.is_built_in());
        if offered().any(|&known| known == format) {
            return Ok(Self { format, ..Self::default() });
        }
        let names = Vec::from_iter(offered().map(|format| format.name())).join(", ");
        Err(Error::new(format_args!("this command cannot write {format}; it writes {names}")))
    }

    pub(crate) fn style(&self) -> Style {
        let mut style = Style::default();
        style.theme = self.theme.clone();
        style.rows = self.rows.clone();
        style.outlines_pieces = self.outlines_pieces;
        style.steps = self.shows_steps();
        style
    }

    pub(crate) fn shows_steps(&self) -> bool {
        self.steps || self.games_end_empty && !self.format.holds_many()
    }

    /// Whether it draws a single board, and neither an animation nor each step.
    pub(crate) fn shows_one_moment(&self) -> bool {
        let is_still = self.format.is_data() || matches!(self.format, Format::Svg | Format::Png);
        is_still && !self.shows_steps()
    }

    /// An empty clip that keeps what this look needs.
    pub(crate) fn clip(&self, start: Board, steering: Steering) -> Clip {
        let clip = self.whole_clip(start, steering);
        if self.shows_one_moment() { clip.only_final_board() } else { clip }
    }

    /// An empty clip that keeps each of the moves to show.
    pub(crate) fn whole_clip(&self, start: Board, steering: Steering) -> Clip {
        Clip::new(start).steered_by(steering).only_moves(self.moves.clone())
    }
}
