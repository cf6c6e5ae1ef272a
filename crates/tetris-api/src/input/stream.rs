//! A text that the host reads for a request.

use std::fmt;
use std::io::{self, Read};

use crate::key::Key;

pub(super) type Opener = Box<dyn FnOnce() -> io::Result<Box<dyn Read + Send>> + Send>;

/// A stream of text that stands for one key of a request, such as a file of games.
///
/// It is UTF-8, or UTF-16 with a byte-order mark. Under a `timeout` it is read on a thread of its
/// own, so that a silent pipe cannot outlast the limit.
pub struct Input {
    pub(super) key: Key,
    pub(super) name: String,
    pub(super) open: Opener,
    pub(super) habits: Habits,
}

/// What the host knows about a text that its bytes do not say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    pub(crate) is_spreadsheet: bool,
    pub(crate) never_waits: bool,
    pub(crate) may_be_blank: bool,
    pub(crate) is_fallback: bool,
}

impl Input {
    /// The text of `reader`. Messages call it `name`.
    pub fn new(key: Key, name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self::opened_by(key, name, || Ok(Box::new(reader)))
    }

    /// A text that is opened only when its turn comes, as one of thousands of files must be.
    pub fn opened_by(
        key: Key,
        name: impl Into<String>,
        open: impl FnOnce() -> io::Result<Box<dyn Read + Send>> + Send + 'static,
    ) -> Self {
        let name = name.into();
        // In a spreadsheet's file, a comma at the end of a line is padding, and joins no lines.
        let is_spreadsheet =
            [".csv", ".tsv"].iter().any(|it| name.to_ascii_lowercase().ends_with(it));
        Self {
            key,
            name,
            open: Box::new(open),
            habits: Habits { is_spreadsheet, ..Habits::default() },
        }
    }

    /// Says whether it is all there already, as a regular file is. It can then be read ahead of the
    /// answers, which is faster.
    pub fn complete(mut self, is_complete: bool) -> Self {
        self.habits.never_waits = is_complete;
        self
    }

    /// Makes it the text of its key only if there is no other, or the request's is `-`, as with
    /// standard input. It may stay unread.
    pub fn fallback(mut self) -> Self {
        self.habits.is_fallback = true;
        self
    }

    /// Says whether holding no moves means the empty game, as it does in a request. If not, that
    /// gets a warning and no result.
    pub fn blank_is_a_game(mut self, is_a_game: bool) -> Self {
        self.habits.may_be_blank = is_a_game;
        self
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input")
            .field("key", &self.key)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
