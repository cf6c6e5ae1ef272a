//! Seeded choices. A seed must give the same ones in every release, so they are made from the
//! generator's own words, which its specification fixes.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// Choices that look random, and are the same for the same seed.
#[derive(Clone, Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The first series of choices of a seed.
    pub fn new(seed: u64) -> Self {
        Self::in_series(seed, 0)
    }

    /// One of a seed's many independent series.
    pub fn in_series(seed: u64, series: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(series);
        Self(generator)
    }

    /// A number from 0 to just below `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// One of `items`, of which there must be some.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Removes one of `items`, of which there must be some.
    pub fn draw<T>(&mut self, items: &mut Vec<T>) -> T {
        items.remove(self.below(items.len()))
    }
}
