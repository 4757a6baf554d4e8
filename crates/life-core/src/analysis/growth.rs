//! What a series of populations says about growth. It proves nothing, but tells which period is worth a proof.

use num_traits::ToPrimitive;

use crate::cancel::Cancel;
use crate::engine::{Engine, EngineError, Universe};

/// The population now and in each of the next generations, so many in all, or fewer if cancelled.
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

/// Whether the period from `at` on gains as much as the next. Another phase can gain more, if what is made oscillates.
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

/// In so many generations, a population grows steadily.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    pub period: usize,
    /// From the first phase on.
    pub gain: u64,
    /// From whichever phase gains least.
    pub least_gain: u64,
}

impl Beat {
    pub fn of(series: &[i64]) -> Option<Self> {
        let period = growth_period(series)?;
        let gain = |at: usize| u64::try_from(series[at + period] - series[at]).unwrap_or(0);
        Some(Self { period, gain: gain(0), least_gain: (0..period).map(gain).min()? })
    }
}

/// Whether three populations, each twice as old as the one before, lie near a rising line.
pub(super) fn looks_linear([first, second, third]: [u64; 3]) -> bool {
    let (early, late) = (second as f64 - first as f64, third as f64 - second as f64);
    early > 0.0 && (1.5..2.6).contains(&(late / early))
}
