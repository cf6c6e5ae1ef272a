//! Requests, and their answers.

use std::sync::Arc;

use pyo3::prelude::*;
use serde_json::json;
use tetris_api::request::Kind;
use tetris_api::{Answer, Format, Host, Request, Status, run};

use crate::errors::{refused, to_json, unanswered};
use crate::interruptible;

/// The kinds of request, as JSON.
#[pyfunction]
pub(crate) fn kinds() -> String {
    let describe = |kind: &Kind| {
        json!({
            "command": kind.command,
            "arguments": kind.arguments,
            "summary": kind.summary,
            "defaults": kind.defaults(),
        })
    };
    to_json(&Vec::from_iter(Kind::ALL.iter().map(describe)))
}

/// Answers a request that is JSON.
#[pyfunction]
pub(crate) fn ask(py: Python<'_>, request: String) -> PyResult<Answered> {
    let answer = interruptible::run(py, move |budget| {
        // The request has its own limit on memory.
        run(&Request::from_json(&request)?, Host::new().within(budget.memory(usize::MAX)))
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
