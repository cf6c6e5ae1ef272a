//! A request that leaves a choice of open cells.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_packing::Region;

use super::Pack;
use super::packing::PackingCounts;
use super::reading::{no_region, parse};
use crate::error::{Result, ensure};
use crate::job::Job;
use crate::print::Data;
use crate::report::{Conclusion, Report, Status};

impl Pack {
    pub(super) fn count_each_choice(&self, job: &mut Job<'_>) -> Result<Status> {
        let drawing = self.drawing(job)?.ok_or_else(no_region)?;
        let kit = self.kit(job)?;
        ensure(kit.card.is_none(), "--placed needs one choice of open cells")?;
        let choices = parse(&drawing, |text| Region::choices(text, &self.open_labels()))?;
        ensure(!choices.is_empty(), "--open leaves no choice of different cells")?;
        let mut overview = Overview::default();
        for (done, labels) in choices.iter().enumerate() {
            let puzzle = kit.in_region(parse(&drawing, |text| Region::with_open(text, labels))?)?;
            if done == 0 {
                self.tell_of_flipping(&puzzle, job);
            }
            let budget = &job.budget;
            budget.report_done(done, choices.len());
            let counts = match budget.meter().check().and_then(|()| puzzle.count_within(budget)) {
                Ok(counts) => PackingCounts::new(counts),
                Err(why) => return job.conclude(Conclusion::gave_up(why)),
            };
            let choice = Choice { open: labels.iter().map(|&it| it.into()).collect(), counts };
            overview.add(&choice);
            job.results.put(Data(choice))?;
        }
        job.results.flush()?;
        job.notes.info(&overview);
        Ok(overview.status())
    }
}

/// The packings that leave some cells open.
#[derive(Clone, Serialize)]
struct Choice {
    open: Vec<String>,
    #[serde(flatten)]
    counts: PackingCounts,
}

/// The labels as `--open` takes them, and after a tab the raw count.
impl Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}", self.open.join(","), self.counts.raw)
    }
}

impl Report for Choice {}

/// What all the choices come to.
#[derive(Default)]
struct Overview {
    choices: usize,
    without_packing: usize,
    packings: u128,
    fewest: Option<Choice>,
    most: Option<Choice>,
}

impl Overview {
    fn add(&mut self, choice: &Choice) {
        let count = choice.counts.raw;
        self.choices += 1;
        self.without_packing += usize::from(count == 0);
        self.packings = self.packings.saturating_add(count);
        if self.fewest.as_ref().is_none_or(|fewest| count < fewest.counts.raw) {
            self.fewest = Some(choice.clone());
        }
        if self.most.as_ref().is_none_or(|most| count > most.counts.raw) {
            self.most = Some(choice.clone());
        }
    }

    fn status(&self) -> Status {
        if self.packings > 0 { Status::Done } else { Status::No }
    }
}

impl Display for Overview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { choices, without_packing, packings, fewest, most } = self;
        write!(f, "{choices} choices have {packings} packings, and {without_packing} have none")?;
        for (name, choice) in [("fewest", fewest), ("most", most)] {
            if let Some(Choice { open, counts }) = choice {
                write!(f, "; the {name} are {} for {}", counts.raw, open.join(","))?;
            }
        }
        Ok(())
    }
}
