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
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[non_exhaustive]
pub struct Judging {
    /// The program. It gets a game in place of an argument `{}`, or else on standard input.
    #[cfg_attr(feature = "clap", arg(skip = Program::new([""; 0])))]
    pub program: Program,
    /// Games to use in place of new cases. The host may stream them as [`Key::Cases`].
    #[cfg_attr(feature = "clap", arg(skip))]
    pub games: Option<String>,
    /// Start the program once, with a game on each line of its input
    #[cfg_attr(feature = "clap", arg(long))]
    pub batch: bool,
    /// Run every case, and give a mark with a short game for each kind of failure
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep_going: bool,
    /// Mark each FILE, in one table. It is the program, or stands for {program} in it
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", num_args = 1..))]
    pub each: Vec<PathBuf>,
    /// Which new cases to make. In the fixed notation some games follow them that are tall, long, or
    /// several in one run, and use 100 rows unless a height is given.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub cases: CaseOptions,
    /// What the program is asked to do.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub exercise: ExerciseOptions,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, Some("A table of marks"))))]
    pub format: Option<Format>,
}

impl Judging {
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
        perform(self, host)
    }
}

impl Command for Judging {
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

impl Judging {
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
                if self.cases.height.is_none() {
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
            (Format::Text, Judgement::Failed(failure)) if failure.is_of_any_game => {
                printer.line(judgement)
            }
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
