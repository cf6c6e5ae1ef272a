//! `tetris chance`.

use std::num::NonZeroUsize;

use anyhow::Result;
use tetris_api::request::Chance;

use crate::call::Call;
use crate::flags::board::BoardArgs;
use crate::flags::clearing::{ClearArgs, HoldArgs, RequireArgs};
use crate::flags::format::DataArgs;
use crate::flags::limits::LimitArgs;
use crate::flags::patterns::{PatternArgs, SaveArgs};
use crate::flags::steering::SteeringArgs;
use crate::flags::values::parse_positive;
use crate::status::Status;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris chance '*p4' --board '####....##/####...###/####..####/####...###'"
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
    /// Also count, for each piece, the queues that can leave it in hold (implies --hold)
    #[arg(long, conflicts_with = "save")]
    saves: bool,
    /// Count only the queues that can keep such a leftover, such as T, TI or 'S||Z'. Repeat it to rank several (implies --hold)
    #[arg(long, value_name = "EXPRESSION", conflicts_with_all = ["save", "saves"])]
    keep: Vec<String>,
    #[command(flatten)]
    require: RequireArgs,
    /// Know only the first N unplayed pieces, and play the best strategy. With hold, five previews are 7
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    see: Option<NonZeroUsize>,
    /// Also list the queues that fail
    #[arg(long)]
    failing: bool,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let mut request = Chance::default();
    request.patterns = args.patterns.options(&mut call)?;
    request.board = args.board.options(&mut call);
    request.clear = args.clear.options();
    request.hold = args.hold.options();
    request.movement = args.steering.options(&mut call);
    request.limits = args.limits.options();
    request.save = args.save.save;
    request.saves = args.saves;
    request.keep = args.keep;
    request.require = args.require.require;
    request.see = args.see;
    request.failing = args.failing;
    let output = args.data.open()?;
    request.format = output.format;
    call.search(request, output)
}
