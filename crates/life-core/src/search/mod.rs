//! Running soups in bulk, and counting what they leave.

mod ash;
mod census;
mod flights;
mod shapes;
mod sifter;
mod slow_soup;
mod soups;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rayon::prelude::*;

pub use self::census::{Census, Sightings};
use self::sifter::{Lifespan, Sifter, exact_lifespan};
pub use self::soups::{SoupSeries, SoupSymmetry};
use crate::cancel::Cancel;
use crate::engine::{EngineSettings, own_pool};

/// How many soups a thread takes at once.
const CHUNK: u64 = 8;

/// Why a search cannot start, or two censuses cannot be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The text that names no symmetry, and a list of the valid names.
    #[error("\"{0}\" is not a symmetry; use {1}")]
    Symmetry(String, String),
    /// Objects have no apgcodes under this rule, or the rule has a bounded grid.
    #[error("a search needs an isotropic two-state rule of range 1 on the infinite square grid, and {0} is none")]
    Rule(String),
    /// Most soups grow without end under this rule.
    #[error("{0} is explosive: most of its soups keep growing, so they leave nothing to count")]
    Explosive(String),
    /// A soup's number is too high.
    #[error("soups are numbered up to 2^53")]
    TooManySoups,
    /// Two censuses are of different series. The text says what differs: seeds, symmetries or rules.
    #[error("the searches have different {0}")]
    Mixed(&'static str),
    /// Two censuses both include the soup with this number.
    #[error("the searches overlap: soup {0} would be counted twice")]
    Overlap(u64),
}

/// A census under way. The result depends on the series and the soups alone, never on threads or timing.
///
/// ```
/// use life_core::{Cancel, EngineSettings, Search, SoupSeries};
///
/// let series = SoupSeries { seed: "tidepool".into(), ..SoupSeries::default() };
/// let mut search = Search::new(series, 0..100, EngineSettings::default())?;
/// search.work(std::time::Duration::MAX, &Cancel::new());
/// assert_eq!(search.census().objects["xs4_33"].samples[..3], [0, 1, 3]);
/// # Ok::<(), life_core::SearchError>(())
/// ```
pub struct Search {
    census: Census,
    soups: Range<u64>,
    next: u64,
    sifters: Vec<Sifter>,
    pool: Option<rayon::ThreadPool>,
    /// Soups that may be among the longest-lived, but are not in the census yet.
    long_lived: Vec<(Lifespan, u64)>,
}

impl Search {
    /// A search of the soups with the numbers `soups`. Of `settings`, only the number of threads affects it.
    pub fn new(series: SoupSeries, soups: Range<u64>, settings: EngineSettings) -> Result<Self, SearchError> {
        const PROBES: u64 = 5;
        let rule = &series.rule;
        if !rule.has_apgcodes() || rule.grid().is_some() {
            return Err(SearchError::Rule(rule.to_string()));
        }
        if soups.end > 1 << 53 {
            return Err(SearchError::TooManySoups);
        }
        let mut sifters: Vec<_> = (0..settings.threads()).map(|_| Sifter::new(&series, settings)).collect();
        if (0..PROBES).filter(|&soup| sifters[0].explodes(soup)).count() as u64 > PROBES / 2 {
            return Err(SearchError::Explosive(rule.to_string()));
        }
        let pool = own_pool(sifters.len());
        Ok(Self { census: Census::new(series), next: soups.start, soups, sifters, pool, long_lived: Vec::new() })
    }

    /// The soups that are done.
    pub fn done(&self) -> Range<u64> {
        self.soups.start..self.next
    }

    /// Works for about `slice`, or until cancelled, and says whether all soups are done.
    pub fn work(&mut self, slice: Duration, cancel: &Cancel) -> bool {
        /// The most soups that are run before their objects are counted.
        const BATCH: u64 = 10_000;
        /// Once `long_lived` has this many candidates, the best are measured and the list is cleared.
        const MAX_LONG_LIVED: usize = 100_000;
        let stop = cancel.or_after(slice);
        while self.next < self.soups.end && !cancel.is_cancelled() {
            self.sift(self.next..self.soups.end.min(self.next + BATCH), &stop, cancel);
            if self.long_lived.len() >= MAX_LONG_LIVED {
                self.measure_lifespans();
            }
            if stop.is_cancelled() {
                break;
            }
        }
        self.next >= self.soups.end
    }

    /// Runs `soups` on all threads, and counts their objects. After `stop`, each thread finishes its chunk. After
    /// `cancel`, the threads stop at once, and all results from the first unfinished soup on are discarded. So the
    /// finished soups always form one range.
    fn sift(&mut self, soups: Range<u64>, stop: &Cancel, cancel: &Cancel) {
        let (next, unfinished) = (AtomicU64::new(soups.start), AtomicU64::new(soups.end));
        let work = |sifter: &mut Sifter| {
            loop {
                let first = next.fetch_add(CHUNK, Ordering::Relaxed);
                for soup in first..soups.end.min(first + CHUNK) {
                    sifter.sift(soup, cancel);
                    if cancel.is_cancelled() {
                        unfinished.fetch_min(soup, Ordering::Relaxed);
                        return;
                    }
                }
                if first >= soups.end || stop.is_cancelled() {
                    break;
                }
            }
        };
        match &self.pool {
            Some(pool) => pool.install(|| self.sifters.par_iter_mut().with_max_len(1).for_each(work)),
            None => work(&mut self.sifters[0]),
        }
        self.next = next.into_inner().min(unfinished.into_inner());
        for sifter in &mut self.sifters {
            sifter.count(self.next, self.census.shortest_kept());
            self.long_lived.append(&mut sifter.long_lived);
        }
    }

    /// Measures the exact lifespans of the soups that could be among the longest-lived. The dish gives only an upper
    /// bound.
    fn measure_lifespans(&mut self) {
        self.long_lived.sort_unstable();
        let (series, threads) = (&self.census.series.clone(), self.sifters.len());
        while self.long_lived.last().is_some_and(|(known, _)| known.at_most >= self.census.shortest_kept()) {
            let soups = self.long_lived.split_off(self.long_lived.len().saturating_sub(threads));
            let measure = |&(known, soup): &(Lifespan, u64)| Some((soup, exact_lifespan(series, soup, known)?));
            let lifespans: Vec<_> = match &self.pool {
                Some(pool) => pool.install(|| soups.par_iter().filter_map(measure).collect()),
                None => soups.iter().filter_map(measure).collect(),
            };
            lifespans.into_iter().for_each(|(soup, lifespan)| self.census.note_lifespan(soup, lifespan));
        }
        self.long_lived.clear();
    }

    /// The census of the soups that are done.
    pub fn census(&mut self) -> &Census {
        self.measure_lifespans();
        for sifter in &mut self.sifters {
            for (code, seen) in sifter.shapes.ledger.drain() {
                self.census.objects.entry(code.into()).or_default().absorb(seen);
            }
            self.census.unsettled.absorb(std::mem::take(&mut sifter.unsettled));
        }
        self.census.ranges = Some(self.done()).filter(|done| !done.is_empty()).into_iter().collect();
        &self.census
    }
}
