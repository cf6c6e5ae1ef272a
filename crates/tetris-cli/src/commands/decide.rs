//! `tetris decide`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::Key;
use tetris_api::request::Decide;

use crate::call::Call;
use crate::flags::board::BoardArgs;
use crate::flags::limits::{LimitArgs, hidden};
use crate::flags::picture::PictureArgs;
use crate::source::Source;
use crate::status::Status;

#[derive(clap::Args)]
#[command(mut_arg("threads", hidden))]
#[command(after_help = "Example:\n  tetris decide '(JOL)+' --width 4 --height 4")]
pub(crate) struct Args {
    /// Pieces (T) or fixed moves (I14), with ( ) | * + ? and counts such as {3} [default: standard input]
    language: Vec<String>,
    /// Read the language from FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "language")]
    file: Option<PathBuf>,
    /// The rows that pieces may reach [default: more and more, for up to 60 seconds]
    #[arg(long, value_name = "H")]
    height: Option<u32>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let (picture, output) = args.picture.open()?;
    let mut request = Decide::default();
    request.language = call.text(Key::Language, Source::all(&args.language, args.file.as_slice()));
    request.height = args.height;
    request.board = args.board.options(&mut call);
    request.limits = args.limits.options();
    request.picture = picture;
    call.search(request, output)
}
