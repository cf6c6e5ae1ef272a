//! A lower bound for a part of the search, by Lagrangian relaxation.
//!
//! Give each row a price of 0 or more, and let a column's *net cost* be 1 less the prices of its
//! rows. Any cover then has at least as many columns as all the prices, plus all the net costs that
//! are below 0. That holds for any prices, so rounding in the search for good ones does no harm.

use crate::queues::ones;

/// How much the last round counts in the running means. They keep the prices from zigzagging.
const NEWEST_WEIGHT: f32 = 0.1;

/// The rows that are still open, each as a bit for every column that may still cover it.
#[derive(Clone)]
pub(super) struct Table {
    /// The words of a row.
    pub(super) stride: usize,
    pub(super) words: Vec<u64>,
    pub(super) prices: Vec<f32>,
}

pub(super) struct Bound {
    pub(super) value: f32,
    pub(super) net_costs: Vec<f32>,
    /// For each column, about how much of it the best fractional cover takes.
    pub(super) shares: Vec<f32>,
}

impl Table {
    pub(super) fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.stride)
    }

    /// Improves the prices for some rounds, or until the bound passes `enough`.
    ///
    /// A row gets dearer if the columns with a net cost below 0 miss it, and cheaper if they cover
    /// it twice. The pace quickens while that helps.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn bound(&mut self, enough: f32, rounds: usize) -> Bound {
        let columns = 64 * self.stride;
        let mut best = Bound { value: f32::MIN, net_costs: Vec::new(), shares: vec![0.0; columns] };
        let mut prices = self.prices.clone();
        let mut net_costs = vec![0.0; columns];
        let mut taken = vec![0; self.stride];
        let mut direction = vec![0.0; prices.len()];
        let mut pace = 0.5;
        for round in 0..rounds {
            let value = self.evaluate(&prices, &mut net_costs, &mut taken);
            if value > best.value {
                best.value = value;
                best.net_costs.clone_from(&net_costs);
                self.prices.clone_from(&prices);
                pace *= 1.1;
            } else {
                pace *= 0.93;
            }
            if best.value > enough {
                break;
            }
            let weight = NEWEST_WEIGHT.max(1.0 / (round + 1) as f32);
            for (share, &cost) in best.shares.iter_mut().zip(&net_costs) {
                *share += weight * (f32::from(cost < 0.0) - *share);
            }
            let mut length = 1e-6;
            for ((row, direction), &price) in self.rows().zip(&mut direction).zip(&self.prices) {
                let times: u32 =
                    row.iter().zip(&taken).map(|(row, taken)| (row & taken).count_ones()).sum();
                *direction += weight * (1.0 - times as f32 - *direction);
                length +=
                    if price > 0.0 || *direction > 0.0 { *direction * *direction } else { 0.0 };
            }
            let step = pace * (enough + 0.5 - best.value) / length;
            for ((price, best), direction) in prices.iter_mut().zip(&self.prices).zip(&direction) {
                *price = (best + step * direction).max(0.0);
            }
        }
        best
    }

    /// The bound for these prices. It fills in the net costs, and the columns whose cost is below 0.
    #[cfg_attr(optimised, inline(always))]
    fn evaluate(&self, prices: &[f32], net_costs: &mut [f32], taken: &mut [u64]) -> f32 {
        let mut value = 0.0;
        net_costs.fill(1.0);
        for (row, &price) in self.rows().zip(prices).filter(|(_, price)| **price > 0.0) {
            value += f64::from(price);
            for column in ones(row) {
                net_costs[column] -= price;
            }
        }
        taken.fill(0);
        for (column, &cost) in net_costs.iter().enumerate() {
            value += f64::from(cost.min(0.0));
            taken[column / 64] |= u64::from(cost < 0.0) << (column % 64);
        }
        value as f32
    }
}
