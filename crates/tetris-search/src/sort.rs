//! A sort that is compiled once.
//!
//! The standard sort is compiled anew for each type and key, and a search's preparations use many.
//! This one is slower, and suits whatever is not in a hot loop.

use std::cmp::Ordering;

/// Sorts `items` by `key`, and keeps equal ones in their order.
///
/// ```
/// let mut words = ["three", "two", "one", "seven"];
/// tetris_search::sort_by_key(&mut words, |word| word.len());
/// assert_eq!(words, ["two", "one", "three", "seven"]);
/// ```
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// As [`sort_by_key`], for keys that are borrowed from the items.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps_that_sort(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps_that_sort(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..len);
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..len {
        // An item that stood in an earlier place has been swapped on from there.
        let mut source = sources[place];
        while source < place {
            source = sources[source];
        }
        sources[place] = source;
    }
    sources
}
