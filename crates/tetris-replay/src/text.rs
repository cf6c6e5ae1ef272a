//! Bytes as UTF-8, whichever way they were saved.

use std::io::{self, Chain, Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;
use thiserror::Error;

/// The bytes that were looked at for a mark, and then the rest.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

/// Passes bytes through, unless they start with the mark of UTF-16 or UTF-8.
pub(crate) enum Decoded<R> {
    Unread(Option<R>),
    Plain(Peeked<R>),
    Marked(Box<DecodeReaderBytes<Peeked<R>, Vec<u8>>>),
}

impl<R: Read> Decoded<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self::Unread(Some(reader))
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(reader) => reader.read(buffer),
            Self::Marked(reader) => reader.read(buffer),
            Self::Unread(reader) => {
                let Some(mut reader) = reader.take() else { return Ok(0) };
                // The decoder waits for three bytes, which a short line in a pipe may not have.
                let mut first = Vec::new();
                if reader.by_ref().take(1).read_to_end(&mut first)? == 0 {
                    return Ok(0);
                }
                let may_be_mark = matches!(first[0], 0xef | 0xfe | 0xff);
                let peeked = Cursor::new(first).chain(reader);
                *self = if may_be_mark {
                    let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
                    Self::Marked(Box::new(
                        builder.utf8_passthru(true).strip_bom(true).build(peeked),
                    ))
                } else {
                    Self::Plain(peeked)
                };
                self.read(buffer)
            }
        }
    }
}

/// Why a text could not be read.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TextError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is longer than this many bytes.
    #[error("it is longer than the limit of {} MiB", .0 >> 20)]
    TooLong(usize),
    /// It has a zero byte.
    #[error("it is binary data, not text; save it as UTF-8, or as UTF-16 with a byte-order mark")]
    Binary,
}

/// Reads a whole text, such as a board: UTF-8, UTF-16 with a mark, or failing that Latin-1.
///
/// # Errors
/// If reading fails, or the input is binary or longer than `limit` bytes.
pub fn read_text(reader: impl Read, limit: usize) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    Decoded::new(reader).take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.contains(&0) {
        return Err(TextError::Binary);
    }
    if bytes.len() > limit {
        return Err(TextError::TooLong(limit));
    }
    let latin_1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| latin_1(error.as_bytes())))
}
