//! Counting a puzzle's packings for each choice of open cells, such as every date.

use std::fmt::{self, Display};

use serde::Serialize;

use super::packing::PackingCounts;
use crate::{Report, Status};

/// The packings that leave some cells open.
#[derive(Clone, Serialize)]
pub(crate) struct Opening {
    pub(crate) open: Vec<String>,
    #[serde(flatten)]
    pub(crate) counts: PackingCounts,
}

/// The labels as `--open` takes them, and after a tab the raw count.
impl Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}", self.open.join(","), self.counts.raw)
    }
}

impl Report for Opening {}

/// What all the choices come to.
#[derive(Default)]
pub(crate) struct Overview {
    choices: usize,
    without_packing: usize,
    packings: u128,
    fewest: Option<Opening>,
    most: Option<Opening>,
}

impl Overview {
    pub(crate) fn add(&mut self, opening: &Opening) {
        let count = opening.counts.raw;
        self.choices += 1;
        self.without_packing += usize::from(count == 0);
        self.packings = self.packings.saturating_add(count);
        if self.fewest.as_ref().is_none_or(|fewest| count < fewest.counts.raw) {
            self.fewest = Some(opening.clone());
        }
        if self.most.as_ref().is_none_or(|most| count > most.counts.raw) {
            self.most = Some(opening.clone());
        }
    }

    pub(crate) fn status(&self) -> Status {
        if self.packings > 0 { Status::Done } else { Status::No }
    }
}

impl Display for Overview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { choices, without_packing, packings, fewest, most } = self;
        write!(f, "{choices} choices have {packings} packings, and {without_packing} have none")?;
        for (name, opening) in [("fewest", fewest), ("most", most)] {
            if let Some(Opening { open, counts }) = opening {
                write!(f, "; the {name} are {} for {}", counts.raw, open.join(","))?;
            }
        }
        Ok(())
    }
}
