//! Lists of solutions, which may have hundreds of thousands, and the choice of the best.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use tetris_engine::Board;
use tetris_geometry::{Cell, Grid, Move, Piece, Turns};
use tetris_search::{GaveUp, Meter};

use super::Keeps;
use super::orders::Step;
use crate::best_so_far::best_few;
use crate::{Earned, QueueSet, Tile, tile};

/// Which solutions to list. The default is all, those with the most queues first.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Ranking<'a> {
    /// Only so many of the best. The others are counted, and take no memory.
    pub limit: Option<usize>,
    /// What a set of queues is worth, if some count for more than others.
    pub weigh: Option<&'a (dyn Fn(&QueueSet) -> u64 + Sync)>,
    /// A solution covers a queue only if this agrees.
    pub keeps: Option<Keeps<'a>>,
}

/// The best solutions of some queues, and the totals of all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolutionList {
    /// The best first.
    pub best: Vec<ListedSolution>,
    /// The number of solutions.
    pub count: usize,
    /// The queues that have one.
    pub covered: QueueSet,
}

/// A [`Solution`](crate::Solution) in a third of the memory. Of two, the better is the lesser.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedSolution {
    /// Sorted as their tiles are.
    pieces: Box<[Placed]>,
    /// In the order of play, or empty if no points are given.
    earned: Box<[Earned]>,
    queues: QueueSet,
    queue_count: usize,
    weight: u64,
}

/// A tile, and the move that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Placed {
    tile: SmallTile,
    /// Its place in the order of play.
    turn: u8,
    turns: Turns,
    /// The row of a move that is steered.
    row: Option<u8>,
}

/// It sorts as its [`Tile`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SmallTile {
    piece: Piece,
    first_column: u16,
    /// For each cell, its column less the first cell's, and its row.
    cells: [(i8, u8); 4],
}

impl Placed {
    fn new(Step { spot, mv, .. }: Step, turn: usize) -> Self {
        let Tile { piece, cells } = spot.tile();
        let first_column = cells[0].column;
        let cells =
            cells.map(|cell| (cell.column.wrapping_sub(first_column) as i8, cell.row as u8));
        let row = mv.row.map(|row| row as u8);
        Self {
            tile: SmallTile { piece, first_column, cells },
            turn: turn as u8,
            turns: mv.turns,
            row,
        }
    }

    fn tile(self) -> Tile {
        let SmallTile { piece, first_column, cells } = self.tile;
        let cell = |(right, row): (i8, u8)| {
            Cell::new(first_column.wrapping_add_signed(right.into()), row.into())
        };
        Tile { piece, cells: cells.map(cell) }
    }

    fn mv(self) -> Move {
        let column = self.tile().cells.iter().map(|cell| cell.column).fold(u16::MAX, u16::min);
        Move { piece: self.tile.piece, turns: self.turns, column, row: self.row.map(u32::from) }
    }
}

impl ListedSolution {
    pub(super) fn new(play: &[Step], queues: QueueSet, ranking: Ranking<'_>) -> Self {
        let earned = play.iter().filter_map(|step| step.earned).collect();
        let mut pieces = Vec::<Placed>::with_capacity(play.len());
        for (turn, &step) in play.iter().enumerate() {
            let placed = Placed::new(step, turn);
            pieces.insert(pieces.partition_point(|it| it.tile < placed.tile), placed);
        }
        let queue_count = queues.len();
        let weight = ranking.weigh.map_or(queue_count as u64, |weigh| weigh(&queues));
        Self { pieces: pieces.into(), earned, queues, queue_count, weight }
    }

    /// The pieces, sorted.
    pub fn tiles(&self) -> Vec<Tile> {
        self.pieces.iter().map(|placed| placed.tile()).collect()
    }

    /// One order of play, which one of its queues allows.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.pieces.iter().map(|placed| placed.mv()));
        for placed in &self.pieces {
            moves[usize::from(placed.turn)] = placed.mv();
        }
        moves
    }

    /// In a list of [scores](crate::Solver::scores), what each of the moves earns.
    pub fn earned(&self) -> &[Earned] {
        &self.earned
    }

    /// The sum of what they earn.
    pub fn points(&self) -> u32 {
        self.earned.iter().map(|earned| earned.points).sum()
    }

    /// The queues that allow some order. There is at least one.
    pub fn queues(&self) -> &QueueSet {
        &self.queues
    }

    /// The board in grey and the pieces in their colours, with the full rows kept.
    pub fn diagram(&self, board: &Board) -> Grid {
        tile::diagram(&board.to_grid(), &self.tiles())
    }

    /// Takes in the queues of another that has the same pieces, and keeps the moves that earn more.
    /// Its place in a ranking is then out of date.
    pub fn absorb(&mut self, mut other: Self) {
        if other.points() > self.points() {
            std::mem::swap(self, &mut other);
        }
        self.queues.add_all(&other.queues);
    }

    /// Its place in a growing list counts twice, and the allocator adds to each of its two parts.
    fn bytes(&self) -> usize {
        let moves = size_of_val(&*self.pieces) + size_of_val(&*self.earned);
        2 * size_of::<Self>() + moves + self.queues.bytes() + 32
    }
}

impl Ord for ListedSolution {
    fn cmp(&self, other: &Self) -> Ordering {
        let worth = |it: &Self| Reverse((it.weight, it.queue_count));
        let [own_tiles, other_tiles] =
            [self, other].map(|it| it.pieces.iter().map(|placed| placed.tile));
        let by_points = || other.points().cmp(&self.points());
        worth(self).cmp(&worth(other)).then_with(by_points).then_with(|| own_tiles.cmp(other_tiles))
    }
}

impl PartialOrd for ListedSolution {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The solutions so far.
pub(super) struct Shortlist {
    /// The worst is on top.
    best: BinaryHeap<ListedSolution>,
    limit: usize,
    pub(super) bytes_left: usize,
    pub(super) count: usize,
    pub(super) covered: QueueSet,
}

impl Shortlist {
    pub(super) fn new(queues: usize, limit: Option<usize>, bytes: usize) -> Self {
        let limit = limit.unwrap_or(usize::MAX);
        Self {
            best: BinaryHeap::new(),
            limit,
            bytes_left: bytes,
            count: 0,
            covered: QueueSet::none_of(queues),
        }
    }

    /// A solution that weighs less cannot get in.
    pub(super) fn least_weight(&self) -> u64 {
        match self.best.len() < self.limit {
            true => 0,
            false => self.best.peek().map_or(u64::MAX, |worst| worst.weight),
        }
    }

    pub(super) fn add(&mut self, solution: ListedSolution) -> Result<(), GaveUp> {
        let bytes_left = self.bytes_left.checked_sub(solution.bytes());
        // Once one is lost the list can never be whole, so every later one fails too.
        self.bytes_left = bytes_left.unwrap_or(0);
        bytes_left.ok_or(GaveUp::Memory)?;
        self.best.push(solution);
        if self.best.len() > self.limit {
            self.bytes_left += self.best.pop().map_or(0, |worst| worst.bytes());
        }
        Ok(())
    }

    pub(super) fn add_all(&mut self, other: Self) -> Result<(), GaveUp> {
        other.best.into_iter().try_for_each(|solution| self.add(solution))?;
        self.count += other.count;
        Ok(())
    }

    /// The best few, sorted at once, for a search that has no time left.
    pub(super) fn into_short_list(self) -> SolutionList {
        let best = best_few(self.best.into_vec());
        SolutionList { best, count: self.count, covered: self.covered }
    }

    /// A heap sorts in small steps, between which the budget can end the work.
    pub(super) fn into_list(mut self, meter: &mut Meter<'_>) -> Result<SolutionList, GaveUp> {
        let mut best = Vec::with_capacity(self.best.len());
        while let Some(worst) = self.best.pop() {
            meter.spend(16)?;
            best.push(worst);
        }
        best.reverse();
        Ok(SolutionList { best, count: self.count, covered: self.covered })
    }
}
