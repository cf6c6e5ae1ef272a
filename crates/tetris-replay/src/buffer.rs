//! The part of the input that is in memory.

use std::io::{self, ErrorKind, Read};

use tetris_notation::Excerpt;
use tetris_notation::list::{Position, Scanner};

use crate::text::{Decoded, decoded};

/// Small, so that a short input costs few page faults.
const FIRST_SIZE: usize = 8 << 10;
/// Fits the processor's cache.
pub(crate) const STREAM_SIZE: usize = 256 << 10;
/// Holds enough games to be worth waking threads for.
pub(crate) const BATCH_SIZE: usize = 2 * Scanner::LONGEST_LINE;

/// A sliding view of the input that keeps a little of what was read, for excerpts.
pub(crate) struct Buffer<R> {
    reader: Decoded<R>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// The bytes of input before `bytes[0]`.
    dropped: u64,
    is_last: bool,
}

impl<R: Read> Buffer<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self {
            reader: decoded(reader),
            bytes: vec![0; FIRST_SIZE],
            start: 0,
            end: 0,
            dropped: 0,
            is_last: false,
        }
    }

    /// Whether the reader has no more.
    pub(crate) fn is_last(&self) -> bool {
        self.is_last
    }

    /// Lends the unread bytes to `read`, and drops those that it advances past.
    #[inline]
    pub(crate) fn consume<T>(&mut self, read: impl FnOnce(&mut &[u8]) -> T) -> T {
        let mut unread = &self.bytes[self.start..self.end];
        let result = read(&mut unread);
        self.start = self.end - unread.len();
        result
    }

    /// Reads once. The buffer doubles towards `wanted_size` while the reader keeps filling it.
    pub(crate) fn refill(&mut self, wanted_size: usize) -> io::Result<()> {
        let size = self.bytes.len();
        if self.end == size && (size < wanted_size || self.end - self.start > size / 2) {
            self.bytes.resize(2 * size, 0);
        }
        let stale = self.start.saturating_sub(Excerpt::CONTEXT);
        if stale > 0 {
            self.bytes.copy_within(stale..self.end, 0);
            self.start -= stale;
            self.end -= stale;
            self.dropped += stale as u64;
        }
        let count = loop {
            match self.reader.read(&mut self.bytes[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        self.is_last = count == 0;
        Ok(())
    }

    pub(crate) fn excerpt(&self, at: Position) -> Excerpt {
        let (bytes, start) = match at.offset.checked_sub(self.dropped) {
            Some(start) => (&self.bytes[..self.end], start as usize),
            None => (&[][..], 0),
        };
        Excerpt::new(bytes, start..start + at.len, at.line, at.column)
    }
}
