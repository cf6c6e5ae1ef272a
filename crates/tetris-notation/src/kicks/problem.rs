//! What can be wrong with a kick file.

use tetris_geometry::KickError;
use thiserror::Error;

/// Why text is not a kick table.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum KickProblem {
    /// Something else stands where a key must.
    #[error("a key is a piece, a dot and two different states from N, E, S and W, as in T.NE")]
    BadKey,
    /// Something else stands where the kicks must.
    #[error("write kicks as in (0,0)(-1,+2), or &L.NE to copy those of another key")]
    BadKicks,
    /// The file lacks this key.
    #[error("{0} is missing; a kick file has all 56 quarter turns, and all 28 half turns or none")]
    Missing(String),
    /// The copies lead from this key back to itself.
    #[error("{0} copies itself, through a cycle of &")]
    Cycle(String),
    /// The kicks pass a limit.
    #[error(transparent)]
    Limit(KickError),
}

pub(super) type Fault<'a> = (&'a str, KickProblem);
