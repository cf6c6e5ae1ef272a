//! The choices that every kind of picture takes.

use std::ops::Range;

use tetris_geometry::Move;

use crate::Theme;

/// How to draw.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// The colours.
    pub theme: Theme,
    /// The rows to draw. Without them a still has all, in strips if it is tall, and an animation
    /// follows the play.
    pub rows: Option<Range<u32>>,
    /// Whether a still shows each move instead of the final board.
    pub steps: bool,
    /// Whether an image of a game has a line around what is left of each piece. HTML has none.
    pub outlines_pieces: bool,
    /// How the captions of steps spell a move, if not as `T24`.
    pub spelling: Option<fn(Move) -> String>,
}
