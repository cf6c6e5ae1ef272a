//! The game on the screen as a file.

use super::error::PageError;
use super::replay::Form;
use crate::error::Result;
use crate::job::Job;
use crate::print::{Drawn, Format, Look, Pages};

const FORMATS: &[Format] = &[Format::Svg, Format::Png, Format::Gif, Format::Html, Format::Fumen];

impl Form {
    pub(super) fn look_of_export(&self, format: Format) -> Result<Look, PageError> {
        let palette = self.style()?.palette;
        Ok(Look { palette, ..Look::new(format, FORMATS).or(Err(PageError::Format))? })
    }

    pub(super) fn export(&self, job: &mut Job<'_>) -> Result<()> {
        let played = self.play(&job.context)?;
        if let Some(fault) = played.fault {
            return Err(PageError::from(fault).into());
        }
        match played.written.fumen.filter(|_| played.is_diagrams) {
            Some(span) => job.results.put(Pages(self.moves[span].to_owned())),
            None => job.results.put(Drawn { clip: played.clip, has_moves: true }),
        }
    }
}
