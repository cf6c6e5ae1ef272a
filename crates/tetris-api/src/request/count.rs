//! `count`, the main job.

use std::io::Write;

use serde::{Deserialize, Serialize};
use tetris_replay::{Event, Game};

use super::options::{BoardOptions, GameOptions, Measure, MovementOptions, Seen, at_most_one};
use crate::error::Result;
use crate::job::{Command, Job};
use crate::print::{Data, Format, Look, Print, Printer};
use crate::report::Status;
use crate::work::games::{Placeholder, Score, replay_options};
use crate::work::line::write_number;
use crate::work::steps::{Step, Trace};

/// The completed lines of each game. A result has `moves`, `lines` and `height`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Count {
    /// The games.
    #[serde(flatten)]
    pub games: GameOptions,
    /// The board on which each starts.
    #[serde(flatten)]
    pub board: BoardOptions,
    /// How a move with a row may get there.
    #[serde(flatten)]
    pub movement: MovementOptions,
    /// The number that stands for a game in text.
    pub report: Measure,
    /// Gives a result for each move instead: its cells and the rows that it cleared.
    pub trace: bool,
    /// Text or JSON.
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
        let &Self(game, measure) = self;
        if printer.look.format != Format::Text {
            return printer.report(&Score::from(game));
        }
        let number = match measure {
            Measure::Lines => game.lines,
            Measure::Height => game.height.into(),
        };
        write_number(number, &mut printer.out)?;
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
