//! Runs fixture files.

mod clearing;
mod games;
mod packing;
mod patterns;
mod placements;
mod setups;
mod table;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tetris_notation::list::Notation;

/// A case's line, and what went wrong with it, if anything.
type Checked = (u64, Result<()>);

pub(crate) fn run(mut paths: Vec<PathBuf>) -> Result<()> {
    if paths.is_empty() {
        paths.push(crate::root().join("fixtures"));
    }
    let mut passed = 0;
    let mut failed = 0;
    for path in files(paths)? {
        let name = path.strip_prefix(crate::root()).unwrap_or(&path).display();
        let cases = check_file(&path).with_context(|| format!("cannot read {name}"))?;
        if cases.is_empty() {
            println!("FAIL {name}: the file holds no case");
            failed += 1;
        }
        for (line, result) in cases {
            match result {
                Ok(()) => passed += 1,
                Err(error) => {
                    println!("FAIL {name}:{line}: {error:#}");
                    failed += 1;
                }
            }
        }
    }
    println!("{passed} passed, {failed} failed");
    ensure!(failed == 0, "verification failed");
    ensure!(passed > 0, "found no case");
    Ok(())
}

fn files(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            let entries = fs::read_dir(&path)?.map(|entry| Ok(entry?.path()));
            let mut inside = entries.collect::<Result<Vec<_>>>()?;
            inside.retain(|path| {
                !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.')
            });
            inside.sort();
            found.extend(files(inside)?);
        } else {
            found.push(path);
        }
    }
    Ok(found)
}

fn check_file(path: &Path) -> Result<Vec<Checked>> {
    let text = tetris_replay::read_text(File::open(path)?, 1 << 30)?;
    let is_fixed = path.file_stem().is_some_and(|name| name.to_string_lossy().ends_with("-fixed"));
    let notation = if is_fixed { Notation::Fixed } else { Notation::Standard };
    check_table(&text).map_or_else(|| games::check(&text, notation), Ok)
}

/// `None` if the text is no table of a known kind.
fn check_table(text: &str) -> Option<Vec<Checked>> {
    let mut rows = table::rows(text).peekable();
    let check_row = match &rows.peek()?.1 {
        row if row.has_column("srs") => placements::check,
        row if row.has_column("queue") => clearing::check_queue,
        row if row.has_column("guided") => setups::check_plan,
        row if row.has_column("shape") => setups::check_shape,
        row if row.has_column("setups") && row.has_column("pieces") => setups::check_openings,
        row if row.has_column("setups") => patterns::check_cover,
        row if row.has_column("points") => patterns::check_study,
        row if row.has_column("queues") => patterns::check_queues,
        row if row.has_column("solutions") => patterns::check_solutions,
        row if row.has_column("pattern") => patterns::check_rate,
        row if row.has_column("diagram") => packing::check_diagram,
        row if row.has_column("region") => packing::check_counts,
        row if row.has_column("cells") => packing::check_forms,
        _ => return None,
    };
    Some(rows.map(|(line, row)| (line, check_row(&row))).collect())
}
