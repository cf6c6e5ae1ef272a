//! The flags that draw a game, shared by every command that has one to show.

use std::fmt::Display;
use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};
use tetris_engine::{Board, Landing};
use tetris_geometry::{Grid, Move, MoveList};
use tetris_render::{Clip, Palette, RenderError, Style};

use crate::output::{Output, OutputArgs};
use crate::report::{self, Diagnostic};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Fumen,
    Svg,
    #[cfg(feature = "images")]
    Png,
    #[cfg(feature = "images")]
    Gif,
    Html,
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PaletteArgs {
    /// The colours of the pieces
    #[arg(long, value_name = "NAME", default_value_t, value_parser = palette_names())]
    pub(crate) palette: Palette,
}

fn palette_names() -> impl TypedValueParser<Value = Palette> {
    PossibleValuesParser::new(Palette::ALL.iter().map(|it| it.name()))
        .try_map(|name| name.parse::<Palette>())
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PictureArgs {
    /// What to print [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    /// Draw each move, with its landing place and cleared rows
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    palette: PaletteArgs,
    /// Draw only these rows, from 0 at the floor: 0-19, or 100- for the rest
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    rows: Option<RangeInclusive<u64>>,
    /// Draw only these moves, from 1: 20-40, or 20- for the rest
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    moves: Option<RangeInclusive<u64>>,
}

fn parse_range(text: &str) -> Result<RangeInclusive<u64>> {
    let (first, last) =
        text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Ok(open) } else { text.trim().parse() };
    match (bound(first, 0), bound(last, u64::MAX)) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(anyhow!("write FIRST-LAST with the smaller first, as in 0-19")),
    }
}

impl PictureArgs {
    /// For games that end on an empty board, where an image of the end would show nothing.
    pub(crate) fn open_for_solutions(&self) -> Result<(Painter, Output)> {
        let (mut painter, out) = self.open()?;
        painter.style.steps |= !painter.holds_many();
        Ok((painter, out))
    }

    pub(crate) fn open(&self) -> Result<(Painter, Output)> {
        let (format, out) = (self.output.format(self.format)?, self.output.open()?);
        #[cfg(feature = "images")]
        if out.is_terminal && matches!(format, Format::Png | Format::Gif) {
            bail!("an image cannot be shown in a terminal; write it to a file with -o");
        }
        if format == Format::Fumen && self.rows.is_some() {
            bail!("a fumen holds the whole field, so --rows does not apply");
        }
        let mut style = Style::default();
        let row = |row: u64| u32::try_from(row).unwrap_or(u32::MAX);
        style.rows = self.rows.as_ref().map(|it| row(*it.start())..row(it.end().saturating_add(1)));
        (style.palette, style.steps) = (self.palette.palette, self.steps);
        Ok((
            Painter { format, style, moves: self.moves.clone().unwrap_or(1..=u64::MAX), drawn: 0 },
            out,
        ))
    }
}

/// Draws games, one after another, in the chosen format.
pub(crate) struct Painter {
    pub(crate) format: Format,
    style: Style,
    moves: RangeInclusive<u64>,
    drawn: u64,
}

impl Painter {
    /// Whether one output can hold more than one game.
    pub(crate) fn holds_many(&self) -> bool {
        matches!(self.format, Format::Text | Format::Json | Format::Fumen)
    }

    /// An empty clip that keeps what this format needs.
    pub(crate) fn clip(&self, start: Board) -> Clip {
        let clip = Clip::new(start).only_moves(self.moves.clone());
        let is_still = match self.format {
            Format::Text | Format::Json | Format::Svg => true,
            #[cfg(feature = "images")]
            Format::Png => true,
            _ => false,
        };
        if is_still && !self.style.steps { clip.only_final_board() } else { clip }
    }

    /// Prints moves that were found: as a list in plain text, and otherwise as a picture.
    pub(crate) fn draw_solution(
        &mut self,
        start: &Board,
        moves: &[Move],
        out: &mut Output,
    ) -> Result<()> {
        if self.format == Format::Text && !self.style.steps {
            return Ok(writeln!(out, "{}", MoveList(moves))?);
        }
        let mut clip = self.clip(start.clone());
        moves.iter().try_for_each(|&mv| clip.play(mv)).map_err(explain)?;
        self.draw(&clip, out)
    }

    /// Says why there are no moves: in their place, unless that would be a picture.
    pub(crate) fn write_verdict(&self, verdict: impl Display, out: &mut Output) -> Result<()> {
        if self.holds_many() {
            writeln!(out, "{verdict}")?;
        } else {
            report::note(verdict);
        }
        Ok(())
    }

    pub(crate) fn draw(&mut self, clip: &Clip, out: &mut Output) -> Result<()> {
        use tetris_render::Format as Picture;
        let many =
            "this format holds one game, and there are more; give one, or use text, json or fumen";
        ensure!(self.drawn == 0 || self.holds_many(), many);
        self.drawn += 1;
        let picture = match self.format {
            Format::Json => return self.write_json(clip, out),
            Format::Fumen => {
                clip.check_range()?;
                let fumen = tetris_fumen::encode_game(&clip.start().to_grid(), &clip.moves())?;
                return Ok(writeln!(out, "{fumen}")?);
            }
            Format::Text => {
                if self.drawn > 1 {
                    writeln!(out)?;
                }
                if out.colour { Picture::ColourText } else { Picture::Text }
            }
            Format::Svg => Picture::Svg,
            #[cfg(feature = "images")]
            Format::Png => Picture::Png,
            #[cfg(feature = "images")]
            Format::Gif => Picture::Gif,
            Format::Html => Picture::Html,
        };
        clip.write(picture, &self.style, out).map_err(explain)
    }

    fn write_json(&self, clip: &Clip, out: &mut Output) -> Result<()> {
        let rows = rows_json(&clip.final_grid(self.style.rows.clone()).map_err(explain)?);
        let mut object =
            json!({ "lines": clip.lines(), "height": clip.end().height(), "rows": rows });
        if self.style.steps {
            let steps = clip.landings().iter().zip(clip.moves_before() + 1..);
            object["steps"] =
                steps.map(|(landing, index)| step_json(self.drawn, index, landing)).collect();
        }
        Ok(writeln!(out, "{object}")?)
    }
}

pub(crate) fn rows_json(grid: &Grid) -> Value {
    grid.text_rows().collect()
}

pub(crate) fn step_json(game: u64, index: u64, landing: &Landing) -> Value {
    json!({
        "game": game,
        "index": index,
        "move": landing.mv().to_string(),
        "cells": landing.cells().map(|cell| [cell.column.into(), cell.row]),
        "cleared": Vec::from_iter(landing.cleared()),
    })
}

/// Adds the flag that gets a picture under its limit.
pub(crate) fn explain(error: RenderError) -> anyhow::Error {
    let hint = match error {
        RenderError::TooManyMoves(_) => "pick some moves, as in --moves 1-500",
        RenderError::TooManyRows(_) | RenderError::TooManyCells(_) => {
            "pick some rows or moves, as in --rows 0-39 or --moves 1-100"
        }
        other => return other.into(),
    };
    Diagnostic::new(error).help(Some(hint)).into()
}
