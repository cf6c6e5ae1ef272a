//! Sets of queues, written as in solution-finder, `I,*p4`, or with conditions, `*p7{T<I}`.

mod condition;
mod expand;
mod grammar;
mod keep;
mod learning;
mod list;
mod parts;
mod places;
mod rest;
mod spelling;
mod terms;
mod words;

pub use keep::Keep;
pub use list::Pattern;
pub use parts::PatternForm;
pub use places::{LastDraw, Sequence};
use thiserror::Error;

use self::expand::MAX_LISTED;
use self::terms::{LONGEST_REGEX, MAX_DEPTH};
use crate::{ParseError, QueueProblem};

/// Why text is not a pattern.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternProblem {
    /// The text is none of the forms.
    #[error("expected a piece, *, [SZ] or [^T], each perhaps followed by pN or !")]
    Unexpected,
    /// A set holds no piece.
    #[error("this set holds no piece")]
    EmptySet,
    /// The number after `p` is 0 or more than this size of the set.
    #[error("pieces are drawn without repeats, so this set gives 1 to {0}")]
    BadDraw(usize),
    /// It passes [`Pattern::MAX_QUEUES`], or [`Pattern::MAX_PIECES`] in a queue.
    #[error("the limit for patterns is 10^15 queues of {} pieces", Pattern::MAX_PIECES)]
    TooLarge,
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
    /// A part that must be listed has too many queues.
    #[error(
        "the limit for a part with a condition, repeats or inner sets is {MAX_LISTED} queues; a comma ends a part"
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
