//! `tetris solve`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::Key;
use tetris_api::request::Solve;

use crate::call::Call;
use crate::flags::board::BoardArgs;
use crate::flags::clearing::{ClearArgs, HoldArgs};
use crate::flags::limits::LimitArgs;
use crate::flags::picture::PictureArgs;
use crate::flags::steering::SteeringArgs;
use crate::source::Source;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris solve ZSJLIOTOZJT")]
pub(crate) struct Args {
    /// The pieces in order, such as TIOSZ [default: standard input]
    queue: Vec<String>,
    /// Read queues from FILE, one a line (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with = "queue")]
    files: Vec<PathBuf>,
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
    /// List one solution for each distinct tiling
    #[arg(long)]
    all: bool,
    /// Count the distinct tilings
    #[arg(long, conflicts_with = "all")]
    count: bool,
    /// Draw each solution as one coloured diagram, with its full rows kept
    #[arg(long, conflicts_with_all = ["count", "steps", "moves"])]
    diagram: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let (picture, output) = args.picture.open()?;
    let mut request = Solve::default();
    request.queue = call.text(Key::Queue, Source::all(&args.queue, &args.files));
    request.board = args.board.options(&mut call);
    request.clear = args.clear.options();
    request.hold = args.hold.options();
    request.movement = args.steering.options(&mut call);
    request.limits = args.limits.options();
    request.all = args.all;
    request.count = args.count;
    request.diagram = args.diagram;
    request.picture = picture;
    call.search(request, output)
}
