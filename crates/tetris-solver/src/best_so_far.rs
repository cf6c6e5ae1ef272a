//! What a long study has to show when a limit stops it.

use tetris_search::GaveUp;

/// A longer list would take time to write, and there is none left.
pub(crate) const FEW: usize = 100;

/// The result of a study that may have been stopped. What it says can be done, can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestSoFar<T> {
    /// The result. If the study gave up there may be a better one, and a list has at most 100 items.
    pub found: T,
    /// Why the result is not proved, if it is not.
    pub gave_up: Option<GaveUp>,
}

/// The least few, sorted.
pub(crate) fn best_few<T: Ord>(items: Vec<T>) -> Vec<T> {
    let mut few = Vec::new();
    for item in items {
        if few.len() < FEW || item < few[FEW - 1] {
            few.truncate(FEW - 1);
            few.insert(few.partition_point(|other| *other < item), item);
        }
    }
    few
}
