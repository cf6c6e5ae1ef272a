//! `tetris placements`.

use anyhow::{Result, bail};
use tetris_api::placements;
use tetris_notation::parse_queues;

use crate::Status;
use crate::board::BoardArgs;
use crate::input::Source;
use crate::output::DataArgs;
use crate::steering::SteeringArgs;
use crate::watch::WatchArgs;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris placements T --movement srs --board '####..####/###...####/####.#####'"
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
    watch: WatchArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let watch = args.watch.start();
    let queues = Source::all(&args.queue, &[])[0].parse(parse_queues)?.queues;
    let [queue] = &queues[..] else { bail!("there are {} queues; give only one", queues.len()) };
    let board = args.board.board()?;
    let steering = args.steering.or_hard_drops()?;
    let (format, mut out) = args.data.open()?;
    if args.count {
        let count = watch.run(|context| placements::count(&board, queue, &steering, context));
        return out.conclude(format, &count?);
    }
    let [piece] = queue[..] else {
        bail!("placements are listed for one piece; --count counts the ways to play a queue")
    };
    args.steering.note_default();
    for arrival in placements::list(&board, piece, &steering)? {
        out.print(format, &arrival)?;
    }
    out.finish_with(Status::Done)
}
