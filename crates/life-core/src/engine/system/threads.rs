//! The thread pools that the engines use.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder, Yield};
use web_time::Instant;

use crate::pattern::STACK_BYTES;

/// How many times as long a dense engine's batch is if threads share the batch, since handing over to the pool and back
/// wakes two sleeping threads.
pub(in crate::engine) const SHARED_BATCH: usize = 8;

/// A pool of `count` threads, started on first use and shared by all universes. `None` if `count` is 1 or threads
/// cannot be started; the caller then works on its own thread.
pub(crate) fn pool(count: usize) -> Option<Arc<ThreadPool>> {
    /// How many pools are cached. A universe uses two sizes: all its threads, and one fewer while both engines run.
    const KEPT: usize = 2;
    /// The cached pools, newest first, each with the id of the process that started it.
    static LATEST: Mutex<Vec<(Arc<ThreadPool>, u32)>> = Mutex::new(Vec::new());
    if !can_start(count) {
        return None;
    }
    let process = std::process::id();
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    // After a fork, the parent's pools have no threads here. They are leaked, since dropping them would signal those
    // threads.
    latest.extract_if(.., |(_, owner)| *owner != process).for_each(std::mem::forget);
    if let Some((pool, _)) = latest.iter().find(|(pool, _)| pool.current_num_threads() == count) {
        return Some(pool.clone());
    }
    let pool = Arc::new(own_pool(count)?);
    latest.truncate(KEPT - 1);
    latest.insert(0, (pool.clone(), process));
    Some(pool)
}

/// A new, unshared pool. It is for long work that keeps all its threads busy, and so would block every universe if it
/// ran on the shared pool.
pub(crate) fn own_pool(count: usize) -> Option<ThreadPool> {
    can_start(count).then(|| ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build().ok())?
}

/// Whether work can run on more than one of `count` threads.
pub(in crate::engine) fn can_start(count: usize) -> bool {
    count > 1 && !cfg!(target_family = "wasm")
}

/// Given to each of two tasks that run in parallel. Returns true once the other task has ended.
pub(in crate::engine) type HasEnded<'a> = &'a (dyn Fn() -> bool + Sync);

/// Runs `here` on this thread, and `aside` on a thread of the pool.
pub(in crate::engine) fn side_by_side<A, B: Send>(
    pool: &ThreadPool,
    here: impl FnOnce(HasEnded<'_>) -> A,
    aside: impl FnOnce(HasEnded<'_>) -> B + Send,
) -> (A, B) {
    let (mut of_aside, one_has_ended) = (None, AtomicBool::new(false));
    let has_ended = || one_has_ended.load(Relaxed);
    let of_here = pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            of_aside = Some(aside(&has_ended));
            one_has_ended.store(true, Relaxed);
        });
        let of_here = here(&has_ended);
        one_has_ended.store(true, Relaxed);
        of_here
    });
    (of_here, of_aside.expect("a scope waits for what it has spawned"))
}

/// Runs `work`, which forks many times, and keeps the pool's threads polling for jobs between the forks. Otherwise they
/// would fall asleep, and waking a thread takes as long as computing a generation.
pub(in crate::engine) fn with_eager_help<T: Send>(pool: &ThreadPool, work: impl FnOnce() -> T + Send) -> T {
    /// How long an idle helper keeps polling. It must stop at some point, because it may be running on the very thread
    /// whose work it waits for.
    const PATIENCE: Duration = Duration::from_micros(500);
    let is_done = AtomicBool::new(false);
    let help = || {
        let mut last_busy = Instant::now();
        while !is_done.load(Relaxed) && last_busy.elapsed() < PATIENCE {
            if rayon::yield_now() == Some(Yield::Executed) {
                last_busy = Instant::now();
            }
        }
    };
    pool.scope(|scope| {
        (1..pool.current_num_threads()).for_each(|_| scope.spawn(|_| help()));
        let result = work();
        is_done.store(true, Relaxed);
        result
    })
}

/// Decides whether a batch is shared among threads. Which is faster depends on the pattern and on the machine's other
/// load, so both ways are timed. The faster way is used, and the slower one is tried again now and then.
#[derive(Default)]
pub(in crate::engine) struct Sharing {
    /// The latest measured time for a unit of work on one thread, in seconds.
    cost_alone: f64,
    /// How many of the next batches stay on one thread.
    alone_for: u32,
    /// How many shared batches in a row have been slower than `cost_alone`.
    losses: u32,
    shared_batches: u32,
}

impl Sharing {
    pub fn is_next(&self) -> bool {
        self.alone_for == 0
    }

    pub fn record(&mut self, was_shared: bool, cost: f64) {
        if !was_shared {
            self.cost_alone = cost;
            self.alone_for = self.alone_for.saturating_sub(1);
            return;
        }
        self.shared_batches = self.shared_batches.wrapping_add(1);
        // One slow shared batch may be chance, so sharing pauses for one batch at first. The pause doubles with each
        // further loss, up to 64 batches.
        self.losses = if cost > self.cost_alone { (self.losses + 1).min(7) } else { 0 };
        self.alone_for =
            if self.losses > 0 { 1 << (self.losses - 1) } else { self.shared_batches.is_multiple_of(3).into() };
    }
}
