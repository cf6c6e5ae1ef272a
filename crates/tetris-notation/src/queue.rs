//! Queues of pieces, such as `TIOSZ`.

use nom::character::complete::{anychar, satisfy};
use nom::multi::{many0, many0_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use tetris_geometry::Piece;
use thiserror::Error;

use crate::ParseError;
use crate::characters::{is_blank, is_code_fence, is_quote, trimmed_lines};

/// Why text is not a queue.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum QueueProblem {
    /// A character that is neither a piece nor a separator.
    #[error("{0:?} is not a piece; a queue is letters from I, O, T, L, J, Z and S")]
    NotAPiece(char),
    /// A queue has more than [`Queues::MAX_PIECES`].
    #[error("the limit for a queue is {} pieces", Queues::MAX_PIECES)]
    TooLong,
    /// There is no piece at all.
    #[error("there is no queue here; write one such as TIOSZ")]
    Empty,
}

/// The queues of a text, one a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Queues {
    /// At least one queue. None is empty.
    pub queues: Vec<Vec<Piece>>,
    /// Whether text above the first queue was skipped as a title.
    pub skipped_title: bool,
}

impl Queues {
    /// The most pieces in one queue.
    pub const MAX_PIECES: usize = 1_000_000;
}

pub(crate) fn piece(input: &str) -> IResult<&str, Piece, ()> {
    anychar.map_opt(Piece::from_letter).parse(input)
}

/// Reads one queue a line. Separators, quotes, blank lines and `#` comments are ignored.
///
/// # Errors
/// At the first character that is not a piece, or if there is no queue.
pub fn parse_queues(text: &str) -> Result<Queues, ParseError<QueueProblem>> {
    let gap = || many0_count(satisfy(|c| is_blank(c) || is_quote(c) || ",;[]".contains(c)));
    let mut found = Queues { queues: Vec::new(), skipped_title: false };
    for line in trimmed_lines(text).filter(|line| !is_code_fence(line)) {
        let parsed = preceded(gap(), many0(terminated(piece, gap()))).parse(line);
        let (rest, queue) = parsed.unwrap_or((line, Vec::new()));
        match rest.chars().next() {
            _ if queue.len() > Queues::MAX_PIECES => {
                return Err(ParseError::at(text, line, QueueProblem::TooLong));
            }
            None | Some('#') => found.queues.extend((!queue.is_empty()).then_some(queue)),
            Some(_) if found.queues.is_empty() && is_title(line) => found.skipped_title = true,
            Some(c) => {
                return Err(ParseError::at(
                    text,
                    &rest[..c.len_utf8()],
                    QueueProblem::NotAPiece(c),
                ));
            }
        }
    }
    if found.queues.is_empty() {
        let first = trimmed_lines(text).next().unwrap_or(&text[..0]);
        return Err(ParseError::at(text, first, QueueProblem::Empty));
    }
    Ok(found)
}

/// A queue with a slip in it is still mostly piece letters, and a title is not.
fn is_title(line: &str) -> bool {
    let is_piece = |c: char| Piece::from_letter(c).is_some();
    let others = line.chars().filter(|&c| c.is_alphabetic() && !is_piece(c)).count();
    let has_queue = line
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().filter(|&c| c.is_uppercase() && is_piece(c)).count() > 3);
    !has_queue && others >= 2 && 2 * others >= line.chars().filter(|&c| is_piece(c)).count()
}
