//! Which of many queues clear the board.

use tetris_geometry::Piece;
use tetris_search::GaveUp;

use super::Survey;
use super::groups::Group;
use super::sieve::{Sieve, Solved};
use crate::graph::{self, AllOrders};
use crate::matcher::{Batch, Matcher};
use crate::queues::Borrowed;
use crate::rules::Goal;
use crate::search::Settled;
use crate::{QueueList, QueueSet, Solver};

/// Fewer queues with the same pieces than this are searched one by one.
const QUEUES_WORTH_SHARING: usize = 12;
/// A search in every order is dropped once it costs about what separate ones would.
const STEPS_A_QUEUE: u64 = 30_000;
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
            let shared;
            if goal.pieces > graph::MAX_PIECES {
                let open =
                    (0..queues.count() as u32).filter(|&number| !solved.contains(number as usize));
                let open = Vec::from_iter(open);
                shared = Solved::new(solved);
                self.search_each(goal, queues, &open, saves, &shared)?;
            } else {
                let groups = self.groups(goal, queues, &solved)?;
                shared = Solved::new(solved);
                self.clear_groups(goal, queues, groups, saves, &shared)?;
            }
            solved = shared.into_set();
        }
        Ok(solved)
    }

    /// Only tiling can say which piece is left, or what the moves do on the way.
    fn must_tile(&self, saves: &[Piece]) -> bool {
        !saves.is_empty() || self.rules.requirement.is_some()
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
                let mut matcher = survey.matcher(queues, &group.numbers);
                let supplies = match saves {
                    [] => vec![group.pieces],
                    saves => group.pieces.playable(goal.pieces, saves),
                };
                let sieve = Sieve::new(&survey, solved);
                let sieve = if must_tile { sieve } else { sieve.with_searches() };
                sieve.run(&supplies, &mut matcher, tools, meter)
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
                    && matches!(self.settle(goal, &queue, &meter)?, Settled::Clears(_))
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
