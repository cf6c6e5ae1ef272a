//! `tetris show`.

use anyhow::{Result, ensure};
use tetris_api::games::{Placeholder, drawing_options};
use tetris_replay::Event;

use crate::games::GameArgs;
use crate::picture::{PictureArgs, explain};
use crate::{Status, report};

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
    let mut current = None;
    let mut any_game = false;
    let status = args.games.play(drawing_options, &mut out, |event, replay, out| {
        match (event, &mut current) {
            (Ok(Event::Start), _) => {
                current = Some(painter.clip(replay.board().clone(), replay.steering()))
            }
            (Ok(Event::Move(landing)), Some(clip)) => clip.play(landing.mv()).map_err(explain)?,
            (Ok(Event::Comment(text)), Some(clip)) => clip.comment(&text),
            (Ok(Event::Game(_)), Some(clip)) => {
                any_game = true;
                painter.draw(clip, out)?;
            }
            (Ok(Event::Diagrams { fumen, reason, .. }), _) => {
                any_game = true;
                if !reason.is_empty() {
                    report::note(format_args!("drawn as diagrams, since it is no game: {reason}"));
                }
                painter.draw_pages(&fumen, out)?;
            }
            (Err(bad), _) if painter.holds_many() => {
                out.print(painter.data_format(), &Placeholder::from(bad))?;
            }
            _ => {}
        }
        Ok(())
    })?;
    ensure!(any_game || painter.holds_many(), "there is no game to draw");
    out.finish_with(status)
}
