//! Rows of CSV.

use std::io::{self, Write};

/// Keeps the kind of an error, so that a closed pipe is still known as one.
pub(crate) fn write_row(table: &mut csv::Writer<&mut dyn Write>, row: &[&str]) -> io::Result<()> {
    table.write_record(row).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })
}
