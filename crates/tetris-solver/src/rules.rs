/// How a piece gets to its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// Straight down from above the stack.
    #[default]
    Hard,
    /// By shifts, soft drops and SRS turns with kicks, without half turns.
    Srs,
}

/// The question to ask. By default: does some non-empty start of the queue leave the board empty?
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Each turn may play either of the first two unplayed pieces.
    pub hold: bool,
    /// Every piece must be played.
    pub use_all: bool,
    /// Exactly this many lines must be cleared.
    pub lines: Option<u32>,
    /// How pieces move.
    pub movement: Movement,
}

/// One way for the cell count to come out.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) lines: usize,
    pub(crate) pieces: usize,
}

impl Rules {
    pub(crate) fn allow(&self, goal: Goal, queue_len: usize) -> bool {
        self.lines.is_none_or(|lines| lines as usize == goal.lines)
            && (goal.pieces == queue_len || goal.pieces < queue_len && !self.use_all)
    }

    /// The start of `queue` that can matter.
    pub(crate) fn reachable<'q, T>(&self, goal: Goal, queue: &'q [T]) -> &'q [T] {
        &queue[..queue.len().min(goal.pieces + usize::from(self.hold))]
    }
}
