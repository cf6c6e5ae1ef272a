//! Sets of queues, written as in solution-finder, `I,*p4`, or with conditions, `*p7{T<I}`.

mod condition;
mod expand;
mod grammar;
mod keep;
mod list;
mod parts;
mod places;
mod terms;

pub use keep::Keep;
pub use list::PatternList;
pub use parts::PatternForm;
pub use places::{LastDraw, PatternRef};
use tetris_geometry::Piece;
use thiserror::Error;

use self::parts::parts;
use self::places::{Place, Table};
use self::terms::{LONGEST_REGEX, MAX_DEPTH};
use crate::{ParseError, QueueProblem};

/// Why text is not a pattern.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternProblem {
    /// The text is none of the forms.
    #[error("expected a piece, *, [SZ] or [^T], each perhaps followed by pN or !")]
    Unexpected,
    /// There are several patterns, where one is wanted.
    #[error("this is a second pattern; give only one")]
    Several,
    /// A set holds no piece.
    #[error("this set holds no piece")]
    EmptySet,
    /// The number after `p` is 0 or more than this size of the set.
    #[error("pieces are drawn without repeats, so this set gives 1 to {0}")]
    BadDraw(usize),
    /// It stands for more than [`Pattern::MAX_QUEUES`], or [`Pattern::MAX_PIECES`] in each.
    #[error(
        "the limit for a pattern is {} queues of {} pieces",
        Pattern::MAX_QUEUES,
        Pattern::MAX_PIECES
    )]
    TooLarge,
    /// A list passes [`PatternList::MAX_QUEUES`], or has [`Pattern::MAX_PIECES`] in a queue.
    #[error("the limit for patterns is 10^15 queues of {} pieces", Pattern::MAX_PIECES)]
    ListTooLarge,
    /// A line starts as a quiz does, but is none.
    #[error("{}", QueueProblem::BadQuiz)]
    BadQuiz,
    /// A line is a row of a board, or several.
    #[error("{}", QueueProblem::Board)]
    Board,
    /// The text is none of the forms of a condition.
    #[error("expected a condition such as T=1, L<S, 3:T=1 or /^T/, joined by && or ||")]
    BadCondition,
    /// The text is none of the forms of a [`Keep`].
    #[error(
        "expected pieces such as TI, or /REGEX/, each perhaps after ^ or !, joined by && or ||"
    )]
    BadKeep,
    /// A bracket or a slash lacks this partner.
    #[error("the closing {0} is missing")]
    Unclosed(char),
    /// Brackets and prefixes lie too deep in each other.
    #[error("the limit for nesting is {MAX_DEPTH} deep")]
    TooDeep,
    /// A regular expression is malformed or too large, for this reason.
    #[error("this regular expression cannot be used: {0}")]
    BadRegex(String),
    /// A regular expression is too long.
    #[error("the limit for a regular expression is {LONGEST_REGEX} characters")]
    LongRegex,
    /// A part that must be listed has more than [`Pattern::MAX_QUEUES`].
    #[error(
        "the limit for a part with a condition, repeats or inner sets is {} queues; a comma ends a part",
        Pattern::MAX_QUEUES
    )]
    LargePart,
    /// A condition leaves nothing.
    #[error("no queue meets this condition")]
    NoQueue,
    /// Another tool reads `<FILE>` as the queues in that file.
    #[error("a pattern never opens a file")]
    File,
    /// The watcher said to stop.
    #[error("listing this part was stopped")]
    Stopped,
}

type Error = ParseError<PatternProblem>;

/// A sequence of draws, each without repeats from a set of pieces. It is small enough to expand.
///
/// ```
/// let pattern = tetris_notation::parse_pattern("T,*p2")?;
/// assert_eq!(pattern.total(), 7 * 6);
/// assert_eq!(pattern.queue_len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    places: Vec<Place>,
    tables: Vec<Table>,
}

impl Pattern {
    /// The most queues in a pattern.
    pub const MAX_QUEUES: usize = 5_000_000;
    /// The most pieces in each.
    pub const MAX_PIECES: usize = 32;

    fn as_ref(&self) -> PatternRef<'_> {
        PatternRef::new(&self.places, &self.tables)
    }

    /// The number of queues.
    pub fn total(&self) -> usize {
        self.as_ref().total() as usize
    }

    /// The number of pieces in each queue, which is at least 1.
    pub fn queue_len(&self) -> usize {
        self.places.len()
    }

    /// Every queue, end to end. Those with the same start are adjacent.
    pub fn pieces(&self) -> Vec<Piece> {
        let pattern = self.as_ref();
        let mut all = Vec::with_capacity(self.total() * self.queue_len());
        for index in 0..pattern.total() {
            pattern.push_queue(index, &mut all);
        }
        all
    }
}

/// Reads a pattern: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, in either case.
///
/// # Errors
/// If it is malformed, draws more than a set holds, or passes a limit.
pub fn parse_pattern(text: &str) -> Result<Pattern, Error> {
    if let Some(second) = parts(text, PatternForm::of(text)).nth(1) {
        return Err(ParseError::at(text, second.text(), PatternProblem::Several));
    }
    Ok(parse_patterns(text)?.remove(0))
}

/// Reads at least one pattern, with `;` or a line break between them, and `#` comments.
///
/// # Errors
/// As [`parse_pattern`] does. The limit on queues holds for all together.
pub fn parse_patterns(text: &str) -> Result<Vec<Pattern>, Error> {
    let mut patterns = Vec::new();
    let mut total = 0_u64;
    for part in parts(text, PatternForm::of(text)) {
        let (pattern, _) = part.read(text, &mut |_| true)?;
        total = total.saturating_add(pattern.as_ref().total());
        if total > Pattern::MAX_QUEUES as u64 || pattern.queue_len() > Pattern::MAX_PIECES {
            return Err(ParseError::at(text, part.text(), PatternProblem::TooLarge));
        }
        patterns.push(pattern);
    }
    if patterns.is_empty() {
        return Err(ParseError::at(text, &text[..0], PatternProblem::Unexpected));
    }
    Ok(patterns)
}
