//! The game on the screen as a file.

use std::io::{self, Write};

use tetris_render::Format;
use tetris_search::Meter;

use super::replay::Form;
use super::{PageError, Reply};
use crate::Context;
use crate::diagrams::{Diagrams, FumenPages};
use crate::games::to_fumen;

impl Form {
    pub(super) fn export(&self, format: &str, context: &Context<'_>) -> Result<Reply, PageError> {
        let style = self.style()?;
        let played = self.play(context)?;
        if let Some(fault) = played.fault {
            return Err(fault.into());
        }
        let diagrams = played.written.fumen.filter(|_| played.is_diagrams);
        let diagrams = diagrams.map(|span| FumenPages::new(&self.moves[span], 1..=u64::MAX));
        if format == "fumen" {
            let fumen =
                diagrams.map_or_else(|| to_fumen(&played.clip), |pages| pages.to_fumen())?;
            return Ok(Reply { kind: "text/plain", bytes: fumen.into() });
        }
        let (kind, format) = picture_format(format).ok_or(PageError::Format)?;
        let mut file = MeteredFile { bytes: Vec::new(), meter: context.budget.meter() };
        match diagrams {
            Some(pages) => pages.sheet()?.write(format, &style, &mut file)?,
            None => played.clip.write(format, &style, &mut file)?,
        }
        Ok(Reply { kind, bytes: file.bytes })
    }
}

/// The media type and the format of this name.
fn picture_format(name: &str) -> Option<(&'static str, Format)> {
    Some(match name {
        "svg" => ("image/svg+xml", Format::Svg),
        #[cfg(feature = "images")]
        "png" => ("image/png", Format::Png),
        #[cfg(feature = "images")]
        "gif" => ("image/gif", Format::Gif),
        "html" => ("text/html; charset=utf-8", Format::Html),
        _ => return None,
    })
}

/// Drawing knows no budget, but it stops when a write fails, and an animation writes every frame.
struct MeteredFile<'a> {
    bytes: Vec<u8>,
    meter: Meter<'a>,
}

impl Write for MeteredFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let allowed = self.meter.step(bytes.len()).and_then(|()| self.meter.take(bytes.len()));
        allowed.map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
