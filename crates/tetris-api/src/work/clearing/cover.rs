//! The share of a pattern's queues that can build some setups.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use tetris_geometry::{Grid, Piece};
use tetris_search::GaveUp;
use tetris_solver::{Building, QueueList, QueueSet, Setup};

use super::failing::Failing;
use super::fewest::Fewest;
use super::starts::Starts;
use super::{Queues, Rate};
use crate::notice::counted;
use crate::print::Cutoff;
use crate::{Context, Outcome, Report, Status, Verdict};

/// Setups, and the rules to build them by.
#[derive(Clone, Debug, Default)]
pub(crate) struct CoverRequest {
    /// The setups.
    pub setups: Vec<Setup>,
    /// The rules.
    pub building: Building,
    /// Whether each setup's mirror image follows it.
    pub mirror: bool,
    /// Whether the result lists the queues that build none.
    pub lists_failing: bool,
    /// Whether the result keeps each setup's queues, for a table or a minimal set.
    pub(crate) keeps_queues: bool,
    /// Whether the result has the rows of a table.
    pub(crate) lists_queues: bool,
}

/// How many queues can build each setup, any of them, and all.
#[derive(Debug)]
pub(crate) struct Cover<'q> {
    pub(super) setups: Vec<Covered>,
    all: u64,
    pub(super) failing: Failing<'q>,
    lists_failing: bool,
    /// Each queue, with the number of its start.
    pub(super) table_rows: Vec<(Vec<Piece>, usize)>,
    fewest: Option<Fewest>,
    /// The number of setups, which a minimal set lists only some of.
    given: usize,
}

#[derive(Debug, Serialize)]
pub(super) struct Covered {
    covered: u64,
    pub(super) setup: usize,
    pub(super) mirrored: bool,
    pub(super) rows: Grid,
    /// The queues that no setup before it in the list covers.
    adds: u64,
    #[serde(skip)]
    pub(super) queues: Option<QueueSet>,
}

impl CoverRequest {
    pub(crate) fn count<'q>(
        &self,
        queues: Cow<'q, Queues>,
        context: &Context<'_>,
    ) -> Outcome<Cover<'q>> {
        Outcome::unless_gave_up(self.try_to_count(queues, context))
    }

    fn try_to_count<'q>(
        &self,
        queues: Cow<'q, Queues>,
        context: &Context<'_>,
    ) -> Result<Cover<'q>, GaveUp> {
        let building = &self.building;
        let pieces = self.setups.iter().map(|setup| setup.tiles().len()).fold(0, usize::max);
        let starts =
            Starts::new(queues, |len| len.min(pieces + usize::from(building.hold)), context)?;
        let budget = starts.rest_of(&context.budget);
        let sets_a_setup = usize::from(self.keeps_queues) * if self.mirror { 2 } else { 1 };
        let kept_sets = sets_a_setup * self.setups.len();
        budget.meter().take((4 + kept_sets).saturating_mul(starts.count() / 8))?;

        let table_rows =
            if self.lists_queues { starts.sorted_queues(&mut budget.meter())? } else { Vec::new() };

        let mut any = QueueSet::none_of(starts.count());
        let mut all = None::<QueueSet>;
        let mut setups = Vec::new();
        for (given, number) in self.setups.iter().zip(1..) {
            for mirrored in [false, true].into_iter().filter(|&mirrored| self.mirror || !mirrored) {
                let setup = if mirrored { given.mirrored() } else { given.clone() };
                let queues = building.covered(&setup, &starts, &budget)?;
                let before = starts.rate(&any).count;
                any.add_all(&queues);
                all.get_or_insert_with(|| queues.clone()).keep_only(&queues);
                setups.push(Covered {
                    covered: starts.rate(&queues).count,
                    setup: number,
                    mirrored,
                    rows: setup.diagram(),
                    adds: starts.rate(&any).count - before,
                    queues: self.keeps_queues.then_some(queues),
                });
            }
        }
        Ok(Cover {
            given: setups.len(),
            table_rows,
            setups,
            all: all.map_or(0, |all| starts.rate(&all).count),
            failing: Failing::new(starts, any),
            lists_failing: self.lists_failing,
            fewest: None,
        })
    }
}

impl Cover<'_> {
    /// The rate of the queues that can build some setup.
    pub(crate) fn any(&self) -> Rate {
        self.failing.starts.rate(&self.failing.succeeding)
    }

    /// Keeps only the fewest setups that cover as many queues. Their queues must have been kept.
    pub(crate) fn minimal(mut self, context: &Context<'_>) -> Self {
        let sets = Vec::from_iter(self.setups.iter().filter_map(|setup| setup.queues.as_ref()));
        let fewest = Fewest::of(&sets, &self.failing.starts, &context.budget);
        self.setups = fewest.pick(self.setups);
        let mut before = 0;
        for (setup, &running) in self.setups.iter_mut().zip(&fewest.running) {
            setup.adds = running - std::mem::replace(&mut before, running);
        }
        Self { fewest: Some(fewest), ..self }
    }

    pub(crate) fn cut_by(mut self, cutoff: Cutoff) -> Self {
        self.failing.cutoff = cutoff;
        self
    }

    fn gave_up(&self) -> Option<GaveUp> {
        self.fewest.as_ref()?.gave_up
    }
}

impl Display for Cover<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let any = self.any();
        let rate = |count| Rate { count, ..any };
        if let Some(fewest) = &self.fewest {
            writeln!(f, "{}, {fewest}", counted(self.given, "setup"))?;
        }
        let mut running = 0;
        for Covered { covered, setup, mirrored, adds, .. } in &self.setups {
            let which = if *mirrored { ", mirrored" } else { "" };
            write!(f, "setup {setup}{which}: {}", rate(*covered))?;
            running += adds;
            if self.fewest.is_some() {
                write!(f, ", adds {adds}, {:.2}% so far", rate(running).percent())?;
            }
            writeln!(f)?;
        }
        write!(f, "any: {any}\nall: {}", rate(self.all))?;
        if self.lists_failing { self.failing.fmt(f) } else { Ok(()) }
    }
}

impl Serialize for Cover<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a, 'q> {
            covered: u64,
            total: u64,
            setups: &'a [Covered],
            all: u64,
            #[serde(flatten)]
            failing: Option<&'a Failing<'q>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            lower_bound: Option<usize>,
            #[serde(flatten)]
            verdict: Option<Verdict>,
        }
        let Rate { count: covered, total } = self.any();
        let json = Json {
            covered,
            total,
            setups: &self.setups,
            all: self.all,
            failing: self.lists_failing.then_some(&self.failing),
            lower_bound: self.fewest.as_ref().map(|fewest| fewest.lower_bound),
            verdict: self.gave_up().map(Verdict::gave_up),
        };
        json.serialize(serializer)
    }
}

impl Report for Cover<'_> {
    fn status(&self) -> Status {
        if self.gave_up().is_some() { Status::GaveUp } else { Status::Done }
    }
}
