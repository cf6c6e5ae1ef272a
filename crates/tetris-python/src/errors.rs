//! Our errors as exceptions.

use std::fmt::Display;

use pyo3::PyErr;
use tetris_api::{Error, ErrorKind};

pyo3::import_exception!(tetris_toolkit._errors, TetrisError);
pyo3::import_exception!(tetris_toolkit._errors, GaveUp);

/// The exception for a value that cannot be used.
pub(crate) fn refused(why: impl Display) -> PyErr {
    TetrisError::new_err(why.to_string())
}

/// The exception for a request that has no answer.
pub(crate) fn unanswered(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::GaveUp => GaveUp::new_err(error.to_string()),
        _ => TetrisError::new_err((error.to_string(), to_json(&error))),
    }
}

pub(crate) fn to_json(value: &(impl serde::Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("these types have only strings as keys")
}
