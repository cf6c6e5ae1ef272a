//! `tetris solutions`.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use tetris_api::{Outcome, Report};

use crate::clearing::ClearingArgs;
use crate::output::{DataFormat, OutputArgs};
use crate::patterns::{PatternArgs, SaveArgs};
use crate::picture::{self, Painter, PaletteArgs};
use crate::{Status, report};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris solutions '*p4' --hold --movement srs --minimal --board '####....##/####...###/####..####/####...###' -o learn.html"
)]
pub(crate) struct Args {
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    clearing: ClearingArgs,
    #[command(flatten)]
    save: SaveArgs,
    /// List only a smallest set that covers every solvable queue, in an order to learn
    #[arg(long)]
    minimal: bool,
    /// What to print [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    palette: PaletteArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// The table of solution-finder's path -f csv -k pattern
    Csv,
    Fumen,
    Svg,
    #[cfg(feature = "images")]
    Png,
    Html,
}

impl Format {
    fn picture(self) -> picture::Format {
        match self {
            Self::Text | Self::Csv => picture::Format::Text,
            Self::Json => picture::Format::Json,
            Self::Fumen => picture::Format::Fumen,
            Self::Svg => picture::Format::Svg,
            #[cfg(feature = "images")]
            Self::Png => picture::Format::Png,
            Self::Html => picture::Format::Html,
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let play = &args.clearing.play;
    let watch = play.watch();
    let queues = args.patterns.read(play.held, &watch)?;
    let clearing = args.clearing.clearing()?;
    let format = args.output.format(args.format)?;
    let mut out = args.output.open()?;
    let mut painter = Painter::new(format.picture(), &args.palette, &out)?;
    let outcome = watch.run(|context| {
        let all = clearing.solutions(&queues, args.save.pieces(), context);
        if args.minimal { all.map(|all| all.minimal(context)) } else { all }
    });
    match format {
        Format::Text => out.print(DataFormat::Text, &outcome)?,
        Format::Json => out.print(DataFormat::Json, &outcome)?,
        _ => report::note(&outcome),
    }
    let Outcome::Found(solutions) = &outcome else { return out.finish_with(Status::GaveUp) };
    match format {
        Format::Json => {}
        Format::Csv => solutions.write_csv(&report::context(), &mut out)?,
        Format::Text if solutions.iter().len() == 0 => {}
        // A picture of nothing is no result.
        _ if solutions.iter().len() == 0 => {
            play.steering.note_default();
            return out.finish_with(Status::No);
        }
        _ => {
            if format == Format::Text {
                writeln!(out)?;
            }
            painter.draw_diagrams(&solutions.gallery(), &mut out)?;
        }
    }
    out.flush()?;
    play.steering.note_default();
    out.finish_with(outcome.status().into())
}
