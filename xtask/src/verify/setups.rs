//! Tables of the setups that fill a shape, or begin a clear.

use anyhow::Result;
use serde_json::{Value, json};

use super::patterns::{items, queues_of};
use super::request::result_of;
use super::table::Row;

pub(super) fn check_shape(row: &Row<'_>) -> Result<()> {
    check(row, &json!({ "shape": row.get("shape")? }), "covered")
}

pub(super) fn check_openings(row: &Row<'_>) -> Result<()> {
    let clear = json!({
        "board": row.get("board")?,
        "lines": row.parse::<u32>("lines")?,
        "pieces": row.parse::<u32>("pieces")?,
    });
    check(row, &clear, "solvable")
}

fn check(row: &Row<'_>, question: &Value, ranked_by: &str) -> Result<()> {
    let found = result_of(&[&queues_of(row)?, question, &json!({ "command": "setups" })])?;
    row.expect("setups", items(&found["setups"]).len())?;
    row.expect("best", found["setups"][0][ranked_by].as_u64().unwrap_or(0))?;
    row.expect("total", &found["total"])
}
