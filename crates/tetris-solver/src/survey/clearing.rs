//! Which of many queues clear the board.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;

use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use super::groups::Group;
use super::{Matcher, Survey, Tools};
use crate::graph::{self, AllOrders};
use crate::queues::Borrowed;
use crate::rules::Goal;
use crate::search::Outcome;
use crate::{QueueList, QueueSet, Solver};

/// Fewer queues with the same pieces than this are searched one by one.
const QUEUES_WORTH_SHARING: usize = 12;
/// Above this, pieces can be split in so many ways that playing every order beats tiling first.
const MOST_LINES_TO_TILE: usize = 5;
/// A search in every order is dropped once it costs about what separate ones would.
const STEPS_A_QUEUE: u64 = 30_000;
/// The tilings that take as long to try as a search that soon finds a yes.
const TILINGS_A_SEARCH: usize = 300;
/// The steps after which such a search has not found it soon.
const STEPS_A_SEARCH: u64 = 400_000;
/// Tilings with few split pieces allow the most orders, so they come first.
const SPLITS: [RangeInclusive<u8>; 3] = [0..=0, 1..=1, 2..=u8::MAX];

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
        for goal in goals {
            let shared = Solved(Mutex::new(solved.clone()));
            if goal.pieces > graph::MAX_PIECES {
                let open =
                    (0..queues.count() as u32).filter(|&number| !solved.contains(number as usize));
                self.search_each(goal, queues, &Vec::from_iter(open), saves, &shared)?;
            } else {
                self.clear_groups(
                    goal,
                    queues,
                    self.groups(goal, queues, &solved)?,
                    saves,
                    &shared,
                )?;
            }
            solved = shared.0.into_inner().unwrap_or(solved);
        }
        Ok(solved)
    }

    fn clear_groups(
        &self,
        goal: Goal,
        queues: &dyn QueueList,
        groups: Vec<Group>,
        saves: &[Piece],
        solved: &Solved,
    ) -> Result<(), GaveUp> {
        // Only tiling can say which piece is left.
        let must_tile = !saves.is_empty();
        let (shared, mut single): (Vec<_>, Vec<_>) = groups
            .into_iter()
            .partition(|group| must_tile || group.numbers.len() >= QUEUES_WORTH_SHARING);
        let suits_tiling = goal.lines <= MOST_LINES_TO_TILE && Survey::can_hold(self, goal);
        if !shared.is_empty() && (must_tile || suits_tiling) {
            let survey = Survey::new(self, goal)?;
            survey.each(&shared, |group, tools, meter| {
                let matcher = survey.matcher(queues, &group.numbers);
                Sieve {
                    survey: &survey,
                    matcher,
                    solved,
                    saves,
                    tried: 0,
                    patience: TILINGS_A_SEARCH,
                }
                .run(group, tools, meter)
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
        let meter = self
            .budget
            .meter_among(4 * among)
            .with_work(STEPS_A_QUEUE * group.numbers.len() as u64);
        let orders = AllOrders { pieces: group.pieces, to_play: goal.pieces };
        let mut graph = self.start.with_field(goal, None, meter, orders)?;
        let numbers = group.numbers.iter().map(|&number| number as usize);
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
        if !saves.is_empty() && !numbers.is_empty() {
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
    matcher: Matcher,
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
        tools: &mut Tools<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        let supplies = match self.saves {
            [] => vec![group.pieces],
            saves => group.playable(self.survey.goal.pieces, saves),
        };
        for splits in SPLITS {
            for &pieces in &supplies {
                for tiler in &mut tools.tilers {
                    let flow =
                        tiler.each_tiling(pieces, splits.clone(), meter, &mut |spots, meter| {
                            if tools.orders.play(spots, &mut self.matcher, meter)? {
                                self.solved.add(self.matcher.last_covered());
                                self.matcher.close_covered(meter);
                            }
                            self.tried += 1;
                            self.search_the_last_few(meter)?;
                            Ok(if self.matcher.open_count() == 0 {
                                ControlFlow::Break(())
                            } else {
                                ControlFlow::Continue(())
                            })
                        })?;
                    if flow.is_break() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// The last queues may have few solutions, and a search for each finds one sooner. If that
    /// proves slow they are likely to have none, which the tilings show for all at once.
    fn search_the_last_few(&mut self, meter: &mut Meter<'_>) -> Result<(), GaveUp> {
        if !self.saves.is_empty()
            || self.tried < self.patience.saturating_mul(self.matcher.open_count())
        {
            return Ok(());
        }
        let Survey { solver, goal, .. } = *self.survey;
        while let Some(queue) = self.matcher.single_out() {
            let short = || solver.budget.meter_among(4).with_work(STEPS_A_SEARCH);
            match solver.settle(goal, &queue, &short) {
                Ok(Outcome::Clears(_)) => self.solved.add(self.matcher.last_covered()),
                Ok(Outcome::Fails(_)) => {}
                Err(GaveUp::Work | GaveUp::Memory) => {
                    self.patience = self.patience.saturating_mul(4);
                    break;
                }
                Err(other) => return Err(other),
            }
            self.matcher.close_covered(meter);
        }
        Ok(())
    }
}
