//! The parts of a request that are text to be read.

use std::fmt::{self, Display};

/// A key of a request whose text may come from an [`Input`](crate::Input) instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// Games.
    Moves,
    /// The starting board.
    Board,
    /// A kick table.
    Kicks,
    /// Queues.
    Queue,
    /// Patterns of queues.
    Pattern,
    /// Setups to build.
    Setup,
    /// A regular language.
    Language,
    /// The numbers of an instance of 3-Partition.
    Items,
    /// The pairs of an instance of Post's correspondence problem.
    Pairs,
    /// Games with their answers.
    Cases,
    /// A drawing of the region to pack.
    Region,
    /// Drawings of the pieces to pack.
    Drawings,
    /// A diagram of the pieces that are already down.
    Placed,
    /// A diagram of a packing to check.
    Check,
    /// An expression about what a clear leaves over.
    Keep,
    /// A shape to build.
    Shape,
    /// Fumens to join or change.
    Fumens,
}

impl Key {
    /// The key with this name in a request.
    pub fn named(name: &str) -> Option<Self> {
        use Key::*;
        let all = [
            Moves, Board, Kicks, Queue, Pattern, Setup, Language, Items, Pairs, Cases, Region,
            Drawings, Placed, Check, Keep, Shape, Fumens,
        ];
        all.into_iter().find(|key| key.to_string() == name)
    }

    /// If its text is an argument, which a shell may have cut into words: what joins those.
    pub(crate) fn between_words(self) -> Option<&'static str> {
        match self {
            Self::Moves | Self::Queue | Self::Pattern | Self::Language => Some(" "),
            Self::Items | Self::Pairs => Some(","),
            _ => None,
        }
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_ascii_lowercase())
    }
}
