use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use tetris_engine::Landing;
use tetris_replay::{Event, Game};

use crate::Status;
use crate::games::{GameArgs, write_placeholder};
use crate::output::{DataArgs, DataFormat, Output};
use crate::picture::step_json;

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

#[derive(Clone, Copy, Default, ValueEnum)]
enum Report {
    #[default]
    Lines,
    Height,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (format, mut out) = args.data.open()?;
    let as_json = format == DataFormat::Json;
    let (mut game, mut index) = (1, 0);
    let status = args.games.play(args.trace, &mut out, |event, _, out| {
        match event {
            Ok(Event::Move(landing)) => {
                index += 1;
                return write_move(game, index, &landing, as_json, out);
            }
            Ok(Event::Game(_)) if args.trace => {}
            Ok(Event::Game(Game { moves, lines, height, .. })) => match args.report {
                _ if as_json => {
                    writeln!(out, r#"{{"moves":{moves},"lines":{lines},"height":{height}}}"#)?
                }
                Report::Lines => write_number(lines, out)?,
                Report::Height => write_number(height.into(), out)?,
            },
            Ok(_) => return Ok(()),
            Err(bad) => write_placeholder(bad, as_json, out)?,
        }
        (game, index) = (game + 1, 0);
        Ok(())
    })?;
    out.finish()?;
    Ok(status)
}

/// `writeln!` would take a tenth of a batch's time.
fn write_number(number: u64, out: &mut Output) -> std::io::Result<()> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    out.write_all(b"\n")
}

fn write_move(
    game: u64,
    index: u64,
    landing: &Landing,
    as_json: bool,
    out: &mut Output,
) -> Result<()> {
    if as_json {
        return Ok(writeln!(out, "{}", step_json(game, index, landing))?);
    }
    let cells = landing.cells().map(|cell| format!("{},{}", cell.column, cell.row)).join(" ");
    let cleared = Vec::from_iter(landing.cleared().map(|row| row.to_string())).join(" ");
    let cleared = if cleared.is_empty() { "-" } else { &cleared };
    Ok(writeln!(out, "{game}\t{index}\t{}\t{cells}\t{cleared}", landing.mv())?)
}
