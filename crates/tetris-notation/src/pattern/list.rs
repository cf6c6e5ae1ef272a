//! Many patterns, or large ones, in a byte for each place.

use std::str::FromStr;

use super::grammar::Form;
use super::places::{PatternRef, Place};
use super::{Error, Pattern, PatternProblem, grammar};
use crate::ParseError;

/// Patterns that are walked and never expanded.
///
/// ```
/// let list: tetris_notation::PatternList = "*p7,*p7; I,[SZ]".parse()?;
/// assert_eq!(list.total(), 5040 * 5040 + 2);
/// assert_eq!(list.get(0).start(2).total(), 42);
/// # Ok::<(), tetris_notation::ParseError<tetris_notation::PatternProblem>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PatternList {
    places: Vec<Place>,
    /// Where in `places` each pattern ends.
    ends: Vec<u32>,
    total: u64,
    has_held_piece: bool,
}

impl PatternList {
    /// The most queues in all.
    pub const MAX_QUEUES: u64 = 10_u64.pow(15);

    /// Adds the patterns of some whole lines of a file: `;` or a line break parts them, and `#` starts a comment.
    ///
    /// # Errors
    /// If one is malformed or passes a limit. The span lies in `text`.
    pub fn read(&mut self, text: &str) -> Result<(), Error> {
        self.add(text, Form::File)
    }

    /// As [`PatternList::read`], for a whole text. If that is one line, a `;` ends a comment too.
    ///
    /// # Errors
    /// As there.
    pub fn read_argument(&mut self, text: &str) -> Result<(), Error> {
        self.add(text, Form::of(text))
    }

    fn add(&mut self, text: &str, form: Form) -> Result<(), Error> {
        for part in grammar::parts(text, form) {
            let mut places = Vec::new();
            self.has_held_piece |= part.read(text, &mut places)?;
            let total = self.total.saturating_add(PatternRef::new(&places).total());
            let fits = total <= Self::MAX_QUEUES && places.len() <= Pattern::MAX_PIECES;
            let end = u32::try_from(self.places.len() + places.len()).ok().filter(|_| fits);
            self.ends.push(end.ok_or(ParseError::at(
                text,
                part.text(),
                PatternProblem::ListTooLarge,
            ))?);
            self.places.append(&mut places);
            self.total = total;
        }
        Ok(())
    }

    /// The number of patterns.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The number of queues, as they are written.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The pattern at `index`.
    ///
    /// # Panics
    /// If there are not so many.
    pub fn get(&self, index: usize) -> PatternRef<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        PatternRef::new(&self.places[start as usize..self.ends[index] as usize])
    }

    /// Each pattern.
    pub fn iter(&self) -> impl Iterator<Item = PatternRef<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Whether some queue is a quiz with a piece in hold, which then comes first.
    pub fn has_held_piece(&self) -> bool {
        self.has_held_piece
    }

    /// The memory that the list takes.
    pub fn bytes(&self) -> usize {
        self.places.capacity() + self.ends.capacity() * size_of::<u32>()
    }
}

impl FromStr for PatternList {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut list = Self::default();
        list.read_argument(text)?;
        if list.is_empty() {
            return Err(ParseError::at(text, &text[..0], PatternProblem::Unexpected));
        }
        Ok(list)
    }
}
