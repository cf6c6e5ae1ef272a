//! `tetris count`, the main job.

use std::io::Write;

use anyhow::Result;
use tetris_api::games::{Placeholder, Score, Trace, replay_options, write_number};
use tetris_engine::Board;
use tetris_replay::Event;

use crate::Status;
use crate::exercise::Report;
use crate::games::GameArgs;
use crate::output::{DataArgs, DataFormat, Output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris count --notation fixed --report height I0,I4,Q8")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GameArgs,
    /// The number to print for each game
    #[arg(long, value_enum, default_value_t)]
    report: Report,
    /// Print a line for each move instead: its cells and the rows it cleared
    #[arg(long, conflicts_with = "report")]
    trace: bool,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (format, mut out) = args.data.open()?;
    let mut trace = Trace::default();
    let options = |start: Board, steering| {
        let mut options = replay_options(start.without_colours(), steering);
        options.follow_moves = args.trace;
        options
    };
    let status = args.games.play(options, &mut out, |event, replay, out| {
        match event {
            Ok(Event::Move(landing)) => {
                let step = trace.step(landing, replay.board().height());
                match format {
                    DataFormat::Text => step.write_line(out)?,
                    DataFormat::Json => step.write_json_line(out)?,
                }
            }
            Ok(Event::Game(_)) if args.trace => trace.end_game(),
            Ok(Event::Game(game)) => match (format, args.report) {
                (DataFormat::Json, _) => out.print_json(&Score::from(game))?,
                (DataFormat::Text, Report::Lines) => print_number(game.lines, out)?,
                (DataFormat::Text, Report::Height) => print_number(game.height.into(), out)?,
            },
            Ok(_) => {}
            Err(bad) => {
                out.print(format, &Placeholder::from(bad))?;
                trace.end_game();
            }
        }
        Ok(())
    })?;
    out.finish_with(status)
}

fn print_number(number: u64, out: &mut Output) -> std::io::Result<()> {
    write_number(number, out)?;
    out.write_all(b"\n")
}
