//! Clean lines, each a game, played without the scanner and on several threads.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use tetris_engine::{Board, LaneMove, Lanes, Score, Tally};
use tetris_notation::list::{CleanRun, CleanTable};
use tetris_search::Pool;

/// The bytes in one thread's task.
const SHARE: usize = 64 << 10;

pub(crate) struct Batcher {
    /// One for each thread.
    engines: Vec<Engines>,
    threads: Option<NonZeroUsize>,
    /// Started on first need.
    pool: Option<Pool>,
    /// The bytes of clean games since the last line that was not one.
    streak: usize,
}

impl Batcher {
    pub(crate) fn new(start: &Board, threads: Option<NonZeroUsize>) -> Self {
        let lanes = Lanes::new(start).map(|lanes| (lanes, CleanTable::new(LaneMove::new)));
        let engines = Engines { tally: Tally::new(start.clone()), lanes };
        Self { engines: vec![engines], threads, pool: None, streak: 0 }
    }

    pub(crate) fn uses_threads(&self) -> bool {
        self.engines.len() > 1
    }

    /// Plays games from the start of `input` while they are clean, and returns the bytes used.
    pub(crate) fn play(&mut self, input: &[u8], scores: &mut VecDeque<Score>) -> usize {
        // Work past a line that is not clean is thrown away, so risk no more than has gone well.
        let input = &input[..input.len().min(self.streak.max(SHARE))];
        let Some(last_end) = memchr::memrchr(b'\n', input) else { return 0 };
        let lines = &input[..=last_end];
        let used = if lines.len() > SHARE {
            self.play_in_shares(lines, scores)
        } else {
            self.engines[0].play_lines(lines, scores)
        };
        self.streak = if used == lines.len() { self.streak.saturating_add(used) } else { 0 };
        used
    }

    fn play_in_shares(&mut self, lines: &[u8], all_scores: &mut VecDeque<Score>) -> usize {
        let pool = self.pool.get_or_insert_with(|| Pool::new(self.threads));
        if pool.threads() == 1 {
            return self.engines[0].play_lines(lines, all_scores);
        }
        while self.engines.len() < pool.threads() {
            self.engines.push(self.engines[0].clone());
        }
        let shares = split_into_shares(lines);
        let played = pool.map_with(&mut self.engines, &shares, |engines, share| {
            let mut scores = VecDeque::new();
            (engines.play_lines(share, &mut scores), scores)
        });
        let mut total = 0;
        for (share, (used, mut scores)) in shares.iter().zip(played) {
            all_scores.append(&mut scores);
            total += used;
            if used < share.len() {
                break;
            }
        }
        total
    }
}

fn split_into_shares(mut lines: &[u8]) -> Vec<&[u8]> {
    let mut shares = Vec::new();
    while !lines.is_empty() {
        let line_end = lines.get(SHARE..).and_then(|tail| memchr::memchr(b'\n', tail));
        let (share, rest) = lines.split_at(line_end.map_or(lines.len(), |end| SHARE + end + 1));
        shares.push(share);
        lines = rest;
    }
    shares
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
