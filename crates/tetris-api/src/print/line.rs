//! Text without a formatter, for results that come by the million.

use std::io::{self, Write};

use tetris_geometry::Cell;

/// Up to 320 bytes, put together on the stack. A writer would store its length after each, which is
/// most of the time of a trace.
pub(super) struct Line {
    bytes: [u8; 320],
    len: usize,
}

impl Line {
    #[inline]
    pub(super) fn new() -> Self {
        Self { bytes: [0; _], len: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, byte: u8) {
        self.bytes[self.len] = byte;
        self.len += 1;
    }

    #[inline]
    pub(super) fn push_all(&mut self, bytes: &[u8]) {
        self.bytes[self.len..][..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
    }

    #[inline(always)]
    pub(super) fn push_number(&mut self, number: u64) {
        if number < 10 {
            self.push(b'0' + number as u8);
        } else {
            self.push_all(itoa::Buffer::new().format(number).as_bytes());
        }
    }

    /// The column, a comma and the row.
    #[inline(always)]
    pub(super) fn push_cell(&mut self, cell: Cell) {
        self.push_number(cell.column.into());
        self.push(b',');
        self.push_number(cell.row.into());
    }

    #[inline]
    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

/// Writes a number without a formatter, which would take most of the time of a trace or a batch.
///
/// # Errors
/// If writing fails.
#[inline(always)]
pub(crate) fn write_number(number: u64, out: &mut impl Write) -> io::Result<()> {
    if number < 10 {
        out.write_all(&[b'0' + number as u8])
    } else {
        out.write_all(itoa::Buffer::new().format(number).as_bytes())
    }
}
