//! The part of the input that is in memory.

use std::io::{self, ErrorKind, Read};

use tetris_notation::Excerpt;
use tetris_notation::list::{Notice, Position};

use crate::table::Transcript;
use crate::text::Decoded;

/// Small, so that a short input costs few page faults.
const FIRST_SIZE: usize = 8 << 10;
/// Fits the processor's cache.
pub(crate) const STREAM_SIZE: usize = 256 << 10;
/// Holds enough games to be worth waking threads for.
pub(crate) const BATCH_SIZE: usize = 1 << 20;

/// The room in front of input that is read ahead, for the unread end of what came before it.
const HEADROOM: usize = 16 << 10;

/// Where the move lists come from.
pub(crate) enum Source<R> {
    Text(Decoded<R>),
    Table(Box<Transcript<R>>),
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Text(text) => text.read(buffer),
            Self::Table(transcript) => transcript.read(buffer),
        }
    }
}

/// A sliding view of the input that keeps a little of what was read, for excerpts.
pub(crate) struct Buffer<R> {
    reader: Source<R>,
    bytes: Vec<u8>,
    /// The input is `bytes[first..end]`, of which `bytes[start..end]` is unread.
    first: usize,
    start: usize,
    end: usize,
    /// The bytes of input before `bytes[first]`.
    dropped: u64,
    is_last: bool,
    /// Input is read ahead into this, after its [`HEADROOM`].
    spare: Vec<u8>,
    /// The result of that read, until it is used.
    ahead: Option<io::Result<usize>>,
}

impl<R: Read> Buffer<R> {
    pub(crate) fn new(reader: Source<R>) -> Self {
        Self {
            reader,
            bytes: vec![0; FIRST_SIZE],
            first: 0,
            start: 0,
            end: 0,
            dropped: 0,
            is_last: false,
            spare: Vec::new(),
            ahead: None,
        }
    }

    /// Whether the reader has no more.
    pub(crate) fn is_last(&self) -> bool {
        self.is_last
    }

    #[inline]
    pub(crate) fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// Lends the unread bytes to `read`, and drops those that it advances past.
    #[inline]
    pub(crate) fn consume<T>(&mut self, read: impl FnOnce(&mut &[u8]) -> T) -> T {
        self.consume_and_read_ahead(|unread, _| read(unread))
    }

    /// As [`Buffer::consume`], where `read` may also have the next refill's input read now.
    #[inline]
    pub(crate) fn consume_and_read_ahead<T>(
        &mut self,
        read: impl FnOnce(&mut &[u8], &mut dyn FnMut()) -> T,
    ) -> T {
        let mut unread = &self.bytes[self.start..self.end];
        let mut read_ahead = || {
            if self.ahead.is_none() && !self.is_last {
                self.spare.resize(BATCH_SIZE, 0);
                self.ahead = Some(read_once(&mut self.reader, &mut self.spare[HEADROOM..]));
            }
        };
        let result = read(&mut unread, &mut read_ahead);
        self.start = self.end - unread.len();
        result
    }

    /// Reads once. The buffer doubles towards `wanted_size` while the reader keeps filling it.
    pub(crate) fn refill(&mut self, wanted_size: usize) -> io::Result<()> {
        let stale = (self.start - self.first).saturating_sub(Excerpt::CONTEXT);
        self.first += stale;
        self.dropped += stale as u64;
        let count = match self.ahead.take().transpose()? {
            Some(count) => {
                self.take_spare(count);
                count
            }
            None => {
                self.make_room(wanted_size);
                read_once(&mut self.reader, &mut self.bytes[self.end..])?
            }
        };
        self.end += count;
        self.is_last = count == 0;
        Ok(())
    }

    fn make_room(&mut self, wanted_size: usize) {
        let size = self.bytes.len();
        if self.end == size && (size < wanted_size || self.end - self.start > size / 2) {
            self.bytes.resize(2 * size, 0);
        }
        self.bytes.copy_within(self.first..self.end, 0);
        self.note_moved_to(0);
    }

    /// Brings the `count` bytes that were read ahead to `bytes[end..]`.
    fn take_spare(&mut self, count: usize) {
        let kept = &self.bytes[self.first..self.end];
        if let Some(first) = HEADROOM.checked_sub(kept.len()) {
            // Copying the little that is kept is cheaper than copying all that is new.
            self.spare[first..HEADROOM].copy_from_slice(kept);
            std::mem::swap(&mut self.bytes, &mut self.spare);
            self.note_moved_to(first);
        } else {
            self.bytes.truncate(self.end);
            self.bytes.drain(..self.first);
            self.bytes.extend_from_slice(&self.spare[HEADROOM..][..count]);
            self.note_moved_to(0);
        }
    }

    fn note_moved_to(&mut self, first: usize) {
        self.start = self.start - self.first + first;
        self.end = self.end - self.first + first;
        self.first = first;
    }

    /// What there is to tell about the rows of the last refill, each with its line.
    pub(crate) fn take_notices(&mut self) -> Vec<(Notice, u64)> {
        match &mut self.reader {
            Source::Text(_) => Vec::new(),
            Source::Table(transcript) => std::mem::take(&mut transcript.rows.notices),
        }
    }

    pub(crate) fn excerpt(&self, at: Position) -> Excerpt {
        if let Source::Table(transcript) = &self.reader
            && let Some(in_row) = transcript.rows.excerpt(at)
        {
            return in_row;
        }
        let (bytes, start) = match at.offset.checked_sub(self.dropped) {
            Some(start) => (&self.bytes[self.first..self.end], start as usize),
            None => (&[][..], 0),
        };
        Excerpt::new(bytes, start..start + at.len, at.line, at.column)
    }
}

fn read_once(reader: &mut impl Read, room: &mut [u8]) -> io::Result<usize> {
    loop {
        match reader.read(room) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
