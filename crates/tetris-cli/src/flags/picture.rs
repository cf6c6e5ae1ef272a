//! The flags that draw a game, shared by every command that has one to show.

use std::fmt::Display;
use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tetris_api::diagrams::{Diagrams, FumenPages};
use tetris_api::games::{Picture, to_fumen};
use tetris_engine::{Board, Steering};
use tetris_geometry::{Move, MoveList};
use tetris_render::{Clip, Format as Drawing, Palette, RenderError, Style};

use crate::output::{DataFormat, Output, OutputArgs};
use crate::report::{self, Diagnostic};

pub(crate) const NO_IMAGE_IN_TERMINAL: &str =
    "an image cannot be shown in a terminal; write it to a file with -o";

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
    let ends = text.split_once("..").or_else(|| text.split_once('-'));
    let (first, last) = ends.unwrap_or((text, text));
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
        let format = self.output.format(self.format)?;
        let out = self.output.open()?;
        let mut painter = Painter::new(format, &self.palette, &out)?;
        if format == Format::Fumen && self.rows.is_some() {
            bail!("a fumen holds the whole field, so --rows does not apply");
        }
        let row = |row: u64| u32::try_from(row).unwrap_or(u32::MAX);
        painter.style.rows =
            self.rows.as_ref().map(|it| row(*it.start())..row(it.end().saturating_add(1)));
        painter.style.steps = self.steps;
        painter.moves = self.moves.clone().unwrap_or(painter.moves);
        Ok((painter, out))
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
    pub(crate) fn new(format: Format, palette: &PaletteArgs, out: &Output) -> Result<Self> {
        let is_binary = !matches!(
            format,
            Format::Text | Format::Json | Format::Fumen | Format::Svg | Format::Html
        );
        ensure!(!(is_binary && out.is_terminal), NO_IMAGE_IN_TERMINAL);
        let mut style = Style::default();
        style.palette = palette.palette;
        Ok(Self { format, style, moves: 1..=u64::MAX, drawn: 0 })
    }

    /// Whether one output can hold more than one game.
    pub(crate) fn holds_many(&self) -> bool {
        matches!(self.format, Format::Text | Format::Json | Format::Fumen)
    }

    /// How to print a result that is not drawn.
    pub(crate) fn data_format(&self) -> DataFormat {
        if self.format == Format::Json { DataFormat::Json } else { DataFormat::Text }
    }

    /// An empty clip that keeps what this format needs.
    pub(crate) fn clip(&self, start: Board, steering: Steering) -> Clip {
        let clip = Clip::new(start).steered_by(steering).only_moves(self.moves.clone());
        if self.shows_one_moment() { clip.only_final_board() } else { clip }
    }

    /// Whether it draws a single board, and neither an animation nor each step.
    pub(crate) fn shows_one_moment(&self) -> bool {
        let is_still = match self.format {
            Format::Text | Format::Json | Format::Svg => true,
            #[cfg(feature = "images")]
            Format::Png => true,
            _ => false,
        };
        is_still && !self.style.steps
    }

    /// Prints moves that were found: as a list in plain text, and otherwise as a picture.
    pub(crate) fn draw_solution(
        &mut self,
        start: &Board,
        steering: &Steering,
        moves: &[Move],
        out: &mut Output,
    ) -> Result<()> {
        if self.format == Format::Text && !self.style.steps {
            return Ok(writeln!(out, "{}", MoveList(moves))?);
        }
        let mut clip = self.clip(start.clone(), steering.clone());
        for &mv in moves {
            clip.play(mv).map_err(explain)?;
        }
        self.draw(&clip, out)
    }

    /// A painter of plain text, with each move or only the final board.
    pub(crate) fn for_text(steps: bool) -> Self {
        let mut style = Style::default();
        style.steps = steps;
        Self { format: Format::Text, style, moves: 1..=u64::MAX, drawn: 0 }
    }

    /// A game from the empty field, in the letters of its pieces.
    pub(crate) fn to_text(&self, moves: &[Move], steering: &Steering) -> Result<String> {
        let mut clip = self.clip(Board::default(), steering.clone());
        for &mv in moves {
            clip.play(mv)?;
        }
        let mut text = Vec::new();
        clip.write(Drawing::Text, &self.style, &mut text)?;
        Ok(String::from_utf8(text)?.trim_end().to_owned())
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
        match self.begin(out)? {
            Some(drawing) => clip.write(drawing, &self.style, out).map_err(explain),
            None if self.format == Format::Json => self.write_json(clip, out),
            None => {
                clip.check_range()?;
                Ok(writeln!(out, "{}", to_fumen(clip)?)?)
            }
        }
    }

    /// Draws the pages of a fumen that is no game.
    pub(crate) fn draw_pages(&mut self, fumen: &str, out: &mut Output) -> Result<()> {
        let pages = FumenPages::new(fumen, self.moves.clone());
        if self.format != Format::Json {
            return self.draw_diagrams(&pages, out);
        }
        self.drawn += 1;
        for picture in pages.pictures()? {
            out.print_json(&picture)?;
        }
        Ok(())
    }

    /// Draws diagrams in any format but JSON.
    pub(crate) fn draw_diagrams(
        &mut self,
        diagrams: &impl Diagrams,
        out: &mut Output,
    ) -> Result<()> {
        match self.begin(out)? {
            Some(drawing) => Ok(diagrams.sheet()?.write(drawing, &self.style, out)?),
            None => Ok(writeln!(out, "{}", diagrams.to_fumen()?)?),
        }
    }

    /// Makes way for the next picture, and returns its kind unless it is JSON or a fumen.
    fn begin(&mut self, out: &mut Output) -> Result<Option<Drawing>> {
        let many =
            "this format holds one game, and there are more; give one, or use text, json or fumen";
        ensure!(self.drawn == 0 || self.holds_many(), many);
        self.drawn += 1;
        if self.format == Format::Text && self.drawn > 1 {
            writeln!(out)?;
        }
        Ok(match self.format {
            Format::Json | Format::Fumen => None,
            Format::Text if out.colour => Some(Drawing::ColourText),
            Format::Text => Some(Drawing::Text),
            Format::Svg => Some(Drawing::Svg),
            #[cfg(feature = "images")]
            Format::Png => Some(Drawing::Png),
            #[cfg(feature = "images")]
            Format::Gif => Some(Drawing::Gif),
            Format::Html => Some(Drawing::Html),
        })
    }

    fn write_json(&self, clip: &Clip, out: &mut Output) -> Result<()> {
        let mut picture = Picture::new(clip, self.style.rows.clone()).map_err(explain)?;
        if self.style.steps {
            picture = picture.with_steps(clip, self.drawn - 1)?;
        }
        Ok(out.print_json(&picture)?)
    }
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
