//! The reduction from 3-Partition to the clearing problem.
//!
//! The board has one bucket for each group and a well that only upright I pieces fit. Each item is
//! a run of pieces that must go into one bucket whole.

use std::str::FromStr;

use rustc_hash::FxHashSet;
use tetris_engine::Board;
use tetris_geometry::Piece::{I, J, L, O, Z};
use tetris_geometry::{Block, Cell, Grid, Move, Piece, Turns, Width};
use tetris_notation::Queue;
use tetris_notation::lines::words;
use tetris_search::{Budget, Meter};
use thiserror::Error;

use crate::GaveUp;

/// The indices of three items.
pub type Group = [usize; 3];

/// Why numbers are no instance of 3-Partition, or one too large.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstanceError {
    /// This item of a list, counted from 1, is not a number.
    #[error("item {0} is not a whole number from 1 to {max}", max = u32::MAX)]
    NotANumber(usize),
    /// There are this many items.
    #[error("there are {0} items, and groups of three need a positive multiple of 3")]
    Count(usize),
    /// This sum does not split into this many groups.
    #[error("the sum {0} is not divisible by the {1} groups")]
    Sum(u64, usize),
    /// This item is 0, or not below this sum of a group.
    #[error("the item {0} is out of range: each must be positive and below the group sum {1}")]
    Range(u32, u64),
    /// The board or the queue would pass its limit.
    #[error(
        "the instance is too large: the limit is 765 items and a queue of {} pieces",
        Queue::MAX_PIECES
    )]
    TooLarge,
}

/// Numbers to split into groups of three with equal sums. `FromStr` reads `4,4,4,4,5,5`.
///
/// ```
/// use tetris_theory::{Budget, engine::Board, partition::Instance};
///
/// let instance: Instance = "4,4,4,4,5,5".parse()?;
/// let groups = instance.solve_within(&Budget::new())?.unwrap();
/// let mut board = Board::from_grid(&instance.board())?;
/// for mv in instance.moves(&groups) {
///     board.play(mv)?;
/// }
/// assert!(board.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// Each lies strictly between a quarter and a half of `target`, so any group with that sum has three.
    items: Vec<usize>,
    target: usize,
    /// What was added to each of the given numbers.
    shift: usize,
    width: Width,
}

impl FromStr for Instance {
    type Err = InstanceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let items = words(text).zip(1..);
        let items =
            items.map(|(word, place)| word.parse().or(Err(InstanceError::NotANumber(place))));
        Self::new(&items.collect::<Result<Vec<_>, _>>()?)
    }
}

impl Instance {
    /// If an item is not between a quarter and a half of the group sum, that sum is added to all.
    ///
    /// # Errors
    /// If the numbers cannot be split by their count, sum or range alone, or are too large.
    pub fn new(items: &[u32]) -> Result<Self, InstanceError> {
        let groups = items.len() / 3;
        let sum: u64 = items.iter().map(|&item| u64::from(item)).sum();
        if groups == 0 || !items.len().is_multiple_of(3) {
            return Err(InstanceError::Count(items.len()));
        }
        if !sum.is_multiple_of(groups as u64) {
            return Err(InstanceError::Sum(sum, groups));
        }
        let target = sum / groups as u64;
        if let Some(&item) = items.iter().find(|&&item| item == 0 || u64::from(item) >= target) {
            return Err(InstanceError::Range(item, target));
        }
        let width = Width::new(4 * groups + 1).map_err(|_| InstanceError::TooLarge)?;
        let is_snug =
            items.iter().all(|&item| 4 * u64::from(item) > target && 2 * u64::from(item) < target);
        let added = if is_snug { 0 } else { target };
        let target = target + 3 * added;
        let pieces_a_bucket = 3 * target + 10;
        let pieces_in_well = target + 4;
        if groups as u64 * pieces_a_bucket + pieces_in_well > Queue::MAX_PIECES as u64 {
            return Err(InstanceError::TooLarge);
        }
        let items = items.iter().map(|&item| item as usize + added as usize).collect();
        Ok(Self { items, target: target as usize, shift: added as usize, width })
    }

    /// The numbers that the puzzle stands for: those that were given, each with the shift added.
    pub fn items(&self) -> &[usize] {
        &self.items
    }

    /// T, the sum of each triple of [`Instance::items`].
    pub fn target(&self) -> usize {
        self.target
    }

    /// What was added to each number to bring it between T/4 and T/2. It may be 0.
    pub fn shift(&self) -> usize {
        self.shift
    }

    /// The board, which [`Instance::queue`] clears exactly if there is a partition.
    pub fn board(&self) -> Grid {
        buckets(self.width, 4 * self.target as u32 + 16)
    }

    /// Whether `grid` is the [board](Instance::board) of some instance.
    pub fn is_board(grid: &Grid) -> bool {
        // The least instance is three 1s, with T = 3.
        let has_its_size = grid.width().get() % 4 == 1 && grid.height() >= 28;
        has_its_size && grid.same_cells(&buckets(grid.width(), grid.height()))
    }

    /// The pieces.
    pub fn queue(&self) -> Vec<Piece> {
        self.moves(&[]).into_iter().map(|mv| mv.piece).collect()
    }

    /// The moves that put each group's items into one bucket. They clear the board if `groups` is a partition.
    pub fn moves(&self, groups: &[Group]) -> Vec<Move> {
        let opener = Move::new(J, Turns::Three, 0);
        // These three raise a bucket by four rows, and leave its floor in the same shape.
        let unit = [
            Move::new(O, Turns::Zero, 0),
            Move::new(L, Turns::One, 1),
            Move::new(L, Turns::Zero, 0),
        ];
        let closers = [Move::new(L, Turns::Two, 0), Move::new(Z, Turns::One, 1)];
        let upright = Move::new(I, Turns::One, 0);
        let into = |bucket: usize, mv: Move| Move { column: 4 * bucket as u16 + mv.column, ..mv };

        let buckets = self.items.len() / 3;
        let mut moves = Vec::new();
        for (index, &item) in self.items.iter().enumerate() {
            let bucket = groups.iter().position(|group| group.contains(&index)).unwrap_or(0);
            let run = [opener].into_iter().chain(unit.repeat(item)).chain(closers);
            moves.extend(run.map(|mv| into(bucket, mv)));
        }
        moves.extend((0..buckets).map(|bucket| into(bucket, opener)));
        // The well lies where one more bucket would.
        moves.extend(std::iter::repeat_n(into(buckets, upright), self.target + 4));
        moves
    }

    /// The partition that `moves` stand for, if they play the queue and clear the board.
    pub fn partition_of(&self, moves: &[Move]) -> Option<Vec<Group>> {
        let mut board = Board::from_grid(&self.board()).ok()?;
        let plays_queue = moves.iter().map(|mv| mv.piece).eq(self.queue());
        let clears =
            plays_queue && moves.iter().all(|&mv| board.play(mv).is_ok()) && board.is_empty();
        if !clears {
            return None;
        }
        let mut buckets = vec![Vec::new(); self.items.len() / 3];
        let openers = moves.iter().filter(|mv| mv.piece == J).take(self.items.len());
        for (index, opener) in openers.enumerate() {
            buckets.get_mut(usize::from(opener.column) / 4)?.push(index);
        }
        buckets.into_iter().map(|bucket| bucket.try_into().ok()).collect()
    }

    /// A partition, or `None` if there is none.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn solve_within(&self, budget: &Budget<'_>) -> Result<Option<Vec<Group>>, GaveUp> {
        let mut meter = budget.meter();
        meter.check()?;
        let mut left = Vec::from_iter(0..self.items.len());
        left.sort_by_key(|&index| self.items[index]);
        self.split(&left, &mut FxHashSet::default(), &mut meter)
    }

    /// `left` is in ascending order of value. `failed` holds lists of values that cannot be split.
    fn split(
        &self,
        left: &[usize],
        failed: &mut FxHashSet<Vec<u32>>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Group>>, GaveUp> {
        const MAX_REMEMBERED: usize = 50_000;
        let Some((&largest, others)) = left.split_last() else { return Ok(Some(Vec::new())) };
        meter.step(size_of_val(left))?;
        let values = Vec::from_iter(left.iter().map(|&index| self.items[index] as u32));
        if failed.contains(&values) {
            return Ok(None);
        }
        for first in (0..others.len()).filter(|&at| at == 0 || values[at] != values[at - 1]) {
            let wanted = (self.target - self.items[largest] - self.items[others[first]]) as u32;
            let Ok(further) = values[first + 1..others.len()].binary_search(&wanted) else {
                continue;
            };
            let mut rest = others.to_vec();
            let mut group = [largest, rest.remove(first + 1 + further), rest.remove(first)];
            if let Some(mut groups) = self.split(&rest, failed, meter)? {
                group.sort_unstable();
                groups.push(group);
                return Ok(Some(groups));
            }
        }
        if failed.len() < MAX_REMEMBERED {
            failed.insert(values);
        }
        Ok(None)
    }
}

/// Buckets with walls of this height. The last column is the well.
fn buckets(width: Width, wall: u32) -> Grid {
    let mut grid = Grid::new(width);
    for (column, height) in (0..width.get() - 1).zip([1, 3, 4, wall].into_iter().cycle()) {
        for row in 0..height {
            grid.set(Cell::new(column, row), Some(Block::Grey));
        }
    }
    grid
}
