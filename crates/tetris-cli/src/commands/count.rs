//! `tetris count`, the main job.

use anyhow::Result;
use tetris_api::request::{Count, Measure};

use crate::call::Call;
use crate::flags::exercise::MEASURES;
use crate::flags::format::DataArgs;
use crate::flags::games::GameArgs;
use crate::flags::values::one_of;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris count --notation fixed --report height I0,I4,Q8")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GameArgs,
    /// The number to print for each game
    #[arg(long, value_parser = one_of(MEASURES), default_value = "lines")]
    report: Measure,
    /// Print a line for each move instead: its cells and the rows it cleared
    #[arg(long, conflicts_with = "report")]
    trace: bool,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let output = args.data.open_table(if args.trace { &["tsv"] } else { &["csv", "tsv"] })?;
    let mut request = Count::default();
    request.games = args.games.options(&mut call)?;
    request.board = args.games.board.options(&mut call);
    request.movement = args.games.steering.options(&mut call);
    request.report = args.report;
    request.trace = args.trace;
    request.format = output.format;
    call.answer(request, output)
}
