//! Text without a formatter, for results that come by the million.

use std::io::{self, Write};

/// Up to 255 bytes, put together on the stack. A writer would store its length after each, which is
/// most of the time of a trace.
pub(super) struct Line {
    bytes: [u8; 256],
    len: u8,
}

impl Line {
    #[inline]
    pub(super) fn new() -> Self {
        Self { bytes: [0; _], len: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, byte: u8) {
        self.bytes[usize::from(self.len)] = byte;
        self.len += 1;
    }

    #[inline]
    pub(super) fn push_all(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push(byte));
    }

    #[inline(always)]
    pub(super) fn push_number(&mut self, number: u64) {
        if number < 10 {
            self.push(b'0' + number as u8);
        } else {
            self.push_all(itoa::Buffer::new().format(number).as_bytes());
        }
    }

    #[inline]
    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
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
