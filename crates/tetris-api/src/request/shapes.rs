//! `shapes`.

use serde::{Deserialize, Serialize};
use tetris_geometry::{Grid, Piece, Turns};
use tetris_render::{write_shapes_svg, write_shapes_text};

use super::options::ColourOptions;
use crate::error::Result;
use crate::job::{Command, Job};
use crate::print::{Format, Look, Print, Printer};
use crate::report::Status;

/// The 28 orientations with their anchors. As JSON each has `piece`, `turns` and `rows`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Shapes {
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, None)))]
    pub format: Option<Format>,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Shapes {
    /// The forms that the shapes can take.
    pub const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Svg];
}

impl Command for Shapes {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(self.colours.on(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?))
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        job.results.put(AllShapes)?;
        Ok(Status::Done)
    }
}

struct AllShapes;

#[derive(Serialize)]
struct Orientation {
    piece: Piece,
    turns: Turns,
    rows: Grid,
}

impl Print for AllShapes {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let Look { format, ref theme, has_colour, .. } = printer.look;
        match format {
            Format::Text => {
                Ok(write_shapes_text(has_colour.then_some(theme.palette), &mut printer.out)?)
            }
            Format::Json => {
                let all =
                    Piece::ALL.into_iter().flat_map(|piece| Turns::ALL.map(|turns| (piece, turns)));
                let turned = |(piece, turns)| Orientation {
                    piece,
                    turns,
                    rows: piece.shape(turns).to_grid(),
                };
                all.map(turned).try_for_each(|orientation| printer.json(&orientation))
            }
            Format::Svg => Ok(write_shapes_svg(theme, &mut printer.out)?),
            _ => Err(printer.no_such_form()),
        }
    }
}
