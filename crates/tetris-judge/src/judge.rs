//! Running a program on cases, and reporting a short game that it fails.

use std::fmt::{self, Display};
use std::mem::discriminant;
use std::process::ExitStatus;
use std::slice;
use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};
use thiserror::Error;

use crate::process::{Heard, quoted};
use crate::shrink::shrink;
use crate::{Case, Exercise, Program, RunError};

/// A failing game with fewer moves than this ends the search for a shorter one.
const SHORT_ENOUGH: usize = 15;
/// The failing games that are shrunk at most.
const MOST_FAILURES: usize = 6;
/// After this long from the first failure, the shortest so far is reported.
const SHRINKING_TIME: Duration = Duration::from_secs(30);
/// The output that is allowed, beside what the answers take.
const SPARE_OUTPUT: usize = 64 << 10;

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
}

/// What a program did in place of printing the right answer.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It printed this number.
    #[error("it printed {0}")]
    Wrong(i128),
    /// It failed, and this is the end of its standard error.
    #[error("it ended with {0}{last}", last = last_words(.1))]
    Crashed(ExitStatus, String),
    /// It was still running at the time limit.
    #[error("it was still running after {0:?}")]
    Hung(Duration),
    /// It printed far more than the answers.
    #[error("it printed far more than the answer, and was stopped")]
    Flooded,
    /// It printed this in place of one number.
    #[error("it printed {0}, and not one number on a line")]
    Unreadable(String),
}

impl Verdict {
    fn name(&self) -> &'static str {
        match self {
            Self::Wrong(_) => "wrong",
            Self::Crashed(..) => "crashed",
            Self::Hung(_) => "hung",
            Self::Flooded => "flooded",
            Self::Unreadable(_) => "unreadable",
        }
    }
}

pub(crate) fn last_words(errors: &str) -> String {
    let lines = errors.lines().map(tetris_notation::printable);
    lines.map(|line| format!("\n  {line}")).collect()
}

/// A game that a program fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The game.
    pub case: Case,
    /// What the program did.
    pub verdict: Verdict,
    /// If the game alone passes, the games that must come before it in the same run.
    pub earlier: Vec<Case>,
}

/// How a program did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It answered so many games, all rightly.
    Passed(usize),
    /// It did not.
    Failed(Box<Failure>),
}

impl Judge {
    /// A judge that starts the program once for each game.
    pub fn new(program: Program, exercise: Exercise) -> Self {
        Self { program, exercise, batch: false }
    }

    /// Runs the program on the cases.
    ///
    /// # Errors
    /// If it cannot be started, or the work is cancelled.
    pub fn run(&self, cases: &[Case]) -> Result<Judgement, RunError> {
        let mut shortest = None::<Failure>;
        let mut until = None;
        let mut rest = cases;
        for _ in 0..MOST_FAILURES {
            let Some((index, failure)) = self.first_failure(rest)? else { break };
            let until = *until.get_or_insert_with(|| Instant::now() + SHRINKING_TIME);
            let failure = self.shrunk(failure, until)?;
            let is_final = !failure.can_shrink() || failure.case.moves.len() < SHORT_ENOUGH;
            shortest = shortest.into_iter().chain([failure]).min_by_key(|it| it.case.moves.len());
            if is_final || Instant::now() > until {
                break;
            }
            rest = &rest[index + 1..];
        }
        Ok(shortest.map_or(Judgement::Passed(cases.len()), |it| Judgement::Failed(Box::new(it))))
    }

    fn first_failure(&self, cases: &[Case]) -> Result<Option<(usize, Failure)>, RunError> {
        let found = |index: usize, verdict, earlier: &[Case]| {
            Ok(Some((
                index,
                Failure { case: cases[index].clone(), verdict, earlier: earlier.to_vec() },
            )))
        };
        let mut in_batch = None;
        if self.batch && !cases.is_empty() {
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

    fn shrunk(&self, mut failure: Failure, until: Instant) -> Result<Failure, RunError> {
        if !failure.can_shrink() {
            return Ok(failure);
        }
        // With fewer moves a stack can grow taller than the program was promised.
        let most_rows = self.exercise.rows.max(failure.case.peak);
        let mut error = None;
        shrink(failure.case.moves.clone(), |moves| {
            let Some(case) =
                self.exercise.case(moves.to_vec()).filter(|case| case.peak <= most_rows)
            else {
                return Some(false);
            };
            if Instant::now() > until {
                return None;
            }
            let verdict =
                self.run_once(slice::from_ref(&case)).map_err(|it| error = Some(it)).ok()?;
            let same_kind =
                verdict.filter(|(_, it)| discriminant(it) == discriminant(&failure.verdict));
            Some(
                same_kind
                    .map(|(_, verdict)| failure = Failure { case, verdict, earlier: Vec::new() })
                    .is_some(),
            )
        });
        error.map_or(Ok(failure), Err)
    }

    /// The first of the cases that one run does not answer rightly.
    fn run_once(&self, cases: &[Case]) -> Result<Option<(usize, Verdict)>, RunError> {
        let in_argument =
            !self.batch && self.program.command.iter().any(|argument| argument == "{}");
        let deadline = self.program.deadline();
        let mut running = self.program.start(in_argument.then_some(&cases[0].text))?;
        if !in_argument {
            running.send(cases.iter().map(|case| format!("{}\n", case.text)).collect());
        }
        running.close_input();

        let mut room = SPARE_OUTPUT + 32 * cases.len();
        let mut lines = Vec::new();
        let hung = Verdict::Hung(self.program.time_limit);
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
        Ok(compare(cases, &lines, ending))
    }
}

/// `ending` is how the run went wrong, if it did. That explains more than what was printed last.
fn compare(cases: &[Case], lines: &[String], ending: Option<Verdict>) -> Option<(usize, Verdict)> {
    let number = |line: &String| line.trim().trim_start_matches('\u{feff}').parse::<i128>().ok();
    let right = cases
        .iter()
        .zip(lines)
        .take_while(|(case, line)| number(line) == Some(case.answer.into()))
        .count();
    let index = right.min(cases.len() - 1);
    let verdict = match lines.get(right) {
        _ if ending.is_some() => ending?,
        None if right == cases.len() => return None,
        None => Verdict::Unreadable("nothing".to_owned()),
        Some(_) if lines.len() > cases.len() => {
            Verdict::Unreadable(quoted(&lines[index..].concat().replace('\n', " ")))
        }
        Some(line) => {
            number(line).map_or_else(|| Verdict::Unreadable(quoted(line)), Verdict::Wrong)
        }
    };
    Some((index, verdict))
}

impl Failure {
    /// A hang would cost the whole time limit at each step, and the other verdicts are not about the game.
    fn can_shrink(&self) -> bool {
        self.earlier.is_empty() && matches!(self.verdict, Verdict::Wrong(_) | Verdict::Crashed(..))
    }
}

impl Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Failure { case, verdict, earlier } = match self {
            Self::Passed(games) => return write!(f, "right on all {games} games"),
            Self::Failed(failure) => &**failure,
        };
        match verdict {
            Verdict::Wrong(got) => writeln!(f, "wrong: expected {}, got {got}", case.answer)?,
            other => writeln!(f, "{}: expected {}, but {other}", other.name(), case.answer)?,
        }
        if !earlier.is_empty() {
            writeln!(
                f,
                "It gets the last of these games right alone, but not after the others in one run."
            )?;
        }
        for case in earlier.iter() {
            writeln!(f, "{}", case.text)?;
        }
        f.write_str(&case.text)
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Json<'a> {
            Passed {
                answer: &'a str,
                games: usize,
            },
            Failed {
                answer: &'a str,
                verdict: &'a str,
                moves: &'a str,
                expected: u64,
                got: Option<i128>,
                reason: String,
                earlier: Vec<&'a str>,
            },
        }
        let json = match self {
            Self::Passed(games) => Json::Passed { answer: "yes", games: *games },
            Self::Failed(failure) => Json::Failed {
                answer: "no",
                verdict: failure.verdict.name(),
                moves: &failure.case.text,
                expected: failure.case.answer,
                got: if let Verdict::Wrong(got) = failure.verdict { Some(got) } else { None },
                reason: failure.verdict.to_string(),
                earlier: failure.earlier.iter().map(|case| &case.text[..]).collect(),
            },
        };
        json.serialize(serializer)
    }
}
