//! `tetris shapes`.

use anyhow::Result;
use tetris_api::Format;
use tetris_api::request::Shapes;

use crate::call::Call;
use crate::flags::format::{OutputArgs, formats};
use crate::flags::picture::PaletteArgs;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris shapes -o shapes.svg")]
pub(crate) struct Args {
    /// What to print [default: text]
    #[arg(long, value_parser = formats(Shapes::FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    palette: PaletteArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let output = args.output.open(args.format, Shapes::FORMATS)?;
    let mut request = Shapes::default();
    request.format = output.format;
    request.palette = args.palette.palette;
    Call::default().answer(request, output)
}
