//! Boards and features as NumPy arrays.

use numpy::ndarray::{Array, IxDyn};
use numpy::{Element, IntoPyArray, PyArrayDyn};
use pyo3::prelude::*;
use tetris_player::geometry::Cell;

pub(crate) type NumpyArray<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// `values` must have an item for each place in `shape`.
pub(crate) fn array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    values: Vec<T>,
) -> NumpyArray<'py, T> {
    Array::from_shape_vec(IxDyn(shape), values).expect("the values fill the shape").into_pyarray(py)
}

/// Puts a 1 for each block in some rows of zeros, of which the first is the top one.
pub(crate) fn mark(rows: &mut [u8], width: usize, blocks: impl Iterator<Item = Cell>) {
    let floor = rows.len().saturating_sub(width);
    blocks.for_each(|cell| rows[floor - cell.row as usize * width + usize::from(cell.column)] = 1);
}
