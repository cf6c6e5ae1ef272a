//! Lays out one result after another, in the chosen format.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::json;
use tetris_engine::{Board, Steering};
use tetris_geometry::{Move, MoveList};
use tetris_render::{Clip, Format as Drawing, Plate, RenderError, Style};
use tetris_search::{GaveUp, Meter};

use super::cutoff::{Cutoff, Watched};
use super::diagrams::{Diagrams, FumenPages};
use super::format::Format;
use super::look::Look;
use super::picture::Picture;
use super::play::Play;
use crate::error::{Error, Result, ensure, refused};
use crate::report::Report;

const MOST_MOVES_OUTLINED: usize = 20_000;

pub(crate) struct Printer<'w> {
    pub(crate) look: Look,
    pub(crate) out: BufWriter<Watched<'w>>,
    /// The pictures so far.
    drawn: u64,
}

impl<'w> Printer<'w> {
    pub(crate) fn new(look: Look, out: &'w mut dyn Write, meter: Meter<'w>) -> Self {
        Self { look, out: BufWriter::with_capacity(1 << 16, Watched::new(out, meter)), drawn: 0 }
    }

    /// Counts work towards the output, worth about so many bytes of it, against the time limit.
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.out.get_mut().spend(bytes)
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    pub(crate) fn line(&mut self, text: &dyn Display) -> Result<()> {
        Ok(writeln!(self.out, "{text}")?)
    }

    pub(crate) fn json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.out, value).map_err(io::Error::from)?;
        Ok(self.out.write_all(b"\n")?)
    }

    /// Writes a result that has no picture.
    pub(crate) fn report(&mut self, result: &impl Report) -> Result<()> {
        match self.look.format {
            Format::Text => self.line(result),
            Format::Json => self.json(result),
            _ => Err(self.no_such_form()),
        }
    }

    /// Writes a result in place of a game, unless the format has no room for words.
    pub(crate) fn report_for_game(&mut self, result: &impl Report) -> Result<()> {
        match self.look.format {
            Format::Json => self.json(result),
            format if format.holds_many() => self.line(result),
            _ => Ok(()),
        }
    }

    /// Ends a list of results by saying that it is cut short, if it is.
    pub(crate) fn cut_short(&mut self, cutoff: &Cutoff) -> Result<()> {
        match cutoff.reason() {
            Some(why) if self.look.format == Format::Json => {
                self.json(&json!({ "cut": why.to_string() }))
            }
            Some(why) => self.line(&format_args!("# cut short: {why}")),
            None => Ok(()),
        }
    }

    pub(crate) fn no_such_form(&self) -> Error {
        let format = self.look.format;
        Error::new(format_args!("this answer cannot be written as {format}"))
            .with_hint(Some("name the format in the request"))
    }

    /// Prints moves that were found: as a list in plain text, and otherwise as a picture.
    pub(crate) fn solution(
        &mut self,
        start: &Board,
        steering: &Steering,
        moves: &[Move],
    ) -> Result<()> {
        if self.look.format == Format::Text && !self.look.shows_steps() {
            return self.line(&MoveList(moves));
        }
        // Outlines need every move, so the end of a longer game is drawn without them.
        let has_outlines = self.look.outlines_pieces && moves.len() <= MOST_MOVES_OUTLINED;
        let mut clip = match has_outlines {
            true => self.look.whole_clip(start.clone(), steering.clone()),
            false => self.look.clip(start.clone(), steering.clone()),
        };
        for &mv in moves {
            clip.play(mv).map_err(explain)?;
        }
        self.game(&clip)
    }

    pub(crate) fn game(&mut self, clip: &Clip) -> Result<()> {
        self.begin_picture()?;
        match self.look.format {
            Format::Json => self.game_as_json(clip),
            Format::Fumen => {
                clip.check_range().map_err(refused)?;
                let start = clip.start().to_grid();
                let fumen = tetris_fumen::encode_game_with(&start, &clip.moves(), clip.steering());
                self.line(&fumen.map_err(refused)?)
            }
            _ => clip.write(self.drawing()?, &self.look.style(), &mut self.out).map_err(explain),
        }
    }

    fn game_as_json(&mut self, clip: &Clip) -> Result<()> {
        let mut picture = Picture::new(clip, self.look.rows.clone()).map_err(explain)?;
        if self.look.shows_steps() {
            picture = picture.with_steps(clip, self.drawn - 1).map_err(refused)?;
        }
        self.json(&picture)
    }

    /// Draws the pages of a fumen that is no game.
    pub(crate) fn pages(&mut self, fumen: &str) -> Result<()> {
        let pages = FumenPages::new(fumen, self.look.moves.clone());
        if self.look.format != Format::Json {
            return self.diagrams(&pages);
        }
        self.begin_picture()?;
        pages.pictures().map_err(refused)?.try_for_each(|picture| self.json(&picture))
    }

    pub(crate) fn diagrams(&mut self, diagrams: &dyn Diagrams) -> Result<()> {
        self.begin_picture()?;
        if self.look.format == Format::Fumen {
            return self.line(&diagrams.to_fumen().map_err(refused)?);
        }
        let sheet = diagrams.sheet().map_err(refused)?;
        sheet.write(self.drawing()?, &self.look.style(), &mut self.out).map_err(refused)
    }

    pub(crate) fn plate(&mut self, plate: &Plate) -> Result<()> {
        self.begin_picture()?;
        let written = match self.look.format {
            Format::Svg => {
                plate.write_svg(&self.look.theme, &mut self.out).map_err(RenderError::from)
            }
            #[cfg(feature = "images")]
            Format::Png => plate.write_png(&self.look.theme, &mut self.out),
            _ => return Err(self.no_such_form()),
        };
        written.map_err(refused)
    }

    /// Makes way for the next picture.
    fn begin_picture(&mut self) -> Result<()> {
        ensure(
            self.drawn == 0 || self.look.format.holds_many(),
            "this format holds one game, and there are more; give one, or use text, json or fumen",
        )?;
        self.drawn += 1;
        if self.look.format == Format::Text && self.drawn > 1 {
            self.line(&"")?;
        }
        Ok(())
    }

    fn drawing(&self) -> Result<Drawing> {
        Ok(match self.look.format {
            Format::Text if self.look.has_colour => Drawing::ColourText,
            Format::Text => Drawing::Text,
            Format::Svg => Drawing::Svg,
            #[cfg(feature = "images")]
            Format::Png => Drawing::Png,
            #[cfg(feature = "images")]
            Format::Gif => Drawing::Gif,
            Format::Html => Drawing::Html,
            _ => return Err(self.no_such_form()),
        })
    }
}

/// Adds the option that gets a picture under its limit.
pub(crate) fn explain(error: RenderError) -> Error {
    let hint = match error {
        RenderError::TooManyMoves(_) => Some("pick some moves, as in --moves 1-500"),
        RenderError::TooManyRows(_) | RenderError::TooManyCells(_) => {
            Some("pick some rows or moves, as in --rows 0-39 or --moves 1-100")
        }
        _ => None,
    };
    refused(error).with_hint(hint)
}

/// A game in plain letters, as `style` asks.
pub(crate) fn game_as_text(Play { start, steering, moves }: Play, style: &Style) -> Result<String> {
    let mut clip = Look { steps: style.steps, ..Look::default() }.clip(start, steering);
    for mv in moves {
        clip.play(mv).map_err(refused)?;
    }
    let mut text = Vec::new();
    clip.write(Drawing::Text, style, &mut text).map_err(refused)?;
    Ok(String::from_utf8_lossy(&text).trim_end().to_owned())
}
