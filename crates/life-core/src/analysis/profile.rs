//! The figures of one period of a still life, an oscillator or a spaceship.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Analysis;
use super::cells::Extent;
use crate::isometry::{Cells, Isometry, Place};
use crate::{Cancel, Document, EngineSettings, Pattern, Rule};

/// More on a pattern that repeats as a whole. See [`Analysis::profile`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Profile {
    /// The least and the greatest population of a phase.
    pub population: (u64, u64),
    /// The width and height of a box around all phases. For a spaceship, the greatest width and height of a phase.
    pub size: (u64, u64),
    /// The *mod*: after how many generations the pattern is the same again, or a turned or mirrored copy.
    pub modulus: u64,
    /// How many cells are ever alive, unless the pattern moves.
    pub active_cells: Option<u64>,
    /// How many of those ever change. The others are the stator.
    pub rotor_cells: Option<u64>,
    /// The share of the active cells that change in a generation, on average.
    pub temperature: Option<f64>,
    /// The share of the active cells that have the full period.
    pub strict_volatility: Option<f64>,
    /// The periods that active cells have, the shortest first.
    pub periods: Vec<u64>,
    /// The active cells. A cell in state 1 has the first of `periods`, a cell in state 2 the second, and so on.
    pub period_map: Pattern,
    /// The isotropic rules with the fewest and with the most transitions under which the pattern goes through the same
    /// phases. `None` unless the rule has [transitions](Rule::transitions), lacks B0 and has no grid.
    pub rule_range: Option<(Rule, Rule)>,
}

impl Analysis {
    /// Runs one period of a still life, an oscillator or a spaceship. `None` for other kinds, if cancelled, if the period
    /// is above 100,000, or if all phases together have more than 2,000,000 cells.
    pub fn profile(&self, cancel: &Cancel) -> Option<Profile> {
        let (start, motion) = self.repeating.as_ref().zip(self.motion.as_ref())?;
        let phases = phases(start, motion.period().to_u64()?, cancel)?;
        let (period, stays) = (phases.len(), motion.shift() == (0, 0));
        let populations = || phases.iter().map(|cells| cells.len() as u64);
        let extents = || phases.iter().filter_map(|cells| Extent::of(cells.iter().copied()));
        let side = |axis: usize| {
            let length = |extent: Extent| extent.high[axis].abs_diff(extent.low[axis]).saturating_add(1);
            if stays { extents().reduce(Extent::union).map(length) } else { extents().map(length).max() }
        };
        let isometries = Isometry::kept_by(&start.rule);
        let images: Vec<_> = isometries.iter().map(|isometry| isometry.standard_image(&phases[0])).collect();
        let is_image = |&time: &usize| images.contains(&Isometry::IDENTITY.standard_image(&phases[time % period]));

        let histories = if stays { histories(&phases) } else { FxHashMap::default() };
        let divisors: Vec<_> = (1..=period).filter(|&divisor| period.is_multiple_of(divisor)).collect();
        let cell_periods: Vec<_> =
            histories.iter().map(|(&place, history)| (place, period_of(history, &divisors))).collect();
        let periods = Vec::from_iter(BTreeSet::from_iter(cell_periods.iter().map(|cell| cell.1)));
        let state_for = |period: u64| periods.partition_point(|&other| other <= period) as u8;
        let count = |counts: &dyn Fn(u64) -> bool| cell_periods.iter().filter(|cell| counts(cell.1)).count() as u64;
        let active_cells = stays.then(|| count(&|_| true));
        let share = |cells: f64| active_cells.map(|active| cells / active as f64);
        Some(Profile {
            population: (populations().min()?, populations().max()?),
            size: (side(0)?, side(1)?),
            modulus: divisors.iter().copied().find(is_image).unwrap_or(period) as u64,
            active_cells,
            rotor_cells: stays.then(|| count(&|period| period > 1)),
            temperature: share(
                histories.values().map(|history| changes(history, period)).sum::<usize>() as f64 / period as f64,
            ),
            strict_volatility: share(count(&|cell_period| cell_period == period as u64) as f64),
            period_map: Pattern::from_states(cell_periods.iter().map(|&((x, y), period)| (x, y, state_for(period)))),
            periods,
            rule_range: start.rule.range_keeping(|| neighbourhoods(&phases)),
        })
    }
}

fn phases(start: &Document, period: u64, cancel: &Cancel) -> Option<Vec<Cells>> {
    const MAX_PERIOD: u64 = 100_000;
    const MAX_CELLS: usize = 2_000_000;
    /// Coordinates up to this size can be turned and subtracted.
    const MAX_COORDINATE: u64 = 1 << 60;
    let (mut universe, mut room) = (start.universe(), MAX_CELLS);
    universe.set_settings(EngineSettings::default().with_threads(1));
    let next_phase = |_| {
        let cells = universe.pattern().without_marks(&start.rule).cells(room)?;
        room -= cells.len();
        let is_near = cells.iter().all(|&(x, y, _)| x.unsigned_abs().max(y.unsigned_abs()) < MAX_COORDINATE);
        (is_near && period <= MAX_PERIOD && !cancel.is_cancelled() && universe.advance(1).is_ok()).then_some(cells)
    };
    (0..period).map(next_phase).collect()
}

/// The phases in which a cell is not dead, in order, each with the cell's state.
type History = Vec<(usize, u8)>;

fn histories(phases: &[Cells]) -> FxHashMap<Place, History> {
    let mut histories = FxHashMap::<Place, History>::default();
    for (time, cells) in phases.iter().enumerate() {
        cells.iter().for_each(|&(x, y, state)| histories.entry((x, y)).or_default().push((time, state)));
    }
    histories
}

/// `divisors` are those of the pattern's period, which is the last.
fn period_of(history: &History, divisors: &[usize]) -> u64 {
    let period = divisors[divisors.len() - 1];
    let repeats_after = |delay: &usize| {
        history.iter().all(|&(time, state)| history.binary_search(&((time + delay) % period, state)).is_ok())
    };
    divisors.iter().copied().find(repeats_after).unwrap_or(period) as u64
}

/// How often in a period the cell gets another state.
fn changes(history: &History, period: usize) -> usize {
    let after = |(&(time, state), &(next_time, next_state)): (&(usize, u8), &(usize, u8))| {
        // After a gap, the cell has died and been born again.
        if (time + 1) % period == next_time { usize::from(state != next_state) } else { 2 }
    };
    history.iter().zip(history.iter().cycle().skip(1)).map(after).sum()
}

/// Which of the 512 neighbourhoods, in the order of a rule's table, occur around a cell that is alive or can be born.
fn neighbourhoods(phases: &[Cells]) -> [bool; 512] {
    let mut occurs = std::array::from_fn(|cells| cells == 0);
    for cells in phases {
        let mut around = FxHashMap::<Place, usize>::default();
        for &(x, y, _) in cells.iter().filter(|cell| cell.2 == 1) {
            (0..9).for_each(|bit| *around.entry((x - 1 + bit % 3, y - 1 + bit / 3)).or_default() |= 1 << bit);
        }
        cells.iter().filter(|cell| cell.2 > 1).for_each(|&(x, y, _)| _ = around.remove(&(x, y)));
        around.values().for_each(|&cells| occurs[cells] = true);
    }
    occurs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CatalogEntry, Investigation, Point};

    fn profile(document: &Document) -> Option<Profile> {
        Investigation::new(document, EngineSettings::default())
            .conclude(&1000.into(), &Cancel::new())
            .profile(&Cancel::new())
    }

    fn named(name: &str) -> Document {
        CatalogEntry::find(name).unwrap().document()
    }

    #[test]
    fn the_classics_have_their_known_figures() {
        let pulsar = profile(&named("pulsar")).unwrap();
        assert_eq!((pulsar.population, pulsar.size, pulsar.modulus), ((48, 72), (15, 15), 3));
        assert_eq!((pulsar.active_cells, pulsar.rotor_cells, &pulsar.periods[..]), (Some(88), Some(64), &[1, 3][..]));
        assert_eq!(format!("{:.2?} {:.2?}", pulsar.temperature, pulsar.strict_volatility), "Some(0.48) Some(0.73)");
        let glider = profile(&named("glider")).unwrap();
        assert_eq!((glider.size, glider.modulus, glider.active_cells), ((3, 3), 2, None));
        assert!(profile(&named("gosper-glider-gun")).is_none());
    }

    #[test]
    fn the_map_lies_where_the_pattern_has_settled() {
        let blinker = profile(&"#CXRLE Pos=100,7\nx = 9, y = 1\n3o5bo!".parse().unwrap()).unwrap();
        assert_eq!(
            [(101, 7), (101, 6), (108, 7)].map(|(x, y)| blinker.period_map.state_at(&Point::new(x, y))),
            [1, 2, 0]
        );
        assert_eq!((blinker.modulus, blinker.temperature), (1, Some(0.8)));
    }

    #[test]
    fn the_rule_range_is_exact() {
        let brain = "x = 2, y = 2, rule = /2/3\n2A$2B!".parse().unwrap();
        for start in [named("glider"), named("pulsar"), brain] {
            let (least, greatest) = profile(&start).unwrap().rule_range.unwrap();
            let phases_under =
                |rule: &Rule| phases(&Document::new(start.pattern.clone(), rule.clone()), 5, &Cancel::new());
            let is_same = |rule: &Rule| phases_under(rule) == phases_under(&start.rule);
            assert!(is_same(&least) && is_same(&greatest));
            for (shape, _) in start.rule.neighbour_shapes() {
                for transition in [format!("B{shape}"), format!("S{shape}")] {
                    let fewer = least.with_transitions(&[], &[&transition]).unwrap();
                    // Generations has no rules with B0.
                    let is_rule = start.rule.states() == 2 || transition != "B0";
                    let added: &[&str] = if is_rule { &[&transition] } else { &[] };
                    let more = greatest.with_transitions(added, &[]).unwrap();
                    assert!(
                        (fewer == least || !is_same(&fewer)) && (more == greatest || !is_same(&more)),
                        "{transition}"
                    );
                }
            }
        }
    }
}
