//! One text of a request, read within its limits.

use std::borrow::Cow;
use std::error::Error as StdError;
use std::fmt::Display;
use std::io::{self, Read};
use std::time::Instant;

use tetris_notation::ParseError;
use tetris_replay::{TextError, read_text};
use tetris_search::GaveUp;

use super::stream::{Habits, Input, Opener};
use super::timed::Timed;
use crate::error::{Error, ErrorKind, Origin, Result, refused};
use crate::key::Key;

/// The most bytes in a text that is read whole, or in a line of one that is streamed.
const MAX_TEXT_BYTES: usize = 32 << 20;
/// So much of an argument is kept for an error about it.
const QUOTED_BYTES: usize = 4096;
/// Once a text is parsed it may take so many times its bytes.
const GROWTH: usize = 16;

/// `timeout` and `memory`, as they bear on reading.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    deadline: Option<Instant>,
    pub(super) longest_text: usize,
}

impl Reading {
    pub(super) fn new(deadline: Option<Instant>, memory: usize) -> Self {
        Self { deadline, longest_text: MAX_TEXT_BYTES.min(memory / GROWTH) }
    }
}

pub(crate) struct Source<'r> {
    pub(crate) origin: Origin,
    pub(crate) habits: Habits,
    pub(super) reading: Reading,
    content: Content<'r>,
}

enum Content<'r> {
    Argument(Cow<'r, str>),
    Stream(Opener),
}

impl<'r> Source<'r> {
    pub(super) fn argument(key: Key, text: Cow<'r, str>, reading: Reading) -> Self {
        let start = text[..text.floor_char_boundary(QUOTED_BYTES)].to_owned();
        Self {
            origin: Origin { key, name: "<argument>".to_owned(), argument: Some(start) },
            habits: Habits { may_be_blank: true, ..Habits::default() },
            reading,
            content: Content::Argument(text),
        }
    }

    pub(super) fn stream(Input { key, name, open, habits }: Input, reading: Reading) -> Self {
        let origin = Origin { key, name, argument: None };
        Self { origin, habits, reading, content: Content::Stream(open) }
    }

    /// The text, if it stands in the request itself.
    pub(crate) fn as_argument(&self) -> Option<&str> {
        if let Content::Argument(text) = &self.content { Some(text) } else { None }
    }

    pub(crate) fn open(self) -> Result<(Origin, Box<dyn Read + 'r>)> {
        let opened: io::Result<Box<dyn Read>> = match (self.content, self.reading.deadline) {
            (Content::Argument(text), _) => Ok(match text {
                Cow::Borrowed(text) => Box::new(text.as_bytes()),
                Cow::Owned(text) => Box::new(io::Cursor::new(text)),
            }),
            (Content::Stream(open), None) => open().map(|reader| reader as _),
            (Content::Stream(open), Some(deadline)) => {
                open().and_then(|reader| Ok(Box::new(Timed::new(reader, deadline)?) as _))
            }
        };
        let reader = opened.map_err(|error| cannot_read(&self.origin, error))?;
        Ok((self.origin, reader))
    }

    pub(crate) fn read(self) -> Result<Document> {
        let longest_text = self.reading.longest_text;
        let (origin, reader) = self.open()?;
        let text = read_text(reader, longest_text).map_err(|error| explain(&origin, error))?;
        Ok(Document { origin, text, lines_before: 0 })
    }

    /// Reads the whole text with `parser`.
    pub(crate) fn parse<T, P: Display>(
        self,
        parser: impl FnOnce(&str) -> Result<T, ParseError<P>>,
    ) -> Result<T> {
        let document = self.read()?;
        parser(&document.text).map_err(|error| document.diagnose(&error))
    }
}

/// A text that has been read, or some whole lines of it.
pub(crate) struct Document {
    pub(crate) origin: Origin,
    pub(crate) text: String,
    pub(crate) lines_before: u64,
}

impl Document {
    /// Puts a parser's error in its place.
    pub(crate) fn diagnose<P: Display>(&self, error: &ParseError<P>) -> Error {
        let mut excerpt = error.excerpt(&self.text);
        excerpt.line += self.lines_before;
        Error::new(&error.problem).of_kind(ErrorKind::Syntax).at(&self.origin, excerpt)
    }
}

pub(super) fn explain(origin: &Origin, error: TextError) -> Error {
    match error {
        TextError::Io(error) if error.kind() == io::ErrorKind::TimedOut => {
            Error::gave_up_while(GaveUp::Time, "reading")
        }
        // A limit below the usual one comes from `memory`.
        TextError::TooLong(..MAX_TEXT_BYTES) | TextError::LongLine(..MAX_TEXT_BYTES) => {
            Error::gave_up_while(GaveUp::Memory, "reading")
        }
        error => cannot_read(origin, error),
    }
}

pub(crate) fn cannot_read(origin: &Origin, cause: impl StdError + Send + Sync + 'static) -> Error {
    refused(cause).about(format_args!("cannot read {origin}"))
}
