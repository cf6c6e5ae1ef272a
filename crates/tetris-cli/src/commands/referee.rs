//! `tetris referee`.

use std::time::Duration;

use anyhow::Result;
use tetris_api::programs::{Randomizer, Referee};
use tetris_api::request::Scoring;

use crate::call::Call;
use crate::flags::board::BoardArgs;
use crate::flags::clearing::SCORINGS;
use crate::flags::picture::PictureArgs;
use crate::flags::program::ProgramArgs;
use crate::flags::steering::SteeringArgs;
use crate::flags::values::{Choice, one_of, within};
use crate::progress::Progress;
use crate::status::Status;

const RANDOMIZERS: &[Choice<Randomizer>] = &[
    ("bag", Some("From bags that hold each piece once"), Randomizer::Bag),
    ("uniform", Some("Each on its own, with all equally likely"), Randomizer::Uniform),
];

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
    /// Play N games, with one seed after another, and sum them up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The pieces that the bot sees beyond the current one
    #[arg(long, value_name = "N", default_value_t = Referee::USUAL_PREVIEWS, value_parser = within(Referee::PREVIEWS))]
    previews: u16,
    /// Let the bot think for so many milliseconds before it is asked for each move
    #[arg(long, value_name = "MS", default_value_t = 0)]
    think: u32,
    /// The rows of the field, 4 to 40. A game ends when its stack leaves no room
    #[arg(long, value_name = "N", default_value_t = *Referee::HEIGHTS.end(), value_parser = within(Referee::HEIGHTS))]
    height: u32,
    #[command(flatten)]
    board: BoardArgs,
    /// Take hold away
    #[arg(long)]
    no_hold: bool,
    /// How pieces are drawn
    #[arg(long, value_parser = one_of(RANDOMIZERS), default_value = "bag")]
    randomizer: Randomizer,
    /// Whose points to give [default: jstris]
    #[arg(long, value_parser = one_of(SCORINGS), ignore_case = true)]
    scoring: Option<Scoring>,
    /// Play a move whose claimed spin is false, and count the true one
    #[arg(long)]
    true_spins: bool,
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
    let mut referee = Referee::new(args.bot.program(&mut call)?);
    referee.pieces = args.pieces;
    referee.seed = args.seed;
    referee.games = args.games;
    referee.previews = args.previews;
    referee.think = Duration::from_millis(args.think.into());
    referee.height = args.height;
    referee.board = args.board.options(&mut call);
    referee.no_hold = args.no_hold;
    referee.randomizer = args.randomizer;
    referee.scoring = args.scoring;
    referee.true_spins = args.true_spins;
    referee.movement = args.steering.options(&mut call);
    referee.picture = picture;
    call.print(&|host| referee.run(host), output, Progress::hidden())
}
