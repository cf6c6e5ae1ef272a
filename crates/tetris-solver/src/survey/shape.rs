//! The setups that fill a shape: a tiling of its cells, in which pieces may reach into a margin.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tetris_geometry::{Block, Cell, Grid};
use tetris_search::GaveUp;

use super::listed::Shortlist;
use super::solutions::Collector;
use super::tiler::Spots;
use super::{Ranking, SolutionList, Survey};
use crate::queues::{Borrowed, Expanded};
use crate::rules::Goal;
use crate::spot::Spot;
use crate::tile::MAX_ROWS;
use crate::{BestSoFar, Lines, QueueList, Rules, Solver};

/// The empty cells of a board that a setup must fill, and those that it may.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// A setup fills all of these, and each of its pieces at least one.
    pub fill: BTreeSet<Cell>,
    /// Its pieces may cover these too.
    pub margin: BTreeSet<Cell>,
    /// If there is a list, a setup may seal off no empty cell but these. A cell is sealed off if no
    /// path leads to it from above, down and sideways, once the full rows are gone.
    pub allowed_holes: Option<BTreeSet<Cell>>,
}

impl Shape {
    /// The most cells in the fill and the margin together.
    pub const MAX_CELLS: usize = 128;

    /// The numbers of pieces that a setup could have, by counting cells.
    pub fn pieces(&self) -> RangeInclusive<usize> {
        self.fill.len().div_ceil(4).max(1)..=self.fill.len().min(self.cells().count() / 4)
    }

    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.fill.union(&self.margin)
    }

    /// A bit for each row that pieces can complete.
    fn clearing_rows(&self, board: &Grid) -> u128 {
        let mut filled = board.clone();
        for &cell in self.cells() {
            filled.set(cell, Some(Block::Grey));
        }
        filled.full_rows().fold(0, |rows, row| rows | 1 << row)
    }
}

impl Solver<'_> {
    /// Each setup that fills `shape` and that some queue can build, those with the most queues
    /// first. Rows clear as they fill. Of the rules, the lines and `use_all` do not count.
    ///
    /// ```
    /// use tetris_solver::engine::Board;
    /// use tetris_solver::engine::geometry::{Cell, Piece};
    /// use tetris_solver::{Ranking, Rules, Shape, Solver};
    ///
    /// let mut corner = Shape::default();
    /// corner.fill.extend((0..3).map(|column| Cell::new(column, 0)));
    /// corner.margin.extend((0..2).map(|column| Cell::new(column, 1)));
    /// let solver = Solver::new(Board::default(), Rules::default());
    /// let queues = Piece::ALL.map(|piece| [piece]);
    /// // A J or a T, flat side down.
    /// assert_eq!(solver.setups_for(&corner, &queues[..], Ranking::default())?.found.count, 2);
    /// # Ok::<(), tetris_solver::GaveUp>(())
    /// ```
    ///
    /// # Errors
    /// If the shape has over 128 cells or rows, or a cell that is not an empty one of the field.
    pub fn setups_for(
        &self,
        shape: &Shape,
        queues: &(impl QueueList + ?Sized),
        ranking: Ranking<'_>,
    ) -> Result<BestSoFar<SolutionList>, GaveUp> {
        let rules = Rules { lines: Lines::Any, use_all: false, ..self.rules.clone() };
        self.varied(rules, self.budget.clone()).find_setups(shape, &Borrowed(queues), ranking)
    }

    fn find_setups(
        &self,
        shape: &Shape,
        queues: &dyn QueueList,
        ranking: Ranking<'_>,
    ) -> Result<BestSoFar<SolutionList>, GaveUp> {
        self.check_size(queues)?;
        let board = self.start.board.to_grid();
        let rows =
            shape.cells().map(|cell| cell.row.saturating_add(1)).fold(board.height(), u32::max);
        let is_gap = |cell: &Cell| cell.column < board.width().get() && board.get(*cell).is_none();
        if shape.cells().count() > Shape::MAX_CELLS || rows > MAX_ROWS || !shape.cells().all(is_gap)
        {
            return Err(GaveUp::Size);
        }
        let fill = Vec::from_iter(shape.fill.iter().copied());
        let margin = Vec::from_iter(shape.margin.difference(&shape.fill).copied());
        let most_pieces = queues.longest().min(*shape.pieces().end());
        let mut sizes = *shape.pieces().start()..=most_pieces;
        let spots =
            Spots::new(fill, &margin, shape.clearing_rows(&board), &mut self.budget.meter())?;

        let holes = shape.allowed_holes.as_ref().map(|allowed| &sealed_cells(&board) | allowed);
        let is_wanted = |spots: &[Spot]| {
            holes.as_ref().is_none_or(|holes| sealed_cells(&filled(&board, spots)).is_subset(holes))
        };
        let bytes = self.budget.meter_among(2).bytes_left();
        let shortlist = Shortlist::new(queues.count(), ranking.limit, bytes);
        let collector = Collector::new(shortlist, queues, ranking).only(&is_wanted);
        let expanded = Expanded::if_short(queues);
        let queues = expanded.as_ref().map_or(queues, |it| it as _);
        // Each further piece about doubles the work.
        let share_before = |pieces: usize| 0.5_f64.powi((most_pieces + 1 - pieces) as i32);
        let searched = sizes.try_for_each(|pieces| {
            self.in_part(share_before(pieces)..share_before(pieces + 1), |solver| {
                let survey = Survey {
                    solver,
                    goal: Goal { lines: 0, pieces },
                    scorekeeper: self.rules.scorekeeper(),
                    board: board.clone(),
                    rows,
                    choices: vec![spots.clone()],
                };
                survey.each_multiset(queues, &[], ranking.keeps, &|task| collector.collect(task))
            })
        });
        let shortlist = collector.into_shortlist();
        Ok(match searched {
            Ok(()) => {
                BestSoFar { found: shortlist.into_list(&mut self.budget.meter())?, gave_up: None }
            }
            Err(why) => BestSoFar { found: shortlist.into_short_list(), gave_up: Some(why) },
        })
    }
}

/// The board with the pieces on it, and its full rows kept.
pub(crate) fn filled(board: &Grid, spots: &[Spot]) -> Grid {
    let mut filled = board.clone();
    for cell in spots.iter().flat_map(|spot| spot.tile().cells) {
        filled.set(cell, Some(Block::Grey));
    }
    filled
}

/// The empty cells that no path leads to from above, down and sideways. Full rows are passed over.
fn sealed_cells(board: &Grid) -> BTreeSet<Cell> {
    let mut sealed = BTreeSet::new();
    let mut is_open = vec![true; board.width().columns()];
    for (row, blocks) in board.rows().enumerate().rev().filter(|(_, it)| it.contains(&None)) {
        let mut first = 0;
        for run in blocks.chunk_by(|a, b| a.is_some() == b.is_some()) {
            let columns = first..first + run.len();
            first = columns.end;
            let is_empty = run[0].is_none();
            let is_reached = is_empty && is_open[columns.clone()].contains(&true);
            is_open[columns.clone()].fill(is_reached);
            if is_empty && !is_reached {
                sealed.extend(columns.map(|column| Cell::new(column as u16, row as u32)));
            }
        }
    }
    sealed
}
