//! The flags that draw a game, shared by every command that has one to show.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tetris_api::Format;
use tetris_api::request::{Palette, PictureOptions, Span, Spelt};

use super::format::{OutputArgs, formats};
use crate::output::Output;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PaletteArgs {
    /// The colours of the pieces
    #[arg(long, value_name = "NAME", default_value = Palette::default().name(), value_parser = palette_names())]
    pub(crate) palette: Option<Spelt<Palette>>,
}

fn palette_names() -> impl TypedValueParser<Value = Spelt<Palette>> {
    PossibleValuesParser::new(Palette::ALL.iter().map(|it| it.name())).try_map(|name| name.parse())
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PictureArgs {
    /// What to print [default: text]
    #[arg(long, value_parser = formats(PictureOptions::FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    /// Draw each move, with its landing place and cleared rows
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    palette: PaletteArgs,
    /// Draw only these rows, from 0 at the floor: 0-19, or 100- for the rest
    #[arg(long, value_name = "RANGE")]
    rows: Option<Spelt<Span>>,
    /// Draw only these moves, from 1: 20-40, or 20- for the rest
    #[arg(long, value_name = "RANGE")]
    moves: Option<Spelt<Span>>,
}

impl PictureArgs {
    pub(crate) fn open(&self) -> Result<(PictureOptions, Output)> {
        let output = self.output.open(self.format, PictureOptions::FORMATS)?;
        let mut options = PictureOptions::default();
        options.format = output.format;
        options.steps = self.steps;
        options.palette = self.palette.palette.clone();
        options.rows = self.rows.clone();
        options.move_range = self.moves.clone();
        Ok((options, output))
    }
}
