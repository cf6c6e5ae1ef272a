//! The pieces in one block of lines.

use std::collections::BTreeMap;

use super::blocks::{Block, lines_of, stacked};
use super::grid::{Drawing, DrawnCell};
use super::names::Subject;
use super::problem::{DrawingProblem, Fault};
use super::shape::{read_shape, stray_in};
use super::{copies, names, side_by_side};
use crate::lines::Line;

/// `blocks` is one, or the layers of a solid under their headings.
pub(super) fn read<'a>(blocks: &[Block<'a>]) -> Result<Vec<Drawing<'a>>, Fault<'a>> {
    let lines = lines_of(blocks);
    let whole = read_shape(&lines, Subject::Pieces).and_then(|it| stacked(it, blocks));
    let is_one = whole.as_ref().is_ok_and(|piece| {
        !piece.has_empty_column() && !piece.name.is_some_and(side_by_side::is_top_row)
    });
    let Some(columns) = side_by_side::cut(&lines).filter(|_| !is_one && blocks.len() == 1) else {
        return by_letter(whole?, &lines);
    };
    names::check_lone_letters(columns.iter().map(Vec::as_slice))?;
    let mut pieces = Vec::new();
    for lines in &columns {
        pieces.extend(by_letter(read_shape(lines, Subject::Pieces)?, lines)?);
    }
    Ok(pieces)
}

/// A piece for each letter of a drawing. One in any other symbol has only that.
fn by_letter<'a>(drawing: Drawing<'a>, lines: &[Line<'a>]) -> Result<Vec<Drawing<'a>>, Fault<'a>> {
    let copies = drawing.name.map_or(Ok(None), |name| {
        copies::in_name(name, drawing.cells.len()).map_err(|problem| (name, problem))
    })?;
    let drawing = Drawing { copies: copies.unwrap_or(1), ..drawing };
    let first = drawing.cells[0].symbol;
    let Some(other) = drawing.cells.iter().find(|cell| cell.symbol != first) else {
        return Ok(vec![drawing]);
    };
    let are_all = |is: fn(char) -> bool| drawing.cells.iter().all(|cell| is(cell.symbol));
    // Beside x, an o is more likely a gap.
    if !are_all(|c| c.is_ascii_alphabetic()) || are_all(|c| "xXoO".contains(c)) {
        return Err(stray_in(lines, other));
    }
    // A letter that starts on a line of its own may be the name of what follows.
    for [above, line] in lines.array_windows() {
        if names::lone_letter(*line).is_some_and(|letter| !above.text.contains(letter)) {
            return Err((line.text, DrawingProblem::NameOrCell));
        }
    }
    let mut letters = BTreeMap::<char, Vec<DrawnCell>>::new();
    for &cell in &drawing.cells {
        letters.entry(cell.symbol).or_default().push(cell);
    }
    let piece =
        |cells: Vec<DrawnCell>| Drawing { name: None, line: cells[0].line, cells, ..drawing };
    Ok(letters.into_values().map(piece).collect())
}
