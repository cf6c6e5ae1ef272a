//! Drawings, which the notation crate reads, as polyforms.

use tetris_notation::ParseError;
use tetris_notation::drawing::{Drawing, DrawingProblem};

use crate::point::components;
use crate::{InputError, Polyform};

/// Reads `text` with one of the notation's parsers, and names the line of any fault.
pub(crate) fn read<'a, T>(
    text: &'a str,
    parse: impl FnOnce(&'a str) -> Result<T, ParseError<DrawingProblem>>,
) -> Result<T, InputError> {
    parse(text).map_err(|error| {
        let line = error.excerpt(text).line as usize;
        match error.problem {
            DrawingProblem::Symbol(symbol) => InputError::Symbol(line, symbol),
            DrawingProblem::Ragged => InputError::Ragged(line),
            DrawingProblem::Parted => InputError::Parted(line),
            DrawingProblem::Empty => InputError::Empty,
            DrawingProblem::TooLarge => InputError::TooLarge,
            problem => InputError::Drawing(line, problem),
        }
    })
}

/// The drawing's cells, if they hang together.
pub(crate) fn solid(drawing: &Drawing<'_>) -> Result<Polyform, InputError> {
    match &components(drawing.cells.iter().map(|cell| cell.at))[..] {
        [whole] => Ok(Polyform::new(whole.iter().copied())),
        _ => Err(InputError::Disconnected(drawing.line)),
    }
}
