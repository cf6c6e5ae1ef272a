//! `tetris referee`.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use tetris_engine::Board;
use tetris_judge::{Referee, Totals};

use crate::picture::{Format, Painter, PictureArgs};
use crate::program::ProgramArgs;
use crate::steering::SteeringArgs;
use crate::{Status, report};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris referee --pieces 500 --think 50 -o game.html -- ./my-bot"
)]
pub(crate) struct Args {
    /// The pieces in a game, up to 10,000,000
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    pieces: u64,
    /// Picks the pieces
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play N games, with one seed after another
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The pieces that the bot sees beyond the current one
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=1000))]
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

pub(crate) fn run(args: &Args) -> Result<Status> {
    let steering = args.steering.steering()?;
    let (mut painter, mut out) = args.picture.open()?;
    ensure!(
        args.games == 1 || painter.holds_many(),
        "this format holds one game; for more, use text, json or fumen"
    );
    let mut referee = Referee::new(args.bot.program()?);
    referee.steering = steering.unwrap_or(referee.steering);
    referee.previews = args.previews.into();
    referee.think = Duration::from_millis(args.think.into());

    let mut totals = Totals::default();
    let mut forfeits = 0;
    for seed in (0..args.games).map(|game| args.seed.wrapping_add(game)) {
        let game = referee.play(seed, args.pieces)?;
        match painter.format {
            Format::Json => out.print_json(&game)?,
            // An empty line would be no game.
            Format::Text if game.moves.is_empty() => writeln!(out, "[]")?,
            _ => painter.draw_solution(
                &Board::default(),
                &referee.steering,
                &game.moves,
                &mut out,
            )?,
        }
        out.flush()?;
        report::note(format_args!("seed {seed}: {}", game.totals));
        if let Some(forfeit) = &game.forfeit {
            let board = Painter::for_text(false).to_text(&game.moves, &referee.steering)?;
            report::block(format_args!(
                "forfeit at piece {}: {forfeit}\n{board}",
                game.totals.pieces + 1
            ));
            forfeits += 1;
        }
        totals.add(game.totals);
    }
    if args.games > 1 {
        report::note(format_args!("all {} games: {totals}, forfeits {forfeits}", args.games));
    }
    out.finish_with(if forfeits > 0 { Status::No } else { Status::Done })
}
