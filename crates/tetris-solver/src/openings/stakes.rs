//! How much a candidate may lose, and still be of use.

/// It is kept by future, which is all that can come after some heads.
pub(super) struct Stakes {
    futures: Vec<Stake>,
    /// What all the heads together may still lose.
    margin: u64,
    open: usize,
}

#[derive(Clone, Copy, Default)]
struct Stake {
    /// The heads with this future that build the candidate.
    heads: u64,
    lost: u64,
    /// What it may still lose. It is `None` once the future no longer matters.
    margin: Option<u64>,
}

impl Stakes {
    pub(super) fn new(futures: usize, margin: u64) -> Self {
        Self { futures: vec![Stake::default(); futures], margin, open: 0 }
    }

    /// Adds a head, for which the candidate is of use if it loses at most `margin`.
    pub(super) fn add_head(&mut self, future: usize, margin: u64) {
        let stake = &mut self.futures[future];
        self.open += usize::from(stake.margin.is_none());
        stake.heads += 1;
        stake.margin = stake.margin.max(Some(margin));
    }

    pub(super) fn is_lost(&self) -> bool {
        self.open == 0
    }

    /// What a future has lost so far, unless it no longer matters.
    pub(super) fn lost(&self, future: usize) -> Option<u64> {
        let stake = self.futures[future];
        stake.margin.map(|_| stake.lost)
    }

    /// What a future may still lose.
    pub(super) fn margin(&self, future: usize) -> u64 {
        let Stake { heads, margin, .. } = self.futures[future];
        margin.map_or(0, |own| own.min(self.margin / heads))
    }

    pub(super) fn lose(&mut self, future: usize, weight: u64) {
        let stake = &mut self.futures[future];
        let Some(margin) = stake.margin.filter(|_| self.open > 0) else { return };
        stake.lost += weight;
        stake.margin = margin.checked_sub(weight);
        self.open -= usize::from(stake.margin.is_none());
        match self.margin.checked_sub(weight.saturating_mul(stake.heads)) {
            Some(left) => self.margin = left,
            None => self.open = 0,
        }
    }
}
