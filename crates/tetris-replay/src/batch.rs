//! Lines that are written alike, each a game, played without the scanner and on several threads.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use tetris_engine::{HardDrop, LaneMove, Lanes, Score, Tally};
use tetris_geometry::Width;
use tetris_notation::line_ends::{first_usual_line, usual_lines};
use tetris_notation::list::{Layout, LineForm, Notation, Shortcut};
use tetris_search::Pool;

use crate::Options;
use crate::drops::play_run;

/// The bytes in one thread's task.
const SHARE: usize = 64 << 10;
/// The most lines to leave to the scanner before looking for a form again.
const LONGEST_WAIT: u32 = 256;

pub(crate) struct Batcher {
    notation: Notation,
    layout: Layout,
    width: Width,
    /// One for each thread.
    engines: Vec<Engines>,
    threads: Option<NonZeroUsize>,
    /// Started on first need.
    pool: Option<Pool>,
    form: Option<LineForm>,
    /// The bytes of games in that form since the last line that was not one.
    streak: usize,
    /// Lines left to the scanner, of a wait that doubles while lines have no common form.
    wait_left: u32,
    wait: u32,
}

impl Batcher {
    pub(crate) fn new(options: &Options) -> Self {
        let &Options { notation, layout, threads, .. } = options;
        let width = options.start.width();
        let lane_moves = || Shortcut::new(notation, width, LaneMove::new);
        let engines = Engines {
            tally: Tally::new(options.start.clone()),
            drops: Shortcut::new(notation, width, HardDrop::new),
            lanes: Lanes::new(&options.start).map(|lanes| (lanes, lane_moves())),
        };
        Self {
            notation,
            layout,
            width,
            engines: vec![engines],
            threads,
            pool: None,
            form: None,
            streak: 0,
            wait_left: 0,
            wait: 0,
        }
    }

    pub(crate) fn uses_threads(&self) -> bool {
        self.engines.len() > 1
    }

    /// Plays games from the start of `input` while they are written alike, and returns the bytes used.
    /// If other threads take part, this one first does `meanwhile`.
    pub(crate) fn play(
        &mut self,
        input: &[u8],
        scores: &mut VecDeque<Score>,
        meanwhile: impl FnOnce(),
    ) -> usize {
        // Work past a line of another form is thrown away, so risk no more than has gone well.
        let input = &input[..input.len().min((2 * self.streak).max(SHARE))];
        let lines = usual_lines(input);
        if lines.is_empty() {
            return 0;
        }
        let Some(form) = self.form.take().or_else(|| self.look_for_form(lines)) else { return 0 };
        let used = if lines.len() > SHARE {
            self.play_in_shares(lines, &form, scores, meanwhile)
        } else {
            self.engines[0].play_lines(lines, &form, scores)
        };
        if used > 0 {
            self.wait = 0;
            self.wait_left = 0;
        }
        let has_held = used == lines.len();
        self.form = has_held.then_some(form);
        self.streak = if has_held { (self.streak + used).min(usize::MAX / 4) } else { 0 };
        used
    }

    fn look_for_form(&mut self, lines: &[u8]) -> Option<LineForm> {
        if self.wait_left > 0 {
            self.wait_left -= 1;
            return None;
        }
        self.wait_left = self.wait;
        self.wait = (2 * self.wait + 1).min(LONGEST_WAIT);
        LineForm::of(first_usual_line(lines)?, self.notation, self.layout, self.width)
    }

    fn play_in_shares(
        &mut self,
        lines: &[u8],
        form: &LineForm,
        all_scores: &mut VecDeque<Score>,
        meanwhile: impl FnOnce(),
    ) -> usize {
        let pool = self.pool.get_or_insert_with(|| Pool::new(self.threads));
        if pool.threads() == 1 {
            return self.engines[0].play_lines(lines, form, all_scores);
        }
        while self.engines.len() < pool.threads() {
            self.engines.push(self.engines[0].clone());
        }
        let shares = split_into_shares(lines);
        let play = |engines: &mut Engines, share: &&[u8]| {
            let mut scores = VecDeque::new();
            (engines.play_lines(share, form, &mut scores), scores)
        };
        let played = pool.map_meanwhile(&mut self.engines, &shares, play, meanwhile);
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
        let overhang = lines.get(SHARE..).and_then(first_usual_line);
        let (share, rest) = lines.split_at(overhang.map_or(lines.len(), |line| SHARE + line.len()));
        shares.push(share);
        lines = rest;
    }
    shares
}

/// What one thread plays with.
#[derive(Clone)]
struct Engines {
    tally: Tally,
    drops: Box<Shortcut<HardDrop>>,
    lanes: Option<(Lanes, Box<Shortcut<LaneMove>>)>,
}

impl Engines {
    /// Plays lines while they have the form and are legal, and returns the bytes used.
    fn play_lines(&mut self, lines: &[u8], form: &LineForm, scores: &mut VecDeque<Score>) -> usize {
        let mut used = 0;
        let mut taken = Vec::new();
        loop {
            taken.clear();
            let mut lane_scores = self.play_in_lanes(&lines[used..], form, &mut taken);
            if taken.is_empty() {
                taken.extend(first_usual_line(&lines[used..]));
            }
            for line in &taken {
                // The lanes leave out games that are tall or long.
                let in_lane = lane_scores.as_mut().and_then(Iterator::next).flatten();
                let Some(score) = in_lane.or_else(|| self.play_alone(line, form)) else {
                    return used;
                };
                scores.push_back(score);
                used += line.len();
            }
            if taken.is_empty() {
                return used;
            }
        }
    }

    /// The scores of as many of the first lines as the lanes can take, which are added to `taken`.
    fn play_in_lanes<'a>(
        &mut self,
        mut lines: &'a [u8],
        form: &LineForm,
        taken: &mut Vec<&'a [u8]>,
    ) -> Option<impl Iterator<Item = Option<Score>> + use<>> {
        let (lanes, shortcut) = self.lanes.as_mut()?;
        while !lanes.is_full()
            && let Some(line) = first_usual_line(lines)
            && let Some(text) = form.inside(line)
            && add_game(lanes, shortcut, text, form).is_some()
        {
            taken.push(line);
            lines = &lines[line.len()..];
        }
        Some(lanes.play())
    }

    fn play_alone(&mut self, line: &[u8], form: &LineForm) -> Option<Score> {
        let text = form.inside(line)?;
        self.tally.restart();
        let rest = play_run(&mut self.tally, &mut self.drops, text, form.gap());
        let last = self.drops.only_move(rest)?;
        self.tally.play_all(&mut [last.into()].into_iter()).ok()?;
        Some(self.tally.score())
    }
}

/// Gives a lane the game in `text`, if that is all moves and gaps. It is not inlined, so that its loop has every register.
#[inline(never)]
fn add_game(
    lanes: &mut Lanes,
    shortcut: &mut Shortcut<LaneMove>,
    text: &[u8],
    form: &LineForm,
) -> Option<()> {
    let places = shortcut.count_in_fours(text, form.gap()).and_then(|moves| lanes.add_game(moves));
    match places.map(|places| shortcut.read_in_fours(text, form.gap(), places)) {
        Some(true) => return Some(()),
        Some(false) => lanes.take_back(),
        None => {}
    }
    let mut run = shortcut.run(text, form.gap());
    run.known(|known| lanes.add_moves(known.copied()));
    lanes.add_moves(&mut run);
    let rest = run.rest();
    lanes.add_moves([shortcut.only_move(rest)?].into_iter());
    lanes.end_game();
    Some(())
}
