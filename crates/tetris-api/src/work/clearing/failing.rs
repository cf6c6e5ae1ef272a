//! The list of the queues that do not succeed.

use std::fmt::{self, Display};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tetris_solver::{QueueList, QueueSet};

use super::starts::Starts;
use crate::json::{Streamed, letters};
use crate::print::Cutoff;

/// The queues that do not succeed. They are made as they are read, since they may be very many.
#[derive(Debug)]
pub(super) struct Failing<'q> {
    pub(super) starts: Starts<'q>,
    pub(super) succeeding: QueueSet,
    /// The most to list.
    pub(super) limit: usize,
    pub(super) cutoff: Cutoff,
}

impl<'q> Failing<'q> {
    pub(super) fn new(starts: Starts<'q>, succeeding: QueueSet) -> Self {
        Self { starts, succeeding, limit: usize::MAX, cutoff: Cutoff::default() }
    }

    /// Each as it was written, without a held piece, so that the list reads back under the same flags.
    pub(super) fn iter(&self) -> impl Iterator<Item = String> {
        let Self { starts, succeeding, limit, cutoff } = self;
        let fails = |&number: &usize| !succeeding.contains(number) && starts.is_counted(number);
        let failing = (0..starts.count()).filter(fails);
        let queues = failing.flat_map(|number| starts.queues_of(number)).map(|it| letters(&it));
        queues.take(*limit).take_while(|_| cutoff.allows_more())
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
