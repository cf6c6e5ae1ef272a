//! `tetris construct`.

use anyhow::Result;
use tetris_api::request::Construct;

use crate::call::Call;
use crate::flags::board::BoardArgs;
use crate::flags::limits::{TimeArgs, hidden};
use crate::flags::picture::PictureArgs;
use crate::status::Status;

#[derive(clap::Args)]
#[command(mut_arg("threads", hidden))]
#[command(
    after_help = "Example:\n  tetris construct --board '.##....##./#..####..#' -o drawing.gif"
)]
pub(crate) struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    limits: TimeArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let (picture, output) = args.picture.open()?;
    let mut request = Construct::default();
    request.board = args.board.options(&mut call);
    request.limits = args.limits.options();
    request.picture = picture;
    call.search(request, output)
}
