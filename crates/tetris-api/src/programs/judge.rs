//! `judge`.

use std::path::PathBuf;

use tetris_engine::Board;
use tetris_judge::{Case, Exercise, Judgement, Program, ReadError, RunError, Verifier};
use tetris_notation::list::Notation;
use tetris_render::Style;

use super::class::{Class, EACH, Marked, is_full};
use crate::answer::Answer;
use crate::error::{Error, Result, ensure};
use crate::host::Host;
use crate::input::{Source, cannot_read};
use crate::job::{Command, Job, perform};
use crate::key::Key;
use crate::print::{Data, Format, Look, Play, Print, Printer, game_as_text};
use crate::report::Status;
use crate::request::options::{CaseOptions, ExerciseOptions, diagnose, needs};

/// A longer game is shown only at its end.
const MOST_STEPS: usize = 60;
/// The rows that the exercise in the fixed notation allows.
const FIXED_EXERCISE_ROWS: u32 = 100;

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
    /// Runs every case and gives a mark, with a short game for each kind of failure.
    pub keep_going: bool,
    /// Marks each of these files, in one table. Its name stands for `{program}` in the command, or
    /// if that is empty is the command.
    pub each: Vec<PathBuf>,
    /// Which new cases to make. In the fixed notation some games follow them that are tall, long, or
    /// several in one run.
    pub cases: CaseOptions,
    /// Holds those further games to the default height too, where they would use 100 rows.
    pub keeps_to_height: bool,
    /// What the program is asked to do.
    pub exercise: ExerciseOptions,
    /// One of [`Judge::FORMATS`].
    pub format: Option<Format>,
}

impl Judge {
    /// The forms that the result can take. CSV is a table of marks.
    pub const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv];

    /// Judges `program` on the default cases.
    pub fn new(program: Program) -> Self {
        Self {
            program,
            games: None,
            batch: false,
            keep_going: false,
            each: Vec::new(),
            keeps_to_height: false,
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
        Look::new(self.format.unwrap_or(usual), Self::FORMATS)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let has =
            |blank| self.program.command.iter().any(|it| it.to_string_lossy().contains(blank));
        let has_blank = self.program.command.iter().any(|argument| argument == "{}");
        ensure(
            !(self.batch && has_blank),
            "--batch gives the games on standard input, so {} stands for nothing",
        )?;
        ensure(
            !self.program.command.is_empty() || !self.each.is_empty(),
            "name a program after --",
        )?;
        ensure(
            self.each.is_empty() || self.program.command.is_empty() || has(EACH),
            "with --each, the command needs {program} where each file's name goes",
        )?;
        needs((EACH, has(EACH)), ("--each", !self.each.is_empty()))?;

        let (judge, cases) = self.prepare(job)?;
        let has_passed = if !self.each.is_empty() || job.look.format == Format::Csv {
            let class = Class::mark(&judge, &self.each, &cases, job.notes)?;
            let has_passed = class.has_passed();
            job.results.put(class)?;
            has_passed
        } else if self.keep_going {
            let mark = judge.mark(&cases)?;
            let has_passed = is_full(&mark);
            job.results.put(Data(Marked::from(mark)))?;
            has_passed
        } else {
            let judgement = judge.run(&cases)?;
            let has_passed = matches!(judgement, Judgement::Passed(_));
            job.results.put(Judged { judgement, notation: judge.exercise.notation })?;
            has_passed
        };
        Ok(if has_passed { Status::Done } else { Status::No })
    }
}

impl Judge {
    fn prepare(&self, job: &mut Job<'_>) -> Result<(tetris_judge::Judge, Vec<Case>)> {
        let exercise = self.cases.exercise(&self.exercise)?;
        let mut judge = tetris_judge::Judge::new(self.program.clone(), exercise);
        judge.batch = self.batch;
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
            if exercise.notation == Notation::Fixed {
                if !self.keeps_to_height && exercise.rows == Exercise::default().rows {
                    judge.exercise.rows = FIXED_EXERCISE_ROWS;
                }
                cases.extend(judge.exercise.probes(self.cases.seed));
                judge.tries_several_lines = true;
            }
        }
        for source in texts {
            cases.extend(read_cases(source, exercise)?);
        }
        Ok((judge, cases))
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

struct Judged {
    judgement: Judgement,
    notation: Notation,
}

impl Print for Judged {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let Self { judgement, notation } = self;
        match (printer.look.format, judgement) {
            (Format::Json, _) => printer.json(judgement),
            (Format::Text, Judgement::Passed(_)) => printer.line(judgement),
            (Format::Text, Judgement::Failed(failure)) => {
                let moves = &failure.case.moves;
                let mut style = Style::default();
                style.steps = moves.len() <= MOST_STEPS;
                if *notation == Notation::Fixed {
                    style.spelling = Some(|mv| Notation::Fixed.spell(mv).unwrap_or_default());
                }
                let game = game_as_text(Play::of_drops(Board::default(), moves), &style)?;
                printer.line(&format_args!("{judgement}\n\n{game}"))
            }
            _ => Err(printer.no_such_form()),
        }
    }
}
