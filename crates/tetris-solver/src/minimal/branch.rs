//! Branch and bound: a column is either in the cover or not.

use tetris_cpu::with_bit_instructions;
use tetris_search::{GaveUp, Meter};

use super::Best;
use super::bound::{Bound, Table};
use super::problem::Problem;
use crate::queues::ones;

/// Far more than the rounding in a bound can come to.
const TOLERANCE: f32 = 0.01;
const ROUNDS_AT_ROOT: usize = 1000;
/// A part starts from the prices of the one that it was split from, so it needs few.
const ROUNDS: usize = 40;

/// Makes `best` a smallest cover, and raises its lower bound to match.
pub(super) fn prove(
    problem: &Problem,
    best: &mut Best,
    meter: &mut Meter<'_>,
) -> Result<(), GaveUp> {
    let stride = problem.columns.len().div_ceil(64).max(1);
    let first_bytes = problem.rows.len() * stride * size_of::<u64>();
    meter.take(first_bytes)?;
    let mut table = Table {
        stride,
        words: vec![0; problem.rows.len() * stride],
        prices: vec![0.0; problem.rows.len()],
    };
    for (words, row) in table.words.chunks_exact_mut(stride).zip(&problem.rows) {
        for &column in row.iter() {
            words[column as usize / 64] |= 1 << (column % 64);
        }
    }
    let root = table.bound(best.cover.len() as f32 - 1.0 + TOLERANCE, ROUNDS_AT_ROOT);
    best.lower_bound = (root.value - TOLERANCE).ceil().max(0.0) as usize;

    let mut open = vec![Part { table, chosen: Vec::new() }];
    while let Some(part) = open.pop() {
        meter.spend(part.table.words.len() * ROUNDS)?;
        // A waiting part is at most as large as the first.
        meter.take(first_bytes * open.len())?;
        meter.give_back(first_bytes * open.len());
        with_bit_instructions(
            #[cfg_attr(optimised, inline(always))]
            || part.explore(&mut best.cover, &mut open),
        );
    }
    best.lower_bound = best.cover.len();
    Ok(())
}

/// The covers that have the chosen columns, and others only from the table.
struct Part {
    table: Table,
    chosen: Vec<usize>,
}

impl Part {
    /// Settles the part, or splits it in two.
    #[cfg_attr(optimised, inline(always))]
    fn explore(mut self, best: &mut Vec<usize>, open: &mut Vec<Self>) {
        if self.table.prices.is_empty() && self.chosen.len() < best.len() {
            best.clone_from(&self.chosen);
        }
        if self.chosen.len() + 1 >= best.len() {
            return;
        }
        // A better cover has at most this many more columns.
        let room = (best.len() - 1 - self.chosen.len()) as f32 + TOLERANCE;
        let bound = self.table.bound(room, ROUNDS);
        if bound.value > room {
            return;
        }
        let none = vec![0; self.table.stride];
        let mut needed = none.clone();
        let mut useless = none.clone();
        for (column, &cost) in bound.net_costs.iter().enumerate() {
            // Going against the sign of a net cost raises the bound by that much.
            if bound.value + cost.abs() > room {
                insert(if cost < 0.0 { &mut needed } else { &mut useless }, column);
            }
        }
        let Some(part) = self.decided(&needed, &useless) else { return };
        let Some(column) = part.most_telling(&bound) else { return open.push(part) };
        let mut only = none.clone();
        insert(&mut only, column);
        open.extend(part.decided(&none, &only));
        open.extend(part.decided(&only, &none));
    }

    /// The column to branch on, unless no row is left: one that is likely to be in a good cover,
    /// and that covers rows with few other choices.
    fn most_telling(&self, bound: &Bound) -> Option<usize> {
        let mut urgency = vec![0.0_f32; bound.shares.len()];
        for row in self.table.rows() {
            let choices: u32 = row.iter().map(|word| word.count_ones()).sum();
            for column in ones(row) {
                urgency[column] += 1.0 / choices as f32;
            }
        }
        let merit = |&column: &usize| urgency[column] * (bound.shares[column] + 0.05);
        (0..urgency.len())
            .filter(|&column| urgency[column] > 0.0)
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }

    /// The part with some columns taken and some left out, and then those that are a row's last.
    /// It is `None` if a row has no column left.
    #[cfg_attr(optimised, inline(always))]
    fn decided(&self, taken: &[u64], left_out: &[u64]) -> Option<Self> {
        let meets = |row: &[u64], columns: &[u64]| row.iter().zip(columns).any(|(a, b)| a & b != 0);
        let mut taken = taken.to_vec();
        for row in self.table.rows() {
            let left = row.iter().zip(left_out).map(|(row, left_out)| row & !left_out);
            match left.clone().map(u64::count_ones).sum() {
                0 => return None,
                1 => {
                    for (taken, last) in taken.iter_mut().zip(left) {
                        *taken |= last;
                    }
                }
                _ => {}
            }
        }
        let mut table = Table { stride: self.table.stride, words: Vec::new(), prices: Vec::new() };
        for (row, &price) in
            self.table.rows().zip(&self.table.prices).filter(|(row, _)| !meets(row, &taken))
        {
            table.words.extend(row.iter().zip(left_out).map(|(row, left_out)| row & !left_out));
            table.prices.push(price);
        }
        Some(Self { table, chosen: self.chosen.iter().copied().chain(ones(&taken)).collect() })
    }
}

fn insert(columns: &mut [u64], column: usize) {
    columns[column / 64] |= 1 << (column % 64);
}

/// The local search nearly always finds the best cover first, which would hide a bound that is too high.
#[test]
fn it_finds_the_smallest_cover_from_the_largest() {
    let mut rng = tetris_oracle::Rng::new(3);
    for _ in 0..150 {
        let mut row = || {
            Vec::from_iter(std::collections::BTreeSet::from([0; 4].map(|_| rng.below(14) as u32)))
        };
        let problem = Problem::from_rows((0..50).map(|_| row()).collect(), &Vec::from_iter(0..14));
        let covers = |subset: &u32| {
            problem.rows.iter().all(|row| row.iter().any(|column| subset >> column & 1 == 1))
        };
        let fewest = (0..1 << 14).filter(covers).map(u32::count_ones).min();

        let mut best = Best { cover: Vec::from_iter(0..problem.columns.len()), lower_bound: 0 };
        prove(&problem, &mut best, &mut tetris_search::Budget::new().meter()).unwrap();
        assert!(covers(&best.cover.iter().map(|column| 1 << column).sum()));
        assert_eq!(Some(best.cover.len() as u32), fewest);
    }
}
