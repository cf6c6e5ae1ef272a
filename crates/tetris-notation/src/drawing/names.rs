//! Telling the words around a drawing from its rows.

use std::collections::BTreeSet;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, digit1, space0};
use nom::combinator::eof;
use nom::multi::{many1_count, separated_list1};
use nom::{IResult, Parser};

use super::problem::{DrawingProblem, Fault};
use super::symbols::{is_fill, is_gap, is_symbol};
use crate::lines::Line;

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
    goes_with: impl Fn(char, char) -> bool,
) -> Result<(Option<&'a str>, &'b [Line<'a>]), Fault<'a>> {
    let [first, rows @ ..] = block else { return Ok((None, block)) };
    let mut filled =
        rows.iter().flat_map(|row| row.text.chars()).filter(|&c| is_symbol(c) && !is_gap(c));
    let Some(symbol) = filled.clone().find(|&c| c != '0').or(filled.next()) else {
        return Ok((None, block));
    };
    let is_cell =
        |c: char| if c.is_ascii_digit() { symbol.is_ascii_digit() } else { goes_with(symbol, c) };
    let text = first.trimmed();
    let letters = BTreeSet::from_iter(text.chars().filter(|c| c.is_alphanumeric()));

    let is_name = if text.ends_with(':') || letters.len() > 2 {
        !letters.is_empty()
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

/// Where every piece starts with its own letter alone, those may all be names.
pub(super) fn check_lone_letters<'a>(blocks: &[Vec<Line<'a>>]) -> Result<(), Fault<'a>> {
    let starts_with_own_letter = |block: &Vec<Line<'_>>| {
        lone_letter(block[0])
            .is_some_and(|letter| block[1..].iter().any(|row| row.text.contains(letter)))
    };
    if blocks.len() > 1 && blocks.iter().all(starts_with_own_letter) {
        return Err((blocks[0][0].text, DrawingProblem::NameOrCell));
    }
    Ok(())
}

fn lone_letter(line: Line<'_>) -> Option<char> {
    line.text.trim_end().parse().ok().filter(|&c: &char| c.is_ascii_alphabetic() && !is_fill(c))
}
