//! The flags of the commands that print or draw polyforms.

use anyhow::Result;
use tetris_api::Format;
use tetris_api::request::Pack;

use super::format::{OutputArgs, formats};
use super::picture::PaletteArgs;
use crate::output::Output;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PlateArgs {
    /// What to print [default: text]
    #[arg(long, value_parser = formats(Pack::FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    pub(crate) palette: PaletteArgs,
}

impl PlateArgs {
    pub(crate) fn open(&self) -> Result<Output> {
        self.output.open(self.format, Pack::FORMATS)
    }
}
