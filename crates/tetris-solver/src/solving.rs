//! The answer for one queue at a time, over all the goals that the rules allow.

use tetris_geometry::{Move, Piece};
use tetris_search::GaveUp;

use crate::rules::Goal;
use crate::search::Settled;
use crate::{Answer, ListedSolution, Ranking, Reason, Solver};

impl Solver<'_> {
    /// Whether `queue` clears the board.
    pub fn solve(&self, queue: &[Piece]) -> Answer {
        self.solve_among(queue, 1).unwrap_or_else(Answer::Unknown)
    }

    /// A reason, found without searching, why `queue` cannot clear the board. Without one it may still fail.
    pub fn obstacle(&self, queue: &[Piece]) -> Option<Reason> {
        let mut hardest = Reason::CellCount;
        for goal in self.goals(queue.len()) {
            let search = self.search(goal, queue, None, self.budget.meter()).ok()?;
            hardest = hardest.max(search.obstacle()?);
        }
        Some(hardest)
    }

    /// The answer for each queue, in order.
    pub fn solve_all(&self, queues: &[impl AsRef<[Piece]> + Sync]) -> Vec<Answer> {
        self.solve_each(&Vec::from_iter(queues.iter().map(AsRef::as_ref)))
    }

    fn solve_each(&self, queues: &[&[Piece]]) -> Vec<Answer> {
        let answers = self.each(queues, &|queue, among| self.solve_among(queue, among));
        answers.into_iter().map(|answer| answer.unwrap_or_else(Answer::Unknown)).collect()
    }

    /// For each queue, one order of play for each distinct set of placed pieces that clears the board.
    pub fn tilings(
        &self,
        queues: &[impl AsRef<[Piece]> + Sync],
    ) -> Vec<Result<Vec<Vec<Move>>, GaveUp>> {
        self.tilings_of_each(&Vec::from_iter(queues.iter().map(AsRef::as_ref)))
    }

    fn tilings_of_each(&self, queues: &[&[Piece]]) -> Vec<Result<Vec<Vec<Move>>, GaveUp>> {
        self.each(queues, &|queue, among| self.tilings_among(queue, among))
    }

    /// `among` is the number of jobs that share the memory.
    fn tilings_among(&self, queue: &[Piece], among: usize) -> Result<Vec<Vec<Move>>, GaveUp> {
        let mut all = Vec::new();
        let mut results_meter = self.budget.meter_among(among);
        for goal in self.goals(queue.len()) {
            let mut found = match self.rules.requirement {
                None => {
                    self.search(goal, queue, None, self.budget.meter_among(among))?.tilings()?
                }
                Some(_) => self.meeting_requirement(goal, queue, None, among)?,
            };
            // A list costs about four moves beyond those in it.
            results_meter.take(found.len() * (goal.pieces + 4) * size_of::<Move>())?;
            found.sort_unstable();
            all.append(&mut found);
        }
        Ok(all)
    }

    /// If no goal is reached, the reason is the least simple of all theirs.
    fn solve_among(&self, queue: &[Piece], among: usize) -> Result<Answer, GaveUp> {
        let mut hardest = Reason::CellCount;
        for goal in self.goals(queue.len()) {
            let reason = match self.settle(goal, queue, &|| self.budget.meter_among(among))? {
                Settled::Clears(moves) if self.rules.requirement.is_none() => {
                    return Ok(Answer::Yes(moves));
                }
                Settled::Clears(_) => {
                    match self.meeting_requirement(goal, queue, Some(1), among)?.pop() {
                        Some(moves) => return Ok(Answer::Yes(moves)),
                        None => Reason::Exhausted,
                    }
                }
                Settled::Fails(reason) => reason,
            };
            hardest = hardest.max(reason);
        }
        Ok(Answer::No(hardest))
    }

    /// An order of play for each tiling, up to a `limit`, that meets the requirement. A search
    /// through one queue knows only where pieces lie, so this takes the survey of many.
    fn meeting_requirement(
        &self,
        goal: Goal,
        queue: &[Piece],
        limit: Option<usize>,
        among: usize,
    ) -> Result<Vec<Vec<Move>>, GaveUp> {
        let rules = self.rules.clone().with_lines(goal.lines as u32);
        let budget = self.budget.clone().memory(self.budget.meter_among(among).bytes_left());
        let ranking = Ranking { limit, ..Ranking::default() };
        let found = self.varied(rules, budget).best_solutions(&[queue][..], &[], ranking)?;
        Ok(found.best.iter().map(ListedSolution::moves).collect())
    }
}
