//! Requests, and their answers.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use tetris_api::{Answer, Format, Host, Input, Key, Request, Status, run};

use crate::errors::{refused, to_json, unanswered};
use crate::interruptible;

/// The files that hold some of a request's texts, each with the name of its key.
pub(crate) type Files = Vec<(String, PathBuf)>;

pub(crate) fn inputs_of(files: Files) -> PyResult<Vec<Input>> {
    let input = |(name, path): (String, PathBuf)| {
        let key = Key::named(&name);
        let key = key.ok_or_else(|| refused(format_args!("{name} cannot be read from a file")))?;
        Ok(Input::opened_by(key, path.display().to_string(), || Ok(Box::new(File::open(path)?))))
    };
    files.into_iter().map(input).collect()
}

/// Answers a request that is JSON.
#[pyfunction]
pub(crate) fn ask(py: Python<'_>, request: String, files: Files) -> PyResult<Answered> {
    let inputs = inputs_of(files)?;
    let answer = interruptible::run(py, move |budget| {
        // The request has its own limit on memory.
        let host = Host::new().within(budget.memory(usize::MAX));
        run(&Request::from_json(&request)?, inputs.into_iter().fold(host, Host::reading))
    })?;
    answer.map(|answer| Answered(Arc::new(answer))).map_err(unanswered)
}

#[pyclass(frozen, name = "Answer", module = "tetris_toolkit._native")]
pub(crate) struct Answered(Arc<Answer>);

#[pymethods]
impl Answered {
    #[getter]
    fn status(&self) -> &'static str {
        match self.0.status() {
            Status::Done => "done",
            Status::No => "no",
            Status::GaveUp => "gave-up",
            Status::Error => "error",
        }
    }

    /// As JSON.
    #[getter]
    fn notes(&self) -> String {
        to_json(self.0.notes())
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        let format: Format = serde_json::from_value(format.into()).map_err(refused)?;
        let answer = Arc::clone(&self.0);
        interruptible::run(py, move |budget| answer.to_bytes(format, &budget))?.map_err(unanswered)
    }
}
