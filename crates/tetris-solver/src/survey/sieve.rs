//! Settling a batch of queues with as few tilings as it takes.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use tetris_search::{GaveUp, Meter};

use super::{Survey, Tools};
use crate::QueueSet;
use crate::matcher::Matcher;
use crate::multiset::Multiset;
use crate::search::Settled;

/// The tilings that take as long to try as a search that soon finds a yes.
const TILINGS_A_SEARCH: usize = 300;
/// The steps after which such a search has not found it soon.
const STEPS_A_SEARCH: u64 = 400_000;
/// Tilings with few split pieces allow the most orders, so they come first.
const SPLITS: [RangeInclusive<u8>; 3] = [0..=0, 1..=1, 2..=u8::MAX];

/// The queues that are known to clear, which any thread adds to.
pub(super) struct Solved(Mutex<QueueSet>);

impl Solved {
    pub(super) fn new(known: QueueSet) -> Self {
        Self(Mutex::new(known))
    }

    pub(super) fn into_set(self) -> QueueSet {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, numbers: impl IntoIterator<Item = usize>) {
        if let Ok(mut solved) = self.0.lock() {
            for number in numbers {
                solved.insert(number);
            }
        }
    }
}

/// Tries tilings on the open queues of one group, until none is left.
pub(super) struct Sieve<'v, 's, 'a> {
    survey: &'v Survey<'s, 'a>,
    solved: &'v Solved,
    tried: usize,
    /// The tilings to try for each open queue, before they are searched one by one.
    patience: usize,
}

impl<'v, 's, 'a> Sieve<'v, 's, 'a> {
    /// A sieve that only tiles.
    pub(super) fn new(survey: &'v Survey<'s, 'a>, solved: &'v Solved) -> Self {
        Self { survey, solved, tried: 0, patience: usize::MAX }
    }

    /// Lets it search for the last few queues, where any way to clear will do.
    pub(super) fn with_searches(self) -> Self {
        Self { patience: TILINGS_A_SEARCH, ..self }
    }

    /// Tries the tilings by the pieces of each of `supplies`.
    pub(super) fn run(
        mut self,
        supplies: &[Multiset],
        matcher: &mut Matcher,
        Tools { tilers, orders }: &mut Tools<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        let survey = self.survey;
        for splits in SPLITS {
            for &pieces in supplies {
                let some = (pieces, splits.clone());
                let flow = survey.each_tiling(
                    tilers,
                    matcher,
                    some,
                    meter,
                    &mut |spots, matcher, meter| {
                        if orders.play(spots, matcher, meter)? {
                            self.solved.add(matcher.last_covered());
                            matcher.close_covered(meter);
                        }
                        self.tried += 1;
                        self.search_the_last_few(matcher, meter)?;
                        Ok(matcher.go_on_while_open())
                    },
                )?;
                if flow.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The last queues may have few solutions, and a search for each finds one sooner. If that
    /// proves slow they are likely to have none, which the tilings show for all at once.
    fn search_the_last_few(
        &mut self,
        matcher: &mut Matcher,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        let Survey { solver, goal, .. } = *self.survey;
        if self.tried < self.patience.saturating_mul(matcher.open_count()) {
            return Ok(());
        }
        while let Some(queue) = matcher.single_out() {
            let short = || solver.budget.meter_among(4).with_work(STEPS_A_SEARCH);
            match solver.settle(goal, &queue, &short) {
                Ok(Settled::Clears(_)) => self.solved.add(matcher.last_covered()),
                Ok(Settled::Fails(_)) => {}
                Err(GaveUp::Work | GaveUp::Memory) => {
                    self.patience = self.patience.saturating_mul(4);
                    break;
                }
                Err(other) => return Err(other),
            }
            matcher.close_covered(meter);
        }
        Ok(())
    }
}
