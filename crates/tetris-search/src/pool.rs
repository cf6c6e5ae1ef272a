//! Sharing a list of tasks among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The caller's thread and some helpers. Results come in the order of the tasks, whatever the threads.
///
/// ```
/// let pool = tetris_search::Pool::new(None);
/// assert_eq!(pool.map(&[1, 2, 3], |number| number * number), [1, 4, 9]);
/// ```
#[derive(Debug)]
pub struct Pool {
    helpers: Option<Helpers>,
}

impl Pool {
    /// At most `threads` threads, and at most one a core. If none can start, the caller works alone.
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        // Asking for the cores reads files, which takes longer than a small search.
        if threads == Some(NonZeroUsize::MIN) {
            return Self { helpers: None };
        }
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = threads.unwrap_or(cores).min(cores);
        Self { helpers: NonZeroUsize::new(threads.get() - 1).and_then(Helpers::start) }
    }

    /// The number of threads, the caller's included.
    pub fn threads(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, Helpers::count)
    }

    /// The result of `job` for each task.
    pub fn map<T: Sync, R: Send>(&self, tasks: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
        self.map_meanwhile(&mut vec![(); self.threads()], tasks, |(), task| job(task), || {})
    }

    /// As [`Pool::map`], where each thread has one of `tools` to itself, and the caller's thread does
    /// a `chore` while the helpers start.
    ///
    /// # Panics
    /// If there are tasks and no tools.
    pub fn map_meanwhile<S: Send, T: Sync, R: Send>(
        &self,
        tools: &mut [S],
        tasks: &[T],
        job: impl Fn(&mut S, &T) -> R + Sync,
        chore: impl FnOnce(),
    ) -> Vec<R> {
        let workers = self.threads().min(tools.len()).min(tasks.len());
        let Some(helpers) = self.helpers.as_ref().filter(|_| workers > 1) else {
            chore();
            return tasks.iter().map(|task| job(&mut tools[0], task)).collect();
        };
        let spare_tools = Mutex::new(tools.iter_mut());
        let next_task = AtomicUsize::new(0);
        let results = Mutex::new(Vec::from_iter(tasks.iter().map(|_| None)));
        let mut chore = Some(chore);
        helpers.run(workers, &mut || chore.take().map_or((), |chore| chore()), &|| {
            let Some(tool) = locked(&spare_tools).next() else { return };
            loop {
                let index = next_task.fetch_add(1, Ordering::Relaxed);
                let Some(task) = tasks.get(index) else { break };
                let result = job(tool, task);
                locked(&results)[index] = Some(result);
            }
        });
        locked(&results).drain(..).flatten().collect()
    }
}

/// No job runs under a lock, so none can leave one poisoned halfway through a change.
fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(feature = "threads")]
#[derive(Debug)]
struct Helpers(rayon_core::ThreadPool);

#[cfg(feature = "threads")]
impl Helpers {
    fn start(count: NonZeroUsize) -> Option<Self> {
        rayon_core::ThreadPoolBuilder::new().num_threads(count.get()).build().ok().map(Self)
    }

    fn count(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Runs `work` on so many threads. The caller's is one, so that it never sleeps while there is work.
    fn run(&self, workers: usize, chore: &mut dyn FnMut(), work: &(dyn Fn() + Sync)) {
        self.0.in_place_scope(|scope| {
            for _ in 1..workers {
                scope.spawn(|_| work());
            }
            chore();
            work();
        });
    }
}

/// Without the feature there are never any.
#[cfg(not(feature = "threads"))]
#[derive(Debug)]
enum Helpers {}

#[cfg(not(feature = "threads"))]
impl Helpers {
    fn start(_: NonZeroUsize) -> Option<Self> {
        None
    }

    fn count(&self) -> usize {
        match *self {}
    }

    fn run(&self, _: usize, _: &mut dyn FnMut(), _: &(dyn Fn() + Sync)) {
        match *self {}
    }
}
