//! Two reductions from 3-Partition to the clearing problem: for hard drops, and for pieces that
//! slide and turn.
//!
//! The board has one bucket for each group and a well that only upright I pieces fit. Each item is
//! a run of pieces that must go into one bucket whole.

mod drops;
mod layout;
mod sliding;
mod solve;

use std::ops::Range;
use std::str::FromStr;

use tetris_engine::Board;
use tetris_geometry::{Grid, Move, Movement, Piece, Width};
use tetris_notation::Queue;
use tetris_notation::lines::words;
use thiserror::Error;

use self::layout::Layout;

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
        "the instance is too large: the limit is a board of {} columns and a queue of {} pieces",
        Width::MAX.get(),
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
    /// What they were then multiplied by.
    factor: usize,
    width: Width,
    pieces_slide: bool,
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
    /// The puzzle for hard drops. If an item is not between a quarter and a half of the group sum,
    /// that sum is added to all.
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
        let is_snug =
            items.iter().all(|&item| 4 * u64::from(item) > target && 2 * u64::from(item) < target);
        let added = if is_snug { 0 } else { target };
        let target = target + 3 * added;
        Ok(Self {
            width: drops::LAYOUT.width(groups, target).ok_or(InstanceError::TooLarge)?,
            items: items.iter().map(|&item| item as usize + added as usize).collect(),
            target: target as usize,
            shift: added as usize,
            factor: 1,
            pieces_slide: false,
        })
    }

    /// The papers' puzzle for the same numbers, in which pieces slide and turn. Its moves play under SRS.
    ///
    /// # Errors
    /// If it is too large.
    pub fn with_sliding_pieces(self) -> Result<Self, InstanceError> {
        // The papers' proof needs every wrong sum to miss T by the number of items.
        let factor = sliding::least_factor(&self.items, self.target, self.items.len());
        let target = self.target * factor;
        Ok(Self {
            width: sliding::LAYOUT
                .width(self.buckets(), target as u64)
                .ok_or(InstanceError::TooLarge)?,
            items: self.items.iter().map(|item| item * factor).collect(),
            target,
            factor: self.factor * factor,
            pieces_slide: true,
            ..self
        })
    }

    fn layout(&self) -> &'static Layout {
        if self.pieces_slide { &sliding::LAYOUT } else { &drops::LAYOUT }
    }

    fn buckets(&self) -> usize {
        self.items.len() / 3
    }

    /// The numbers that the puzzle stands for: each given one plus the shift, times the factor.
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

    /// What each number was then multiplied by, to keep wrong sums far from T. For hard drops it is 1.
    pub fn factor(&self) -> usize {
        self.factor
    }

    /// The columns of a bucket, with its wall. The first starts at column 0.
    pub fn bucket_columns(&self) -> u16 {
        self.layout().bucket_columns
    }

    /// The board, which [`Instance::queue`] clears exactly if there is a partition.
    pub fn board(&self) -> Grid {
        let layout = self.layout();
        layout.board(self.width, (layout.height)(self.target as u64) as u32)
    }

    /// Whether `grid` is the [board](Instance::board) of some instance for hard drops.
    pub fn is_board(grid: &Grid) -> bool {
        // The least instance is three 1s, with T = 3.
        let has_its_size = grid.width().get() % 4 == 1 && grid.height() >= 28;
        has_its_size && grid.same_cells(&drops::LAYOUT.board(grid.width(), grid.height()))
    }

    /// The pieces.
    pub fn queue(&self) -> Vec<Piece> {
        self.moves(&[]).into_iter().map(|mv| mv.piece).collect()
    }

    /// For each item, where its pieces are in the queue.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let mut end = 0;
        let run = |&item: &usize| {
            let start = end;
            end += (self.layout().item)(item, &[]).len();
            start..end
        };
        self.items.iter().map(run).collect()
    }

    /// The moves that put each group's items into one bucket. They clear the board if `groups` is a partition.
    pub fn moves(&self, groups: &[Group]) -> Vec<Move> {
        let layout = self.layout();
        let into = |bucket: usize, mv: Move| Move {
            column: layout.bucket_columns * bucket as u16 + mv.column,
            ..mv
        };
        let buckets = self.buckets();
        let groups = &groups[..groups.len().min(buckets)];
        let mut contents = vec![Vec::new(); buckets];
        let mut moves = Vec::new();
        for (index, &item) in self.items.iter().enumerate() {
            let bucket = groups.iter().position(|group| group.contains(&index)).unwrap_or(0);
            let run = (layout.item)(item, &contents[bucket]);
            moves.extend(run.into_iter().map(|mv| into(bucket, mv)));
            contents[bucket].push(item);
        }
        moves.extend((0..buckets).map(|bucket| into(bucket, layout.lid)));
        // The last columns lie where one more bucket would.
        moves.extend((layout.finish)(self.target).into_iter().map(|mv| into(buckets, mv)));
        moves
    }

    /// The partition that `moves` stand for, if they play the queue and clear the board.
    pub fn partition_of(&self, moves: &[Move]) -> Option<Vec<Group>> {
        let mut board = Board::from_grid(&self.board()).ok()?;
        let steering = self.movement().into();
        let plays_queue = moves.iter().map(|mv| mv.piece).eq(self.queue());
        let is_legal = |&mv: &Move| board.play_with(mv, &steering).is_ok();
        if !(plays_queue && moves.iter().all(is_legal) && board.is_empty()) {
            return None;
        }
        let mut buckets = vec![Vec::new(); self.buckets()];
        for (index, run) in self.runs().into_iter().enumerate() {
            let bucket = moves[run.start].column / self.bucket_columns();
            buckets.get_mut(usize::from(bucket))?.push(index);
        }
        buckets.into_iter().map(|bucket| bucket.try_into().ok()).collect()
    }

    /// How the puzzle's pieces move.
    pub fn movement(&self) -> Movement {
        if self.pieces_slide { Movement::Srs } else { Movement::Hard }
    }
}
