//! The groups of lines between blank ones, which are pieces or layers.

use super::grid::Drawing;
use super::names;
use super::problem::{DrawingProblem, Fault, MAX_BYTES};
use crate::lines::{Line, lines};

#[derive(Default)]
pub(super) struct Block<'a> {
    pub(super) lines: Vec<Line<'a>>,
    /// The number in a heading such as `layer 2`.
    pub(super) layer: Option<u32>,
}

impl Block<'_> {
    fn rows(&self) -> usize {
        self.lines.iter().map(|line| line.trimmed().split_terminator('/').count()).sum()
    }
}

/// The blocks, without comments and headings. There is at least one.
pub(super) fn blocks(
    text: &str,
    is_cell: impl Fn(char) -> bool,
) -> Result<Vec<Block<'_>>, Fault<'_>> {
    if text.len() > MAX_BYTES {
        return Err((&text[..0], DrawingProblem::TooLarge));
    }
    let mut blocks = Vec::new();
    let mut block = Block::default();
    for line in lines(text).filter(|line| !line.is_comment_among_cells(&is_cell)) {
        let layer = names::layer_number(line);
        let ends_block = line.trimmed().is_empty() || layer.is_some() && block.layer.is_some();
        if ends_block && !block.lines.is_empty() {
            blocks.push(std::mem::take(&mut block));
        }
        let body = names::without_headings(line);
        if layer.is_some() {
            block.layer = layer;
        } else if !body.trimmed().is_empty() {
            block.lines.push(body);
        }
    }
    blocks.extend(Some(block).filter(|last| !last.lines.is_empty()));
    if blocks.is_empty() { Err((&text[..0], DrawingProblem::Empty)) } else { Ok(blocks) }
}

pub(super) fn lines_of<'a>(blocks: &[Block<'a>]) -> Vec<Line<'a>> {
    blocks.iter().flat_map(|block| block.lines.iter().copied()).collect()
}

/// Makes layers of a drawing that was read from these blocks, if they have headings or one height.
/// Beside a single row, a blank line is a stray or double spacing.
pub(super) fn stacked<'a>(
    mut drawing: Drawing<'a>,
    blocks: &[Block<'a>],
) -> Result<Drawing<'a>, Fault<'a>> {
    let mut heights = Vec::from_iter(blocks.iter().map(Block::rows));
    heights[0] -= usize::from(drawing.name.is_some());
    heights.retain(|&rows| rows > 0);
    let has_headings = blocks.iter().filter(|block| block.layer.is_some()).count() > 1;
    if heights.len() < 2 || heights.contains(&1) && !has_headings {
        return Ok(drawing);
    }
    let are_alike = heights.iter().all(|&rows| rows == heights[0]);
    if drawing.size[2] > 1 || !are_alike && !has_headings {
        return Err((blocks[1].lines[0].text, DrawingProblem::Parted));
    }
    let rows_of = |(layer, &rows): (usize, &usize)| (0..rows).map(move |row| [row, layer]);
    let places = Vec::from_iter(heights.iter().enumerate().flat_map(rows_of));
    for cell in &mut drawing.cells {
        let place = places.get(cell.at[1] as usize);
        let [row, layer] = *place.ok_or((blocks[1].lines[0].text, DrawingProblem::Parted))?;
        cell.at = [cell.at[0], row as i16, layer as i16];
    }
    drawing.size = [drawing.size[0], heights.iter().copied().fold(0, usize::max), heights.len()];
    Ok(drawing)
}
