//! The list of the queues that do not succeed.

use std::fmt::{self, Display};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tetris_geometry::Piece;
use tetris_solver::QueueSet;
use tetris_study::Starts;

use crate::json::Streamed;
use crate::print::Cutoff;

/// They are made as they are read, since they may be very many.
pub(super) struct Failing<'a> {
    pub(super) starts: &'a Starts,
    pub(super) succeeding: &'a QueueSet,
    /// The most to list.
    pub(super) limit: Option<usize>,
    pub(super) cutoff: &'a Cutoff,
}

impl Failing<'_> {
    fn iter(&self) -> impl Iterator<Item = String> {
        let queues = self.starts.failing(self.succeeding).map(|queue| Piece::letters(&queue));
        queues.take(self.limit.unwrap_or(usize::MAX)).take_while(|_| self.cutoff.allows_more())
    }
}

/// A line for each queue, each after a line break, and a comment if time ran out.
impl Display for Failing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|queue| write!(f, "\n{queue}"))?;
        self.cutoff.reason().map_or(Ok(()), |why| write!(f, "\n# cut short: {why}"))
    }
}

/// The key `failing`, and if time ran out `cut`.
impl Serialize for Failing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("failing", &Streamed(|| self.iter()))?;
        if let Some(why) = self.cutoff.reason() {
            keys.serialize_entry("cut", &why.to_string())?;
        }
        keys.end()
    }
}
