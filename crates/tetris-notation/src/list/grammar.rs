//! The definition of a move, and of the other tokens of a move list.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while_m_n, take_while1};
use nom::character::complete::{char, digit1, one_of, u16, u32, u64};
use nom::combinator::{consumed, cut, not, opt, peek, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use tetris_geometry::{Move, Piece, Turns, Width};

use super::{ListProblem, Notation};
use crate::characters::{first_char, is_blank, is_quote};
use crate::line_ends::is_end;
use crate::lines::is_language_tag;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Move(Move),
    /// A comma or a semicolon.
    Comma,
    Blank,
    LineEnd,
    Quote,
    OpenBracket,
    CloseBracket,
    CommentStart,
    /// `1)`
    Label,
    /// `-> 4`
    Expected(u64),
    Junk(ListProblem),
}

/// A failed parse, with the cause once it is known.
pub(crate) struct Failure(Option<ListProblem>);

impl ParseError<&[u8]> for Failure {
    fn from_error_kind(_: &[u8], _: ErrorKind) -> Self {
        Self(None)
    }

    fn append(_: &[u8], _: ErrorKind, other: Self) -> Self {
        other
    }
}

type Parsed<'a, T> = IResult<&'a [u8], T, Failure>;

/// Fails for good, with `problem`, where `parser` does not match.
fn expect<'a, T>(
    problem: ListProblem,
    parser: impl Parser<&'a [u8], Output = T, Error = Failure>,
) -> impl FnMut(&'a [u8]) -> Parsed<'a, T> {
    let mut parser = cut(parser);
    move |input| parser.parse(input).map_err(|error| error.map(|_| Failure(Some(problem.clone()))))
}

fn character<'a, T>(read: impl Fn(char) -> Option<T>) -> impl Fn(&'a [u8]) -> Parsed<'a, T> {
    move |input| {
        let found = first_char(input).and_then(|(c, len)| Some((&input[len..], read(c)?)));
        found.ok_or(nom::Err::Error(Failure(None)))
    }
}

fn column(input: &[u8], width: Width) -> Parsed<'_, u16> {
    expect(ListProblem::NoColumn, peek(digit1))(input)?;
    // On a narrow field, `O00000` is more likely two moves with a 0 for an O than column 0.
    let plausible = |(digits, _): &(&[u8], u16)| match digits {
        [b'0', _, ..] if width <= Width::STANDARD => false,
        _ => digits.len() <= 4,
    };
    let number = consumed(u16).map_opt(|found| plausible(&found).then_some(found.1));
    expect(ListProblem::LongColumn, number)(input)
}

/// `T24` or `T24@1`.
pub(crate) fn standard_move(input: &[u8], width: Width) -> Parsed<'_, Move> {
    let row = take_while_m_n(1, 11, |byte: u8| byte.is_ascii_digit())
        .map_opt(|digits: &[u8]| Some(digits).filter(|digits| digits.len() <= 10))
        .and_then(u32);
    (
        character(Piece::from_letter),
        expect(ListProblem::BadTurns, character(Turns::from_digit)),
        |input| column(input, width),
        opt(preceded(char('@'), expect(ListProblem::BadRow, row))),
    )
        .map(|(piece, turns, column, row)| Move { piece, turns, column, row })
        .parse(input)
}

pub(super) fn fixed_orientation(letter: char) -> Option<(Piece, Turns)> {
    match letter.to_ascii_uppercase() {
        'Q' => Some((Piece::O, Turns::Zero)),
        'L' => Some((Piece::L, Turns::Three)),
        'J' => Some((Piece::J, Turns::One)),
        _ => Some((Piece::from_letter(letter)?, Turns::Zero)),
    }
}

/// `Q0`.
fn fixed_move(input: &[u8], width: Width) -> Parsed<'_, Move> {
    let column = |input| column(input, width);
    let column =
        column.map_opt(|column| (column < 10 || width > Width::STANDARD).then_some(column));
    (character(fixed_orientation), expect(ListProblem::NotFixed, column))
        .map(|((piece, turns), column)| Move::new(piece, turns, column))
        .parse(input)
}

fn punctuation(c: char) -> Option<Token> {
    Some(match c {
        ',' | ';' | '，' => Token::Comma,
        '[' => Token::OpenBracket,
        ']' => Token::CloseBracket,
        '#' => Token::CommentStart,
        _ if is_end(c) => Token::LineEnd,
        _ if is_blank(c) => Token::Blank,
        _ if is_quote(c) => Token::Quote,
        _ => return None,
    })
}

/// The line of backticks that comes along when a list is copied from Markdown.
fn code_fence(input: &[u8]) -> Parsed<'_, ()> {
    let rest_of_line = take_till(|byte: u8| is_end(byte.into()));
    (tag("```"), verify(rest_of_line, is_language_tag)).map(|_| ()).parse(input)
}

fn expected(input: &[u8]) -> Parsed<'_, u64> {
    let arrow = alt((tag("->"), tag("=>"), tag("→")));
    let blanks = many0_count(character(|c| is_blank(c).then_some(())));
    // A spreadsheet writes 1 as 1.0. With three zeros it may mean a thousand.
    let zeros = verify(take_while1(|byte| byte == b'0'), |zeros: &[u8]| zeros.len() != 3);
    let whole = terminated(u64, (opt((char('.'), zeros)), not(one_of(".0123456789"))));
    preceded((arrow, blanks), expect(ListProblem::BadAnswer, whole)).parse(input)
}

/// The first token of non-empty `input`, and its length.
pub(crate) fn token(input: &[u8], notation: Notation, width: Width) -> (Token, usize) {
    let any_move = |input| match notation {
        Notation::Standard => standard_move(input, width),
        Notation::Fixed => fixed_move(input, width),
    };
    let parsed = alt((
        code_fence.map(|()| Token::CommentStart),
        character(punctuation),
        any_move.map(Token::Move),
        terminated(digit1, char(')')).map(|_| Token::Label),
        expected.map(Token::Expected),
    ))
    .parse(input);
    let cause = match parsed {
        Ok((rest, token)) => return (token, input.len() - rest.len()),
        Err(nom::Err::Failure(Failure(cause))) => cause,
        Err(_) => None,
    };
    let word_end = many0_count(character(|c| punctuation(c).is_none().then_some(()))).parse(input);
    let word = &input[..input.len() - word_end.map_or(0, |(rest, _)| rest.len())];
    (Token::Junk(diagnose(word, cause, notation)), word.len())
}

fn diagnose(word: &[u8], cause: Option<ListProblem>, notation: Notation) -> ListProblem {
    match word {
        _ if word.iter().any(u8::is_ascii_control) => ListProblem::Binary,
        _ if cause == Some(ListProblem::BadAnswer) => ListProblem::BadAnswer,
        _ if notation == Notation::Fixed => ListProblem::NotFixed,
        [letter, b'0'..=b'9'] if fixed_orientation(char::from(*letter)).is_some() => {
            ListProblem::LooksFixed
        }
        [b'0', b'0'..=b'3', b'0'..=b'9', ..] => ListProblem::DigitForLetter('O'),
        [b'1', b'0'..=b'3', b'0'..=b'9', ..] => ListProblem::DigitForLetter('I'),
        _ => cause.unwrap_or(ListProblem::NotAPiece(first_char(word).map_or(' ', |(c, _)| c))),
    }
}
