//! The runs of one program.

use std::mem::discriminant;
use std::slice;
use std::time::{Duration, Instant};

use tetris_geometry::{Move, Piece, Turns};

use super::reading::compare;
use super::shrink::shrink;
use super::{Failure, Judge, Verdict};
use crate::process::{Heard, deadline_in};
use crate::{Case, RunError};

/// The output that is allowed, beside what the answers take.
const SPARE_OUTPUT: usize = 64 << 10;
/// After so many hangs, a program is no longer given the whole time limit for a game.
const PATIENCE: usize = 3;
/// It then gets so many times as long as its slowest run that ended, and at least [`LEAST_TIME`].
const SLACK: u32 = 10;
const LEAST_TIME: Duration = Duration::from_millis(500);

pub(super) struct Session<'a> {
    judge: &'a Judge,
    hangs: usize,
    /// The longest that a run took which ended by itself.
    slowest: Option<Duration>,
}

impl<'a> Session<'a> {
    pub(super) fn new(judge: &'a Judge) -> Self {
        Self { judge, hangs: 0, slowest: None }
    }

    /// Whether the program has done nothing but hang, so that more runs would only waste time.
    pub(super) fn is_hopeless(&self) -> bool {
        self.hangs >= PATIENCE && self.slowest.is_none()
    }

    pub(super) fn first_failure(
        &mut self,
        cases: &[Case],
    ) -> Result<Option<(usize, Failure)>, RunError> {
        let found = |index: usize, verdict, earlier: &[Case]| {
            Ok(Some((index, Failure::new(cases[index].clone(), verdict, earlier))))
        };
        let mut in_batch = None;
        if self.judge.batch && !cases.is_empty() {
            in_batch = self.run_once(cases)?;
            if in_batch.is_none() {
                return Ok(None);
            }
        }
        // A program that buffers its output loses answers when it fails, so the culprit may come later.
        let first_suspect = in_batch.as_ref().map_or(0, |(index, _)| *index);
        let is_certain = matches!(in_batch, Some((_, Verdict::Wrong(_))));
        for index in (first_suspect..cases.len()).take(if is_certain { 1 } else { usize::MAX }) {
            if let Some((_, verdict)) = self.run_once(&cases[index..=index])? {
                return found(index, verdict, &[]);
            }
        }
        // Something is left over from one game to the next.
        let Some((index, verdict)) = in_batch else { return Ok(None) };
        let first = index.saturating_sub(1);
        match self.run_once(&cases[first..=index])? {
            Some((_, verdict)) => found(index, verdict, &cases[first..index]),
            None => found(index, verdict, &cases[..index]),
        }
    }

    /// The first game that fails when all are given in one run. It is to blame on the others only
    /// if it passes alone.
    pub(super) fn failure_in_one_run(
        &mut self,
        cases: &[Case],
    ) -> Result<Option<Failure>, RunError> {
        let Some((index, verdict)) = self.run_once(cases)? else { return Ok(None) };
        // With more to come, even the first may fail, as when all the input is read as one game.
        let index = index.max(1);
        let case = cases[index].clone();
        Ok(Some(match self.run_once(slice::from_ref(&case))? {
            Some((_, alone)) => Failure::new(case, alone, &[]),
            None => {
                let again = self.run_once(&cases[..=index])?;
                let verdict = again.map_or(verdict, |(_, verdict)| verdict);
                Failure::new(case, verdict, &cases[..index])
            }
        }))
    }

    /// A shorter or simpler game that fails in the same way.
    pub(super) fn shrunk(
        &mut self,
        mut failure: Failure,
        until: Instant,
    ) -> Result<Failure, RunError> {
        if let Some(of_any_game) = self.failure_of_any_game(&failure)? {
            return Ok(of_any_game);
        }
        if !failure.can_shrink() {
            return Ok(failure);
        }
        let exercise = self.judge.exercise;
        // With other moves a stack can grow taller than the program was promised.
        let most_rows = exercise.rows.max(failure.case.peak);
        let mut error = None;
        shrink(failure.case.moves.clone(), &mut |moves| {
            let Some(case) = exercise.case(moves.to_vec()).filter(|case| case.peak <= most_rows)
            else {
                return Some(false);
            };
            if Instant::now() > until {
                failure.may_be_shorter = true;
                return None;
            }
            match self.run_once(slice::from_ref(&case)).map_err(|it| error = Some(it)).ok()? {
                Some((_, verdict)) if discriminant(&verdict) == discriminant(&failure.verdict) => {
                    failure = Failure::new(case, verdict, &[]);
                    Some(true)
                }
                _ => Some(false),
            }
        });
        error.map_or(Ok(failure), Err)
    }

    /// The same failure on the simplest game, if the program gives no answer to that either.
    fn failure_of_any_game(&mut self, failure: &Failure) -> Result<Option<Failure>, RunError> {
        // A hang would cost the whole time limit again.
        if matches!(failure.verdict, Verdict::Wrong(_) | Verdict::Hung(_)) {
            return Ok(None);
        }
        let one_square = vec![Move::new(Piece::O, Turns::Zero, 0)];
        let Some(case) = self.judge.exercise.case(one_square) else { return Ok(None) };
        let verdict = self.run_once(slice::from_ref(&case))?.map(|(_, verdict)| verdict);
        let same = verdict.filter(|it| discriminant(it) == discriminant(&failure.verdict));
        Ok(same.map(|verdict| Failure { is_of_any_game: true, ..Failure::new(case, verdict, &[]) }))
    }

    fn time_limit(&self, games: usize) -> Duration {
        let given = self.judge.program.time_limit;
        match self.slowest {
            Some(slowest) if self.hangs >= PATIENCE && games == 1 => {
                (slowest * SLACK).max(LEAST_TIME).min(given)
            }
            _ => given,
        }
    }

    /// The first of the cases that one run does not answer rightly.
    fn run_once(&mut self, cases: &[Case]) -> Result<Option<(usize, Verdict)>, RunError> {
        let in_argument = self.judge.takes_argument();
        let time_limit = self.time_limit(cases.len());
        let started = Instant::now();
        let deadline = deadline_in(time_limit);
        let mut running = self.judge.program.start(in_argument.then_some(&cases[0].text))?;
        if !in_argument {
            running.send(cases.iter().map(|case| format!("{}\n", case.text)).collect());
        }
        running.close_input();

        let mut room = SPARE_OUTPUT + 64 * cases.len();
        let mut lines = Vec::new();
        let hung = Verdict::Hung(time_limit);
        let ending = loop {
            match running.hear(deadline)? {
                Heard::Line(line) if line.len() <= room => {
                    room -= line.len();
                    lines.extend((!line.trim().is_empty()).then_some(line));
                }
                Heard::Line(_) | Heard::LongLine => return Ok(Some((0, Verdict::Flooded))),
                Heard::TimeUp => break Some(hung),
                Heard::End => match running.wait(deadline)? {
                    Some(status) if status.success() => break None,
                    Some(status) => break Some(Verdict::Crashed(status, running.last_errors())),
                    None => break Some(hung),
                },
            }
        };
        match ending {
            Some(Verdict::Hung(_)) => self.hangs += 1,
            _ => self.slowest = self.slowest.max(Some(started.elapsed())),
        }
        Ok(compare(cases, lines, ending))
    }
}

#[cfg(unix)]
#[test]
fn a_search_for_a_shorter_game_says_when_its_time_ran_out() {
    let exercise = crate::Exercise::default();
    let judge = Judge::new(crate::Program::new(["echo", "99"]), exercise);
    let squares = [0, 2, 4].map(|column| Move::new(Piece::O, Turns::Zero, column));
    let failure = Failure::new(exercise.case(squares.to_vec()).unwrap(), Verdict::Wrong(99), &[]);
    let shrunk = |until| Session::new(&judge).shrunk(failure.clone(), until).unwrap();
    let cut_short = shrunk(Instant::now() - Duration::from_millis(1));
    assert!(cut_short.to_string().contains("ran out of time"));
    let finished = shrunk(Instant::now() + Duration::from_secs(3600));
    assert!(!finished.may_be_shorter && finished.case.moves.len() == 1);
}
