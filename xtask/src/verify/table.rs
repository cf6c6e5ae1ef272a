//! Fixtures as tab-separated tables, with a header and `#` comments.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

pub(super) struct Row<'a> {
    header: &'a str,
    line: &'a str,
}

impl<'a> Row<'a> {
    pub(super) fn get(&self, column: &str) -> Result<&'a str> {
        let mut cells = self.header.split('\t').zip(self.line.split('\t'));
        let cell = cells.find(|(name, cell)| *name == column && !cell.is_empty());
        Ok(cell.with_context(|| format!("malformed case: it has no {column}"))?.1)
    }

    pub(super) fn parse<T: FromStr>(&self, column: &str) -> Result<T> {
        self.get(column)?.parse().ok().with_context(|| format!("malformed case: bad {column}"))
    }

    pub(super) fn expect(&self, column: &str, got: impl Display) -> Result<()> {
        let expected = self.get(column)?;
        ensure!(expected == got.to_string(), "{column}: expected {expected}, got {got}");
        Ok(())
    }
}

/// The name of the first column, and each row with its line. `None` if there is no header.
pub(super) fn rows(text: &str) -> Option<(&str, impl Iterator<Item = (u64, Row<'_>)>)> {
    let mut lines =
        text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'));
    let header = lines.next()?.0;
    Some((
        header.split_once('\t')?.0,
        lines.map(move |(line, number)| (number, Row { header, line })),
    ))
}
