//! A request that leaves a choice of open cells.

use tetris_packing::Region;

use super::Pack;
use super::reading::{no_region, parse};
use crate::error::{Result, ensure};
use crate::job::Job;
use crate::print::Data;
use crate::report::{Status, Verdict};
use crate::work::open_cells::{Opening, Overview};
use crate::work::packing::PackingCounts;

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
            let budget = &job.context.budget;
            budget.report_done(done, choices.len());
            let counts = match budget.meter().check().and_then(|()| puzzle.count_within(budget)) {
                Ok(counts) => PackingCounts::new(counts),
                Err(why) => return job.results.conclude(Verdict::gave_up(why)),
            };
            let opening = Opening { open: labels.iter().map(|&it| it.into()).collect(), counts };
            overview.add(&opening);
            job.results.put(Data(opening))?;
        }
        job.results.flush()?;
        job.notes.info(&overview);
        Ok(overview.status())
    }
}
