//! What decides which candidates are worth settling, and keeps the winners.

use tetris_search::GaveUp;

use super::Opening;
use super::deal::Deal;
use super::stakes::Stakes;

/// When a candidate is tried: its stage, its pieces, and its place among their candidates. That depends
/// on neither the threads nor a limit, so it can break ties.
pub(super) type Rank = [usize; 3];

/// A candidate, with the heads of its deal that can build it.
pub(super) struct Entrant<'a> {
    pub(super) deal: &'a Deal,
    pub(super) heads: &'a [usize],
    pub(super) rank: Rank,
}

/// Decides which candidates are of use. Any thread may ask it.
pub(super) trait Jury: Sync {
    /// Whether every start matters, and not only the total.
    fn serves_each_start(&self) -> bool;
    /// Whether a candidate that so much weight can build might be of use.
    fn may_want(&self, weight: u64, rank: Rank) -> bool;
    fn stakes(&self, entrant: &Entrant<'_>) -> Stakes;
    /// Takes a candidate whose stakes are not lost. Hearing of one twice does no harm.
    fn admit(&self, entrant: &Entrant<'_>, stakes: &Stakes, opening: Opening)
    -> Result<(), GaveUp>;
    /// The weight that the best result so far serves.
    fn best(&self) -> u64;
}
