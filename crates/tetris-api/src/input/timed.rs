//! A reader with a deadline.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Instant;

use tetris_search::GaveUp;

/// A reader that past its deadline fails with [`ErrorKind::TimedOut`], even if it is a silent pipe.
pub(super) struct Timed {
    chunks: Receiver<io::Result<Vec<u8>>>,
    unread: Cursor<Vec<u8>>,
    deadline: Instant,
}

impl Timed {
    pub(super) fn new(mut reader: Box<dyn Read + Send>, deadline: Instant) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(2);
        std::thread::Builder::new().spawn(move || {
            loop {
                let mut chunk = vec![0; 1 << 16];
                let count = reader.read(&mut chunk);
                let is_at_end = matches!(count, Ok(0));
                if is_at_end || sender.send(count.map(|count| chunk[..count].to_vec())).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, unread: Cursor::default(), deadline })
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let time_left = self.deadline.saturating_duration_since(Instant::now());
            match self.chunks.recv_timeout(time_left) {
                Ok(chunk) if !time_left.is_zero() => self.unread = Cursor::new(chunk?),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                _ => return Err(io::Error::new(ErrorKind::TimedOut, GaveUp::Time)),
            }
        }
        self.unread.read(buffer)
    }
}
