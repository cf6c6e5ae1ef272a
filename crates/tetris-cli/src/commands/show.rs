use anyhow::{Result, ensure};
use tetris_replay::Event;

use crate::Status;
use crate::games::{GameArgs, write_placeholder};
use crate::picture::{Format, PictureArgs, explain};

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

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (mut painter, mut out) = args.picture.open()?;
    let (mut current, mut any_game) = (None, false);
    let status = args.games.play(true, &mut out, |event, board, out| {
        match (event, &mut current) {
            (Ok(Event::Start), _) => current = Some(painter.clip(board.clone())),
            (Ok(Event::Move(landing)), Some(clip)) => clip.play(landing.mv()).map_err(explain)?,
            (Ok(Event::Comment(text)), Some(clip)) => clip.comment(&text),
            (Ok(Event::Game(_)), Some(clip)) => {
                any_game = true;
                painter.draw(clip, out)?;
            }
            (Err(bad), _) if painter.holds_many() => {
                write_placeholder(bad, painter.format == Format::Json, out)?;
            }
            _ => {}
        }
        Ok(())
    })?;
    ensure!(any_game || painter.holds_many(), "there is no game to draw");
    out.finish()?;
    Ok(status)
}
