//! Set cover as a table, and the removal of choices that are forced or dominated.

use std::collections::BTreeSet;

use tetris_search::{GaveUp, Meter};

use crate::QueueSet;

/// A row is something to cover, and a column a set. Each lists the others that it meets, ascending.
#[derive(Clone, Default)]
pub(super) struct Problem {
    pub(super) rows: Vec<Vec<u32>>,
    pub(super) columns: Vec<Vec<u32>>,
    /// For each column, the index of its set among those that were given.
    pub(super) names: Vec<usize>,
}

impl Problem {
    pub(super) fn new(sets: &[&QueueSet], meter: &mut Meter<'_>) -> Result<Self, GaveUp> {
        let mut rows = Vec::<Vec<u32>>::new();
        for (set, column) in sets.iter().zip(0..) {
            // Each entry stands in a row and in a column, twice over while the table is rebuilt.
            meter.take(6 * size_of::<u32>() * set.len())?;
            meter.spend(set.len())?;
            for number in set.iter() {
                rows.resize_with(rows.len().max(number + 1), Vec::new);
                rows[number].push(column);
            }
        }
        rows.retain(|row| !row.is_empty());
        Ok(Self::from_rows(rows, &Vec::from_iter(0..sets.len())))
    }

    /// Rows that are alike become one, and columns that meet none are dropped.
    pub(super) fn from_rows(mut rows: Vec<Vec<u32>>, names: &[usize]) -> Self {
        rows.sort_unstable();
        rows.dedup();
        let mut columns = vec![Vec::new(); names.len()];
        for (row, number) in rows.iter().zip(0..) {
            for &column in row.iter() {
                columns[column as usize].push(number);
            }
        }
        let mut problem = Self::default();
        let mut new_numbers = Vec::new();
        for (column, &name) in columns.into_iter().zip(names) {
            new_numbers.push(problem.columns.len() as u32);
            if !column.is_empty() {
                problem.columns.push(column);
                problem.names.push(name);
            }
        }
        for column in rows.iter_mut().flatten() {
            *column = new_numbers[*column as usize];
        }
        Self { rows, ..problem }
    }

    /// Shrinks the table, and returns the names of the columns that some smallest cover must have.
    pub(super) fn reduce(&mut self, meter: &mut Meter<'_>) -> Result<Vec<usize>, GaveUp> {
        let mut forced = Vec::new();
        loop {
            let size = self.rows.len() + self.columns.len();
            let only_choices = BTreeSet::from_iter(
                self.rows.iter().filter(|row| row.len() == 1).map(|row| row[0]),
            );
            forced.extend(only_choices.iter().map(|&column| self.names[column as usize]));

            // Whatever covers a row also covers any row that has all its columns.
            let mut is_needed = Vec::from_iter(
                self.rows.iter().map(|row| !row.iter().any(|it| only_choices.contains(it))),
            );
            for row in 0..self.rows.len() {
                if is_needed[row] {
                    for larger in supersets(row, &self.rows, &self.columns, meter)? {
                        is_needed[larger] = false;
                    }
                }
            }
            let needed = self.rows.iter().zip(is_needed).filter(|(_, is_needed)| *is_needed);
            *self = Self::from_rows(needed.map(|(row, _)| row.clone()).collect(), &self.names);

            // A column is no better than one that has all its rows. Of two alike, the first stays.
            let mut is_useful = vec![true; self.columns.len()];
            for column in (0..self.columns.len()).rev() {
                let larger = supersets(column, &self.columns, &self.rows, meter)?;
                is_useful[column] = !larger.into_iter().any(|other| is_useful[other]);
            }
            let mut rows = std::mem::take(&mut self.rows);
            for row in rows.iter_mut() {
                row.retain(|&column| is_useful[column as usize]);
            }
            *self = Self::from_rows(rows, &self.names);

            if self.rows.len() + self.columns.len() == size {
                return Ok(forced);
            }
        }
    }
}

/// The other lists that have every item of `lists[index]`. `holders` has the lists of each item.
fn supersets(
    index: usize,
    lists: &[Vec<u32>],
    holders: &[Vec<u32>],
    meter: &mut Meter<'_>,
) -> Result<Vec<usize>, GaveUp> {
    let mut items = lists[index].iter().map(|&item| &holders[item as usize]);
    let Some(rarest) = items.clone().min_by_key(|holders| holders.len()) else {
        return Ok(Vec::new());
    };
    let mut others =
        Vec::from_iter(rarest.iter().copied().filter(|&other| other as usize != index));
    while let Some(holders) = items.next().filter(|_| !others.is_empty()) {
        meter.spend(others.len())?;
        others.retain(|other| holders.binary_search(other).is_ok());
    }
    Ok(others.into_iter().map(|other| other as usize).collect())
}
