//! Replaying input that may be a table.

use std::io::Read;

use crate::buffer::Source;
use crate::table::Opened;
use crate::{Options, Replay, Table, TableError};

impl Table {
    /// Replays the games of a table. Input that is no table is read as [`Replay::new`] does.
    ///
    /// # Errors
    /// If reading fails, or the column is not there.
    pub fn replay<'r>(
        &self,
        reader: impl Read + 'r,
        mut options: Options,
    ) -> Result<Replay<Box<dyn Read + 'r>>, TableError> {
        let transcript = match self.open(Box::new(reader))? {
            Opened::Text(text) => return Ok(Replay::new(text, options)),
            Opened::Table(transcript) => transcript,
        };
        // Only the rows that were read last are kept for messages.
        options.reads_ahead = false;
        Ok(Replay::of(Source::Table(transcript), options))
    }
}
