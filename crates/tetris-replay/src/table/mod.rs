//! Spreadsheets, in which one column holds the games.

mod cells;
mod columns;
mod entry;
mod moves;
mod objects;
mod pick;
mod plan;
mod transcript;

use std::convert::Infallible;
use std::io::{self, Cursor, Read};
use std::num::NonZeroUsize;
use std::str::FromStr;

use tetris_notation::line_ends::whole_lines;
use tetris_notation::lines::lines;
use thiserror::Error;

pub(crate) use self::transcript::Transcript;
use crate::text::{decoded, read_sample};

/// So much of the input is looked at, to see what kind of table it is.
const SAMPLE_BYTES: usize = 1 << 16;
const MOVES: &str = "moves";

/// A column. `FromStr` reads its number, or else its heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// The one with this heading, in either case.
    Headed(String),
    /// The one with this number, from 1.
    Numbered(NonZeroUsize),
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Headed(text.trim().to_owned()), Self::Numbered))
    }
}

/// Why a table cannot be read.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The first row has no such heading.
    #[error("no column has the heading {0:?}")]
    NoSuchColumn(String),
}

/// What to look for in input that may be a table.
///
/// ```
/// use tetris_replay::{Event, Options, Table};
///
/// let text = "id\tMoves\nT01\tI00,I04,O08\n";
/// let replay = Table::default().replay(text.as_bytes(), Options::default())?;
/// let is_the_game = |event| matches!(event, Ok(Event::Game(game)) if game.lines == 1);
/// assert_eq!(replay.map(is_the_game).filter(|&is| is).count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Table {
    /// The column of the games. By default it is the one headed `moves`, if there is one.
    pub column: Option<Column>,
    /// Whether the input is known to be a spreadsheet, so that it may be a table with no header.
    pub is_spreadsheet: bool,
    /// Headings for a column of results. The first that is found is each game's
    /// [`expected`](crate::Game::expected). With any, the rows may also be a JSON object a line.
    pub result_headings: &'static [&'static str],
}

/// Input whose kind is known.
pub(crate) enum Opened<R> {
    Text(R),
    Table(Box<Transcript<R>>),
}

impl Table {
    /// The whole text, and what kind of table its start shows it to be.
    pub(crate) fn open<'r>(
        &self,
        reader: Box<dyn Read + 'r>,
    ) -> Result<Opened<Box<dyn Read + 'r>>, TableError> {
        let mut reader = decoded(reader);
        let has_a_row = |sample: &[u8]| {
            lines(&String::from_utf8_lossy(whole_lines(sample)))
                .any(|line| !line.content().is_empty())
        };
        let is_enough = |sample: &[u8]| !self.is_spreadsheet && has_a_row(sample);
        let (sample, _) = read_sample(&mut reader, SAMPLE_BYTES, &is_enough)?;
        let plan = self.plan(&String::from_utf8_lossy(&sample))?;
        let text: Box<dyn Read> = Box::new(Cursor::new(sample).chain(reader));
        Ok(match plan {
            Some(plan) => Opened::Table(Box::new(Transcript::new(text, plan))),
            None => Opened::Text(text),
        })
    }
}
