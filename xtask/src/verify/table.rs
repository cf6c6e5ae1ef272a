//! Fixtures as tab-separated tables, with a header and `#` comments.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use tetris_notation::lines::every_line;

pub(super) struct Row<'a> {
    header: &'a str,
    line: &'a str,
}

impl<'a> Row<'a> {
    pub(super) fn has_column(&self, column: &str) -> bool {
        self.header.contains('\t')
            && cells(self.header).any(|name| name.eq_ignore_ascii_case(column))
    }

    pub(super) fn get(&self, column: &str) -> Result<&'a str> {
        let mut cells = cells(self.header).zip(cells(self.line));
        let cell = cells.find(|(name, cell)| name.eq_ignore_ascii_case(column) && !cell.is_empty());
        Ok(cell.with_context(|| format!("malformed case: it has no {column}"))?.1)
    }

    pub(super) fn parse<T: FromStr>(&self, column: &str) -> Result<T> {
        self.get(column)?.parse().ok().with_context(|| format!("malformed case: bad {column}"))
    }

    pub(super) fn is_yes(&self, column: &str) -> Result<bool> {
        match self.get(column)? {
            "yes" | "1" => Ok(true),
            "no" | "0" => Ok(false),
            _ => bail!("malformed case: {column} is neither yes nor no"),
        }
    }

    pub(super) fn expect(&self, column: &str, got: impl Display) -> Result<()> {
        let expected = self.get(column)?;
        ensure!(expected == got.to_string(), "{column}: expected {expected}, got {got}");
        Ok(())
    }
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split('\t').map(|cell| cell.trim().trim_matches('"'))
}

/// Each row under the header, with its line.
pub(super) fn rows(text: &str) -> impl Iterator<Item = (u64, Row<'_>)> {
    // A cell may start with `#` too, as a board or a spreadsheet's `#N/A` does.
    let is_comment = |line: &str| line.split(' ').next() == Some("#") || line.starts_with("```");
    let lines = every_line(text).map(|line| (line.text, line.number as u64));
    let mut lines = lines.filter(move |(line, _)| !line.trim().is_empty() && !is_comment(line));
    let header = lines.next().unwrap_or_default().0;
    lines.map(move |(line, number)| (number, Row { header, line }))
}
