//! The threads that the engines borrow.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder, Yield};
use web_time::Instant;

use crate::pattern::STACK_BYTES;

/// A pool of `count` threads, started on first use and shared by all universes. `None` where one thread must do.
pub(crate) fn pool(count: usize) -> Option<Arc<ThreadPool>> {
    /// A universe uses two sizes: all its threads, and one fewer while both engines run.
    const KEPT: usize = 2;
    /// Each with the process that started it.
    static LATEST: Mutex<Vec<(Arc<ThreadPool>, u32)>> = Mutex::new(Vec::new());
    if !can_start(count) {
        return None;
    }
    let process = std::process::id();
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    // After a fork their threads are gone, and cannot even be told to end.
    latest.extract_if(.., |(_, owner)| *owner != process).for_each(std::mem::forget);
    if let Some((pool, _)) = latest.iter().find(|(pool, _)| pool.current_num_threads() == count) {
        return Some(pool.clone());
    }
    let pool = Arc::new(own_pool(count)?);
    latest.truncate(KEPT - 1);
    latest.insert(0, (pool.clone(), process));
    Some(pool)
}

/// A pool for work that keeps all its threads busy for long, and would make every universe wait for the shared pool.
pub(crate) fn own_pool(count: usize) -> Option<ThreadPool> {
    can_start(count).then(|| ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build().ok())?
}

/// Whether work can run on more than one of `count` threads.
pub(in crate::engine) fn can_start(count: usize) -> bool {
    count > 1 && !cfg!(target_family = "wasm")
}

/// Says whether the other of two pieces of work has ended.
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

/// Runs work that forks again and again, and keeps the pool's threads looking for their share in between. Left alone
/// they would fall asleep, and waking one takes as long as a generation.
pub(in crate::engine) fn with_eager_help<T: Send>(pool: &ThreadPool, work: impl FnOnce() -> T + Send) -> T {
    /// A helper may have been started by the very thread that it waits for, so it must give up at some point.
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

/// Whether sharing batches among threads pays. That depends on the pattern and on what else the machine is doing, so
/// both ways are timed: the faster is used, and the other now and then.
#[derive(Default)]
pub(in crate::engine) struct Sharing {
    /// The latest time for a unit of work on one thread.
    cost_alone: f64,
    /// How many of the next batches stay on one thread.
    alone_for: u32,
    /// How many shared batches in a row have been slower.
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
        // One slow batch may be chance, so the pause doubles with each further one.
        self.losses = if cost > self.cost_alone { (self.losses + 1).min(7) } else { 0 };
        self.alone_for =
            if self.losses > 0 { 1 << (self.losses - 1) } else { self.shared_batches.is_multiple_of(3).into() };
    }
}
