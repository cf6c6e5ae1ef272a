//! `tetris placements`.

use anyhow::Result;
use tetris_api::Key;
use tetris_api::request::Placements;

use crate::call::Call;
use crate::flags::board::BoardArgs;
use crate::flags::format::DataArgs;
use crate::flags::limits::TimeArgs;
use crate::flags::steering::SteeringArgs;
use crate::source::Source;
use crate::status::Status;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris placements T --board '####..####/###...####/####.#####'"
)]
pub(crate) struct Args {
    /// One piece, or with --count a queue such as IOL [default: standard input]
    queue: Vec<String>,
    /// Print only the number of ways to play the whole queue
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    limits: TimeArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let output = args.data.open_table(&["tsv"])?;
    let mut request = Placements::default();
    request.queue = call.text(Key::Queue, Source::all(&args.queue, &[]));
    request.count = args.count;
    request.board = args.board.options(&mut call);
    request.movement = args.steering.options(&mut call);
    request.limits = args.limits.options();
    request.format = output.format;
    call.search(request, output)
}
