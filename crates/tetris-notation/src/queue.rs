//! Queues of pieces, such as `TIOSZ`.

use std::collections::BTreeSet;

use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{anychar, char, digit1, one_of, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use tetris_geometry::Piece;
use thiserror::Error;

use crate::ParseError;
use crate::board::shows_board;
use crate::characters::{is_blank, is_quote};
use crate::lines::{Line, lines};

/// Why text is not a queue.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum QueueProblem {
    /// A character that is neither a piece nor a separator.
    #[error("{0:?} is not a piece; a queue is letters from I, O, T, L, J, Z and S")]
    NotAPiece(char),
    /// A queue has more than [`Queue::MAX_PIECES`].
    #[error("the limit for a queue is {} pieces", Queue::MAX_PIECES)]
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
    /// A line starts as a quiz does, but is none.
    #[error("a quiz is written #Q=[H](C)REST, with the held piece, the current one and the rest")]
    BadQuiz,
    /// A line is a row of a board, or several.
    #[error("this looks like a board, and not like pieces")]
    Board,
    /// A line without a comma at its end follows one that has it, as in a queue that is wrapped.
    #[error(
        "the line before ends in a comma, so this may go on with its queue or be another; write each queue on one line"
    )]
    Wrapped,
}

/// Something that was read in one way but may have been meant in another.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum QueueNotice {
    /// Text above the first queue is no queue.
    #[error("skipped the text above the first queue as a title")]
    TitleSkipped,
    /// Every queue has a single piece.
    #[error("every line holds one piece, and each was read as a queue of its own")]
    OnePieceQueues,
}

/// The queues of a text, one a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueFile {
    /// At least one queue. None is empty.
    pub queues: Vec<Vec<Piece>>,
    /// What to tell the author, each at most once.
    pub notices: Vec<QueueNotice>,
}

pub(crate) fn piece(input: &str) -> IResult<&str, Piece, ()> {
    anychar.map_opt(Piece::from_letter).parse(input)
}

/// One queue.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Queue {
    /// Its pieces, of which there is at least one.
    pub pieces: Vec<Piece>,
    /// Whether the first starts in hold.
    pub is_first_held: bool,
}

impl Queue {
    /// The most pieces in one queue.
    pub const MAX_PIECES: usize = 1_000_000;
}

impl From<Vec<Piece>> for Queue {
    fn from(pieces: Vec<Piece>) -> Self {
        Self { pieces, is_first_held: false }
    }
}

/// Reads one queue a line, or one in brackets on several. Separators, quotes, blank lines and
/// `#` comments are ignored. Of a quiz, `#Q=[H](C)REST`, the held piece comes first.
///
/// # Errors
/// At the first character that is not a piece, or if there is no queue.
pub fn parse_queues(text: &str) -> Result<QueueFile, ParseError<QueueProblem>> {
    let mut reader = QueueReader::default();
    let mut queues = Vec::new();
    reader.read(text, |queue| queues.push(queue.pieces))?;
    let notices = reader.finish().map_err(|problem| {
        let wanted = |line: &&str| match problem {
            QueueProblem::UnclosedBracket => line.contains('['),
            _ => !line.is_empty(),
        };
        let mut candidates = lines(text).map(Line::trimmed).filter(wanted);
        let at = if queues.is_empty() { candidates.next() } else { candidates.last() };
        ParseError::at(text, at.unwrap_or(&text[..0]), problem)
    })?;
    Ok(QueueFile { queues, notices })
}

/// Reads what [`parse_queues`] does, from input that arrives some whole lines at a time.
#[derive(Clone, Debug, Default)]
pub struct QueueReader {
    list: List,
    queues: u64,
    has_longer_queue: bool,
    last_ended_in_comma: bool,
    notices: BTreeSet<QueueNotice>,
}

impl QueueReader {
    /// Calls `visit` with each queue that ends in `text`.
    ///
    /// # Errors
    /// At the first character that is not a piece. The span lies in `text`.
    pub fn read(
        &mut self,
        text: &str,
        mut visit: impl FnMut(Queue),
    ) -> Result<(), ParseError<QueueProblem>> {
        for line in lines(text) {
            let read = self.read_line(line).map_err(|(at, why)| ParseError::at(text, at, why))?;
            if let Some(queue) = read {
                self.queues += 1;
                self.has_longer_queue |= queue.pieces.len() > 1;
                visit(queue);
            }
        }
        Ok(())
    }

    /// What to tell the author, once the input is over.
    ///
    /// # Errors
    /// If it held no queue, or ended inside one.
    pub fn finish(mut self) -> Result<Vec<QueueNotice>, QueueProblem> {
        if self.list.in_brackets {
            return Err(QueueProblem::UnclosedBracket);
        }
        if self.queues == 0 {
            return Err(QueueProblem::Empty);
        }
        if self.queues > 1 && !self.has_longer_queue {
            self.notices.insert(QueueNotice::OnePieceQueues);
        }
        Ok(self.notices.into_iter().collect())
    }

    fn read_line<'a>(&mut self, line: Line<'a>) -> Result<Option<Queue>, (&'a str, QueueProblem)> {
        if let Some(text) = quiz_text(line.trimmed()) {
            return quiz(text).map(Some).ok_or((line.trimmed(), QueueProblem::BadQuiz));
        }
        if shows_board(line.text) {
            return Err((line.trimmed(), QueueProblem::Board));
        }
        let content = line.content();
        let is_first = self.queues == 0 && !self.list.in_brackets;
        match self.list.read(content) {
            Err(_) if is_first && is_summary(content) => {}
            Err(_) if is_first && is_title(content) => {
                self.notices.insert(QueueNotice::TitleSkipped);
            }
            Err(fault) => return Err(fault),
            Ok(()) if self.list.in_brackets => return Ok(None),
            Ok(()) if self.list.pieces.is_empty() => {}
            Ok(()) => {
                if self.last_ended_in_comma && !content.ends_with(',') {
                    return Err((content, QueueProblem::Wrapped));
                }
                self.last_ended_in_comma =
                    content.strip_suffix(',').is_some_and(|it| it.ends_with(char::is_alphabetic));
                return Ok(Some(std::mem::take(&mut self.list).pieces.into()));
            }
        }
        self.list = List::default();
        Ok(None)
    }
}

/// What follows the `#Q=` of a line that starts as a fumen's quiz does.
pub(crate) fn quiz_text(line: &str) -> Option<&str> {
    line.trim_matches(is_blank).trim_matches(is_quote).strip_prefix("#Q=")
}

/// The queue of `[hold](current)next`, unless that is malformed.
pub(crate) fn quiz(text: &str) -> Option<Queue> {
    let gap = || many0_count(satisfy(is_blank));
    let slot =
        |open, close| delimited((gap(), char(open), gap()), opt(piece), (gap(), char(close)));
    // After a `;` comes the comment that an editor shows once the pieces run out.
    let after = (gap(), opt((one_of(";#"), take_till(|_| false))));
    let rest = many0(preceded(gap(), piece));
    let parsed = all_consuming((slot('[', ']'), slot('(', ')'), rest, after)).parse(text);
    let queue = parsed.ok().map(|(_, (held, current, rest, _))| Queue {
        pieces: held.into_iter().chain(current).chain(rest).collect(),
        is_first_held: held.is_some(),
    });
    queue.filter(|queue| (1..=Queue::MAX_PIECES).contains(&queue.pieces.len()))
}

/// Whether the line is one that stands above a list of the queues that fail: a rate such as
/// `222/840 (26.43%)`, perhaps after a label, a next move, or a number of setups.
pub(crate) fn is_summary(line: &str) -> bool {
    let starts_with_rate = |part: &str| {
        let percent = (tag(" ("), digit1::<_, ()>, char('.'), digit1, tag("%)"));
        (digit1, char('/'), digit1, percent).parse(part).is_ok()
    };
    let counts_setups = (digit1::<_, ()>, tag(" setup")).parse(line).is_ok();
    line.split(": ").any(starts_with_rate) || line.starts_with("next move: ") || counts_setups
}

/// The queue being read.
#[derive(Clone, Debug, Default)]
struct List {
    pieces: Vec<Piece>,
    in_brackets: bool,
    is_closed: bool,
    quotes: usize,
    quotes_at_last_word: usize,
    /// The parts that quotes have cut the pieces into.
    lists: usize,
}

impl List {
    fn read<'a>(&mut self, mut rest: &'a str) -> Result<(), (&'a str, QueueProblem)> {
        while let Some(c) = rest.chars().next() {
            let (after, word) = many0(piece).parse(rest).unwrap_or((rest, Vec::new()));
            let (at, after) = rest.split_at((rest.len() - after.len()).max(c.len_utf8()));
            let in_brackets = self.in_brackets;
            let problem = match c {
                _ if !word.is_empty() => self.add(&word),
                '[' if !in_brackets && self.pieces.is_empty() => {
                    self.in_brackets = true;
                    None
                }
                ']' if in_brackets => {
                    self.in_brackets = false;
                    self.is_closed = true;
                    None
                }
                '[' if in_brackets || self.is_closed => Some(QueueProblem::SeveralLists),
                '[' | '*' | '^' | '!' | '{' => Some(QueueProblem::Pattern),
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
        if self.is_closed || self.in_brackets && self.quotes == 0 && word.len() > 1 {
            return Some(QueueProblem::Pattern);
        }
        self.pieces.extend(word);
        (self.pieces.len() > Queue::MAX_PIECES).then_some(QueueProblem::TooLong)
    }
}

/// A queue with a slip in it is still mostly piece letters, and a title is not.
pub(crate) fn is_title(line: &str) -> bool {
    let is_piece = |c: char| Piece::from_letter(c).is_some();
    let others = line.chars().filter(|&c| c.is_alphabetic() && !is_piece(c)).count();
    let has_queue = line
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().filter(|&c| c.is_uppercase() && is_piece(c)).count() > 3);
    !has_queue && others >= 2 && 2 * others >= line.chars().filter(|&c| is_piece(c)).count()
}
