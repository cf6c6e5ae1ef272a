//! Every solution of many queues, with the queues that each covers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use tetris_engine::Board;
use tetris_geometry::{Grid, Move, Piece};
use tetris_search::{GaveUp, Meter};

use super::{Matcher, Spot, Survey, Tools};
use crate::multiset::Multiset;
use crate::queues::Borrowed;
use crate::{QueueList, QueueSet, Solver, Tile, tile};

/// A set of placed pieces that clears the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The pieces, sorted.
    pub tiles: Vec<Tile>,
    /// One order of play, which one of its queues allows.
    pub moves: Vec<Move>,
    /// The queues that allow some order. There is at least one.
    pub queues: QueueSet,
}

impl Solution {
    /// The board in grey and the pieces in their colours, with the full rows kept.
    pub fn diagram(&self, board: &Board) -> Grid {
        tile::diagram(&board.to_grid(), &self.tiles)
    }
}

impl Solver<'_> {
    /// Each distinct solution that some queue allows, those with the most queues first.
    ///
    /// If `saves` has any piece, a solution covers a queue only if it leaves one of them in hold.
    ///
    /// ```
    /// use tetris_solver::engine::Board;
    /// use tetris_solver::engine::geometry::Piece::{I, O};
    /// use tetris_solver::{Rules, Solver};
    ///
    /// let solver = Solver::new(Board::default(), Rules::default());
    /// let solutions = solver.solutions(&[[I, I, O, O, O]][..], &[])?;
    /// // Two I pieces lie on each other, with 0 to 3 of the O pieces to their left.
    /// assert_eq!(solutions.len(), 4);
    /// # Ok::<(), tetris_solver::GaveUp>(())
    /// ```
    ///
    /// # Errors
    /// If the budget stops the search, or a solution could have more than 32 pieces or 128 rows.
    pub fn solutions(
        &self,
        queues: &(impl QueueList + ?Sized),
        saves: &[Piece],
    ) -> Result<Vec<Solution>, GaveUp> {
        self.find_solutions(&Borrowed(queues), saves)
    }

    fn find_solutions(
        &self,
        queues: &dyn QueueList,
        saves: &[Piece],
    ) -> Result<Vec<Solution>, GaveUp> {
        if self.is_cleared_already() {
            let queues = self.clearing(queues, saves)?;
            let solution = Solution { tiles: Vec::new(), moves: Vec::new(), queues };
            return Ok(Vec::from_iter((!solution.queues.is_empty()).then_some(solution)));
        }
        let goals = self.goals_of(queues)?;
        let none = QueueSet::none_of(queues.count());
        // Half the memory is for the solutions, whichever thread finds them.
        let bytes_left = AtomicUsize::new(self.budget.meter_among(2).bytes_left());
        let mut solutions = Vec::new();
        for goal in goals {
            if goal.pieces > tile::MAX_PIECES {
                return Err(GaveUp::Size);
            }
            let groups = self.groups(goal, queues, &none)?;
            // For each multiset of pieces, the numbers of the queues that could play it.
            let mut able = BTreeMap::<Multiset, Vec<&[u32]>>::new();
            for group in &groups {
                for pieces in group.playable(goal.pieces, saves) {
                    able.entry(pieces).or_default().push(&group.numbers);
                }
            }
            let survey = Survey::new(self, goal)?;
            let found = survey.each(&Vec::from_iter(able), |(pieces, numbers), tools, meter| {
                meter.take(meter.bytes_left() / 2)?;
                let count = numbers.iter().map(|numbers| numbers.len()).sum();
                meter.take(Matcher::bytes_for(count, goal.pieces))?;
                let matcher = survey.matcher(queues, &numbers.concat());
                Collector { survey: &survey, none: &none, bytes_left: &bytes_left }
                    .collect(*pieces, matcher, tools, meter)
            })?;
            solutions.extend(found.into_iter().flatten());
        }
        most_queues_first(solutions, &mut self.budget.meter())
    }
}

/// A heap sorts in small steps, between which the budget can end the work.
fn most_queues_first(
    solutions: Vec<Solution>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Solution>, GaveUp> {
    let mut heap = BinaryHeap::new();
    for (index, solution) in solutions.iter().enumerate() {
        meter.step(solution.queues.bytes() / 8)?;
        heap.push((solution.queues.len(), Reverse(&solution.tiles[..]), index));
    }
    let mut order = Vec::new();
    while let Some((.., index)) = heap.pop() {
        meter.spend(16)?;
        order.push(index);
    }
    let mut unsorted = Vec::from_iter(solutions.into_iter().map(Some));
    Ok(order.into_iter().filter_map(|index| unsorted[index].take()).collect())
}

/// Turns the tilings by one multiset of pieces into solutions.
struct Collector<'a, 's, 'b> {
    survey: &'a Survey<'s, 'b>,
    /// The empty set of all the queues, of which the matcher holds only some.
    none: &'a QueueSet,
    bytes_left: &'a AtomicUsize,
}

impl Collector<'_, '_, '_> {
    fn collect(
        self,
        pieces: Multiset,
        mut matcher: Matcher,
        Tools { tilers, orders }: &mut Tools<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Solution>, GaveUp> {
        let mut found = Vec::new();
        let all = (pieces, 0..=u8::MAX);
        let _ = self.survey.each_tiling(
            tilers,
            &mut matcher,
            all,
            meter,
            &mut |spots, matcher, meter| {
                if orders.play(spots, matcher, meter)? {
                    meter.step(self.none.bytes())?;
                    found.push(self.solution(spots, matcher, orders.moves(matcher))?);
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(found)
    }

    /// The solution of the tiling that the matcher saw last.
    fn solution(
        &self,
        spots: &[Spot],
        matcher: &Matcher,
        moves: Vec<Move>,
    ) -> Result<Solution, GaveUp> {
        let mut tiles = Vec::from_iter(spots.iter().map(|spot| spot.tile()));
        tiles.sort_unstable();
        let mut queues = self.none.clone();
        for number in matcher.last_covered() {
            queues.insert(number);
        }
        // The 200 are for the solution itself, its place in a growing list, and the allocator.
        let bytes = size_of_val(&tiles[..]) + size_of_val(&moves[..]) + queues.bytes() + 200;
        let take = |left: usize| left.checked_sub(bytes);
        self.bytes_left
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, take)
            .or(Err(GaveUp::Memory))?;
        Ok(Solution { tiles, moves, queues })
    }
}
