//! Asking what a user would ask.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tetris_api::{Host, Request, Status, run};

/// The one result of the request that has the keys of all these objects.
pub(super) fn result_of(parts: &[&Value]) -> Result<Value> {
    let keys = parts.iter().filter_map(|part| part.as_object().cloned()).flatten();
    let request = Value::Object(keys.collect()).to_string();
    let answer = run(&Request::from_json(&request)?, Host::new())?;
    let result: Value = answer.results()?.pop().context("there is no result")?;
    ensure!(answer.status() == Status::Done, "{}", result["reason"]);
    Ok(result)
}
