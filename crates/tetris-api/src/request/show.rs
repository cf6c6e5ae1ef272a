//! `show`.

use serde::{Deserialize, Serialize};
use tetris_render::Clip;
use tetris_replay::Event;

use super::options::{
    BoardOptions, ColourOptions, GameOptions, MovementOptions, PictureOptions, Seen,
};
use crate::error::{Error, Result, ensure};
use crate::games::{Placeholder, check_drawable, drawing_options};
use crate::job::{Command, Job};
use crate::print::{Format, Found, Look, Print, Printer, explain};
use crate::report::Status;

/// A picture of each game. As JSON it has `lines`, `height` and `rows`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Show {
    /// The games. A fumen that is no game is drawn page by page.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub games: GameOptions,
    /// The board on which each starts.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub board: BoardOptions,
    /// How a move with a row may get there.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: MovementOptions,
    /// How to draw.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub picture: PictureOptions,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Command for Show {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(self.colours.on(self.picture.look(usual)?))
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let has_board = self.board.is_given(job);
        let options = drawing_options(self.board.start(job)?, self.movement.steering(job)?);
        let mut current = None;
        let mut has_picture = false;
        self.games.play(options, (&self.board, has_board), job, |seen, job| {
            let (event, replay) = match seen {
                Seen::Event(event, replay) => (event, replay),
                Seen::Bad(bad) => {
                    return job.results.put(Found { report: Placeholder::from(bad), play: None });
                }
            };
            match (event, &mut current) {
                (Event::Start, _) => {
                    current = Some(job.look.clip(replay.board().clone(), replay.steering()));
                }
                (Event::Move(landing), Some(clip)) => {
                    check_drawable(replay.board()).map_err(Error::new)?;
                    clip.play(landing.mv()).map_err(explain)?;
                }
                (Event::Comment(text), Some(clip)) => clip.comment(&text),
                (Event::Game(_), _) => {
                    if let Some(clip) = current.take() {
                        has_picture = true;
                        job.results.put(Drawn { clip, has_moves: !job.look.shows_one_moment() })?;
                    }
                }
                (Event::Diagrams { fumen, reason, .. }, _) => {
                    has_picture = true;
                    if !reason.is_empty() {
                        let why = format!("drawn as diagrams, since it is no game: {reason}");
                        job.notes.info(why);
                    }
                    job.results.put(Pages(fumen))?;
                }
                _ => {}
            }
            Ok(())
        })?;
        ensure(has_picture || job.look.format.holds_many(), "there is no game to draw")?;
        Ok(Status::Done)
    }
}

/// A game that has been played.
struct Drawn {
    clip: Clip,
    /// Whether the clip has kept more than its final board.
    has_moves: bool,
}

impl Print for Drawn {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        if self.has_moves || printer.look.shows_one_moment() {
            printer.game(&self.clip)
        } else {
            Err(printer.no_such_form())
        }
    }
}

/// A fumen that is no game.
struct Pages(String);

impl Print for Pages {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        printer.pages(&self.0)
    }
}
