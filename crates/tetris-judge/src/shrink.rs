//! Making a failing game shorter.

use tetris_geometry::Move;

/// Games up to this long also have every pair of moves taken out, since rows are often built in pairs.
const PAIRS_UP_TO: usize = 24;

/// Removes moves for as long as `fails` holds. It may return `None` to end the search.
pub(crate) fn shrink(
    mut game: Vec<Move>,
    mut fails: impl FnMut(&[Move]) -> Option<bool>,
) -> Vec<Move> {
    // A fault shows at some move, and all after it is noise.
    let mut cut = game.len() / 2;
    while cut > 0 {
        match fails(&game[..game.len() - cut]) {
            Some(true) => game.truncate(game.len() - cut),
            Some(false) => cut /= 2,
            None => return game,
        }
        cut = cut.min(game.len().saturating_sub(1));
    }
    loop {
        let mut shorter = None;
        for candidate in without_some(&game) {
            match fails(&candidate) {
                Some(true) => shorter = Some(candidate),
                Some(false) => continue,
                None => {}
            }
            break;
        }
        match shorter {
            Some(shorter) => game = shorter,
            None => return game,
        }
    }
}

/// The game without a run of moves, the longest runs first, and then without any two.
fn without_some(game: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    let len = game.len();
    let lengths = std::iter::successors(Some(len / 2), |&run| {
        Some(if run > 5 { run / 2 } else { run.checked_sub(1)? })
    });
    let runs = lengths.take_while(|&run| run > 0).flat_map(move |run| {
        let step = if run > 5 { run } else { 1 };
        (0..=len - run)
            .step_by(step)
            .map(move |start| [&game[..start], &game[start + run..]].concat())
    });
    let seconds = (2..len).filter(move |_| len <= PAIRS_UP_TO);
    let pairs = seconds.flat_map(move |second| {
        (0..second - 1).map(move |first| {
            [&game[..first], &game[first + 1..second], &game[second + 1..]].concat()
        })
    });
    runs.chain(pairs)
}
