//! The requests: plain data, with a key for a command's argument and for each of its flags.
//!
//! Every key but `command` is optional. Texts are as users type them. In Rust, start from a
//! request's default and set its fields:
//!
//! ```
//! use tetris_api::{Format, Host, request, run};
//!
//! let mut pack = request::Pack::default();
//! pack.size = Some("3x20".parse()?);
//! pack.pieces = vec!["pentominoes".parse()?];
//! pack.count = true;
//! let answer = run(&pack.into(), Host::new())?;
//! assert_eq!(answer.to_text(Format::Text)?, "8 raw, 4 up to rotation, 2 up to reflection\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cases;
mod chance;
mod construct;
mod count;
mod cover;
mod decide;
mod failing;
mod forms;
mod fumen;
mod guide;
mod kinds;
mod lenient;
pub(crate) mod options;
mod pack;
mod placements;
mod queues;
pub(crate) mod reading;
mod reduce;
mod score;
mod setups;
mod shapes;
mod show;
mod solutions;
mod solve;
mod values;
mod verify;

pub use cases::Cases;
pub use chance::Chance;
pub use construct::Construct;
pub use count::Count;
pub use cover::Cover;
pub use decide::Decide;
pub use forms::{Forms, Sameness};
pub use fumen::Fumen;
pub use guide::Guide;
pub use kinds::Kind;
pub use options::{
    BoardOptions, CaseOptions, ClearOptions, ColourOptions, ExerciseOptions, GameOptions,
    HoldOptions, Limits, Measure, MovementOptions, Notation, OpenerOptions, PatternOptions,
    PictureOptions, Preamble, Preset, Require, SerialLimits,
};
pub use pack::Pack;
pub use placements::Placements;
pub use queues::Queues;
pub use reduce::{Partition, Pcp, Reduce};
pub(crate) use score::points_in_words;
pub use score::{Score, Scoring};
use serde::{Deserialize, Serialize};
pub use setups::Setups;
pub use shapes::Shapes;
pub use show::Show;
pub use solutions::Solutions;
pub use solve::Solve;
pub use tetris_geometry::{Movement, Piece, Width};
pub use tetris_packing::{Copies, PieceSet, Region};
pub use tetris_render::Palette;
pub use tetris_replay::Column;
pub use values::{Colours, Height, OwnColours, Pieces, Seconds, Span, Spelt, ValueError};
pub use verify::Verify;

use crate::answer::Answer;
pub use crate::board::PageChoice;
use crate::error::Result;
use crate::host::Host;
use crate::job::{Command, Commands, perform};

/// A question for [`run`]. As JSON, the key `command` names its kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "lowercase", expecting = "an object with a command")]
#[non_exhaustive]
pub enum Request {
    /// The completed lines of each game.
    Count(Count),
    /// A picture of each game.
    Show(Show),
    /// The 28 orientations.
    Shapes(Shapes),
    /// Test cases for an engine.
    Cases(Cases),
    /// Whether some cases have the right answers.
    Verify(Verify),
    /// Where a piece can go.
    Placements(Placements),
    /// Moves that clear a board with a queue.
    Solve(Solve),
    /// How many queues of a pattern clear a board.
    Chance(Chance),
    /// The solutions of a pattern.
    Solutions(Solutions),
    /// The best scores of a pattern's queues.
    Score(Score),
    /// The queues of a pattern.
    Queues(Queues),
    /// How many queues of a pattern build a setup.
    Cover(Cover),
    /// The setups that fill a shape, or that begin a clear.
    Setups(Setups),
    /// Which setup to build from which start.
    Guide(Guide),
    /// Fumens, joined or changed.
    Fumen(Fumen),
    /// Moves that build a board.
    Construct(Construct),
    /// A classic hard problem as a Tetris puzzle.
    Reduce(Reduce),
    /// Whether some word of a language clears a board.
    Decide(Decide),
    /// The polyominoes or polycubes of a size.
    Forms(Forms),
    /// Packings of pieces in a region.
    Pack(Pack),
}

impl Request {
    /// Reads a request.
    ///
    /// # Errors
    /// If it is no JSON object, or has an unknown key or a wrong value. The message names the key.
    pub fn from_json(json: &str) -> Result<Self> {
        reading::from_json(json)
    }
}

/// Answers a request. It owns every default, every rule about which options go together, and what
/// a pasted text means.
///
/// A search that reaches a limit is an answer, with [`Status::GaveUp`](crate::Status::GaveUp).
///
/// # Errors
/// If the request is malformed or asks for what cannot be done, or if reading or writing fails.
/// The results before that have been written to the host's output.
pub fn run(request: &Request, host: Host<'_>) -> Result<Answer> {
    perform(request.command(), host)
}

impl Commands for Request {
    fn command(&self) -> &dyn Command {
        match self {
            Self::Count(request) => request,
            Self::Show(request) => request,
            Self::Shapes(request) => request,
            Self::Cases(request) => request,
            Self::Verify(request) => request,
            Self::Placements(request) => request,
            Self::Solve(request) => request,
            Self::Chance(request) => request,
            Self::Solutions(request) => request,
            Self::Score(request) => request,
            Self::Queues(request) => request,
            Self::Cover(request) => request,
            Self::Setups(request) => request,
            Self::Guide(request) => request,
            Self::Fumen(request) => request,
            Self::Construct(request) => request,
            Self::Reduce(Reduce::Partition(request)) => request,
            Self::Reduce(Reduce::Pcp(request)) => request,
            Self::Decide(request) => request,
            Self::Forms(request) => request,
            Self::Pack(request) => request,
        }
    }
}

macro_rules! into_request {
    ($($kind:ident)+) => {$(
        impl From<$kind> for Request {
            fn from(request: $kind) -> Self {
                Self::$kind(request)
            }
        }
    )+};
}
into_request!(Count Show Shapes Cases Verify Placements Solve Chance Solutions Cover);
into_request!(Score Queues Setups Guide Fumen Construct Reduce Decide Forms Pack);
