//! Which of many queues clear the board.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use super::groups::Group;
use super::{Batch, Matcher, Survey, Tools};
use crate::graph::{self, AllOrders};
use crate::queues::Borrowed;
use crate::rules::Goal;
use crate::search::Outcome;
use crate::{QueueList, QueueSet, Solver};

/// Fewer queues with the same pieces than this are searched one by one.
const QUEUES_WORTH_SHARING: usize = 12;
/// A search in every order is dropped once it costs about what separate ones would.
const STEPS_A_QUEUE: u64 = 30_000;
/// The tilings that take as long to try as a search that soon finds a yes.
const TILINGS_A_SEARCH: usize = 300;
/// The steps after which such a search has not found it soon.
const STEPS_A_SEARCH: u64 = 400_000;
/// Tilings with few split pieces allow the most orders, so they come first.
pub(super) const SPLITS: [RangeInclusive<u8>; 3] = [0..=0, 1..=1, 2..=u8::MAX];

impl Solver<'_> {
    /// The queues that clear the board. If `saves` has any piece, they must leave one of them in hold.
    ///
    /// ```
    /// use tetris_solver::engine::Board;
    /// use tetris_solver::engine::geometry::Piece::{I, O, T};
    /// use tetris_solver::{Rules, Solver};
    ///
    /// let solver = Solver::new(Board::default(), Rules::default().with_hold(true));
    /// let queues = [[T, I, I, O, O, O], [T, T, I, O, O, O]];
    /// assert_eq!(Vec::from_iter(solver.clearing(&queues[..], &[T])?.iter()), [0]);
    /// # Ok::<(), tetris_solver::GaveUp>(())
    /// ```
    ///
    /// # Errors
    /// If the search gave up on any of them.
    pub fn clearing(
        &self,
        queues: &(impl QueueList + ?Sized),
        saves: &[Piece],
    ) -> Result<QueueSet, GaveUp> {
        self.find_clearing(&Borrowed(queues), saves)
    }

    fn find_clearing(&self, queues: &dyn QueueList, saves: &[Piece]) -> Result<QueueSet, GaveUp> {
        let goals = self.goals_of(queues)?;
        let mut solved = QueueSet::none_of(queues.count());
        if self.is_cleared_already() {
            let keeps_first = |queue: &[Piece]| {
                self.rules.hold && queue.first().is_some_and(|it| saves.contains(it))
            };
            let mut meter = self.budget.meter();
            for number in 0..queues.count() {
                meter.spend(1)?;
                if saves.is_empty() || keeps_first(&queue_at(queues, number)) {
                    solved.insert(number);
                }
            }
        }
        for goal in goals {
            let shared;
            if goal.pieces > graph::MAX_PIECES {
                let open =
                    (0..queues.count() as u32).filter(|&number| !solved.contains(number as usize));
                let open = Vec::from_iter(open);
                shared = Solved(Mutex::new(solved));
                self.search_each(goal, queues, &open, saves, &shared)?;
            } else {
                let groups = self.groups(goal, queues, &solved)?;
                shared = Solved(Mutex::new(solved));
                self.clear_groups(goal, queues, groups, saves, &shared)?;
            }
            solved = shared.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        }
        Ok(solved)
    }

    /// Only tiling can say which piece is left, or what the moves do on the way.
    fn must_tile(&self, saves: &[Piece]) -> bool {
        !saves.is_empty() || self.requirement.is_some()
    }

    fn clear_groups(
        &self,
        goal: Goal,
        queues: &dyn QueueList,
        groups: Vec<Group>,
        saves: &[Piece],
        solved: &Solved,
    ) -> Result<(), GaveUp> {
        let must_tile = self.must_tile(saves);
        let (shared, mut single): (Vec<_>, Vec<_>) = groups
            .into_iter()
            .partition(|group| must_tile || group.numbers.len() >= QUEUES_WORTH_SHARING);
        let suits_tiling = Survey::suits_tiling(goal) && Survey::can_hold(self, goal);
        if !shared.is_empty() && (must_tile || suits_tiling) {
            let survey = Survey::new(self, goal, None)?;
            survey.each(&shared, |group, tools, meter| {
                let matcher = survey.matcher(queues, &group.numbers);
                let sieve =
                    Sieve { survey: &survey, solved, saves, tried: 0, patience: TILINGS_A_SEARCH };
                sieve.run(group, matcher, tools, meter)
            })?;
        } else {
            let played = self.each(&shared, &|group, among| {
                self.play_every_order(goal, queues, group, among, solved)
            });
            single.extend(
                shared
                    .into_iter()
                    .zip(played)
                    .filter(|(_, result)| result.is_err())
                    .map(|(group, _)| group),
            );
        }
        let numbers = Vec::from_iter(single.into_iter().flat_map(|group| group.numbers));
        self.search_each(goal, queues, &numbers, saves, solved)
    }

    fn play_every_order(
        &self,
        goal: Goal,
        queues: &dyn QueueList,
        group: &Group,
        among: usize,
        solved: &Solved,
    ) -> Result<(), GaveUp> {
        let mut meter = self
            .budget
            .meter_among(4 * among)
            .with_work(STEPS_A_QUEUE * group.numbers.len() as u64);
        meter.check()?;
        let numbers = group.numbers.iter().map(|&number| number as usize);
        let mut matcher =
            Matcher::new(Batch::new(queues, numbers.clone(), goal.pieces, self.rules.hold));
        let orders = AllOrders { queues: &mut matcher, pieces: group.pieces, to_play: goal.pieces };
        let mut graph = self.start.with_field(goal, None, meter, orders)?;
        let clears = |&number: &usize| {
            graph.clears(self.rules.reachable(goal, &queue_at(queues, number)), self.rules.hold)
        };
        solved.add(Vec::from_iter(numbers.filter(clears)));
        Ok(())
    }

    fn search_each(
        &self,
        goal: Goal,
        queues: &dyn QueueList,
        numbers: &[u32],
        saves: &[Piece],
        solved: &Solved,
    ) -> Result<(), GaveUp> {
        if self.must_tile(saves) && !numbers.is_empty() {
            return Err(GaveUp::Size);
        }
        for (round, some) in numbers.chunks(1024).enumerate() {
            let results = self.each(some, &|&number, among| {
                let queue = queue_at(queues, number as usize);
                let meter = || self.budget.meter_among(among);
                if self.rules.allow(goal, queue.len())
                    && matches!(self.settle(goal, &queue, &meter)?, Outcome::Clears(_))
                {
                    solved.add([number as usize]);
                }
                Ok(())
            });
            results.into_iter().collect::<Result<(), _>>()?;
            self.budget.report_done(round * 1024 + some.len(), numbers.len());
        }
        Ok(())
    }
}

fn queue_at(queues: &dyn QueueList, number: usize) -> Vec<Piece> {
    let mut queue = Vec::new();
    queues.push_queue(number, &mut queue);
    queue
}

/// The queues that are known to clear, which any thread adds to.
struct Solved(Mutex<QueueSet>);

impl Solved {
    fn add(&self, numbers: impl IntoIterator<Item = usize>) {
        if let Ok(mut solved) = self.0.lock() {
            for number in numbers {
                solved.insert(number);
            }
        }
    }
}

/// Tries tilings on the open queues of one group, until none is left.
struct Sieve<'v, 's, 'a> {
    survey: &'v Survey<'s, 'a>,
    solved: &'v Solved,
    saves: &'v [Piece],
    tried: usize,
    /// The tilings to try for each open queue, before they are searched one by one.
    patience: usize,
}

impl Sieve<'_, '_, '_> {
    fn run(
        mut self,
        group: &Group,
        mut matcher: Matcher,
        Tools { tilers, orders }: &mut Tools<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        let supplies = match self.saves {
            [] => vec![group.pieces],
            saves => group.pieces.playable(self.survey.goal.pieces, saves),
        };
        let survey = self.survey;
        for splits in SPLITS {
            for &pieces in &supplies {
                let some = (pieces, splits.clone());
                let flow = survey.each_tiling(
                    tilers,
                    &mut matcher,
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
        let is_patient = self.tried < self.patience.saturating_mul(matcher.open_count());
        if is_patient || solver.must_tile(self.saves) {
            return Ok(());
        }
        while let Some(queue) = matcher.single_out() {
            let short = || solver.budget.meter_among(4).with_work(STEPS_A_SEARCH);
            match solver.settle(goal, &queue, &short) {
                Ok(Outcome::Clears(_)) => self.solved.add(matcher.last_covered()),
                Ok(Outcome::Fails(_)) => {}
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
