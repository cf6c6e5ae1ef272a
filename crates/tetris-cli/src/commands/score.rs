//! `tetris score`.

use std::num::NonZeroUsize;

use anyhow::Result;
use tetris_api::Format;
use tetris_api::request::{Score, Scoring};

use crate::call::Call;
use crate::flags::board::BoardArgs;
use crate::flags::clearing::{ClearArgs, HoldArgs, SCORINGS};
use crate::flags::format::{OutputArgs, formats_with_csv_as};
use crate::flags::limits::LimitArgs;
use crate::flags::patterns::PatternArgs;
use crate::flags::picture::PaletteArgs;
use crate::flags::steering::SteeringArgs;
use crate::flags::values::{one_of, parse_positive};
use crate::status::Status;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris score '*p4' --rules jstris --limit 3 --board '####....##/####...###/####..####/####...###'"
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
    /// Whose points to give [default: those of --rules, or else jstris]
    #[arg(long, value_parser = one_of(SCORINGS), ignore_case = true)]
    scoring: Option<Scoring>,
    /// Start back to back: the last clear was of four rows, or a T-spin
    #[arg(long)]
    b2b: bool,
    /// Start with a run of N clearing moves
    #[arg(long, value_name = "N", default_value = "0")]
    combo: u16,
    /// List only the N solutions with the most queues
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    limit: Option<NonZeroUsize>,
    /// What to print [default: text]
    #[arg(long, value_parser = formats_with_csv_as(None, Score::FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    palette: PaletteArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let mut request = Score::default();
    request.patterns = args.patterns.options(&mut call)?;
    request.board = args.board.options(&mut call);
    request.clear = args.clear.options();
    request.hold = args.hold.options();
    request.movement = args.steering.options(&mut call);
    request.limits = args.limits.options();
    request.scoring = args.scoring;
    request.b2b = args.b2b;
    request.combo = args.combo;
    request.limit = args.limit.map(NonZeroUsize::get);
    request.palette = args.palette.palette;
    let output = args.output.open(args.format, Score::FORMATS)?;
    request.format = output.format;
    call.search(request, output)
}
