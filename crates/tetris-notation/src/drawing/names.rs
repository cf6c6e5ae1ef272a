//! Telling the words around a drawing from its rows.

use std::collections::BTreeSet;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, digit1, one_of, space0, u32};
use nom::combinator::{eof, opt};
use nom::multi::{many1_count, separated_list1};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::copies;
use super::problem::{DrawingProblem, Fault};
use super::symbols::{is_fill, is_gap, is_symbol};
use crate::characters::is_blank;
use crate::lines::Line;

/// What a drawing shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Region,
    Pieces,
}

impl Subject {
    /// Whether one shape may have both symbols.
    pub(super) fn allows(self, first: char, other: char) -> bool {
        match self {
            Self::Region => {
                is_fill(first) && is_fill(other) || first == other && first.is_alphabetic()
            }
            Self::Pieces => first == other,
        }
    }
}

/// The number in a line such as `Layer 2:` or `z=2`.
pub(super) fn layer_number(line: Line<'_>) -> Option<u32> {
    let word =
        alt((tag_no_case("layer"), tag_no_case("level"), tag_no_case("z="), tag_no_case("z =")));
    let mut heading = delimited((word, space0::<_, ()>), u32, (space0, opt(one_of(":.")), eof));
    heading.parse(line.trimmed()).ok().map(|(_, number)| number)
}

/// The line without `layer 1 : layer 2` at its start or `5×8 rectangle` at its end. Text that is
/// pasted from a web page often has these run into a row.
pub(super) fn without_headings(line: Line<'_>) -> Line<'_> {
    let layer = (space0::<_, ()>, tag_no_case("layer "), digit1, space0);
    let text =
        separated_list1(char(':'), layer).parse(line.text).map_or(line.text, |(rest, _)| rest);
    let starts = text
        .match_indices('×')
        .take(1)
        .map(|(at, _)| text[..at].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let end = starts.into_iter().find(|&start| size_heading(&text[start..]).is_ok());
    Line { text: &text[..end.unwrap_or(text.len())], ..line }
}

fn size_heading(input: &str) -> IResult<&str, (), ()> {
    let noun = alt((tag("rectangle"), tag("box"), eof));
    (digit1, many1_count((char('×'), digit1)), space0, noun, space0, eof).map(|_| ()).parse(input)
}

/// The name above a shape, if there is one, and the shape's rows.
pub(super) fn split_off_name<'b, 'a>(
    block: &'b [Line<'a>],
    subject: Subject,
) -> Result<(Option<&'a str>, &'b [Line<'a>]), Fault<'a>> {
    let [first, rows @ ..] = block else { return Ok((None, block)) };
    let mut filled =
        rows.iter().flat_map(|row| row.text.chars()).filter(|&c| is_symbol(c) && !is_gap(c));
    let Some(symbol) = filled.clone().find(|&c| c != '0').or(filled.next()) else {
        return Ok((None, block));
    };
    let is_cell = |c: char| {
        if c.is_ascii_digit() { symbol.is_ascii_digit() } else { subject.allows(symbol, c) }
    };
    let text = first.trimmed();
    let letters = BTreeSet::from_iter(text.chars().filter(|c| c.is_alphanumeric()));

    let is_of_pieces = subject == Subject::Pieces;
    let is_name = if text.ends_with(':') {
        !letters.is_empty()
    } else if is_of_pieces && copies::in_name(text, 0) != Ok(None) {
        true
    } else if is_of_pieces && letters.len() > 1 && symbol.is_ascii_alphabetic() {
        is_name_over_letters(text, rows)?
    } else if letters.len() > 2 {
        true
    } else if text.chars().any(is_cell) {
        // A short row among padded ones is more likely a name, but it could be a slip.
        if lone_letter(*first).is_some() && rows.iter().any(|row| row.text.contains(is_gap)) {
            return Err((text, DrawingProblem::NameOrCell));
        }
        false
    } else {
        // `BB` or `B.` over `AA` is a row of another piece, and no name.
        let is_row = letters.len() == 1 && text.len() > 1 && text.chars().all(is_symbol);
        !letters.is_empty() && (!is_row || text.starts_with(|c: char| c.is_ascii_digit()))
    };
    Ok(if is_name { (Some(text.trim_end_matches(':')), rows) } else { (None, block) })
}

/// Whether several letters are a name, as `Tee` is over `TTT`, or a row of pieces, as `AAB` is over `ACB`.
fn is_name_over_letters<'a>(text: &'a str, rows: &[Line<'_>]) -> Result<bool, Fault<'a>> {
    let below = rows.iter().flat_map(|row| row.text.chars()).filter(char::is_ascii_alphabetic);
    let below = BTreeSet::from_iter(below);
    let symbols =
        Vec::from_iter(text.chars().filter(|&c| !is_blank(c) && !is_gap(c) && !":/".contains(c)));
    let could_be_drawn = |c: &char| {
        c.is_ascii_alphabetic() && below.iter().any(|it| it.is_lowercase() == c.is_lowercase())
    };
    // As cells, these letters would be pieces by themselves.
    let is_alone = |run: &&[char]| run.len() == 1 && !rows[0].text.contains(run[0]);
    let alone = symbols.chunk_by(char::eq).filter(is_alone).count();
    if !symbols.iter().all(could_be_drawn) || below.iter().all(|&c| is_fill(c)) {
        return Ok(true);
    }
    let goes_on_below = symbols.iter().any(|c| below.contains(c));
    match (below.len(), alone) {
        (1, 2..) => Ok(true),
        (1, 0) if !goes_on_below => Ok(false),
        (2.., 0 | 1) => Ok(false),
        // `TEE` over `TTT` could be either.
        _ => Err((text, DrawingProblem::NameOrCell)),
    }
}

/// Where every piece starts with its own letter alone, those may all be names.
pub(super) fn check_lone_letters<'b, 'a: 'b>(
    pieces: impl Iterator<Item = &'b [Line<'a>]>,
) -> Result<(), Fault<'a>> {
    let pieces = Vec::from_iter(pieces);
    let starts_with_own_letter = |lines: &&[Line<'_>]| {
        lone_letter(lines[0])
            .is_some_and(|letter| lines[1..].iter().any(|row| row.text.contains(letter)))
    };
    if pieces.len() > 1 && pieces.iter().all(starts_with_own_letter) {
        return Err((pieces[0][0].text, DrawingProblem::NameOrCell));
    }
    Ok(())
}

pub(super) fn lone_letter(line: Line<'_>) -> Option<char> {
    line.text.trim_end().parse().ok().filter(|&c: &char| c.is_ascii_alphabetic() && !is_fill(c))
}
