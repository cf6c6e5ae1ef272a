//! `tetris solutions`.

use std::num::NonZeroUsize;

use anyhow::Result;
use tetris_api::Format;
use tetris_api::request::Solutions;

use crate::call::Call;
use crate::flags::board::BoardArgs;
use crate::flags::clearing::{ClearArgs, HoldArgs, RequireArgs};
use crate::flags::format::{OutputArgs, formats_with_csv_as};
use crate::flags::limits::LimitArgs;
use crate::flags::patterns::{PatternArgs, SaveArgs};
use crate::flags::picture::PaletteArgs;
use crate::flags::steering::SteeringArgs;
use crate::flags::values::parse_positive;
use crate::status::Status;

const CSV: &str = "The table of solution-finder's path -f csv -k pattern";

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris solutions '*p4' --minimal --board '####....##/####...###/####..####/####...###' -o learn.html"
)]
pub(crate) struct Args {
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    clear: ClearArgs,
    #[command(flatten)]
    hold: HoldArgs,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    save: SaveArgs,
    /// Count only the ways that keep such a leftover, such as T, TI or 'S||Z' (implies --hold)
    #[arg(long, value_name = "EXPRESSION", conflicts_with = "save")]
    keep: Option<String>,
    #[command(flatten)]
    require: RequireArgs,
    /// List only a smallest set that covers every solvable queue, in an order to learn
    #[arg(long)]
    minimal: bool,
    /// List only the N solutions with the most queues. The others are counted, and take no memory
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    limit: Option<NonZeroUsize>,
    /// What to print [default: text]
    #[arg(long, value_parser = formats_with_csv_as(Some(CSV), Solutions::FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    palette: PaletteArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let mut request = Solutions::default();
    request.patterns = args.patterns.options(&mut call)?;
    request.board = args.board.options(&mut call);
    request.clear = args.clear.options();
    request.hold = args.hold.options();
    request.movement = args.steering.options(&mut call);
    request.limits = args.limits.options();
    request.save = args.save.save;
    request.keep = args.keep;
    request.require = args.require.require;
    request.minimal = args.minimal;
    request.limit = args.limit.map(NonZeroUsize::get);
    request.palette = args.palette.palette;
    let output = args.output.open(args.format, Solutions::FORMATS)?;
    request.format = output.format;
    call.search(request, output)
}
