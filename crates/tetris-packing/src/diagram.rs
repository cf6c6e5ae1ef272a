use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::polyform::{components, extent};
use crate::{InputError, Point, drawing};

/// Pieces in their places, each with a symbol.
///
/// It displays with its layers side by side, the bottom one first. `FromStr` reads that form, and
/// takes cells that touch and have the same symbol as one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub(crate) pieces: Vec<(char, Vec<Point>)>,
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
        let [columns, rows, layers] = extent(self.cells());
        let mut symbols = vec![vec![vec!['.'; columns]; rows]; layers];
        for (symbol, cells) in self.pieces() {
            cells.iter().for_each(|&[column, row, layer]| {
                symbols[layer as usize][row as usize][column as usize] = symbol
            });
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
        let mut by_symbol = BTreeMap::<char, Vec<Point>>::new();
        for &(cell, symbol, _) in &drawing::read(text, false)?[0].cells {
            by_symbol.entry(symbol).or_default().push(cell);
        }
        let parts = by_symbol.into_iter().flat_map(|(symbol, cells)| {
            components(cells).into_iter().map(move |part| (symbol, part))
        });
        Ok(Self { pieces: parts.collect() })
    }
}
