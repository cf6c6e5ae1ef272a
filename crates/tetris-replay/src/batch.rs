//! Clean lines, each a game, played without the scanner and on several threads.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use rayon::ThreadPool;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use tetris_engine::{Score, Tally};
use tetris_notation::list::CleanRun;

/// The bytes in one thread's task.
const SHARE: usize = 64 << 10;

pub(crate) struct Batcher {
    tally: Tally,
    threads: Option<NonZeroUsize>,
    /// Started on first need. The inner `None` means that this thread works alone.
    pool: Option<Option<ThreadPool>>,
    /// The bytes of clean games since the last line that was not one.
    streak: usize,
}

impl Batcher {
    pub(crate) fn new(tally: Tally, threads: Option<NonZeroUsize>) -> Self {
        Self { tally, threads, pool: None, streak: 0 }
    }

    pub(crate) fn uses_threads(&self) -> bool {
        matches!(self.pool, Some(Some(_)))
    }

    /// Plays games from the start of `input` while they are clean, and returns the bytes used.
    pub(crate) fn play(&mut self, input: &[u8], scores: &mut VecDeque<Score>) -> usize {
        // Work past a line that is not clean is thrown away, so risk no more than has gone well.
        let input = &input[..input.len().min(self.streak.max(SHARE))];
        let Some(last_end) = memchr::memrchr(b'\n', input) else { return 0 };
        let lines = &input[..=last_end];
        let pool = match lines.len() {
            ..SHARE => None,
            _ => self.pool.get_or_insert_with(|| start_pool(self.threads)).as_ref(),
        };
        let used = match pool {
            Some(pool) => play_shared(pool, &self.tally, lines, scores),
            None => play_lines(&mut self.tally, lines, scores),
        };
        self.streak = if used == lines.len() { self.streak.saturating_add(used) } else { 0 };
        used
    }
}

fn start_pool(threads: Option<NonZeroUsize>) -> Option<ThreadPool> {
    let cores = std::thread::available_parallelism().ok()?;
    let threads = threads.unwrap_or(cores).min(cores).get();
    (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}

fn play_shared(pool: &ThreadPool, tally: &Tally, lines: &[u8], all: &mut VecDeque<Score>) -> usize {
    let (mut shares, mut rest) = (Vec::new(), lines);
    while !rest.is_empty() {
        let line_end = rest.get(SHARE..).and_then(|tail| memchr::memchr(b'\n', tail));
        let (share, tail) = rest.split_at(line_end.map_or(rest.len(), |end| SHARE + end + 1));
        shares.push(share);
        rest = tail;
    }
    let play = |tally: &mut Tally, share: &&[u8]| {
        let mut scores = VecDeque::new();
        (play_lines(tally, share, &mut scores), scores)
    };
    let results: Vec<_> =
        pool.install(|| shares.par_iter().map_with(tally.clone(), play).collect());
    let mut total = 0;
    for (share, (used, mut scores)) in shares.iter().zip(results) {
        all.append(&mut scores);
        total += used;
        if used < share.len() {
            break;
        }
    }
    total
}

fn play_lines(tally: &mut Tally, lines: &[u8], scores: &mut VecDeque<Score>) -> usize {
    let mut run = CleanRun::new(lines);
    loop {
        let used = lines.len() - run.rest().len();
        tally.restart();
        let is_clean = tally.play_all(&mut run).is_ok()
            && run.finish_line().is_some_and(|mv| tally.play_all(&mut [mv].into_iter()).is_ok());
        if !is_clean {
            return used;
        }
        scores.push_back(tally.score());
    }
}
