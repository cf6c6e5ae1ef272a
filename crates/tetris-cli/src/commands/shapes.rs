use anyhow::Result;
use clap::ValueEnum;
use tetris_render::{write_shapes_svg, write_shapes_text};

use crate::Status;
use crate::output::OutputArgs;
use crate::picture::PaletteArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris shapes -o shapes.svg")]
pub(crate) struct Args {
    /// What to print [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    palette: PaletteArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Svg,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (format, mut out) = (args.output.format(args.format)?, args.output.open()?);
    let palette = args.palette.palette;
    match format {
        Format::Text => write_shapes_text(out.colour.then_some(palette), &mut out)?,
        Format::Svg => write_shapes_svg(palette, &mut out)?,
    }
    out.finish()?;
    Ok(Status::Done)
}
