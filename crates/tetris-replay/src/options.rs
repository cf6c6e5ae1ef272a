//! How a replay reads and plays.

use std::error::Error;
use std::num::NonZeroUsize;

use tetris_engine::{Board, Steering};
use tetris_geometry::{Grid, Move};
use tetris_notation::list::{Layout, Notation};

/// A starting board, moves, and comments with the number of moves before each.
pub type ImportedGame = (Grid, Vec<Move>, Vec<(usize, String)>);

/// Turns text that holds a fumen into a game. It is told how pieces are steered, if the options say.
pub type FumenImporter =
    fn(&str, Option<&Steering>) -> Result<Imported, Box<dyn Error + Send + Sync>>;

/// What a fumen holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Imported {
    /// A game, and how its pieces get to their places.
    Game(ImportedGame, Steering),
    /// Pages that make no game, for this reason, but that the caller wants to hear of.
    Diagrams(String),
}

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
    /// How a move with a row may get there. `None` is SRS, and leaves a fumen's to the importer.
    pub steering: Option<Steering>,
    /// Without one, a fumen is a bad game.
    pub fumen_importer: Option<FumenImporter>,
    /// Whether a fumen plays on its own board when `start` is another. If not, it is a bad game.
    pub fumens_ignore_start: bool,
    /// Whether more input may be read before the games so far are reported. That is faster, but
    /// suits only a reader that never waits for those answers, such as a regular file.
    pub reads_ahead: bool,
}

impl Options {
    pub(crate) fn list_steering(&self) -> Steering {
        self.steering.clone().unwrap_or(Steering::SRS)
    }

    /// Checks that `start` does not contradict a fumen that starts on `board`.
    pub(crate) fn check_start_of_fumen(&self, board: &Board) -> Result<(), &'static str> {
        if board.width() != self.start.width() {
            return Err("a fumen is 10 wide, but another width was asked for");
        }
        if !self.start.is_empty() && !self.start.to_grid().same_cells(&board.to_grid()) {
            return Err("a fumen has its own starting board, and another was given");
        }
        Ok(())
    }

    pub(crate) fn import(&self, fumen: &str) -> Result<Imported, Box<dyn Error + Send + Sync>> {
        let import = self.fumen_importer.ok_or("a fumen cannot stand here")?;
        import(fumen, self.steering.as_ref())
    }
}
