//! A text of any length, read some whole lines at a time.

use std::io::Read;

use tetris_notation::lines::every_line;
use tetris_replay::{TextError, WholeLines};

use super::source::{Document, Source, explain};
use crate::error::{Origin, Result};

/// The lines of a text that are still to come.
pub(crate) struct Parts<'r> {
    pub(crate) origin: Origin,
    lines: WholeLines<Box<dyn Read + 'r>>,
    longest_text: usize,
    lines_read: u64,
    peeked: Option<String>,
}

impl<'r> Parts<'r> {
    pub(crate) fn new(source: Source<'r>) -> Result<Self> {
        let longest_text = source.reading.longest_text;
        let (origin, reader) = source.open()?;
        let lines = WholeLines::new(reader, longest_text);
        Ok(Self { origin, lines, longest_text, lines_read: 0, peeked: None })
    }

    /// The lines that have arrived, or `None` at the end.
    pub(crate) fn next(&mut self) -> Result<Option<Document>> {
        let Some(text) = self.next_text()? else { return Ok(None) };
        let lines_before = self.lines_read;
        self.lines_read += every_line(&text).count() as u64;
        Ok(Some(Document { origin: self.origin.clone(), text, lines_before }))
    }

    fn next_text(&mut self) -> Result<Option<String>> {
        match self.peeked.take() {
            Some(text) => Ok(Some(text)),
            None => self.lines.next_part().map_err(|error| explain(&self.origin, error)),
        }
    }

    /// The lines that come next, which stay to be read: up to a part that `is_enough`, or the limit.
    pub(crate) fn peek_until(&mut self, is_enough: &dyn Fn(&str) -> bool) -> Result<&str> {
        let mut start = String::new();
        while let Some(text) = self.next_text()? {
            start += &text;
            if is_enough(&text) || start.len() > self.longest_text {
                break;
            }
        }
        self.peeked = Some(start).filter(|start| !start.is_empty());
        Ok(self.peeked.as_deref().unwrap_or_default())
    }

    /// Reads to the end.
    pub(crate) fn take_all(&mut self) -> Result<String> {
        let mut all = String::new();
        while let Some(text) = self.next_text()? {
            all += &text;
            if all.len() > self.longest_text {
                return Err(explain(&self.origin, TextError::TooLong(self.longest_text)));
            }
        }
        Ok(all)
    }

    /// Makes `text` the lines that come next.
    pub(crate) fn put_back(&mut self, text: String) {
        self.peeked = Some(text);
    }
}
