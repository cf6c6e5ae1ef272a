//! Bytes as UTF-8, whichever way they were saved.

use std::io::{self, BufRead, BufReader, Read};

use tetris_notation::line_ends::{Cut, is_end, whole_lines};
use thiserror::Error;

std::cfg_select! {
    all(target_family = "wasm", feature = "wasm-utf8-only") => {
        pub(crate) use std::convert::identity as decoded;
        pub(crate) type Decoded<R> = R;
    }
    _ => {
        pub(crate) type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;

        /// UTF-16 with a byte-order mark is converted. Anything else passes through, as UTF-8.
        pub(crate) fn decoded<R: Read>(reader: R) -> Decoded<R> {
            let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
            decoder.utf8_passthru(true).strip_bom(true).build(reader)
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
    /// One line is longer than this many bytes.
    #[error("a line is longer than the limit of {} MiB", .0 >> 20)]
    LongLine(usize),
}

/// Reads a whole text, such as a board: UTF-8, or UTF-16 with a mark. Any other byte becomes U+FFFD.
///
/// # Errors
/// If reading fails, or the input is binary or longer than `limit` bytes.
pub fn read_text(reader: impl Read, limit: usize) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    decoded(reader).take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    let is_too_long = bytes.len() > limit;
    let text = to_text(bytes)?;
    if is_too_long { Err(TextError::TooLong(limit)) } else { Ok(text) }
}

/// Reads until the bytes so far are enough, or `limit` are passed. Also says whether they are all.
///
/// A pipe may have nothing after its first game until that is answered, so this asks after each read.
pub(crate) fn read_sample(
    reader: &mut dyn Read,
    limit: usize,
    is_enough: &dyn Fn(&[u8]) -> bool,
) -> io::Result<(Vec<u8>, bool)> {
    let mut sample = Vec::new();
    while sample.len() < limit && !is_enough(&sample) {
        // Each read may double the sample, so that it is not looked at too often.
        let mut chunk = vec![0; sample.len().max(4096)];
        match reader.read(&mut chunk)? {
            0 => return Ok((sample, true)),
            count => sample.extend_from_slice(&chunk[..count]),
        }
    }
    Ok((sample, false))
}

fn to_text(bytes: Vec<u8>) -> Result<String, TextError> {
    if bytes.contains(&0) {
        return Err(TextError::Binary);
    }
    // A long line is not copied unless it must be.
    Ok(String::from_utf8(bytes).unwrap_or_else(|it| String::from_utf8_lossy(it.as_bytes()).into()))
}

/// A text of any length, read as [`read_text`] does, in parts that end where a line does.
///
/// A part is whatever has arrived, so a line from a pipe is given at once.
pub struct WholeLines<R> {
    reader: BufReader<Decoded<R>>,
    longest_line: usize,
    cut: Cut,
}

impl<R: Read> WholeLines<R> {
    /// A line of more than `longest_line` bytes is an error.
    pub fn new(reader: R, longest_line: usize) -> Self {
        let reader = BufReader::with_capacity(1 << 16, decoded(reader));
        Self { reader, longest_line, cut: Cut::default() }
    }

    /// The next part, or `None` at the end.
    ///
    /// # Errors
    /// If reading fails, the input is binary, or a line is too long.
    pub fn next_part(&mut self) -> Result<Option<String>, TextError> {
        self.next_bytes()?.map(to_text).transpose()
    }

    /// Passes over the rest of a line that was too long.
    ///
    /// # Errors
    /// If reading fails.
    pub fn skip_line(&mut self) -> io::Result<()> {
        loop {
            let arrived = self.reader.fill_buf()?;
            let end = arrived.iter().position(|&byte| is_end(byte.into()));
            let skipped = end.unwrap_or(arrived.len());
            self.reader.consume(skipped);
            if end.is_some() || skipped == 0 {
                return Ok(());
            }
        }
    }

    /// As [`WholeLines::next_part`], for a caller to whom binary data is only one more bad line.
    ///
    /// # Errors
    /// If reading fails, or a line is too long.
    pub fn next_bytes(&mut self) -> Result<Option<Vec<u8>>, TextError> {
        if self.cut.is_open() {
            let rest_of_end = self.cut.close(self.reader.fill_buf()?);
            self.reader.consume(rest_of_end);
        }
        let mut part = Vec::new();
        loop {
            let arrived = self.reader.fill_buf()?;
            let in_whole_lines = whole_lines(arrived).len();
            let taken = if in_whole_lines > 0 { in_whole_lines } else { arrived.len() };
            part.extend_from_slice(&arrived[..taken]);
            self.reader.consume(taken);
            if in_whole_lines > 0 || taken == 0 {
                self.cut = Cut::after(&part);
                return Ok(Some(part).filter(|part| !part.is_empty()));
            }
            if part.len() > self.longest_line {
                return Err(to_text(part).err().unwrap_or(TextError::LongLine(self.longest_line)));
            }
        }
    }
}
