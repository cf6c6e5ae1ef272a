//! Running a program on cases, and reporting a short game that it fails.

mod mark;
mod reading;
mod session;
mod shrink;
mod verdict;

use std::time::{Duration, Instant};

pub use self::mark::{Fault, Mark};
use self::session::Session;
pub use self::verdict::{Failure, Judgement, Verdict};
use crate::{Case, Exercise, Program, RunError};

/// A failing game with fewer moves than this ends the search for a shorter one.
const SHORT_ENOUGH: usize = 11;
/// The failing games that are shrunk at most.
const MOST_FAILURES: usize = 6;
/// After this long from the first failure, the shortest so far is reported.
const SHRINKING_TIME: Duration = Duration::from_secs(30);

/// A program, and how it is given its games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judge {
    /// The program. It gets a game in place of an argument `{}`, or else on standard input.
    pub program: Program,
    /// The task.
    pub exercise: Exercise,
    /// Whether one run gets all the games, one a line on standard input.
    pub batch: bool,
    /// Whether a program that reads standard input must also answer a few games in one run, as one
    /// more case.
    pub tries_several_lines: bool,
}

impl Judge {
    /// A judge that starts the program once for each game.
    pub fn new(program: Program, exercise: Exercise) -> Self {
        Self { program, exercise, batch: false, tries_several_lines: false }
    }

    /// Runs the program on the cases, up to its first failures.
    ///
    /// # Errors
    /// If it cannot be started, or the work is cancelled.
    pub fn run(&self, cases: &[Case]) -> Result<Judgement, RunError> {
        let mut session = Session::new(self);
        let mut shortest = None::<Failure>;
        let mut until = None;
        let mut rest = cases;
        for _ in 0..MOST_FAILURES {
            let Some((index, failure)) = session.first_failure(rest)? else { break };
            let until = *until.get_or_insert_with(|| Instant::now() + SHRINKING_TIME);
            let failure = session.shrunk(failure, until)?;
            let is_final = !failure.can_shrink() || failure.case.moves.len() < SHORT_ENOUGH;
            shortest = shortest.into_iter().chain([failure]).min_by_key(|it| it.case.moves.len());
            if is_final || Instant::now() > until {
                break;
            }
            rest = &rest[index + 1..];
        }
        let several = self.several_lines(cases);
        if let (None, Some(several)) = (&shortest, several) {
            shortest = session.failure_in_one_run(several)?;
        }
        let passed = Judgement::Passed(cases.len() + usize::from(several.is_some()));
        Ok(shortest.map_or(passed, |it| Judgement::Failed(Box::new(it))))
    }

    /// Whether the program gets its game as an argument.
    fn takes_argument(&self) -> bool {
        !self.batch && self.program.command.iter().any(|argument| argument == "{}")
    }

    /// The games to give in one run, if that is a case of its own.
    fn several_lines<'c>(&self, cases: &'c [Case]) -> Option<&'c [Case]> {
        let is_a_case = self.tries_several_lines && !self.batch && !self.takes_argument();
        (is_a_case && cases.len() > 1).then(|| &cases[..cases.len().min(3)])
    }
}
