//! The account that one search keeps of its work and memory.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, Hash};

use crate::{Cancel, GaveUp};

/// The effort between two checks. A unit is a step on a board of one word, so this is under a millisecond.
const EFFORT_A_CHECK: usize = 1 << 14;

/// What one search has left of its [`Budget`](crate::Budget).
///
/// Memory is counted, not measured: a search says what it takes and gives back.
///
/// ```
/// use tetris_search::{Budget, GaveUp};
///
/// let mut meter = Budget::new().memory(100).meter();
/// assert_eq!(meter.take(80), Ok(()));
/// assert_eq!(meter.take(80), Err(GaveUp::Memory));
/// meter.give_back(80);
/// assert_eq!(meter.take(80), Ok(()));
/// ```
pub struct Meter<'a> {
    watcher: &'a dyn Fn(u64) -> bool,
    cancel: Option<Cancel>,
    bytes_left: usize,
    steps_left: u64,
    steps_since_check: u64,
    effort_since_check: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(watcher: &'a dyn Fn(u64) -> bool, bytes: usize) -> Self {
        Self {
            watcher,
            cancel: None,
            bytes_left: bytes,
            steps_left: u64::MAX,
            steps_since_check: 0,
            effort_since_check: 0,
        }
    }

    /// Allows at most so many more steps. A search may overrun them until its next check.
    pub fn with_work(self, steps: u64) -> Self {
        Self { steps_left: self.steps_left.min(steps), ..self }
    }

    pub(crate) fn with_cancel(self, cancel: Option<Cancel>) -> Self {
        Self { cancel, ..self }
    }

    /// Counts some small steps.
    ///
    /// # Errors
    /// As [`Meter::check`], which this calls now and then.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), GaveUp> {
        self.count(steps, steps)
    }

    /// Counts one step that handles `bytes` on the heap. Large steps bring the next check closer.
    ///
    /// # Errors
    /// As [`Meter::check`], which this calls now and then.
    #[inline]
    pub fn step(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.count(1, 1 + bytes)
    }

    #[inline]
    fn count(&mut self, steps: usize, effort: usize) -> Result<(), GaveUp> {
        self.steps_since_check += steps as u64;
        self.effort_since_check += effort;
        if self.effort_since_check < EFFORT_A_CHECK { Ok(()) } else { self.check() }
    }

    /// Reports the steps so far, and asks whether to go on.
    ///
    /// # Errors
    /// If the search is cancelled, or its time or work is used up.
    #[cold]
    pub fn check(&mut self) -> Result<(), GaveUp> {
        self.effort_since_check = 0;
        let steps = std::mem::take(&mut self.steps_since_check);
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(GaveUp::Cancelled);
        }
        if !(self.watcher)(steps) {
            return Err(GaveUp::Time);
        }
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(GaveUp::Work)?;
        Ok(())
    }

    /// Counts memory that the search is about to use.
    ///
    /// # Errors
    /// If that passes the cap.
    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(GaveUp::Memory)?;
        Ok(())
    }

    /// Counts memory that the search has freed.
    #[inline]
    pub fn give_back(&mut self, bytes: usize) {
        self.bytes_left = self.bytes_left.saturating_add(bytes);
    }

    /// The memory that can still be taken.
    pub fn bytes_left(&self) -> usize {
        self.bytes_left
    }

    /// Makes room in a table for one more entry.
    ///
    /// # Errors
    /// If that passes the cap, or the system has no more memory.
    #[inline]
    pub fn make_room<K: Eq + Hash, V>(
        &mut self,
        table: &mut HashMap<K, V, impl BuildHasher>,
    ) -> Result<(), GaveUp> {
        if table.len() == table.capacity() {
            // A table keeps an eighth of its slots free, and a control byte for each.
            let old_bytes = table.capacity() * 8 / 7 * (size_of::<(K, V)>() + 1);
            // While it doubles, the old and the new one both exist.
            self.take(2 * old_bytes)?;
            table.try_reserve(table.len().max(256)).map_err(|_| GaveUp::Memory)?;
            self.give_back(old_bytes);
        }
        Ok(())
    }

    /// Adds an item to a list, and counts the list's growth.
    ///
    /// # Errors
    /// If that passes the cap, or the system has no more memory.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), GaveUp> {
        if list.len() == list.capacity() {
            let more = list.len().max(4);
            self.take(more * size_of::<T>())?;
            list.try_reserve_exact(more).map_err(|_| GaveUp::Memory)?;
        }
        list.push(item);
        Ok(())
    }
}

impl fmt::Debug for Meter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Meter")
            .field("bytes_left", &self.bytes_left)
            .field("steps_left", &self.steps_left)
            .finish_non_exhaustive()
    }
}
