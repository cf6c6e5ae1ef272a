//! The game on the screen as a file.

use tetris_render::Clip;

use super::edit::Shown;
use super::error::PageError;
use super::replay::Form;
use crate::error::Result;
use crate::job::Job;
use crate::print::{Drawn, Format, Look, Pages, Print, Printer};

const FORMATS: &[Format] = &[Format::Svg, Format::Png, Format::Gif, Format::Html, Format::Fumen];

impl Form {
    pub(super) fn look_of_export(&self, format: Format) -> Result<Look, PageError> {
        let palette = self.style()?.palette;
        Ok(Look { palette, ..Look::new(format, FORMATS).or(Err(PageError::Format))? })
    }

    pub(super) fn export(&self, step: Option<Shown>, job: &mut Job<'_>) -> Result<()> {
        let played = self.play(&job.context)?;
        if let Some(fault) = played.fault {
            return Err(PageError::from(fault).into());
        }
        let format = job.look.format;
        let step = step.filter(|_| matches!(format, Format::Svg | Format::Png));
        // Only the pages themselves have all of a fumen's comments and fields.
        let wants_pages =
            played.is_diagrams || format == Format::Fumen || matches!(step, Some(Shown::Page(_)));
        match (played.written.fumen.filter(|_| wants_pages), step) {
            (Some(span), Some(Shown::Page(index))) if index < played.pages.len() => {
                let number = played.pages[index].number as u64;
                job.results.put(OnePage(Pages(self.moves[span].to_owned()), number))
            }
            (Some(span), _) => job.results.put(Pages(self.moves[span].to_owned())),
            (None, Some(Shown::Move(moves))) => {
                job.results.put(Moment(up_to(&played.clip, moves)?))
            }
            (None, _) => job.results.put(Drawn { clip: played.clip, has_moves: true }),
        }
    }
}

fn up_to(game: &Clip, moves: usize) -> Result<Clip, PageError> {
    let mut clip = Clip::new(game.start().clone()).steered_by(game.steering().clone());
    let comment = game.comment_after(moves);
    game.moves().into_iter().take(moves).try_for_each(|mv| clip.play(mv))?;
    if !comment.is_empty() {
        clip.comment(comment);
    }
    Ok(clip)
}

/// A fumen, and the number of the page to draw.
struct OnePage(Pages, u64);

impl Print for OnePage {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        printer.look.moves = self.1..=self.1;
        self.0.print(printer)
    }
}

/// The end of a game. An empty board would show nothing, so then each move is drawn.
struct Moment(Clip);

impl Print for Moment {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        printer.look.steps = self.0.end().is_empty();
        printer.game(&self.0)
    }
}
