//! Where each symbol of a drawing lies.

use std::collections::BTreeSet;

use super::problem::{DrawingProblem, Fault, MAX_CELLS};
use super::symbols::{fault_at, is_symbol};
use crate::characters::is_blank;
use crate::lines::Line;

/// One shape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing<'a> {
    /// The line above it, if that is a name.
    pub name: Option<&'a str>,
    /// How many there are of a piece, by its name: 2 under `Bar x2`.
    pub copies: usize,
    /// The number of its first line.
    pub line: usize,
    /// Its filled cells, in reading order. There is at least one.
    pub cells: Vec<DrawnCell>,
    /// Its columns, rows and layers, with the gaps at its edges.
    pub size: [usize; 3],
}

impl Drawing<'_> {
    /// Whether some column with no cell lies between two that have.
    pub(super) fn has_empty_column(&self) -> bool {
        let columns = BTreeSet::from_iter(self.cells.iter().map(|cell| cell.at[0]));
        columns.iter().zip(columns.iter().skip(1)).any(|(left, right)| right - left > 1)
    }
}

/// A filled cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawnCell {
    /// Its column, its row down the page, and its layer.
    pub at: [i16; 3],
    /// What it is drawn as.
    pub symbol: char,
    /// The number of its line.
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Every row has a symbol for each cell.
    FullRows,
    /// In a flat drawing rows may be short, and spaces may be gaps.
    AnyRows,
}

/// A row's text, and the number of its line.
type Row<'a> = (&'a str, usize);

/// For each layer, the symbol in each column. A space is a gap.
type Layers = Vec<Vec<char>>;

pub(super) fn read_grid<'a>(
    lines: &[Line<'a>],
    spacing: Spacing,
    is_gap: impl Fn(char) -> bool,
) -> Result<Drawing<'a>, Fault<'a>> {
    if let [_, _, ..] = lines
        && lines.iter().all(|line| line.trimmed().contains(" / "))
    {
        return Err((lines[0].text, DrawingProblem::SlashBetweenLayers));
    }
    let rows = Vec::from_iter(lines.iter().flat_map(|line| {
        let text = line.text.trim_start_matches('\u{feff}').trim_end_matches(is_blank);
        text.split_terminator('/').map(|row| (row, line.number))
    }));
    let is_flat = !rows.iter().any(|(row, _)| row.contains(':'));
    let marks_gaps = rows.iter().any(|(row, _)| row.contains(&is_gap));
    let is_aligned = lines.iter().all(|line| indent(line.text) == indent(lines[0].text));

    let symbols = match full_rows(&rows, marks_gaps || is_aligned) {
        Err(fault) if spacing == Spacing::FullRows || !is_flat => return Err(fault),
        Err(_) if !marks_gaps => with_spaces_as_gaps(&rows)?,
        Err(_) if is_aligned => {
            rows.iter().map(|&(row, _)| layers(row)).collect::<Result<_, _>>()?
        }
        full => full?,
    };
    let columns = symbols.iter().flatten().map(Vec::len).fold(0, usize::max);
    let size = [columns, symbols.len(), symbols.first().map_or(0, Vec::len)];
    let cells = cells_of(&rows, symbols, |c| c == ' ' || is_gap(c))?;
    if cells.is_empty() {
        return Err((lines[0].text, DrawingProblem::Empty));
    }
    Ok(Drawing { name: None, copies: 1, line: lines[0].number, cells, size })
}

fn indent(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    &text[..text.len() - text.trim_start_matches(is_blank).len()]
}

/// Rows that all have the same layers and columns. Indents mean nothing, if that is allowed.
fn full_rows<'a>(rows: &[Row<'a>], ignores_indents: bool) -> Result<Vec<Layers>, Fault<'a>> {
    let mut all: Vec<Layers> = Vec::new();
    for &(row, _) in rows {
        let own = layers(row)?;
        let first = all.first().unwrap_or(&own);
        let is_full = own.len() == first.len() && own.iter().all(|it| it.len() == first[0].len());
        if !is_full || !ignores_indents && indent(row) != indent(rows[0].0) {
            return Err((row, DrawingProblem::Ragged));
        }
        all.push(own);
    }
    Ok(all)
}

/// The symbols of each layer, which stand side by side or with one blank between every two.
fn layers(row: &str) -> Result<Layers, Fault<'_>> {
    let symbols = |layer| {
        let layer = str::trim_matches(layer, is_blank);
        let is_spaced = layer.chars().skip(1).step_by(2).all(is_blank);
        let symbols = layer.chars().step_by(if is_spaced { 2 } else { 1 });
        symbols.map(|c| if is_symbol(c) { Ok(c) } else { Err(fault_at(layer, c)) }).collect()
    };
    row.split(':').map(symbols).collect()
}

/// Rows in which a symbol's place on the page is its column.
fn with_spaces_as_gaps<'a>(rows: &[Row<'a>]) -> Result<Vec<Layers>, Fault<'a>> {
    let margin =
        rows.iter().map(|(row, _)| indent(row)).min_by_key(|it| it.len()).unwrap_or_default();
    let mut all = Vec::new();
    for &(row, _) in rows {
        // A tab has no known width.
        let inside = row.strip_prefix(margin).filter(|inside| !inside.contains('\t'));
        let inside = inside.ok_or((row, DrawingProblem::Ragged))?;
        if let Some(stray) = inside.chars().find(|&c| !is_blank(c) && !is_symbol(c)) {
            return Err(fault_at(inside, stray));
        }
        all.push(Vec::from_iter(inside.chars().map(|c| if is_blank(c) { ' ' } else { c })));
    }
    // If every other column is blank the cells are spaced, since otherwise they would not join.
    let is_spaced = all.iter().all(|row| row.iter().skip(1).step_by(2).all(|&c| c == ' '));
    let step = if is_spaced { 2 } else { 1 };
    Ok(all.into_iter().map(|row| vec![row.into_iter().step_by(step).collect()]).collect())
}

fn cells_of<'a>(
    rows: &[Row<'a>],
    symbols: Vec<Layers>,
    is_gap: impl Fn(char) -> bool,
) -> Result<Vec<DrawnCell>, Fault<'a>> {
    let mut cells = Vec::new();
    for (row, (layers, &(text, line))) in symbols.into_iter().zip(rows).enumerate() {
        for (layer, symbols) in layers.into_iter().enumerate() {
            for (column, symbol) in symbols.into_iter().enumerate().filter(|(_, c)| !is_gap(*c)) {
                if column.max(row).max(layer).max(cells.len()) >= MAX_CELLS {
                    return Err((text, DrawingProblem::TooLarge));
                }
                cells.push(DrawnCell {
                    at: [column, row, layer].map(|it| it as i16),
                    symbol,
                    line,
                });
            }
        }
    }
    Ok(cells)
}
