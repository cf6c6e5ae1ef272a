//! The flags of the commands that print or draw polyforms.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use tetris_render::Plate;

use crate::Status;
use crate::output::{DataFormat, Output, OutputArgs};
use crate::picture::{NO_IMAGE_IN_TERMINAL, PaletteArgs};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Svg,
    #[cfg(feature = "images")]
    Png,
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PlateArgs {
    /// What to print [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    palette: PaletteArgs,
}

impl PlateArgs {
    /// `None` if a picture is wanted.
    pub(crate) fn data_format(&self) -> Result<Option<DataFormat>> {
        Ok(match self.output.format(self.format)? {
            Format::Text => Some(DataFormat::Text),
            Format::Json => Some(DataFormat::Json),
            _ => None,
        })
    }

    pub(crate) fn open(&self) -> Result<Output> {
        let out = self.output.open()?;
        let format = self.output.format(self.format)?;
        let is_text = matches!(format, Format::Text | Format::Json | Format::Svg);
        ensure!(is_text || !out.is_terminal, NO_IMAGE_IN_TERMINAL);
        Ok(out)
    }

    /// Draws the picture, and finishes.
    pub(crate) fn draw(&self, plate: &Plate, mut out: Output, status: Status) -> Result<Status> {
        match self.output.format(self.format)? {
            #[cfg(feature = "images")]
            Format::Png => plate.write_png(self.palette.palette, &mut out)?,
            _ => plate.write_svg(self.palette.palette, &mut out)?,
        }
        out.finish_with(status)
    }
}
