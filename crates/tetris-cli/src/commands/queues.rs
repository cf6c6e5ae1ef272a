//! `tetris queues`.

use anyhow::Result;
use tetris_api::request::Queues;

use crate::call::Call;
use crate::flags::format::DataArgs;
use crate::flags::limits::LimitArgs;
use crate::flags::patterns::PatternText;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris queues '*p7{T<I}' --count")]
pub(crate) struct Args {
    #[command(flatten)]
    patterns: PatternText,
    /// Print only their number
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let mut request = Queues::default();
    request.pattern = args.patterns.text(&mut call)?;
    request.count = args.count;
    request.limits = args.limits.options();
    let output = args.data.open_table(&["csv", "tsv"])?;
    request.format = output.format;
    call.answer(request, output)
}
