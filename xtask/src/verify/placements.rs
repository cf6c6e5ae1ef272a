//! Tables of the ways to play a queue, with a column for each movement.

use anyhow::Result;
use serde_json::json;
use tetris_geometry::Movement;

use super::request::result_of;
use super::table::Row;

pub(super) fn check(row: &Row<'_>) -> Result<()> {
    let question = json!({
        "command": "placements",
        "count": true,
        "board": row.get("board")?,
        "queue": row.get("queue")?,
    });
    for movement in Movement::ALL.iter().map(|it| it.name()).filter(|name| row.has_column(name)) {
        let result = result_of(&[&question, &json!({ "movement": movement })])?;
        row.expect(movement, &result["count"])?;
    }
    Ok(())
}
