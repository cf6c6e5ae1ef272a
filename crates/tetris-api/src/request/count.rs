//! `count`, the main job.

use std::io::Write;

use serde::{Deserialize, Serialize};
use tetris_replay::{Event, Game};

use super::options::{BoardOptions, GameOptions, Measure, MovementOptions, Seen, at_most_one};
use crate::error::Result;
use crate::games::{Placeholder, replay_options};
use crate::job::{Command, Job};
use crate::print::{Data, Format, Look, Print, Printer, Step, Trace, write_number};
use crate::report::Status;

/// The completed lines of each game. A result has `moves`, `lines` and `height`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Count {
    /// The games.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub games: GameOptions,
    /// The board on which each starts.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub board: BoardOptions,
    /// How a move with a row may get there.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: MovementOptions,
    /// The number to print for each game
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub report: Measure,
    /// Print a line for each move instead: its cells and the rows it cleared
    #[cfg_attr(feature = "clap", arg(long))]
    pub trace: bool,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Format::DATA, None)))]
    pub format: Option<Format>,
}

impl Command for Count {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Format::DATA)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        at_most_one(&[("--trace", self.trace), ("--report", self.report != Measure::Lines)])?;
        let has_board = self.board.is_given(job);
        let start = self.board.start(job)?.without_colours();
        let mut options = replay_options(start, self.movement.steering(job)?);
        options.follow_moves = self.trace;
        let mut trace = Trace::default();
        self.games.play(options, (&self.board, has_board), job, |seen, job| match seen {
            Seen::Event(Event::Move(landing), replay) => {
                job.results.put(trace.step(landing, replay.board().height()))
            }
            Seen::Event(Event::Game(_), _) if self.trace => {
                trace.end_game();
                Ok(())
            }
            Seen::Event(Event::Game(game), _) => job.results.put(Scored(game, self.report)),
            Seen::Event(..) => Ok(()),
            Seen::Bad(bad) => {
                trace.end_game();
                job.results.put(Data(Placeholder::from(bad)))
            }
        })?;
        Ok(Status::Done)
    }
}

/// A game, and which of its numbers stands for it in text.
struct Scored(Game, Measure);

impl Print for Scored {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        #[derive(Serialize)]
        struct Json {
            moves: u64,
            lines: u64,
            height: u32,
        }
        let &Self(Game { moves, lines, height, .. }, measure) = self;
        match (printer.look.format, measure) {
            (Format::Text, Measure::Lines) => write_number(lines, &mut printer.out)?,
            (Format::Text, Measure::Height) => write_number(height.into(), &mut printer.out)?,
            (Format::Json, _) => return printer.json(&Json { moves, lines, height }),
            _ => return Err(printer.no_such_form()),
        }
        Ok(printer.out.write_all(b"\n")?)
    }
}

impl Print for Step {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match printer.look.format {
            Format::Text => Ok(self.write_line(&mut printer.out)?),
            Format::Json => Ok(self.write_json_line(&mut printer.out)?),
            _ => Err(printer.no_such_form()),
        }
    }
}
