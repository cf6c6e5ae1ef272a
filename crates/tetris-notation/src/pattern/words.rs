//! A pattern in plain words.

use tetris_geometry::Piece;

use super::{Keep, LastDraw, Pattern, Sequence};

/// More sequences than this are only counted.
const MOST_TO_NAME: usize = 3;

impl Pattern {
    /// Says which queues these are, to someone who does not know the notation.
    ///
    /// ```
    /// let pattern: tetris_notation::Pattern = "I,[SZ],*p4".parse()?;
    /// assert_eq!(pattern.in_words(), "I, then S or Z, then any 4 different pieces");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn in_words(&self) -> String {
        if self.len() > MOST_TO_NAME {
            return format!("{} queues", self.total());
        }
        Vec::from_iter(self.iter().map(sequence_in_words)).join("; or ")
    }
}

fn sequence_in_words(sequence: Sequence<'_>) -> String {
    let draws = Vec::from_iter(sequence.draws());
    let runs = draws.chunk_by(|one, next| one.total() == 1 && next.total() == 1);
    let run_in_words = |run: &[Sequence<'_>]| match run {
        [draw] if draw.total() > 1 => draw_in_words(*draw),
        _ => run.iter().flat_map(|draw| draw.queues()).flatten().map(Piece::letter).collect(),
    };
    Vec::from_iter(runs.map(run_in_words)).join(", then ")
}

fn draw_in_words(draw: Sequence<'_>) -> String {
    if draw.has_tables() {
        return format!("{} pieces in one of {} ways", draw.queue_len(), draw.total());
    }
    let LastDraw { bag, len } = draw.last_draw();
    let set = Vec::from_iter(Keep::ORDER.into_iter().filter(|piece| bag[piece.index()] > 0));
    match (set.len(), len) {
        (7, 1) => "any piece".to_owned(),
        (7, 7) => "all 7 pieces in any order".to_owned(),
        (7, _) => format!("any {len} different pieces"),
        (_, 1) => listed(&set, "or"),
        (all, _) if all == len => format!("{} in any order", listed(&set, "and")),
        _ => format!("any {len} of {}", listed(&set, "and")),
    }
}

fn listed(pieces: &[Piece], last_word: &str) -> String {
    let mut letters = Vec::from_iter(pieces.iter().map(Piece::to_string));
    let last = letters.pop().unwrap_or_default();
    format!("{} {last_word} {last}", letters.join(", "))
}
