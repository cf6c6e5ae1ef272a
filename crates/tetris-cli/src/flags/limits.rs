//! `--timeout` and `--memory`, as they bear on reading. They hold for the whole process.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use tetris_search::GaveUp;

/// Even `--timeout 0` waits this long for input, so that each question gets its own answer.
const LEAST_WAIT: Duration = Duration::from_millis(250);
/// Once a text is parsed it may take so many times its bytes.
const GROWTH: usize = 16;

static DEADLINE: OnceLock<Instant> = OnceLock::new();
static MEMORY: OnceLock<usize> = OnceLock::new();

pub(crate) fn set_timeout(timeout: Duration) {
    if let Some(deadline) = Instant::now().checked_add(timeout.max(LEAST_WAIT)) {
        DEADLINE.get_or_init(|| deadline);
    }
}

pub(crate) fn set_memory(bytes: usize) {
    MEMORY.get_or_init(|| bytes);
}

/// The most bytes of text that fit in memory at once.
pub(crate) fn affordable_text() -> usize {
    MEMORY.get().map_or(usize::MAX, |bytes| bytes / GROWTH)
}

/// `reader`, which past the deadline fails with [`ErrorKind::TimedOut`], even if it is a silent pipe.
pub(crate) fn timed(mut reader: impl Read + Send + 'static) -> Box<dyn Read> {
    let Some(&deadline) = DEADLINE.get() else { return Box::new(reader) };
    let (sender, chunks) = sync_channel(2);
    std::thread::spawn(move || {
        loop {
            let mut chunk = vec![0; 1 << 16];
            let count = reader.read(&mut chunk);
            if matches!(count, Ok(0))
                || sender.send(count.map(|count| chunk[..count].to_vec())).is_err()
            {
                break;
            }
        }
    });
    Box::new(Timed { chunks, unread: Cursor::default(), deadline })
}

struct Timed {
    chunks: Receiver<io::Result<Vec<u8>>>,
    unread: Cursor<Vec<u8>>,
    deadline: Instant,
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
