//! Why a board refuses a move.

use tetris_geometry::{Move, Width};
use thiserror::Error;

/// A move that the board refused. The board is unchanged.
///
/// ```
/// let error = tetris_engine::Board::default().play("I07".parse()?).unwrap_err();
/// assert_eq!(error.to_string(), "I07 sticks out of the field, which is 10 wide");
/// assert_eq!(error.help().unwrap(), "I0 is 4 wide, so its column is 0 to 6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{mv} {refusal}")]
#[non_exhaustive]
pub struct MoveError {
    /// The move.
    pub mv: Move,
    /// Why it was refused.
    pub refusal: Refusal,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The piece crosses the right wall of a field of this width.
    #[error("sticks out of the field, which is {0} wide")]
    OutOfField(Width),
    /// A cell of the piece is already filled on the given row.
    #[error("overlaps the stack")]
    Overlaps,
    /// Nothing holds the piece up on the given row.
    #[error("rests on nothing")]
    Floats,
    /// No shifts, soft drops and turns bring the piece to the given row.
    #[error("cannot be reached by shifts, soft drops and turns")]
    Unreachable,
    /// The search for a path gave up after this many positions. There may be one.
    #[error("lies too deep to check: gave up after {0} positions")]
    PathTooLong(usize),
    /// The stack would pass this many rows.
    #[error("takes the stack past the limit of {0} rows")]
    TooTall(u32),
    /// There is no memory for more rows.
    #[error("needs more memory than is available")]
    OutOfMemory,
    /// Only hard drops are allowed, and none lands on the given row.
    #[error("is no hard drop, and only those are allowed")]
    NotDropped,
}

impl MoveError {
    /// What would be right, where there is something to say.
    pub fn help(&self) -> Option<String> {
        let Move { piece, turns, .. } = self.mv;
        match self.refusal {
            Refusal::OutOfField(width) => {
                let needed = self.mv.shape().width();
                Some(match width.get().checked_sub(needed) {
                    Some(last) => {
                        format!("{piece}{turns} is {needed} wide, so its column is 0 to {last}")
                    }
                    None => format!("{piece}{turns} is {needed} wide and fits in no column"),
                })
            }
            Refusal::Overlaps | Refusal::Floats | Refusal::Unreachable | Refusal::NotDropped => {
                Some(format!("{} drops it straight down", self.mv.dropped()))
            }
            _ => None,
        }
    }
}
