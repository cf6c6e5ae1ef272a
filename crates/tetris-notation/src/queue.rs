//! Queues of pieces, such as `TIOSZ`.

use std::collections::BTreeSet;

use nom::character::complete::anychar;
use nom::multi::many0;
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
    /// It has the marks of a pattern, such as `*` or `[SZ]`.
    #[error(
        "this looks like a pattern, which stands for many queues; a queue is plain letters such as TIOSZ"
    )]
    Pattern,
    /// Brackets or quotes hold several lists, which may be one queue or many.
    #[error("this holds more than one list; write one queue a line")]
    SeveralLists,
    /// The input ends inside brackets.
    #[error("the closing ] is missing")]
    UnclosedBracket,
    /// There is no piece at all.
    #[error("there is no queue here; write one such as TIOSZ")]
    Empty,
}

/// Something that was read in one way but may have been meant in another.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum QueueNotice {
    /// Text above the first queue is no queue.
    #[error("skipped the text above the first queue as a title")]
    TitleSkipped,
    /// A line ends in one comma, and another queue follows.
    #[error("a line ends in a comma, but each line was read as a queue of its own")]
    LinesNotJoined,
    /// Every queue has a single piece.
    #[error("every line holds one piece, and each was read as a queue of its own")]
    OnePieceQueues,
}

/// The queues of a text, one a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Queues {
    /// At least one queue. None is empty.
    pub queues: Vec<Vec<Piece>>,
    /// What to tell the author, each at most once.
    pub notices: Vec<QueueNotice>,
}

impl Queues {
    /// The most pieces in one queue.
    pub const MAX_PIECES: usize = 1_000_000;
}

pub(crate) fn piece(input: &str) -> IResult<&str, Piece, ()> {
    anychar.map_opt(Piece::from_letter).parse(input)
}

/// Reads one queue a line, or one in brackets on several. Separators, quotes, blank lines and
/// `#` comments are ignored.
///
/// # Errors
/// At the first character that is not a piece, or if there is no queue.
pub fn parse_queues(text: &str) -> Result<Queues, ParseError<QueueProblem>> {
    let (mut queues, mut notices) = (Vec::new(), BTreeSet::new());
    let (mut list, mut ended_in_comma) = (List::default(), false);
    for line in trimmed_lines(text).filter(|line| !is_code_fence(line)) {
        let content = line.split('#').next().unwrap_or(line).trim_end_matches(is_blank);
        let is_first = queues.is_empty() && list.open_bracket.is_none();
        match list.read(content) {
            Err(_) if is_first && is_title(content) => {
                notices.insert(QueueNotice::TitleSkipped);
                list = List::default();
            }
            Err((at, problem)) => return Err(ParseError::at(text, at, problem)),
            Ok(()) if list.open_bracket.is_some() => {}
            Ok(()) if list.pieces.is_empty() => list = List::default(),
            Ok(()) => {
                notices.extend(ended_in_comma.then_some(QueueNotice::LinesNotJoined));
                ended_in_comma =
                    content.strip_suffix(',').is_some_and(|it| it.ends_with(char::is_alphabetic));
                queues.push(std::mem::take(&mut list).pieces);
            }
        }
    }
    if let Some(bracket) = list.open_bracket {
        return Err(ParseError::at(text, bracket, QueueProblem::UnclosedBracket));
    }
    if queues.is_empty() {
        let first = trimmed_lines(text).next().unwrap_or(&text[..0]);
        return Err(ParseError::at(text, first, QueueProblem::Empty));
    }
    if queues.len() > 1 && queues.iter().all(|queue| queue.len() == 1) {
        notices.insert(QueueNotice::OnePieceQueues);
    }
    Ok(Queues { queues, notices: notices.into_iter().collect() })
}

/// The queue being read.
#[derive(Default)]
struct List<'a> {
    pieces: Vec<Piece>,
    open_bracket: Option<&'a str>,
    is_closed: bool,
    quotes: usize,
    quotes_at_last_word: usize,
    /// The parts that quotes have cut the pieces into.
    lists: usize,
}

impl<'a> List<'a> {
    fn read(&mut self, mut rest: &'a str) -> Result<(), (&'a str, QueueProblem)> {
        while let Some(c) = rest.chars().next() {
            let (after, word) = many0(piece).parse(rest).unwrap_or((rest, Vec::new()));
            let (at, after) = rest.split_at((rest.len() - after.len()).max(c.len_utf8()));
            let in_brackets = self.open_bracket.is_some();
            let problem = match c {
                _ if !word.is_empty() => self.add(&word),
                '[' if !in_brackets && self.pieces.is_empty() => {
                    self.open_bracket = Some(at);
                    None
                }
                ']' if in_brackets => {
                    (self.open_bracket, self.is_closed) = (None, true);
                    None
                }
                '[' if in_brackets || self.is_closed => Some(QueueProblem::SeveralLists),
                '[' | '*' | '^' | '!' => Some(QueueProblem::Pattern),
                _ if is_quote(c) => {
                    self.quotes += 1;
                    None
                }
                _ => (!is_blank(c) && c != ',' && c != ';').then_some(QueueProblem::NotAPiece(c)),
            };
            problem.map_or(Ok(()), |problem| Err((at, problem)))?;
            rest = after;
        }
        Ok(())
    }

    fn add(&mut self, word: &[Piece]) -> Option<QueueProblem> {
        // Each piece may have its own quotes, but then no quotes may hold more.
        if self.pieces.is_empty() || self.quotes != self.quotes_at_last_word {
            self.lists += 1;
        }
        self.quotes_at_last_word = self.quotes;
        if self.lists > 1 && self.lists != self.pieces.len() + word.len() {
            return Some(QueueProblem::SeveralLists);
        }
        if self.is_closed || self.open_bracket.is_some() && self.quotes == 0 && word.len() > 1 {
            return Some(QueueProblem::Pattern);
        }
        self.pieces.extend(word);
        (self.pieces.len() > Queues::MAX_PIECES).then_some(QueueProblem::TooLong)
    }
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
