//! Sets of block numbers, which are searched for the next member above or below.

/// A set of indices that finds a member's neighbour in logarithmic time, however far away it is.
///
/// A bit of each level says whether a word of the level below has any bit set.
#[derive(Clone, Debug, Default)]
pub(super) struct BitTree {
    levels: [Vec<u64>; 4],
}

impl BitTree {
    /// Enough for the 2^24 blocks of 64 slots that the tallest stack can use.
    const LEVELS: usize = 4;

    pub(super) fn insert(&mut self, mut index: usize) {
        for level in &mut self.levels {
            if level.len() <= index / 64 {
                level.resize(index / 64 + 1, 0);
            }
            let word = &mut level[index / 64];
            let is_known_above = *word != 0;
            *word |= 1 << (index % 64);
            if is_known_above {
                return;
            }
            index /= 64;
        }
    }

    pub(super) fn remove(&mut self, mut index: usize) {
        for level in &mut self.levels {
            level[index / 64] &= !(1 << (index % 64));
            if level[index / 64] != 0 {
                return;
            }
            index /= 64;
        }
    }

    /// The greatest member below `index`.
    pub(super) fn before(&self, index: usize) -> Option<usize> {
        self.neighbour(index, bits_below, |word| word.ilog2())
    }

    /// The least member above `index`.
    pub(super) fn after(&self, index: usize) -> Option<usize> {
        self.neighbour(index, bits_above, u64::trailing_zeros)
    }

    fn neighbour(
        &self,
        mut index: usize,
        side: impl Fn(usize) -> u64,
        nearest: impl Fn(u64) -> u32,
    ) -> Option<usize> {
        for depth in 0..Self::LEVELS {
            let word = self.levels[depth].get(index / 64).map_or(0, |word| word & side(index));
            index /= 64;
            if word != 0 {
                let found = index * 64 + nearest(word) as usize;
                let descend = |at: usize, level: &Vec<u64>| at * 64 + nearest(level[at]) as usize;
                return Some(self.levels[..depth].iter().rev().fold(found, descend));
            }
        }
        None
    }
}

/// The bits of a word below the one that stands for `index`.
pub(super) fn bits_below(index: usize) -> u64 {
    (1 << (index % 64)) - 1
}

/// The bits of a word above the one that stands for `index`.
pub(super) fn bits_above(index: usize) -> u64 {
    !1 << (index % 64)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tetris_oracle::Rng;

    use super::*;

    #[test]
    fn it_agrees_with_an_ordered_set() {
        let mut rng = Rng::new(1);
        for size in [50, 5_000, 500_000] {
            let mut tree = BitTree::default();
            let mut set = BTreeSet::new();
            for _ in 0..300 {
                let index = rng.below(size);
                assert_eq!(tree.before(index), set.range(..index).next_back().copied());
                let next = set.range(index + 1..).next().copied();
                assert_eq!(tree.after(index), next);
                if let Some(next) = next.filter(|_| rng.below(2) == 0) {
                    tree.remove(next);
                    set.remove(&next);
                } else {
                    tree.insert(index);
                    set.insert(index);
                }
            }
            assert!(tree.levels[0].len() <= size.div_ceil(64));
        }
    }
}
