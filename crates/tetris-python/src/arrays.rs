//! Boards and features as NumPy arrays.

use numpy::ndarray::{Array, IxDyn};
use numpy::{Element, IntoPyArray, PyArrayDyn};
use pyo3::prelude::*;

pub(crate) type NumpyArray<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// `values` must have an item for each place in `shape`.
pub(crate) fn array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    values: Vec<T>,
) -> NumpyArray<'py, T> {
    Array::from_shape_vec(IxDyn(shape), values).expect("the values fill the shape").into_pyarray(py)
}
