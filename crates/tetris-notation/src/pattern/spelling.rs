//! A short pattern for a set of queues.

use std::collections::{BTreeMap, BTreeSet};

use tetris_geometry::Piece;

use super::learning::condition_for;
use super::{Keep, Pattern};

/// A condition is sought only among so many queues.
const MOST_TO_TELL_APART: u64 = 50_000;

type Queues<'a> = BTreeSet<&'a [Piece]>;

impl Pattern {
    /// A short pattern that has just these queues, each once. None of them may be empty.
    ///
    /// ```
    /// use tetris_notation::Pattern;
    ///
    /// let queues = Vec::from_iter("[JLIT]!{J>0&&T<J},*".parse::<Pattern>()?.queues());
    /// assert_eq!(Pattern::spell(&queues), "[TILJ]!{T<J},*");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn spell(queues: &[Vec<Piece>]) -> String {
        let mut by_length = BTreeMap::<usize, Queues<'_>>::new();
        for queue in queues {
            by_length.entry(queue.len()).or_default().insert(queue);
        }
        Vec::from_iter(by_length.values().flat_map(sequences)).join(";")
    }
}

fn length(queues: &Queues<'_>) -> usize {
    queues.first().map_or(0, |queue| queue.len())
}

/// Sequences that share no queue, for queues of one length.
fn sequences(queues: &Queues<'_>) -> Vec<String> {
    let (hull, total) = hull(queues);
    let whole = hull.join(",");
    if total == queues.len() as u64 {
        return vec![whole];
    }
    if let Some([starts, ends]) = factors(queues).map(|both| both.map(|it| sequences(&it))) {
        return starts
            .iter()
            .flat_map(|start| ends.iter().map(move |end| format!("{start},{end}")))
            .collect();
    }
    let listed = || by_first_piece(queues);
    let Some(pattern) = whole.parse::<Pattern>().ok().filter(|_| total <= MOST_TO_TELL_APART)
    else {
        return listed();
    };
    let all = Vec::from_iter(pattern.queues());
    let condition = condition_for(&all, &|queue| queues.contains(queue));
    let learnt = if hull.len() == 1 {
        format!("{whole}{{{condition}}}")
    } else {
        format!("({whole}){{{condition}}}")
    };
    // A few queues are sooner named.
    let named = Vec::from_iter(queues.iter().map(|queue| Piece::letters(queue)));
    if named.len() * (length(queues) + 1) <= learnt.len() { named } else { vec![learnt] }
}

fn by_first_piece(queues: &Queues<'_>) -> Vec<String> {
    let mut all = Vec::new();
    for first in Keep::ORDER {
        let rests =
            Queues::from_iter(queues.iter().filter_map(|queue| queue.strip_prefix(&[first])));
        if !rests.is_empty() {
            all.extend(sequences(&rests).iter().map(|rest| format!("{first},{rest}")));
        }
    }
    all
}

/// Starts and ends, such that the queues are each start with each end.
fn factors<'a>(queues: &Queues<'a>) -> Option<[Queues<'a>; 2]> {
    (1..length(queues)).find_map(|cut| {
        let (starts, ends): (Queues<'_>, Queues<'_>) =
            queues.iter().map(|it| it.split_at(cut)).unzip();
        (starts.len() * ends.len() == queues.len()).then_some([starts, ends])
    })
}

/// The draws, one after another, that have all these queues and the fewest others, and their number of queues.
fn hull(queues: &Queues<'_>) -> (Vec<String>, u64) {
    // For each number of first pieces, the best for those.
    let mut best = vec![(Vec::new(), 1_u64)];
    for end in 1..=length(queues) {
        let ending_here = (0..end).map(|start| {
            let (draws, total) = &best[start];
            let (last, ways) = draw(queues.iter().map(|queue| &queue[start..end]), end - start);
            ([&draws[..], &[last]].concat(), total.saturating_mul(ways))
        });
        best.extend(ending_here.min_by_key(|(draws, total)| (*total, draws.concat().len())));
    }
    best.pop().unwrap_or_default()
}

/// The least draw of so many pieces that has all these queues, and its number of queues.
fn draw<'a>(queues: impl Iterator<Item = &'a [Piece]>, pieces: usize) -> (String, u64) {
    let mut most = [0; 7];
    for queue in queues {
        let mut counts = [0; 7];
        queue.iter().for_each(|piece| counts[piece.index()] += 1);
        most = std::array::from_fn(|kind| counts[kind].max(most[kind]));
    }
    let bag =
        Keep::ORDER.into_iter().flat_map(|piece| std::iter::repeat_n(piece, most[piece.index()]));
    let bag = Piece::letters(&Vec::from_iter(bag));
    let set = match most {
        [1, 1, 1, 1, 1, 1, 1] => "*".to_owned(),
        _ if bag.len() == 1 => bag.clone(),
        _ if bag.len() > 4 && most.iter().all(|&count| count <= 1) => {
            format!(
                "[^{}]",
                String::from_iter(
                    Piece::letters(&Keep::ORDER).chars().filter(|&c| !bag.contains(c))
                )
            )
        }
        _ => format!("[{bag}]"),
    };
    let text = match pieces {
        1 => set,
        _ if pieces == bag.len() => format!("{set}!"),
        _ => format!("{set}p{pieces}"),
    };
    (text, orders(most, pieces))
}

/// The number of different queues of so many pieces from a bag with these counts.
fn orders(bag: [usize; 7], pieces: usize) -> u64 {
    // By length, the queues of the kinds so far.
    let mut ways = vec![0_u64; pieces + 1];
    ways[0] = 1;
    for most in bag {
        for length in (1..=pieces).rev() {
            let mut places = 1_u64;
            for copies in 1..=most.min(length) {
                places = places.saturating_mul((length + 1 - copies) as u64) / copies as u64;
                ways[length] =
                    ways[length].saturating_add(ways[length - copies].saturating_mul(places));
            }
        }
    }
    ways[pieces]
}
