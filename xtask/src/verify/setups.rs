//! Tables of the setups that fill a shape, or begin a clear.

use anyhow::Result;
use tetris_notation::parse_shape;
use tetris_study::{Budget, SetupList, SetupOptions, Target};

use super::clearing::{playing, question};
use super::patterns::{proved, study_of};
use super::table::Row;

pub(super) fn check_shape(row: &Row<'_>) -> Result<()> {
    let Target { board, shape, .. } = Target::new(&parse_shape(row.get("shape")?)?, false)?;
    let study = study_of(row, (board, playing(row)?))?;
    check(row, &study.setups_for(&shape, SetupOptions::default(), &Budget::new())?)
}

pub(super) fn check_openings(row: &Row<'_>) -> Result<()> {
    let study = study_of(row, question(row)?)?;
    check(row, &study.openings(row.parse("pieces")?, &[], SetupOptions::default(), &Budget::new())?)
}

fn check(row: &Row<'_>, found: &SetupList) -> Result<()> {
    proved(found.gave_up)?;
    row.expect("setups", found.listed.len())?;
    row.expect(
        "best",
        found.listed.first().map_or(0, |best| best.solvable.unwrap_or(best.covered)),
    )?;
    row.expect("total", found.total)
}
