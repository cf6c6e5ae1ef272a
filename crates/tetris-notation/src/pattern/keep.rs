//! Expressions about what a clear leaves for the next one, such as `TI||^S`.

use std::str::FromStr;

use nom::Parser;
use nom::multi::many1;
use tetris_geometry::Piece;

use super::terms::{Letters, Parsed, after, closed, deeper, first_char};
use super::{Error, PatternProblem};
use crate::ParseError;
use crate::characters::is_blank;
use crate::queue::piece;

/// A question about the leftovers that a queue can have, one for each way to clear.
///
/// ```
/// use tetris_notation::Keep;
/// use tetris_notation::geometry::Piece::{I, O, T};
///
/// let leftovers = [vec![T, O], vec![I, O]];
/// assert!("T&&I".parse::<Keep>()?.is_met_by(&leftovers));
/// assert!(!"TI".parse::<Keep>()?.is_met_by(&leftovers));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Keep {
    node: Node,
    text: String,
    label: Option<String>,
}

#[derive(Clone, Debug)]
enum Node {
    Has(Vec<Piece>),
    Matches(Letters),
    Lacks(Box<Node>),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
}

impl Keep {
    /// The order in which players spell a set of pieces, and in which a leftover must be.
    pub const ORDER: [Piece; 7] =
        [Piece::T, Piece::I, Piece::L, Piece::J, Piece::S, Piece::Z, Piece::O];

    /// Whether a queue with these leftovers counts. One with none does not clear, and never counts.
    pub fn is_met_by(&self, leftovers: &[Vec<Piece>]) -> bool {
        !leftovers.is_empty() && self.node.is_met_by(leftovers)
    }

    /// Whether a queue counts just if one of its leftovers would by itself. `T&&I` and `!T` look at several.
    pub fn is_of_one_leftover(&self) -> bool {
        self.node.is_of_one_leftover()
    }

    /// Reads expressions with commas between them. Each may have a label after a `#`.
    ///
    /// ```
    /// let keeps = tetris_notation::Keep::list("T#save T, S||Z")?;
    /// assert_eq!((keeps[0].text(), keeps[0].label()), ("T", Some("save T")));
    /// assert_eq!((keeps[1].text(), keeps[1].label()), ("S||Z", None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If one is malformed, or there is none.
    pub fn list(text: &str) -> Result<Vec<Self>, Error> {
        let mut keeps = Vec::new();
        let mut rest = text;
        while keeps.is_empty() || !rest.trim().is_empty() {
            let (after, keep) =
                Self::read(rest).map_err(|(at, problem)| ParseError::at(text, at, problem))?;
            keeps.push(keep);
            rest = after.strip_prefix(',').unwrap_or(after);
        }
        Ok(keeps)
    }

    /// Reads up to a comma or the end.
    fn read(text: &str) -> Parsed<'_, Self> {
        let (rest, node) = Node::any(text, 0)?;
        let expression = text[..text.len() - rest.len()].trim().to_owned();
        let rest = rest.trim_start_matches(|c: char| is_blank(c) || c.is_whitespace());
        let (tail, rest) = rest.split_at(rest.find(',').unwrap_or(rest.len()));
        let label = match tail.strip_prefix('#') {
            Some(label) => Some(label.trim().to_owned()).filter(|label| !label.is_empty()),
            None if tail.is_empty() => None,
            None => return Err((first_char(tail), PatternProblem::BadKeep)),
        };
        Ok((rest, Self { node, text: expression, label }))
    }

    /// The expression as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The words after its `#`.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}

impl Node {
    fn is_met_by(&self, leftovers: &[Vec<Piece>]) -> bool {
        let is_met = |node: &Self| node.is_met_by(leftovers);
        let count = |pieces: &[Piece], kind: &Piece| pieces.iter().filter(|&it| it == kind).count();
        match self {
            Self::Has(wanted) => leftovers
                .iter()
                .any(|left| wanted.iter().all(|kind| count(left, kind) >= count(wanted, kind))),
            Self::Matches(letters) => leftovers.iter().any(|left| letters.are_in(left)),
            // Some one leftover, taken alone, fails it.
            Self::Lacks(inner) => leftovers.chunks(1).any(|alone| !inner.is_met_by(alone)),
            Self::Not(inner) => !is_met(inner),
            Self::Any(terms) => terms.iter().any(is_met),
            Self::All(terms) => terms.iter().all(is_met),
        }
    }

    fn is_of_one_leftover(&self) -> bool {
        match self {
            Self::Has(_) | Self::Matches(_) | Self::Lacks(_) => true,
            Self::Any(terms) => terms.iter().all(Self::is_of_one_leftover),
            Self::All(terms) => matches!(&terms[..], [only] if only.is_of_one_leftover()),
            Self::Not(_) => false,
        }
    }

    fn any(text: &str, depth: usize) -> Parsed<'_, Self> {
        let all = |text| joined(text, "&&", &|text| Self::term(text, depth), Self::All);
        joined(text, "||", &all, Self::Any)
    }

    fn term(text: &str, depth: usize) -> Parsed<'_, Self> {
        let text = text.trim_start_matches(is_blank);
        let prefixed = |kind: fn(Box<Self>) -> Self| {
            let (rest, inner) = Self::term(&text[1..], deeper(text, depth)?)?;
            Ok((rest, kind(Box::new(inner))))
        };
        match text.as_bytes().first() {
            Some(b'!') => prefixed(Self::Not),
            Some(b'^') => prefixed(Self::Lacks),
            Some(b'(') => {
                let (rest, inner) = Self::any(&text[1..], deeper(text, depth)?)?;
                Ok((closed(text, rest, ')', PatternProblem::BadKeep)?, inner))
            }
            Some(b'/') => Letters::read(text).map(|(rest, letters)| (rest, Self::Matches(letters))),
            _ => {
                let letters = many1(piece).map(Self::Has).parse(text);
                letters.or(Err((first_char(text), PatternProblem::BadKeep)))
            }
        }
    }
}

/// One or more of `item`, with `join` between them.
fn joined<'a>(
    text: &'a str,
    join: &str,
    item: &dyn Fn(&'a str) -> Parsed<'a, Node>,
    kind: fn(Vec<Node>) -> Node,
) -> Parsed<'a, Node> {
    let (mut rest, first) = item(text)?;
    let mut items = vec![first];
    while let Some(after_join) = after(rest, join) {
        let (after_item, next) = item(after_join)?;
        items.push(next);
        rest = after_item;
    }
    Ok((rest, kind(items)))
}

impl FromStr for Keep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let whole = Self::read(text).and_then(|(rest, keep)| match rest {
            "" => Ok(keep),
            more => Err((first_char(more), PatternProblem::BadKeep)),
        });
        whole.map_err(|(at, problem)| ParseError::at(text, at, problem))
    }
}
