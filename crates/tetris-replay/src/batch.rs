//! Clean lines, each a game, played without the scanner and on several threads.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tetris_engine::{Board, LaneMove, Lanes, Score, Tally};
use tetris_notation::list::{CleanRun, CleanTable};

/// The bytes in one thread's task.
const SHARE: usize = 64 << 10;

pub(crate) struct Batcher {
    engines: Engines,
    threads: Option<NonZeroUsize>,
    /// Started on first need. The inner `None` means that this thread works alone.
    helpers: Option<Option<Helpers>>,
    /// The bytes of clean games since the last line that was not one.
    streak: usize,
}

impl Batcher {
    pub(crate) fn new(start: &Board, threads: Option<NonZeroUsize>) -> Self {
        let lanes = Lanes::new(start).map(|lanes| (lanes, CleanTable::new(LaneMove::new)));
        let engines = Engines { tally: Tally::new(start.clone()), lanes };
        Self { engines, threads, helpers: None, streak: 0 }
    }

    pub(crate) fn uses_threads(&self) -> bool {
        matches!(self.helpers, Some(Some(_)))
    }

    /// Plays games from the start of `input` while they are clean, and returns the bytes used.
    pub(crate) fn play(&mut self, input: &[u8], scores: &mut VecDeque<Score>) -> usize {
        // Work past a line that is not clean is thrown away, so risk no more than has gone well.
        let input = &input[..input.len().min(self.streak.max(SHARE))];
        let Some(last_end) = memchr::memrchr(b'\n', input) else { return 0 };
        let lines = &input[..=last_end];
        let start = || Helpers::start(self.threads, &self.engines);
        let helpers = (lines.len() > SHARE).then(|| self.helpers.get_or_insert_with(start));
        let used = match helpers {
            Some(Some(helpers)) => helpers.play_lines(&mut self.engines, lines, scores),
            _ => self.engines.play_lines(lines, scores),
        };
        self.streak = if used == lines.len() { self.streak.saturating_add(used) } else { 0 };
        used
    }
}

/// Threads that work beside the caller's, which so never sleeps while there is work.
struct Helpers {
    pool: ThreadPool,
    engines: Vec<Engines>,
}

impl Helpers {
    fn start(threads: Option<NonZeroUsize>, engines: &Engines) -> Option<Self> {
        let cores = std::thread::available_parallelism().ok()?;
        let count = NonZeroUsize::new(threads.unwrap_or(cores).min(cores).get() - 1)?.get();
        let pool = ThreadPoolBuilder::new().num_threads(count).build().ok()?;
        Some(Self { pool, engines: vec![engines.clone(); count] })
    }

    fn play_lines(&mut self, own: &mut Engines, lines: &[u8], all: &mut VecDeque<Score>) -> usize {
        let (mut shares, mut rest) = (Vec::new(), lines);
        while !rest.is_empty() {
            let line_end = rest.get(SHARE..).and_then(|tail| memchr::memchr(b'\n', tail));
            let (share, tail) = rest.split_at(line_end.map_or(rest.len(), |end| SHARE + end + 1));
            shares.push((share, OnceLock::new()));
            rest = tail;
        }
        let next = AtomicUsize::new(0);
        let work = |engines: &mut Engines| {
            while let Some((share, result)) = shares.get(next.fetch_add(1, Ordering::Relaxed)) {
                let mut scores = VecDeque::new();
                result.get_or_init(|| (engines.play_lines(share, &mut scores), scores));
            }
        };
        self.pool.in_place_scope(|scope| {
            for engines in self.engines.iter_mut().take(shares.len() - 1) {
                scope.spawn(|_| work(engines));
            }
            work(own);
        });
        let mut total = 0;
        for (share, result) in shares {
            let (used, mut scores) = result.into_inner().unwrap_or_default();
            all.append(&mut scores);
            total += used;
            if used < share.len() {
                break;
            }
        }
        total
    }
}

#[derive(Clone)]
struct Engines {
    tally: Tally,
    lanes: Option<(Lanes, CleanTable<LaneMove>)>,
}

impl Engines {
    /// Plays lines while they are clean and legal, and returns the bytes used.
    fn play_lines(&mut self, lines: &[u8], scores: &mut VecDeque<Score>) -> usize {
        let mut rest = lines;
        let mut starts = Vec::new();
        loop {
            let Some((lanes, table)) = &mut self.lanes else {
                let mut run = CleanRun::new(rest);
                let Some(score) = play_line(&mut self.tally, &mut run) else { break };
                scores.push_back(score);
                rest = run.rest();
                continue;
            };
            while !lanes.is_full() {
                let moves = lanes.add_moves(table.values(rest));
                let mut run = CleanRun::new(&rest[moves * CleanRun::STRIDE..]);
                let Some(last) = run.finish_line().and_then(LaneMove::new) else { break };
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
