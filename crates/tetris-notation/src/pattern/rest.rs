//! What is left of a pattern once some pieces are played.

use tetris_geometry::Piece;

use super::{Pattern, Sequence};

/// The most queues to list of the draws in which the pieces are played, or of any later one.
const MOST_TO_LIST: u64 = 250_000;

impl Pattern {
    /// The pattern of what is left of the queues that have all the `played` pieces among their first
    /// `reach`. A `held` piece comes before each queue. It is `None` if the queues are too many to list.
    ///
    /// ```
    /// use tetris_notation::{Pattern, geometry::Piece::{I, J, L, T}};
    ///
    /// let pattern: Pattern = "*p7,*p4".parse()?;
    /// assert_eq!(pattern.after(None, &[T, I, L, J], 5).unwrap(), "[SZO]!,*p4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after(&self, held: Option<Piece>, played: &[Piece], reach: usize) -> Option<String> {
        let mut left = Vec::new();
        for sequence in self.iter() {
            for rest in rests(sequence, held, played, reach)? {
                if !left.contains(&rest) {
                    left.push(rest);
                }
            }
        }
        Some(left.join(";"))
    }
}

fn rests(
    sequence: Sequence<'_>,
    held: Option<Piece>,
    played: &[Piece],
    reach: usize,
) -> Option<Vec<String>> {
    let listed =
        |part: Sequence<'_>| (part.total() <= MOST_TO_LIST).then(|| Vec::from_iter(part.queues()));
    // The draws past the reach are the same after any start.
    let mut within_reach = 0;
    let mut later_draws = Vec::new();
    for draw in sequence.draws() {
        if held.iter().len() + within_reach < reach {
            within_reach += draw.queue_len();
        } else {
            later_draws.push(Pattern::spell(&listed(draw)?));
        }
    }
    let rest_of =
        |start: Vec<Piece>| without(Vec::from_iter(held.into_iter().chain(start)), played, reach);
    let starts =
        Vec::from_iter(listed(sequence.start(within_reach))?.into_iter().filter_map(rest_of));
    let mut texts = match starts.first() {
        None => return Some(Vec::new()),
        Some(start) if start.is_empty() => vec![String::new()],
        Some(_) => Pattern::spell(&starts).split(';').map(str::to_owned).collect(),
    };
    for draw in &later_draws {
        let with_each = |text: &String| {
            let comma = if text.is_empty() { "" } else { "," };
            Vec::from_iter(draw.split(';').map(|one| format!("{text}{comma}{one}")))
        };
        texts = texts.iter().flat_map(with_each).collect();
    }
    Some(texts)
}

fn without(mut queue: Vec<Piece>, played: &[Piece], reach: usize) -> Option<Vec<Piece>> {
    for (gone, piece) in played.iter().enumerate() {
        let place = queue.iter().take(reach.checked_sub(gone)?).position(|it| it == piece)?;
        queue.remove(place);
    }
    Some(queue)
}
