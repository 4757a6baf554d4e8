//! Detecting steady growth in a series of populations. This proves nothing, but suggests the period for which to try a
//! proof.

use num_traits::ToPrimitive;

use crate::cancel::Cancel;
use crate::engine::{Engine, EngineError, Universe};

/// The populations of `count` consecutive generations, starting with the present one. There are fewer if cancelled.
pub(crate) fn populations(universe: &mut Universe, count: usize, cancel: &Cancel) -> Result<Vec<i64>, EngineError> {
    // HashLife is slow one generation at a time, and has to export its cells to count them.
    let settings = universe.settings();
    universe.set_settings(settings.with_engine(Some(Engine::Tiles)));
    let mut series = Vec::with_capacity(count);
    let mut outcome = Ok(());
    while series.len() < count && outcome.is_ok() && !cancel.is_cancelled() {
        series.push(universe.population().to_i64().unwrap_or(0));
        outcome = universe.advance(1);
    }
    universe.set_settings(settings);
    outcome.map(|()| series)
}

/// Whether the population grows as much in the period that starts at `at` as in the next period. The growth can differ
/// for another `at`, if the objects that are produced oscillate.
pub(super) fn is_steady(series: &[i64], period: usize, at: usize) -> bool {
    series[at + 2 * period] - series[at + period] == series[at + period] - series[at]
}

/// The shortest period, seen at least three times, in which the population grows steadily.
pub(crate) fn growth_period(series: &[i64]) -> Option<usize> {
    let fits = |&period: &usize| {
        series[period] > series[0] && (0..series.len() - 2 * period).all(|at| is_steady(series, period, at))
    };
    (1..=series.len() / 3).find(fits)
}

/// Steady growth: the population rises by the same amount every `period` generations.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    pub period: usize,
    /// The cells gained in one period, measured from the first generation of the series.
    pub gain: u64,
    /// The cells gained in one period, measured from the phase that gives the smallest gain.
    pub least_gain: u64,
}

impl Beat {
    pub fn of(series: &[i64]) -> Option<Self> {
        let period = growth_period(series)?;
        let gain = |at: usize| u64::try_from(series[at + period] - series[at]).unwrap_or(0);
        Some(Self { period, gain: gain(0), least_gain: (0..period).map(gain).min()? })
    }
}

/// Whether three populations, each taken at twice the age of the one before, suggest linear growth.
pub(super) fn looks_linear([first, second, third]: [u64; 3]) -> bool {
    let (early, late) = (second as f64 - first as f64, third as f64 - second as f64);
    early > 0.0 && (1.5..2.6).contains(&(late / early))
}
