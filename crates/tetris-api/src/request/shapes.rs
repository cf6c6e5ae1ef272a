//! `shapes`.

use serde::{Deserialize, Serialize};
use tetris_render::{Palette, write_shapes_svg, write_shapes_text};

use super::options::with_palette;
use super::values::Spelt;
use crate::error::Result;
use crate::job::{Command, Job};
use crate::print::{Format, Look, Print, Printer};
use crate::report::Status;
use crate::work::shapes::orientations;

/// The 28 orientations with their anchors. As JSON each has `piece`, `turns` and `rows`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Shapes {
    /// One of [`Shapes::FORMATS`].
    pub format: Option<Format>,
    /// The colours of the pieces.
    pub palette: Option<Spelt<Palette>>,
}

impl Shapes {
    /// The forms that the shapes can take.
    pub const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Svg];
}

impl Command for Shapes {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(with_palette(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?, &self.palette))
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        job.results.put(AllShapes)?;
        Ok(Status::Done)
    }
}

struct AllShapes;

impl Print for AllShapes {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let Look { format, palette, has_colour, .. } = printer.look;
        match format {
            Format::Text => Ok(write_shapes_text(has_colour.then_some(palette), &mut printer.out)?),
            Format::Json => orientations().try_for_each(|orientation| printer.json(&orientation)),
            Format::Svg => Ok(write_shapes_svg(palette, &mut printer.out)?),
            _ => Err(printer.no_such_form()),
        }
    }
}
