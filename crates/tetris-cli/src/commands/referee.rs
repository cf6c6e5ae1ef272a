//! `tetris referee`.

use std::time::Duration;

use anyhow::Result;
use tetris_api::programs::Referee;

use crate::call::Call;
use crate::flags::picture::PictureArgs;
use crate::flags::program::ProgramArgs;
use crate::flags::steering::SteeringArgs;
use crate::flags::values::within;
use crate::progress::Progress;
use crate::status::Status;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris referee --pieces 500 --think 5 -o game.html -- ./my-bot"
)]
pub(crate) struct Args {
    /// The pieces in a game, up to 10,000,000
    #[arg(long, value_name = "N", default_value_t = Referee::USUAL_PIECES, value_parser = clap::value_parser!(u64).range(Referee::PIECES))]
    pieces: u64,
    /// Picks the pieces
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play N games, with one seed after another
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The pieces that the bot sees beyond the current one
    #[arg(long, value_name = "N", default_value_t = Referee::USUAL_PREVIEWS, value_parser = within(Referee::PREVIEWS))]
    previews: u16,
    /// Let the bot think for so many milliseconds before it is asked for each move
    #[arg(long, value_name = "MS", default_value_t = 0)]
    think: u32,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    bot: ProgramArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let (picture, output) = args.picture.open()?;
    let mut referee = Referee::new(args.bot.program(&call)?);
    referee.pieces = args.pieces;
    referee.seed = args.seed;
    referee.games = args.games;
    referee.previews = args.previews;
    referee.think = Duration::from_millis(args.think.into());
    referee.movement = args.steering.options(&mut call);
    referee.picture = picture;
    call.print(&|host| referee.run(host), output, Progress::hidden())
}
