//! `tetris shapes`.

use anyhow::Result;
use clap::ValueEnum;
use tetris_api::shapes::orientations;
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
    Json,
    Svg,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let format = args.output.format(args.format)?;
    let mut out = args.output.open()?;
    let palette = args.palette.palette;
    match format {
        Format::Text => write_shapes_text(out.colour.then_some(palette), &mut out)?,
        Format::Json => {
            for orientation in orientations() {
                out.print_json(&orientation)?;
            }
        }
        Format::Svg => write_shapes_svg(palette, &mut out)?,
    }
    out.finish()?;
    Ok(Status::Done)
}
