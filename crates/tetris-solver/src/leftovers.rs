//! What a clear leaves for the next one.

use crate::PieceCounts;

/// A wish about the pieces that are left over. A queue has a leftover for each way to clear.
#[derive(Clone, Copy)]
pub struct Leftovers<'a> {
    /// The pieces that the queue with this number would have left if it played none.
    pub supply: &'a (dyn Fn(usize) -> PieceCounts + Sync),
    /// Whether a queue that can choose among these leftovers counts. There is at least one.
    pub are_wanted: &'a (dyn Fn(&[PieceCounts]) -> bool + Sync),
    /// Whether a queue counts just if one of its leftovers would by itself. That is much quicker to search.
    pub each_counts_alone: bool,
}

impl Leftovers<'_> {
    /// Whether the queue with this number counts, if it can clear only by playing these pieces.
    pub(crate) fn is_kept(&self, number: usize, played: PieceCounts) -> bool {
        (self.are_wanted)(&[left_after((self.supply)(number), played)])
    }
}

/// What is left of `supply` once some pieces are played.
pub fn left_after(supply: PieceCounts, played: PieceCounts) -> PieceCounts {
    std::array::from_fn(|kind| supply[kind].saturating_sub(played[kind]))
}
