//! What the threads of a search share: the finds, and whether to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashSet;
use web_time::Instant;

use super::{Cells, Find, FindError, Findings};
use crate::{Cancel, EngineSettings, Pattern, Rule, STACK_BYTES, Universe};

pub(super) struct Tracker {
    settings: EngineSettings,
    count: Option<usize>,
    cancel: Cancel,
    /// Whether the threads that run now have no more to do.
    is_done: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    findings: Findings,
    /// The standard form of each find.
    known: FxHashSet<Cells>,
    bytes: usize,
}

/// One thread's access to the tracker.
pub(super) struct Reporter<'a, 'b> {
    pub tracker: &'a Tracker,
    /// Only the calling thread has the callback.
    report: Option<&'a mut (dyn FnMut(&Findings) + 'b)>,
    last_report: Instant,
}

impl Tracker {
    pub fn new(count: Option<usize>, settings: EngineSettings, cancel: &Cancel) -> Self {
        Self { settings, count, cancel: cancel.clone(), is_done: AtomicBool::new(false), state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many threads can each take `bytes_per_cell` for `cells`. They get half of the memory.
    pub fn threads_for(&self, cells: f64, bytes_per_cell: u64, max_cells: u64) -> Result<usize, FindError> {
        let room = self.settings.max_memory() as u64 / 2 / bytes_per_cell;
        if cells > room.min(max_cells) as f64 {
            return Err(FindError::TooLarge(room.min(max_cells)));
        }
        Ok(self.settings.threads().min((room as f64 / cells) as usize))
    }

    /// A quarter of the memory is for the finds, and this quarter is for remembering dead ends.
    pub fn spare_bytes(&self) -> usize {
        self.settings.max_memory() / 4
    }

    /// Runs `work` with the number of each thread, until one of them calls [`Self::finish`] or all have returned.
    pub fn on_threads(&self, threads: usize, report: &mut dyn FnMut(&Findings), work: impl Fn(usize, Reporter) + Sync) {
        self.is_done.store(false, Ordering::Relaxed);
        std::thread::scope(|scope| {
            let work = &work;
            for number in 1..threads {
                let help = move || work(number, Reporter { tracker: self, report: None, last_report: Instant::now() });
                // A thread that cannot start leaves its share to the others.
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).ok();
            }
            work(0, Reporter { tracker: self, report: Some(report), last_report: Instant::now() });
        });
    }

    pub fn finish(&self) {
        self.is_done.store(true, Ordering::Relaxed);
    }

    pub fn update<T>(&self, change: impl FnOnce(&mut Findings) -> T) -> T {
        change(&mut self.state().findings)
    }

    /// Whether no find has had this standard form before.
    pub fn is_new(&self, form: Cells) -> bool {
        /// A find's pattern and code take about this much.
        const FIND_BYTES: usize = 1000;
        let (mut state, bytes) = (self.state(), FIND_BYTES + 2 * size_of_val(&form[..]));
        let is_new = state.known.insert(form);
        state.bytes += if is_new { bytes } else { 0 };
        is_new
    }

    pub fn add(&self, find: Find) {
        let mut state = self.state();
        if self.count.is_none_or(|count| state.findings.found.len() < count) {
            state.findings.found.push(find);
        }
        state.findings.is_out_of_memory = state.bytes > self.settings.max_memory() / 4;
        if state.findings.is_out_of_memory || self.count.is_some_and(|count| state.findings.found.len() >= count) {
            self.finish();
        }
    }

    /// Notes that the search has no more to try. If it has enough finds, others may have been left out.
    pub fn exhaust(&self) {
        self.update(|findings| findings.is_exhausted |= self.count.is_none_or(|count| findings.found.len() < count));
        self.finish();
    }

    /// Runs a find in a real engine. A wrong find would be a bug of the search, and must not be shown.
    pub fn assert_becomes(&self, pattern: &Pattern, rule: &Rule, generations: u32, expected: &Pattern) {
        let mut universe = Universe::new(pattern.clone(), rule.clone());
        universe.set_settings(EngineSettings::default().with_threads(1));
        let holds = universe.advance(u64::from(generations)).is_ok() && universe.pattern() == *expected;
        assert!(holds, "a find does not behave as the search says");
    }

    pub fn into_findings(self) -> Findings {
        let mut findings = std::mem::take(&mut self.state().findings);
        findings.found.sort_by_cached_key(|find| (find.pattern.population(), find.apgcode.clone()));
        Findings { attempt: Pattern::empty(), ..findings }
    }
}

impl Reporter<'_, '_> {
    /// Counts guesses, reports if that is due, and says whether to go on.
    pub fn may_go_on(&mut self, guesses: u64, attempt: impl FnOnce() -> Pattern) -> bool {
        const INTERVAL: Duration = Duration::from_millis(200);
        self.tracker.update(|findings| findings.guesses += guesses);
        if let Some(report) = self.report.as_mut().filter(|_| self.last_report.elapsed() > INTERVAL) {
            report(&Findings { attempt: attempt(), ..self.tracker.update(|findings| findings.clone()) });
            self.last_report = Instant::now();
        }
        !self.tracker.is_done.load(Ordering::Relaxed) && !self.tracker.cancel.is_cancelled()
    }
}

/// If a thread panics, the others must not wait for its work.
impl Drop for Reporter<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.tracker.finish();
        }
    }
}
