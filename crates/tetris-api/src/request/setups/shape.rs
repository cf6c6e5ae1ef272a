//! What a pasted shape means: rows in its own symbols, or a diagram whose colours mark the cells.

use tetris_geometry::{Block, Grid, Piece};
use tetris_notation::lines::fumens;
use tetris_notation::{ShapeFile, parse_shape};
use tetris_study::{Target, TargetError};

use super::Setups;
use crate::board::{BoardError, BoardText, Given, full_rows_removed, warn_of_blocks_above};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::key::Key;
use crate::note::Notes;
use crate::request::options::explain_board;
use crate::request::values::{Colours, Spelt};

impl Setups {
    pub(super) fn target(&self, job: &mut Job<'_>) -> Result<Target> {
        let document = job.inputs.one(Key::Shape, self.shape.as_slice())?.read()?;
        let refusal = |message: &str| Error::new(message).in_text(&document.origin);
        let picture = self.board.applied_to(Some(&document));
        let drawn = match self.fill {
            Some(_) => self.in_colours(picture, job.notes),
            None if fumens(&document.text).is_empty() => in_symbols(picture),
            None => {
                return Err(refusal(
                    "a fumen has only colours; name those to fill with --fill, and the margin's with --margin",
                ));
            }
        };
        let drawn = drawn.map_err(|error| explain_board(error, Some(&document)))?;
        if let Some(height) = drawn.height
            && (drawn.board.height() > height || drawn.fill.iter().any(|cell| cell.row >= height))
        {
            warn_of_blocks_above(height, job.notes);
        }
        let target = Target::new(&drawn, self.no_holes).map_err(|error| match error {
            TargetError::NothingToFill => {
                refusal(&format!("{error}; mark those with *, or name their colour with --fill"))
            }
            _ => refusal(&error.to_string()),
        })?;
        if target.full_rows > 0 {
            job.notes.add(full_rows_removed(target.full_rows));
        }
        Ok(target)
    }

    /// Any colour that no option names is a block.
    fn in_colours(
        &self,
        picture: BoardText<'_>,
        notes: &Notes<'_>,
    ) -> Result<ShapeFile, BoardError> {
        let has = |colours: &Option<Spelt<Colours>>, colour: Piece| {
            colours.as_ref().is_some_and(|colours| colours.value().0.contains(&colour))
        };
        let Given { grid, options } = picture.read()?;
        options.tell_of_left_out(notes);
        let mut drawn = ShapeFile::default();
        drawn.board = Grid::new(grid.width());
        drawn.height = options.height;
        for (cell, block) in grid.blocks() {
            match block {
                Block::Piece(colour) if has(&self.free, colour) => drawn.free.push(cell),
                Block::Piece(colour) if has(&self.fill, colour) => drawn.fill.push(cell),
                Block::Piece(colour) if has(&self.margin, colour) => drawn.margin.push(cell),
                _ => drawn.board.set(cell, Some(block)),
            }
        }
        Ok(drawn)
    }
}

fn in_symbols(picture: BoardText<'_>) -> Result<ShapeFile, BoardError> {
    if picture.page.is_some() {
        return Err(BoardError::PageWithoutFumen);
    }
    let drawn = parse_shape(picture.text.unwrap_or_default())?;
    picture.check_width(&drawn.board)?;
    Ok(drawn)
}
