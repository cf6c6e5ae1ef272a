//! A pattern, in a byte for each place.

use std::str::FromStr;

use tetris_geometry::Piece;

use super::parts::parts;
use super::places::{Place, Sequence, Table};
use super::{Error, PatternForm, PatternProblem};
use crate::ParseError;

/// A set of queues: one sequence such as `I,*p4`, or several with `;` or line breaks between them.
/// Only the parts that have a condition are expanded, so it may stand for very many.
///
/// ```
/// let pattern: tetris_notation::Pattern = "*p7,*p7; I,[SZ]".parse()?;
/// assert_eq!(pattern.total(), 5040 * 5040 + 2);
/// assert_eq!(pattern.get(0).start(2).total(), 42);
/// # Ok::<(), tetris_notation::ParseError<tetris_notation::PatternProblem>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    places: Vec<Place>,
    /// Where in `places` each sequence ends.
    ends: Vec<u32>,
    tables: Vec<Table>,
    /// The index of each table's sequence.
    table_owners: Vec<usize>,
    table_bytes: usize,
    total: u64,
    has_held_piece: bool,
}

impl Pattern {
    /// The most queues in all.
    pub const MAX_QUEUES: u64 = 10_u64.pow(15);
    /// The most pieces in each: 32.
    pub const MAX_PIECES: usize = super::places::MAX_PIECES;

    /// Adds the sequences of some whole lines of a file: `;` or a line break parts them, and `#` starts a comment.
    ///
    /// # Errors
    /// If one is malformed or passes a limit. The span lies in `text`.
    pub fn read(&mut self, text: &str) -> Result<(), Error> {
        self.read_as(text, PatternForm::File, &mut |_| true)
    }

    /// As [`Pattern::read`], in either form. A part with a condition is listed. `watcher` hears
    /// of each of its queues, with the bytes that it takes, and stops the work by returning `false`.
    ///
    /// # Errors
    /// As there, or with [`PatternProblem::Stopped`].
    pub fn read_as(
        &mut self,
        text: &str,
        form: PatternForm,
        watcher: &mut dyn FnMut(usize) -> bool,
    ) -> Result<(), Error> {
        for part in parts(text, form) {
            let (mut pattern, is_first_held) = part.read(text, watcher)?;
            let total = self.total.saturating_add(pattern.as_ref().total());
            let fits = total <= Self::MAX_QUEUES && pattern.places.len() <= Pattern::MAX_PIECES;
            let end = u32::try_from(self.places.len() + pattern.places.len()).ok().filter(|_| fits);
            let too_large = || ParseError::at(text, part.text(), PatternProblem::TooLarge);
            let index = self.ends.len();
            self.ends.push(end.ok_or_else(too_large)?);
            self.places.append(&mut pattern.places);
            for table in pattern.tables {
                self.table_bytes += table.pieces.capacity() + 2 * size_of::<Table>();
                self.table_owners.push(index);
                self.tables.push(table);
            }
            self.has_held_piece |= is_first_held;
            self.total = total;
        }
        Ok(())
    }

    /// The number of sequences.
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

    /// The sequence at `index`.
    ///
    /// # Panics
    /// If there are not so many.
    pub fn get(&self, index: usize) -> Sequence<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        let tables_before = |index| self.table_owners.partition_point(|&owner| owner < index);
        let tables = &self.tables[tables_before(index)..tables_before(index + 1)];
        Sequence::new(&self.places[start as usize..self.ends[index] as usize], tables)
    }

    /// Each sequence.
    pub fn iter(&self) -> impl Iterator<Item = Sequence<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Each queue. Those of a sequence that begin alike are adjacent.
    pub fn queues(&self) -> impl Iterator<Item = Vec<Piece>> {
        self.iter().flat_map(Sequence::queues)
    }

    /// Whether some queue is a quiz with a piece in hold, which then comes first.
    pub fn has_held_piece(&self) -> bool {
        self.has_held_piece
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.places.capacity() + self.ends.capacity() * size_of::<u32>() + self.table_bytes
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut list = Self::default();
        list.read_as(text, PatternForm::of(text), &mut |_| true)?;
        if list.is_empty() {
            return Err(ParseError::at(text, &text[..0], PatternProblem::Unexpected));
        }
        Ok(list)
    }
}
