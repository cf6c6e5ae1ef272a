//! What a request comes to.

use std::fmt;
use std::io::Write;

use serde::de::DeserializeOwned;
use tetris_search::Budget;

use crate::error::{Result, refused};
use crate::held::Held;
use crate::note::Note;
use crate::print::{Format, Look, Print, Printer};
use crate::report::Status;

/// How a request came out, with the results and notes that its [`Host`](crate::Host) did not take.
pub struct Answer {
    pub(crate) status: Status,
    pub(crate) notes: Vec<Note>,
    pub(crate) results: Vec<Box<dyn Print>>,
    pub(crate) look: Look,
}

impl Answer {
    /// Whether it is done, a proved no, or gave up; or passed over bad input, as with `keep_going`.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What the command would print to standard error.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Writes the results as the command does with `--format`.
    ///
    /// # Errors
    /// If writing fails, a picture passes a limit, or the results have no such form. A long game
    /// is kept move by move only if the request's own format needs that.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let mut printer =
            Printer::new(Look { format, ..self.look.clone() }, out, Budget::new().meter());
        for result in &self.results {
            result.print(&mut printer)?;
        }
        printer.flush()
    }

    /// What [`Answer::write`] writes, for a format that is text.
    ///
    /// # Errors
    /// As there, or if the format is PNG or GIF.
    pub fn to_text(&self, format: Format) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes)?;
        String::from_utf8(bytes).map_err(refused)
    }

    /// What [`Answer::write`] writes, unless that passes the budget or 256 MiB. A list such as the
    /// failing queues is made only as it is written, and may be far longer than the search was.
    ///
    /// # Errors
    /// As there, or if it gives up.
    pub fn to_bytes(&self, format: Format, budget: &Budget<'_>) -> Result<Vec<u8>> {
        let mut held = Held::new(budget);
        let written = self.write(format, &mut held);
        held.explain(written)?;
        Ok(held.bytes)
    }

    /// The results as files for one folder, each a name and a text. Only `cases` has any: for each
    /// case `001.in` with the game, and `001.ans` with its answer, as a contest's judge wants them.
    pub fn files(&self) -> impl Iterator<Item = (String, String)> {
        self.results.iter().flat_map(|result| result.files())
    }

    /// Each result's JSON, read into `serde_json::Value` or a type of your own.
    ///
    /// # Errors
    /// As [`Answer::write`], or if a result lacks what `T` needs.
    pub fn results<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        let json = self.to_text(Format::Json)?;
        json.lines().map(|line| serde_json::from_str(line).map_err(refused)).collect()
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer")
            .field("status", &self.status)
            .field("notes", &self.notes)
            .finish_non_exhaustive()
    }
}

impl Status {
    /// How the request with this result came out.
    pub fn of(result: &Result<Answer>) -> Self {
        match result {
            Ok(answer) => answer.status(),
            Err(error) => error.status(),
        }
    }
}
