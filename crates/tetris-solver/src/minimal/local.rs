//! A local search for a small cover.
//!
//! It keeps one column fewer than the best cover so far, and swaps columns to cover what is open.
//! Rows that stay open grow heavier, which pushes it out of each dead end.

use tetris_search::{GaveUp, Meter};

use super::problem::Problem;

/// The swaps with no better cover after which it stops, for each column.
const PATIENCE: usize = 400;

/// Replaces `cover` with each smaller one that it finds.
pub(super) fn shrink(
    problem: &Problem,
    cover: &mut Vec<usize>,
    meter: &mut Meter<'_>,
) -> Result<(), GaveUp> {
    let mut search = Search::new(problem);
    while let Some(&row) = search.open.first() {
        search.add(search.best_for(row, None));
    }
    let mut last_added = None;
    let mut last_gain = 0;
    while search.step - last_gain < PATIENCE * problem.columns.len().min(500) {
        while search.open.is_empty() {
            if search.chosen.len() < cover.len() {
                cover.clone_from(&search.chosen);
                last_gain = search.step;
            }
            if search.drop_least_useful(None).is_none() {
                return Ok(());
            }
        }
        search.step += 1;
        let dropped = search.drop_least_useful(last_added);
        // Any spread of choices will do, and this one needs no generator.
        let row = search.open[search.step.wrapping_mul(0x9e37_79b9) / 256 % search.open.len()];
        let added = search.best_for(row, dropped);
        search.add(added);
        last_added = Some(added);
        search.weigh_open_rows();
        meter.spend(problem.columns[added].len() + search.open.len())?;
    }
    Ok(())
}

struct Search<'a> {
    problem: &'a Problem,
    chosen: Vec<usize>,
    /// For each row, the chosen columns that cover it: how many, and the sum of their numbers.
    covering: Vec<(u32, usize)>,
    open: Vec<usize>,
    weights: Vec<u64>,
    /// The weight that a chosen column alone covers, or that another column would newly cover.
    worth: Vec<u64>,
    last_changed: Vec<usize>,
    step: usize,
}

impl<'a> Search<'a> {
    fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            chosen: Vec::new(),
            covering: vec![(0, 0); problem.rows.len()],
            open: Vec::from_iter(0..problem.rows.len()),
            weights: vec![1; problem.rows.len()],
            worth: problem.columns.iter().map(|rows| rows.len() as u64).collect(),
            last_changed: vec![0; problem.columns.len()],
            step: 0,
        }
    }

    /// The column to cover an open row with. Of equals, the one that has waited longest.
    fn best_for(&self, row: usize, unwanted: Option<usize>) -> usize {
        let merit = |&column: &usize| {
            (
                Some(column) != unwanted,
                self.worth[column],
                std::cmp::Reverse(self.last_changed[column]),
            )
        };
        self.problem.rows[row].iter().map(|&column| column as usize).max_by_key(merit).unwrap_or(0)
    }

    fn add(&mut self, column: usize) {
        self.chosen.push(column);
        self.last_changed[column] = self.step;
        for row in self.problem.columns[column].iter().map(|&row| row as usize) {
            match self.covering[row] {
                (0, _) => self.change_others(row, column, u64::wrapping_sub),
                (1, only) => self.worth[only] -= self.weights[row],
                _ => {}
            }
            self.covering[row].0 += 1;
            self.covering[row].1 += column;
        }
        self.open.retain(|&row| self.covering[row].0 == 0);
    }

    fn drop_least_useful(&mut self, kept: Option<usize>) -> Option<usize> {
        let use_of = |&(_, &column): &(usize, &usize)| {
            (Some(column) == kept, self.worth[column], self.last_changed[column])
        };
        let (place, _) = self.chosen.iter().enumerate().min_by_key(use_of)?;
        let column = self.chosen.swap_remove(place);
        self.last_changed[column] = self.step;
        for row in self.problem.columns[column].iter().map(|&row| row as usize) {
            self.covering[row].0 -= 1;
            self.covering[row].1 -= column;
            match self.covering[row] {
                (0, _) => {
                    self.change_others(row, column, u64::wrapping_add);
                    self.open.push(row);
                }
                (1, only) => self.worth[only] += self.weights[row],
                _ => {}
            }
        }
        Some(column)
    }

    /// Applies a row's weight to the worth of each of its columns but one.
    fn change_others(&mut self, row: usize, but: usize, change: fn(u64, u64) -> u64) {
        for &other in self.problem.rows[row].iter().filter(|&&other| other as usize != but) {
            self.worth[other as usize] = change(self.worth[other as usize], self.weights[row]);
        }
    }

    fn weigh_open_rows(&mut self) {
        for &row in &self.open {
            self.weights[row] += 1;
            for &column in &self.problem.rows[row] {
                self.worth[column as usize] += 1;
            }
        }
    }
}
