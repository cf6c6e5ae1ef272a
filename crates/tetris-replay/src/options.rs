use std::error::Error;
use std::num::NonZeroUsize;

use tetris_engine::Board;
use tetris_geometry::{Grid, Move};
use tetris_notation::list::{Layout, Notation};

/// A starting board, moves, and comments with the number of moves before each.
pub type ImportedGame = (Grid, Vec<Move>, Vec<(usize, String)>);

/// Turns text that holds a fumen into a game.
pub type FumenReader = fn(&str) -> Result<ImportedGame, Box<dyn Error + Send + Sync>>;

/// How to read and play. The default is empty boards of width 10, counted on every core.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The board on which every game starts.
    pub start: Board,
    /// How moves are spelled.
    pub notation: Notation,
    /// What ends a game.
    pub layout: Layout,
    /// Whether to report each game's start and each move, and keep the board. This is slower.
    pub follow_moves: bool,
    /// The most threads to use, or `None` for one a core.
    pub threads: Option<NonZeroUsize>,
    /// Without one, a fumen is a bad game.
    pub fumen_reader: Option<FumenReader>,
}
