//! A program's mark: every case is run, whatever has failed before.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::session::Session;
use super::{Failure, Judge, Verdict};
use crate::{Case, RunError};

/// A failure in a batch has the games after it run again, so a batch is kept to so many.
const MOST_IN_A_BATCH: usize = 200;
/// The time to shrink the game of each kind of failure.
const SHRINKING_TIME: Duration = Duration::from_secs(5);

/// How a program did on all the cases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The cases that it answered rightly.
    pub passed: usize,
    /// All the cases.
    pub total: usize,
    /// Those that were not run, since it had done nothing but hang.
    pub untried: usize,
    /// Each kind of failure that it had, in the order of [`Verdict::NAMES`].
    pub failures: Vec<Fault>,
}

/// The cases that failed in one way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// How many.
    pub count: usize,
    /// A short game that fails so.
    #[serde(flatten)]
    pub example: Failure,
}

impl Mark {
    fn add(&mut self, failure: Failure) {
        let length = |it: &Failure| (it.earlier.len(), it.case.moves.len());
        match self
            .failures
            .iter_mut()
            .find(|it| it.example.verdict.name() == failure.verdict.name())
        {
            None => self.failures.push(Fault { count: 1, example: failure }),
            Some(fault) => {
                fault.count += 1;
                if length(&failure) < length(&fault.example) {
                    fault.example = failure;
                }
            }
        }
    }
}

impl Judge {
    /// Runs the program on every case. After three hangs, a game gets only ten times as long as
    /// the slowest run that ended, and if none has ended the rest are not tried.
    ///
    /// # Errors
    /// If it cannot be started, or the work is cancelled.
    pub fn mark(&self, cases: &[Case]) -> Result<Mark, RunError> {
        let several = self.several_lines(cases);
        let total = cases.len() + usize::from(several.is_some());
        let mut mark = Mark { passed: 0, total, untried: 0, failures: Vec::new() };
        let mut session = Session::new(self);
        let mut rest = cases;
        while !rest.is_empty() && !session.is_hopeless() {
            let some = &rest[..rest.len().min(MOST_IN_A_BATCH)];
            let failed = session.first_failure(some)?;
            let passed = failed.as_ref().map_or(some.len(), |(index, _)| *index);
            mark.passed += passed;
            rest = &rest[passed + usize::from(failed.is_some())..];
            failed.into_iter().for_each(|(_, failure)| mark.add(failure));
        }
        if let Some(several) = several.filter(|_| !session.is_hopeless()) {
            match session.failure_in_one_run(several)? {
                Some(failure) => mark.add(failure),
                None => mark.passed += 1,
            }
        }
        mark.untried = total - mark.passed - mark.failures.iter().map(|it| it.count).sum::<usize>();
        for Fault { example, .. } in &mut mark.failures {
            *example = session.shrunk(example.clone(), Instant::now() + SHRINKING_TIME)?;
        }
        let place = |fault: &Fault| {
            Verdict::NAMES.iter().position(|&it| it == fault.example.verdict.name())
        };
        mark.failures.sort_by_key(place);
        Ok(mark)
    }
}

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "passed {} of {}", self.passed, self.total)?;
        for Fault { count, example } in &self.failures {
            write!(f, ", {} {count}", example.verdict.name())?;
        }
        if self.untried > 0 {
            write!(f, ", not tried {}", self.untried)?;
        }
        self.failures.iter().try_for_each(|fault| write!(f, "\n\n{}", fault.example))
    }
}
