//! The space that a puzzle fills.

use std::str::FromStr;

use tetris_notation::drawing::{
    DrawingProblem, LabelledCell, MAX_CELLS, has_own_labels, parse_labelled, parse_region,
};

use crate::point::{components, to_origin};
use crate::{InputError, Point, Polyform, drawing};

/// The cells to fill. `FromStr` reads a size such as `5x8` or `4x4x2`.
///
/// A size's longest side runs across the page, and its shortest is the number of layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    shape: Polyform,
    /// Those of its cells that must stay uncovered.
    pub(crate) open: Vec<Point>,
    /// The label of each of those.
    pub(crate) open_labels: Vec<String>,
}

impl Region {
    /// The most cells in a region.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// Reads rows of marks such as `#` for cells and `.` for gaps, with `:` between layers.
    /// The cells may also be labels, as [`Region::with_open`] reads them.
    ///
    /// # Errors
    /// If the drawing is ragged, empty or too large.
    pub fn from_drawing(text: &str) -> Result<Self, InputError> {
        let labelled = parse_labelled(text).ok().filter(|cells| has_own_labels(cells));
        match (drawing::read(text, parse_region), labelled) {
            (Ok(plain), Some(cells)) if is_name_or_row(&cells, plain.size[0]) => {
                Err(InputError::Drawing(cells[0].line, DrawingProblem::NameOrCell))
            }
            (Ok(plain), _) => Ok(Self::of_cells(plain.cells.iter().map(|cell| cell.at))),
            (Err(_), Some(cells)) => Self::from_labelled(&cells, &[]),
            (Err(error), None) => Err(error),
        }
    }

    /// Reads a drawing whose cells are labels, and leaves those with the labels in `open` uncovered.
    ///
    /// ```
    /// use tetris_packing::{Budget, Puzzle, Region};
    ///
    /// let week = Region::with_open("Mon Tue Wed\nThu Fri", &["wed"])?;
    /// let packing = Puzzle::new(week, &"O".parse()?)?.find_within(&Budget::new())?;
    /// assert_eq!(packing.unwrap().to_string(), "O O .\nO O .");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Region::from_drawing`], or if no cell has one of the labels.
    pub fn with_open(text: &str, open: &[&str]) -> Result<Self, InputError> {
        Self::from_labelled(&drawing::read(text, parse_labelled)?, open)
    }

    fn from_labelled(cells: &[LabelledCell<'_>], labels: &[&str]) -> Result<Self, InputError> {
        let mut points = Vec::from_iter(cells.iter().map(|cell| cell.at));
        to_origin(&mut points);
        let mut region = Self::of_cells(points.iter().copied());
        for &wanted in labels {
            for index in cells_labelled(cells, wanted)? {
                if !region.open.contains(&points[index]) {
                    region.open.push(points[index]);
                    region.open_labels.extend(cells[index].label.map(str::to_owned));
                }
            }
        }
        Ok(region)
    }

    fn of_cells(cells: impl Iterator<Item = Point>) -> Self {
        Self { shape: Polyform::new(cells), open: Vec::new(), open_labels: Vec::new() }
    }

    /// The number of parts that it falls into, with the open cells included.
    pub fn parts(&self) -> usize {
        components(self.shape.cells().iter().copied()).len()
    }

    /// Its cells, the open ones included.
    pub fn shape(&self) -> &Polyform {
        &self.shape
    }

    /// The cells that pieces may cover.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Point> {
        self.shape.cells().iter().copied().filter(|cell| !self.open.contains(cell))
    }
}

/// The indices of the cells with a label. There is at least one.
pub(crate) fn cells_labelled(
    cells: &[LabelledCell<'_>],
    wanted: &str,
) -> Result<Vec<usize>, InputError> {
    // Case matters only where it tells two labels apart.
    let is_exact = cells.iter().any(|cell| cell.label == Some(wanted));
    let is_wanted =
        |label: &str| label == wanted || !is_exact && label.to_lowercase() == wanted.to_lowercase();
    let found =
        Vec::from_iter((0..cells.len()).filter(|&it| cells[it].label.is_some_and(is_wanted)));
    match found.is_empty() {
        true => Err(InputError::Label(wanted.chars().take(40).collect())),
        false => Ok(found),
    }
}

/// Whether a name above a plain drawing has one word for each of its columns, as a row of labels would.
fn is_name_or_row(cells: &[LabelledCell<'_>], columns: usize) -> bool {
    let in_first_row = cells.iter().filter(|cell| cell.at[1] == 0).count();
    in_first_row == columns && cells.iter().any(|cell| cell.at[1] > 0 && cell.at[0] > 0)
}

impl FromStr for Region {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.trim().parse().ok().filter(|&side: &usize| side > 0);
        let sides: Option<Vec<usize>> = text.split(['x', 'X', '×']).map(side).collect();
        let mut sides = sides.ok_or(InputError::Size)?;
        sides.sort_unstable();
        let (layers, rows, columns) = match sides[..] {
            [rows, columns] => (1, rows, columns),
            [layers, rows, columns] => (layers, rows, columns),
            _ => return Err(InputError::Size),
        };
        let cells = layers.saturating_mul(rows).saturating_mul(columns);
        if cells > Self::MAX_CELLS {
            return Err(InputError::TooLarge);
        }
        let point = |index: usize| {
            [index % columns, index / columns % rows, index / columns / rows].map(|it| it as i16)
        };
        Ok(Self::of_cells((0..cells).map(point)))
    }
}
