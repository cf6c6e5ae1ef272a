//! `tetris show`.

use anyhow::Result;
use tetris_api::request::Show;

use crate::call::Call;
use crate::flags::games::GameArgs;
use crate::flags::picture::PictureArgs;
use crate::status::Status;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris show O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19 -o game.gif"
)]
pub(crate) struct Args {
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let (picture, output) = args.picture.open()?;
    let mut request = Show::default();
    request.games = args.games.options(&mut call)?;
    request.board = args.games.board.options(&mut call);
    request.movement = args.games.steering.options(&mut call);
    request.picture = picture;
    call.answer(request, output)
}
