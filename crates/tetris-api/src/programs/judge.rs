//! `judge`.

use tetris_engine::Steering;
use tetris_judge::{Case, Exercise, Judgement, Program, ReadError, RunError, Verifier};

use crate::answer::Answer;
use crate::error::{Error, Result, ensure};
use crate::host::Host;
use crate::input::{Source, cannot_read};
use crate::job::{Command, Job, perform};
use crate::key::Key;
use crate::print::{Format, Look, Print, Printer, game_as_text};
use crate::report::Status;
use crate::request::options::{CaseOptions, ExerciseOptions, diagnose};

/// A longer game is shown only at its end.
const MOST_STEPS: usize = 60;

/// Runs a program on test cases, and shows a short game that it gets wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judge {
    /// The program. It gets a game in place of an argument `{}`, or else on standard input.
    pub program: Program,
    /// Games to use in place of new cases. The host may stream them as [`Key::Cases`].
    pub games: Option<String>,
    /// Starts the program once, with a game on each line of its input.
    pub batch: bool,
    /// Which new cases to make.
    pub cases: CaseOptions,
    /// What the program is asked to do.
    pub exercise: ExerciseOptions,
    /// Text or JSON.
    pub format: Option<Format>,
}

impl Judge {
    /// Judges `program` on the default cases.
    pub fn new(program: Program) -> Self {
        Self {
            program,
            games: None,
            batch: false,
            cases: CaseOptions::default(),
            exercise: ExerciseOptions::default(),
            format: None,
        }
    }

    /// A wrong program is an answer, with [`Status::No`].
    ///
    /// # Errors
    /// If the games cannot be read, or the program cannot be started or is cancelled.
    pub fn run(&self, host: Host<'_>) -> Result<Answer> {
        perform(self, Format::Text, host)
    }
}

impl Command for Judge {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Format::DATA)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let has_blank = self.program.command.iter().any(|argument| argument == "{}");
        ensure(
            !(self.batch && has_blank),
            "--batch gives the games on standard input, so {} stands for nothing",
        )?;
        let exercise = self.cases.exercise(&self.exercise)?;
        let texts = job.inputs.all(Key::Cases, self.games.as_slice());
        let mut cases = Vec::new();
        if texts.is_empty() {
            for case in self.cases.cases(exercise)? {
                if self.program.cancel.is_cancelled() {
                    return Err(RunError::Cancelled.into());
                }
                job.check_budget()?;
                cases.push(case);
            }
        }
        for source in texts {
            cases.extend(read_cases(source, exercise)?);
        }

        let mut judge = tetris_judge::Judge::new(self.program.clone(), exercise);
        judge.batch = self.batch;
        let judgement = judge.run(&cases)?;
        let has_passed = matches!(judgement, Judgement::Passed(_));
        job.results.put(judgement)?;
        Ok(if has_passed { Status::Done } else { Status::No })
    }
}

fn read_cases(source: Source<'_>, exercise: Exercise) -> Result<Vec<Case>> {
    let is_spreadsheet = source.habits.is_spreadsheet;
    let mut verifier = Verifier::new(exercise);
    verifier.table.is_spreadsheet = is_spreadsheet;
    let (origin, reader) = source.open()?;
    match verifier.read_cases(reader) {
        Ok(cases) if cases.is_empty() => Err(Error::new(format_args!("{origin} holds no game"))),
        Ok(cases) => Ok(cases),
        Err(ReadError::Game(bad)) => Err(diagnose(&origin, is_spreadsheet, &bad)),
        Err(error) => Err(cannot_read(&origin, error)),
    }
}

impl Print for Judgement {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match (printer.look.format, self) {
            (Format::Json, _) => printer.json(self),
            (Format::Text, Self::Passed(_)) => printer.line(self),
            (Format::Text, Self::Failed(failure)) => {
                let moves = &failure.case.moves;
                let game = game_as_text(moves, &Steering::SRS, moves.len() <= MOST_STEPS)?;
                printer.line(&format_args!("{self}\n\n{game}"))
            }
            _ => Err(printer.no_such_form()),
        }
    }
}
