//! The game on the screen as a file.

use tetris_api::for_editor::{Subject, draw};
use tetris_api::{Budget, Error, Format};
use tetris_render::Clip;

use crate::edit::Shown;
use crate::error::PageError;
use crate::replay::Form;

const FORMATS: &[Format] = &[Format::Svg, Format::Png, Format::Gif, Format::Html, Format::Fumen];

impl Form {
    pub(crate) fn export(
        &self,
        format: Format,
        step: Option<Shown>,
        budget: &Budget<'_>,
    ) -> Result<Vec<u8>, Error> {
        let palette = self.style().map_err(PageError::from)?.theme.palette;
        if !FORMATS.contains(&format) {
            return Err(PageError::Format.into());
        }
        let played = self.play(budget)?;
        if let Some(fault) = played.fault {
            return Err(PageError::from(fault).into());
        }
        let step = step.filter(|_| matches!(format, Format::Svg | Format::Png));
        // Only the pages themselves have all of a fumen's comments and fields.
        let wants_pages =
            played.is_diagrams || format == Format::Fumen || matches!(step, Some(Shown::Page(_)));
        let so_far;
        let subject = match (played.written.fumen.filter(|_| wants_pages), step) {
            (Some(span), Some(Shown::Page(index))) => {
                let number = played.pages.get(index).map(|page| page.number as u64);
                Subject::Pages(&self.moves[span], number)
            }
            (Some(span), _) => Subject::Pages(&self.moves[span], None),
            (None, Some(Shown::Move(moves))) => {
                so_far = up_to(&played.clip, moves)?;
                // An empty board would show nothing.
                if so_far.end().is_empty() {
                    Subject::Steps(&so_far)
                } else {
                    Subject::Game(&so_far)
                }
            }
            (None, _) => Subject::Game(&played.clip),
        };
        draw(&subject, format, palette, budget)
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
