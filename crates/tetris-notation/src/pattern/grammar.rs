//! The syntax of a pattern.

use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{consumed, opt};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use tetris_geometry::Piece;

use super::places::{Place, bit_of};
use super::{Error, Pattern, PatternProblem};
use crate::ParseError;
use crate::board::shows_board;
use crate::characters::{is_blank, is_quote};
use crate::lines::{Line, lines};
use crate::queue::{is_rate, piece, quiz, quiz_text};

const ALL_PIECES: u8 = (1 << Piece::ALL.len()) - 1;

/// The text of one pattern.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Draws(&'a str),
    Quiz(&'a str),
    /// A row of a board, which must not pass as a comment.
    Board(&'a str),
}

/// What ends a comment. solution-finder cuts an argument at each `;` first, and a file only into lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Argument,
    File,
}

impl Form {
    /// A whole text of several lines is the content of a file.
    pub(super) fn of(text: &str) -> Self {
        if lines(text.trim()).nth(1).is_some() { Self::File } else { Self::Argument }
    }
}

pub(super) fn parts(text: &str, form: Form) -> impl Iterator<Item = Part<'_>> {
    lines(text).filter(|line| !is_rate(line.content())).flat_map(move |line| parts_of(line, form))
}

fn parts_of(line: Line<'_>, form: Form) -> Vec<Part<'_>> {
    if shows_board(line.trimmed()) {
        return vec![Part::Board(line.trimmed())];
    }
    let mut parts = Vec::new();
    for (index, text) in line.text.split(';').enumerate() {
        let (draws, comment) = text.split_at(text.find('#').unwrap_or(text.len()));
        let is_blank = draws.chars().all(is_gap);
        // After a quiz may come the words that an editor shows once its pieces run out.
        let is_after_quiz = matches!(parts.last(), Some(Part::Quiz(_)));
        let is_prose = || Part::Draws(draws).read(draws, &mut Vec::new()).is_err();
        if quiz_text(text).is_some() {
            parts.push(Part::Quiz(text.trim()));
        } else if is_after_quiz && is_prose() {
            break;
        } else if !is_blank {
            parts.push(Part::Draws(draws));
        }
        // A comment that stands alone after a `;` is one of several patterns in a file too.
        if form == Form::File && !comment.is_empty() && (index == 0 || !is_blank) {
            break;
        }
    }
    parts
}

fn is_gap(c: char) -> bool {
    is_blank(c) || is_quote(c) || c == ','
}

impl<'a> Part<'a> {
    pub(super) fn text(self) -> &'a str {
        let (Self::Draws(text) | Self::Quiz(text) | Self::Board(text)) = self;
        text
    }

    /// Appends the places, or stops just past the limit. Returns whether the first piece is held.
    pub(super) fn read(self, whole: &str, places: &mut Vec<Place>) -> Result<bool, Error> {
        let fault = |at, problem| ParseError::at(whole, at, problem);
        if let Self::Board(row) = self {
            return Err(fault(row, PatternProblem::Board));
        }
        if let Self::Quiz(line) = self {
            let queue = quiz_text(line)
                .and_then(quiz)
                .ok_or(fault(self.text(), PatternProblem::BadQuiz))?;
            places.extend(queue.pieces.into_iter().map(|piece| Place::first(bit_of(piece))));
            return Ok(queue.is_first_held);
        }
        let mut rest = self.text().trim_start_matches(is_gap);
        while !rest.is_empty() && places.len() <= Pattern::MAX_PIECES {
            let first = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
            let (after, (written, draw)) = terminated(consumed(draw), gap)
                .parse(rest)
                .map_err(|_| fault(first, PatternProblem::Unexpected))?;
            draw.append_to(places).map_err(|problem| fault(written, problem))?;
            rest = after;
        }
        Ok(false)
    }
}

struct Draw {
    set: Set,
    count: Count,
}

enum Set {
    One(Piece),
    Of(Vec<Piece>),
    AllBut(Vec<Piece>),
}

#[derive(Clone, Copy)]
enum Count {
    Exactly(usize),
    WholeSet,
}

fn gap(input: &str) -> IResult<&str, usize, ()> {
    many0_count(satisfy(is_gap)).parse(input)
}

fn draw(input: &str) -> IResult<&str, Draw, ()> {
    let listed = || many0(delimited(gap, piece, gap));
    let in_brackets = alt((preceded(char('^'), listed()).map(Set::AllBut), listed().map(Set::Of)));
    let set = alt((
        piece.map(Set::One),
        char('*').map(|_| Set::AllBut(Vec::new())),
        delimited(char('['), in_brackets, char(']')),
    ));
    let number = digit1.map(|digits: &str| Count::Exactly(digits.parse().unwrap_or(usize::MAX)));
    let count = alt((preceded(one_of("pP"), number), char('!').map(|_| Count::WholeSet)));
    (set, opt(count))
        .map(|(set, count)| Draw { set, count: count.unwrap_or(Count::Exactly(1)) })
        .parse(input)
}

impl Draw {
    fn append_to(self, places: &mut Vec<Place>) -> Result<(), PatternProblem> {
        let set = match self.set {
            Set::One(piece) => bit_of(piece),
            Set::Of(listed) => bits_of(&listed)?,
            Set::AllBut(listed) => ALL_PIECES & !bits_of(&listed)?,
        };
        let size = set.count_ones() as usize;
        let count = match self.count {
            _ if size == 0 => return Err(PatternProblem::EmptySet),
            Count::WholeSet => size,
            Count::Exactly(count) if (1..=size).contains(&count) => count,
            Count::Exactly(_) => return Err(PatternProblem::BadDraw(size)),
        };
        places.push(Place::first(set));
        places.extend(std::iter::repeat_n(Place::later(set), count - 1));
        Ok(())
    }
}

fn bits_of(listed: &[Piece]) -> Result<u8, PatternProblem> {
    listed.iter().try_fold(0, |set, &piece| match set & bit_of(piece) {
        0 => Ok(set | bit_of(piece)),
        _ => Err(PatternProblem::Repeated(piece)),
    })
}
