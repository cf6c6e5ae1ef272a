//! Shapes drawn as text: rows from the top, with layers side by side between colons.
//!
//! ```
//! use tetris_notation::drawing::parse_pieces;
//!
//! let pieces = parse_pieces("hook\nXXX\nX\n\n010\n111")?;
//! assert_eq!(pieces[0].name, Some("hook"));
//! assert_eq!(pieces[1].cells.len(), 4);
//! # Ok::<(), tetris_notation::ParseError<tetris_notation::drawing::DrawingProblem>>(())
//! ```

mod grid;
mod labels;
mod names;
mod problem;
mod side_by_side;
mod symbols;
mod table;

pub use self::grid::{Drawing, DrawnCell};
use self::grid::{Spacing, read_grid};
pub use self::labels::{LabelledCell, has_own_labels, parse_labelled};
pub use self::problem::{DrawingProblem, MAX_BYTES, MAX_CELLS};
use self::problem::{Error, Fault, spanned};
use self::symbols::is_fill;
use crate::lines::{Line, lines};

/// Reads pieces side by side, or with blank lines between them. Each is drawn in one symbol, and may have a name above it.
///
/// # Errors
/// If a drawing is malformed, ambiguous, empty or too large.
pub fn parse_pieces(text: &str) -> Result<Vec<Drawing<'_>>, Error> {
    spanned(text, || {
        let blocks = blocks(text, is_fill)?;
        names::check_lone_letters(&blocks)?;
        let mut pieces = Vec::new();
        for block in &blocks {
            pieces.extend(read_pieces(block)?);
        }
        check_single_width(&pieces, blocks[0][0])?;
        Ok(pieces)
    })
}

/// Reads one shape, whose cells are marks such as `#`, `X`, `*` or `1`. It may have a name above it.
///
/// # Errors
/// If it is malformed, ambiguous, empty or too large.
pub fn parse_region(text: &str) -> Result<Drawing<'_>, Error> {
    spanned(text, || {
        let block = one_block(blocks(text, is_fill)?)?;
        let region = read_shape(&block, |_, symbol| is_fill(symbol))?;
        check_single_width(std::slice::from_ref(&region), block[0])?;
        Ok(region)
    })
}

/// Reads one drawing in which each symbol is a label. Every row is written out in full.
///
/// # Errors
/// If it is malformed, empty or too large.
pub fn parse_diagram(text: &str) -> Result<Drawing<'_>, Error> {
    spanned(text, || {
        let block = one_block(blocks(text, |c| c.is_ascii_alphanumeric())?)?;
        read_grid(&block, Spacing::FullRows, symbols::is_gap)
    })
}

/// The symbols of a diagram that has lost its line breaks, with `None` for a gap.
/// It is `None` if the text has more than one row.
pub fn parse_one_line(text: &str) -> Option<Vec<Option<char>>> {
    let blocks = blocks(text, |c| c.is_ascii_alphanumeric()).ok()?;
    let [only] = blocks.concat()[..] else { return None };
    let symbols = only.text.chars().filter(|&c| c != ':' && !crate::characters::is_blank(c));
    let read = |c| symbols::is_symbol(c).then_some((!symbols::is_gap(c)).then_some(c));
    symbols.map(read).collect::<Option<Vec<_>>>().filter(|all| all.len() <= MAX_CELLS)
}

/// The groups of lines between blank ones, without comments and headings. There is at least one.
fn blocks(text: &str, is_cell: impl Fn(char) -> bool) -> Result<Vec<Vec<Line<'_>>>, Fault<'_>> {
    if text.len() > MAX_BYTES {
        return Err((&text[..0], DrawingProblem::TooLarge));
    }
    let mut blocks = vec![Vec::new()];
    for line in lines(text).filter(|line| !line.is_comment_among_cells(&is_cell)) {
        let body = names::without_headings(line);
        if line.trimmed().is_empty() {
            blocks.push(Vec::new());
        } else if let Some(block) = blocks.last_mut().filter(|_| !body.trimmed().is_empty()) {
            block.push(body);
        }
    }
    blocks.retain(|block| !block.is_empty());
    if blocks.is_empty() { Err((&text[..0], DrawingProblem::Empty)) } else { Ok(blocks) }
}

/// Blocks of one height may be layers. Other blank lines are strays, or double spacing.
fn one_block(blocks: Vec<Vec<Line<'_>>>) -> Result<Vec<Line<'_>>, Fault<'_>> {
    match &blocks[..] {
        [first, second, ..]
            if first.len() > 1 && blocks.iter().all(|it| it.len() == first.len()) =>
        {
            Err((second[0].text, DrawingProblem::Parted))
        }
        _ => Ok(blocks.concat()),
    }
}

/// A block is one piece if it can be, and otherwise several side by side.
fn read_pieces<'a>(block: &[Line<'a>]) -> Result<Vec<Drawing<'a>>, Fault<'a>> {
    let read = |lines: &[Line<'a>]| read_shape(lines, |first, other| first == other);
    let whole = read(block);
    let is_one = whole.as_ref().is_ok_and(|piece| {
        !piece.has_empty_column() && !piece.name.is_some_and(side_by_side::is_top_row)
    });
    match side_by_side::cut(block).filter(|_| !is_one) {
        Some(pieces) => {
            names::check_lone_letters(&pieces)?;
            pieces.iter().map(|lines| read(lines)).collect()
        }
        None => Ok(vec![whole?]),
    }
}

/// `goes_with` says whether a shape that has the first symbol may have the second too.
fn read_shape<'a>(
    block: &[Line<'a>],
    goes_with: impl Fn(char, char) -> bool,
) -> Result<Drawing<'a>, Fault<'a>> {
    let (name, rows) = names::split_off_name(block, &goes_with)?;
    let has = |symbol| rows.iter().any(|line| line.text.contains(symbol));
    let is_binary = has('1') && has('0');
    let drawing =
        read_grid(rows, Spacing::AnyRows, |c| symbols::is_gap(c) || is_binary && c == '0')?;
    let cells = &drawing.cells;
    if let Some(stray) = cells.iter().find(|cell| !goes_with(cells[0].symbol, cell.symbol)) {
        let line = rows.iter().find(|line| line.number == stray.line).unwrap_or(&rows[0]);
        return Err(symbols::fault_at(line.text, stray.symbol));
    }
    Ok(Drawing { name, ..drawing })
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
