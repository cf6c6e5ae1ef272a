//! Finding a partition of the numbers themselves.

use rustc_hash::FxHashSet;
use tetris_search::{Budget, Meter};

use super::{Group, Instance};
use crate::GaveUp;

impl Instance {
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
