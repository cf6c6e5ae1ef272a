//! One drawing, with the name above it.

use super::grid::{Drawing, DrawnCell, Spacing, read_grid};
use super::names::{self, Subject};
use super::problem::Fault;
use super::symbols::{fault_at, is_gap};
use crate::lines::Line;

pub(super) fn read_shape<'a>(
    block: &[Line<'a>],
    subject: Subject,
) -> Result<Drawing<'a>, Fault<'a>> {
    let (name, rows) = names::split_off_name(block, subject)?;
    let has = |symbol| rows.iter().any(|line| line.text.contains(symbol));
    let is_binary = has('1') && has('0');
    let drawing = read_grid(rows, Spacing::AnyRows, |c| is_gap(c) || is_binary && c == '0')?;
    Ok(Drawing { name, ..drawing })
}

/// The fault for a cell whose symbol does not go with the others.
pub(super) fn stray_in<'a>(lines: &[Line<'a>], stray: &DrawnCell) -> Fault<'a> {
    let line = lines.iter().find(|line| line.number == stray.line).unwrap_or(&lines[0]);
    fault_at(line.text, stray.symbol)
}
