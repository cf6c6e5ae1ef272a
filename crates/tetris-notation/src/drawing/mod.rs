//! Shapes drawn as text: rows from the top, with layers side by side between colons. The layers of
//! a region or a diagram may also stand one under another.
//!
//! ```
//! use tetris_notation::drawing::parse_pieces;
//!
//! let pieces = parse_pieces("hook\nXXX\nX\n\n010\n111")?;
//! assert_eq!(pieces[0].name, Some("hook"));
//! assert_eq!(pieces[1].cells.len(), 4);
//! # Ok::<(), tetris_notation::ParseError<tetris_notation::drawing::DrawingProblem>>(())
//! ```

mod blocks;
mod copies;
mod grid;
mod labels;
mod names;
mod pieces;
mod problem;
mod shape;
mod side_by_side;
mod symbols;
mod table;

use self::blocks::{blocks, lines_of, stacked};
pub use self::grid::{Drawing, DrawnCell};
use self::grid::{Spacing, read_grid};
pub use self::labels::{LabelledCell, has_own_labels, parse_labelled};
use self::names::Subject;
pub use self::problem::{DrawingProblem, MAX_BYTES, MAX_CELLS};
use self::problem::{Error, Fault, spanned};
use self::symbols::is_fill;
use crate::lines::Line;

/// Reads pieces side by side, with blank lines between them, or each in a letter of its own. Each
/// is drawn in one symbol, and may have a name above it.
///
/// # Errors
/// If a drawing is malformed, ambiguous, empty or too large.
pub fn parse_pieces(text: &str) -> Result<Vec<Drawing<'_>>, Error> {
    spanned(text, || {
        let blocks = blocks(text, is_fill)?;
        names::check_lone_letters(blocks.iter().map(|block| &block.lines[..]))?;
        let mut pieces = Vec::new();
        for layers in
            blocks.chunk_by(|under, over| under.layer.is_some() && over.layer > under.layer)
        {
            pieces.extend(pieces::read(layers)?);
        }
        check_single_width(&pieces, blocks[0].lines[0])?;
        Ok(pieces)
    })
}

/// Reads one shape, whose cells are marks such as `#`, `X`, `*` or `1`, or else all one letter.
/// It may have a name above it.
///
/// # Errors
/// If it is malformed, ambiguous, empty or too large.
pub fn parse_region(text: &str) -> Result<Drawing<'_>, Error> {
    spanned(text, || {
        let blocks = blocks(text, is_fill)?;
        let lines = lines_of(&blocks);
        let region = shape::read_shape(&lines, Subject::Region)?;
        let first = region.cells[0].symbol;
        if let Some(stray) =
            region.cells.iter().find(|it| !Subject::Region.allows(first, it.symbol))
        {
            return Err(shape::stray_in(&lines, stray));
        }
        check_single_width(std::slice::from_ref(&region), lines[0])?;
        stacked(region, &blocks)
    })
}

/// Reads one drawing in which each symbol is a label. Every row is written out in full.
///
/// # Errors
/// If it is malformed, empty or too large.
pub fn parse_diagram(text: &str) -> Result<Drawing<'_>, Error> {
    spanned(text, || {
        let blocks = blocks(text, |c| c.is_ascii_alphanumeric())?;
        stacked(read_grid(&lines_of(&blocks), Spacing::FullRows, symbols::is_gap)?, &blocks)
    })
}

/// The symbols of a diagram that has lost its line breaks, with `None` for a gap.
/// It is `None` if the text has more than one row.
pub fn parse_one_line(text: &str) -> Option<Vec<Option<char>>> {
    let blocks = blocks(text, |c| c.is_ascii_alphanumeric()).ok()?;
    let [only] = lines_of(&blocks)[..] else { return None };
    let symbols = only.text.chars().filter(|&c| c != ':' && !crate::characters::is_blank(c));
    let read = |c| symbols::is_symbol(c).then_some((!symbols::is_gap(c)).then_some(c));
    symbols.map(read).collect::<Option<Vec<_>>>().filter(|all| all.len() <= MAX_CELLS)
}

/// Terminals draw a square as two block characters. Only rectangles look the same either way.
fn check_single_width<'a>(drawings: &[Drawing<'_>], first: Line<'a>) -> Result<(), Fault<'a>> {
    let is_doubled = |drawing: &Drawing<'_>| {
        drawing.cells.chunks(2).all(|pair| match pair {
            [left, right] => {
                left.symbol == '█' && left.at[0] % 2 == 0 && right.at[0] == left.at[0] + 1
            }
            _ => false,
        })
    };
    let is_rectangle = |drawing: &Drawing<'_>| {
        let side = |axis: usize| drawing.cells.iter().map(|cell| cell.at[axis] as usize + 1).max();
        Some(drawing.cells.len()) == (0..3).map(side).product()
    };
    if drawings.iter().all(is_doubled) && !drawings.iter().all(is_rectangle) {
        return Err((first.text, DrawingProblem::DoubleWidth));
    }
    Ok(())
}
