//! Tables of counts of packings and forms, and diagrams that are valid.

use anyhow::Result;
use tetris_packing::{Budget, Diagram, Kind, PieceSet, Puzzle, Region, Space, forms};

use super::table::Row;

pub(super) fn check_counts(row: &Row<'_>) -> Result<()> {
    let region = row.get("region")?;
    let region =
        if region.contains('#') { Region::from_drawing(region)? } else { region.parse()? };
    let pieces = row
        .parse::<PieceSet>("pieces")?
        .copies(row.parse("copies")?)
        .flips(row.get("flips")? == "1");
    let counts = Puzzle::new(region, &pieces)?.count_within(&Budget::new())?;
    row.expect("raw", counts.raw)?;
    counts.up_to_rotation.map_or(Ok(()), |count| row.expect("up_to_rotation", count))?;
    counts.up_to_reflection.map_or(Ok(()), |count| row.expect("up_to_reflection", count))
}

pub(super) fn check_forms(row: &Row<'_>) -> Result<()> {
    let space = if row.get("dimensions")? == "2" { Space::Plane } else { Space::Solid };
    for (column, kind) in
        [("fixed", Kind::Fixed), ("one_sided", Kind::OneSided), ("free", Kind::Free)]
    {
        row.expect(
            column,
            forms(row.parse("cells")?, space, kind, &Budget::new())?.iter().count(),
        )?;
    }
    Ok(())
}

pub(super) fn check_diagram(row: &Row<'_>) -> Result<()> {
    let pieces = row.parse::<PieceSet>("pieces")?.copies(row.parse("copies")?);
    row.parse::<Diagram>("diagram")?.check(Some(&row.parse("region")?), Some(&pieces))?;
    Ok(())
}
