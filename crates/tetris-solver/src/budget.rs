use std::collections::hash_map::HashMap;
use std::hash::{BuildHasher, Hash};

use crate::GaveUp;

pub(crate) type Watcher<'a> = dyn Fn(u64) -> bool + Sync + 'a;

/// The work between two calls of the watcher, in boards of one word.
const PERIOD: usize = 1 << 14;

/// The time and memory that one search may use.
pub(crate) struct Budget<'a> {
    watcher: &'a Watcher<'a>,
    bytes: usize,
    work: usize,
    steps: u64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(watcher: &'a Watcher<'a>, bytes: usize) -> Self {
        Self { watcher, bytes, work: 0, steps: 0 }
    }

    /// Counts one position, whose board has `heap_bytes`.
    #[inline]
    pub(crate) fn step(&mut self, heap_bytes: usize) -> Result<(), GaveUp> {
        self.work += 1 + heap_bytes;
        self.steps += 1;
        if self.work < PERIOD { Ok(()) } else { self.report() }
    }

    pub(crate) fn report(&mut self) -> Result<(), GaveUp> {
        self.work = 0;
        if (self.watcher)(std::mem::take(&mut self.steps)) { Ok(()) } else { Err(GaveUp::Time) }
    }

    #[inline]
    pub(crate) fn take(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(GaveUp::Memory)?;
        Ok(())
    }

    pub(crate) fn bytes_left(&self) -> usize {
        self.bytes
    }

    pub(crate) fn give_back(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    /// Makes room for one more entry. While a table grows, the old and the new one both exist.
    #[inline]
    pub(crate) fn make_room<K: Eq + Hash, V>(
        &mut self,
        table: &mut HashMap<K, V, impl BuildHasher>,
    ) -> Result<(), GaveUp> {
        if table.len() == table.capacity() {
            let old = table.capacity() * 8 / 7 * (size_of::<(K, V)>() + 1);
            self.take(2 * old)?;
            table.try_reserve(table.len().max(256)).map_err(|_| GaveUp::Memory)?;
            self.give_back(old);
        }
        Ok(())
    }
}
