//! A packing as a picture in symbols.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use tetris_notation::drawing::{parse_diagram, parse_one_line};

use crate::point::{components, extent};
use crate::{InputError, Point, Polyform, Region, drawing};

/// Pieces in their places, each with a symbol.
///
/// It displays with its layers side by side, the bottom one first. `FromStr` reads that form, and
/// takes cells that touch and have the same symbol as one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub(crate) pieces: Vec<(char, Vec<Point>)>,
    /// The cells of the region that no piece covers.
    pub(crate) open: Vec<Point>,
    /// The labels of the first of those, which were chosen to stay open.
    pub(crate) open_labels: Vec<String>,
}

impl Diagram {
    /// Each piece's symbol and cells.
    pub fn pieces(&self) -> impl Iterator<Item = (char, &[Point])> {
        self.pieces.iter().map(|(symbol, cells)| (*symbol, &cells[..]))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &Point> {
        self.pieces.iter().flat_map(|(_, cells)| cells)
    }

    /// The layers from the bottom, each as rows of symbols with `.` for a gap.
    pub fn layers(&self) -> Vec<Vec<String>> {
        let [columns, rows, layers] = extent(self.cells().chain(&self.open));
        let mut symbols = vec![vec![vec!['.'; columns]; rows]; layers];
        for (symbol, cells) in self.pieces() {
            for &[column, row, layer] in cells {
                symbols[layer as usize][row as usize][column as usize] = symbol;
            }
        }
        symbols
            .into_iter()
            .map(|layer| layer.into_iter().map(String::from_iter).collect())
            .collect()
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layers = self.layers();
        let spaced = |row: &String| Vec::from_iter(row.chars().map(String::from)).join(" ");
        let line =
            |row: usize| Vec::from_iter(layers.iter().map(|layer| spaced(&layer[row]))).join(" : ");
        f.write_str(&Vec::from_iter((0..layers.first().map_or(0, Vec::len)).map(line)).join("\n"))
    }
}

impl FromStr for Diagram {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let drawn = drawing::read(text, parse_diagram)?;
        Ok(Self::from_cells(drawn.cells.iter().map(|cell| (cell.at, cell.symbol))))
    }
}

impl Diagram {
    /// The ways to read `text`, most likely first. There are several only if it is a single line,
    /// which is then wrapped to the sides of `region`, or without one in every way.
    ///
    /// # Errors
    /// If there is none.
    pub fn readings(text: &str, region: Option<&Region>) -> Result<Vec<Self>, InputError> {
        let symbols = parse_one_line(text).unwrap_or_default();
        let sorted = |mut sides: [usize; 3]| {
            sides.sort_unstable();
            sides
        };
        let suits =
            |size| region.is_none_or(|region| sorted(region.shape().size()) == sorted(size));
        let sizes = boxes_of(symbols.len()).filter(|&size| suits(size));
        let mut wrapped = Vec::from_iter(sizes.map(|size| Self::wrapped(&symbols, size)));
        wrapped.retain(|diagram| !diagram.pieces.is_empty());
        // A wrong wrapping tears the pieces apart.
        wrapped.sort_by_key(|diagram| diagram.pieces.len());
        match text.parse() {
            Ok(as_written) if region.is_none() => wrapped.insert(0, as_written),
            Ok(as_written) => wrapped.push(as_written),
            Err(error) if wrapped.is_empty() => return Err(error),
            Err(_) => {}
        }
        Ok(wrapped)
    }

    /// Symbols in reading order, with the layers side by side.
    fn wrapped(symbols: &[Option<char>], [columns, _, layers]: [usize; 3]) -> Self {
        let point = |index: usize| {
            [index % columns, index / columns / layers, index / columns % layers]
                .map(|it| it as i16)
        };
        let cells = symbols.iter().enumerate();
        Self::from_cells(cells.filter_map(|(index, symbol)| Some((point(index), (*symbol)?))))
    }

    pub(crate) fn from_cells(cells: impl Iterator<Item = (Point, char)>) -> Self {
        let mut by_symbol = BTreeMap::<char, Vec<Point>>::new();
        for (cell, symbol) in cells {
            by_symbol.entry(symbol).or_default().push(cell);
        }
        let parts = by_symbol.into_iter().flat_map(|(symbol, cells)| {
            components(cells).into_iter().map(move |part| (symbol, part))
        });
        Self::of_pieces(parts.collect())
    }

    fn of_pieces(pieces: Vec<(char, Vec<Point>)>) -> Self {
        Self { pieces, open: Vec::new(), open_labels: Vec::new() }
    }
}

/// The columns, rows and layers of each box with so many cells, the flat ones first.
fn boxes_of(cells: usize) -> impl Iterator<Item = [usize; 3]> {
    let divisors =
        |number: usize| (1..=number).filter(move |divisor| number.is_multiple_of(*divisor));
    divisors(cells).flat_map(move |layers| {
        divisors(cells / layers).map(move |rows| [cells / layers / rows, rows, layers])
    })
}

impl fmt::Display for Polyform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagram::of_pieces(vec![('#', self.cells().to_vec())]).fmt(f)
    }
}
