//! Clean lines, each a game, played without the scanner and on several threads.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use rayon::ThreadPool;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use tetris_engine::{Board, Lanes, Score, Tally};
use tetris_notation::list::CleanRun;

/// The bytes in one thread's task.
const SHARE: usize = 64 << 10;

pub(crate) struct Batcher {
    engines: Engines,
    threads: Option<NonZeroUsize>,
    /// Started on first need. The inner `None` means that this thread works alone.
    pool: Option<Option<ThreadPool>>,
    /// The bytes of clean games since the last line that was not one.
    streak: usize,
}

impl Batcher {
    pub(crate) fn new(start: &Board, threads: Option<NonZeroUsize>) -> Self {
        let engines = Engines { tally: Tally::new(start.clone()), lanes: Lanes::new(start) };
        Self { engines, threads, pool: None, streak: 0 }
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
            Some(pool) => play_shared(pool, &self.engines, lines, scores),
            None => self.engines.play_lines(lines, scores),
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

fn play_shared(
    pool: &ThreadPool,
    engines: &Engines,
    lines: &[u8],
    all: &mut VecDeque<Score>,
) -> usize {
    let (mut shares, mut rest) = (Vec::new(), lines);
    while !rest.is_empty() {
        let line_end = rest.get(SHARE..).and_then(|tail| memchr::memchr(b'\n', tail));
        let (share, tail) = rest.split_at(line_end.map_or(rest.len(), |end| SHARE + end + 1));
        shares.push(share);
        rest = tail;
    }
    let play = |engines: &mut Engines, share: &&[u8]| {
        let mut scores = VecDeque::new();
        (engines.play_lines(share, &mut scores), scores)
    };
    let results: Vec<_> =
        pool.install(|| shares.par_iter().map_with(engines.clone(), play).collect());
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

#[derive(Clone)]
struct Engines {
    tally: Tally,
    lanes: Option<Lanes>,
}

impl Engines {
    /// Plays lines while they are clean and legal, and returns the bytes used.
    fn play_lines(&mut self, lines: &[u8], scores: &mut VecDeque<Score>) -> usize {
        let mut rest = lines;
        let mut starts = Vec::new();
        loop {
            let mut run = CleanRun::new(rest);
            let Some(lanes) = &mut self.lanes else {
                let Some(score) = play_line(&mut self.tally, &mut run) else { break };
                scores.push_back(score);
                rest = run.rest();
                continue;
            };
            while !lanes.is_full() {
                lanes.add_moves(&mut run);
                let Some(last) = run.finish_line() else { break };
                lanes.add_moves([last].into_iter());
                lanes.end_game();
                starts.push(std::mem::replace(&mut rest, run.rest()));
            }
            let is_last_round = !lanes.is_full();
            for (score, line) in lanes.play().zip(starts.drain(..)) {
                match score.or_else(|| play_line(&mut self.tally, &mut CleanRun::new(line))) {
                    Some(score) => scores.push_back(score),
                    None => return lines.len() - line.len(),
                }
            }
            if is_last_round {
                break;
            }
        }
        lines.len() - rest.len()
    }
}

fn play_line(tally: &mut Tally, run: &mut CleanRun<'_>) -> Option<Score> {
    tally.restart();
    tally.play_all(run).ok()?;
    tally.play_all(&mut [run.finish_line()?].into_iter()).ok()?;
    Some(tally.score())
}
