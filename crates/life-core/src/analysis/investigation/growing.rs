//! Looking at a universe that keeps growing.

use super::{Age, Investigation};
use crate::analysis::Analysis;
use crate::analysis::growth::{Beat, is_steady, looks_linear, populations};
use crate::analysis::orbit::MAX_PERIOD;
use crate::analysis::puffer::Proof;
use crate::analysis::stop::{EXPLODED, Stop};
use crate::cancel::Cancel;
use crate::motion::{Kind, Motion};

impl Investigation {
    /// The populations at the last `N` checkpoints, oldest first. `None` if there are fewer than `N` after the start.
    fn last_populations<const N: usize>(&self) -> Option<[u64; N]> {
        Some(self.checkpoints[1..].last_chunk()?.each_ref().map(|(_, pattern)| pattern.tree().population()))
    }

    /// Whether the population is above `EXPLODED` but within the budget, and has at least tripled in each of the last
    /// three intervals between examinations.
    pub(super) fn is_exploding(&mut self) -> bool {
        let Some([first, second, third]) = self.last_populations() else { return false };
        let now = self.universe.pattern().tree().population();
        let has_room = now <= self.budget.max_cells() as u64;
        has_room
            && now > EXPLODED
            && [first, second, third, now].array_windows().all(|[before, after]| after / 3 >= *before)
    }

    /// How the population grows from the last checkpoint on, if that is steady.
    pub(super) fn growth_beat(&mut self, is_last: bool, cancel: &Cancel) -> Result<Option<Beat>, Stop> {
        /// The earliest age at which growth that looks linear is tested. Before that, chaotic growth often looks linear
        /// too.
        const EARLIEST: Age = 2_000;
        /// From this age on, any growth is tested, linear or not. Few soups last so long, and the fluctuations of a
        /// large puffer can hide its linear growth.
        const OLD: Age = 30_000;
        const MAX_TILE_STEPS: u64 = 200_000_000;
        let Some((age, pattern)) = self.checkpoints.last().cloned() else { return Ok(None) };
        let has_grown = || self.last_populations().is_some_and(|[before, now]| now > before);
        let is_likely = if is_last || age >= OLD {
            has_grown()
        } else {
            age >= EARLIEST && self.last_populations().is_some_and(looks_linear)
        };
        if !self.looks_for_growth || !self.check.is_open || !is_likely {
            return Ok(None);
        }
        let count = if is_last { age.min(6 * MAX_PERIOD as u64) } else { (age / 2).min(3 * MAX_PERIOD as u64) }
            .min(MAX_TILE_STEPS / pattern.tree().tile_count().max(1));
        self.check.scratch.reset(pattern, &self.start + age);
        let series = populations(&mut self.check.scratch, count as usize, cancel)?;

        Ok(Beat::of(&series))
    }

    pub(super) fn as_puffer(&mut self, beat: Beat, cancel: &Cancel) -> Result<Option<Analysis>, Stop> {
        /// Stop after this many failed proofs. Each proof runs far ahead, so a later attempt is unlikely to see
        /// anything new.
        const MAX_FAILURES: u32 = 2;
        let (pattern, generation) = (self.universe.pattern(), self.generation().clone());
        if self.failed_proofs >= MAX_FAILURES {
            return Ok(None);
        }
        let proof = self.check.puffer(&pattern, &generation, beat, cancel)?;
        self.failed_proofs += u32::from(matches!(proof, Proof::Failed));
        let Proof::Puffer(puffer) = proof else { return Ok(None) };
        let proved_from = (&puffer.proved_from - &self.start).to_u64().unwrap_or(Age::MAX);
        let Some((age, population)) = self.first_steady(beat, proved_from, cancel)? else { return Ok(None) };
        Ok(Some(Analysis {
            motion: Some(Motion::new((puffer.period as u64).into(), puffer.shift)),
            emits: puffer.emits,
            growth: Some(puffer.growth),
            ..Analysis::of(Kind::Puffer, Some(&self.start + age), population.unsigned_abs().into())
        }))
    }

    /// The first age from which the population grows steadily with the period of `beat`, and the population at that
    /// age. The growth is known to be steady from `proved_from` on, and earlier generations are checked one by one.
    /// `None` if there are too many to check.
    fn first_steady(&mut self, beat: Beat, proved_from: Age, cancel: &Cancel) -> Result<Option<(Age, i64)>, Stop> {
        const MAX_GENERATIONS: Age = 1 << 22;
        let mut first = None;
        let mut until = proved_from;
        for (from, pattern) in self.checkpoints.iter().rev() {
            if proved_from - from > MAX_GENERATIONS {
                return Ok(None);
            }
            let length = (std::mem::replace(&mut until, *from) - from) as usize;
            self.check.scratch.reset(pattern.clone(), &self.start + *from);
            let series = populations(&mut self.check.scratch, length + 2 * beat.period + 1, cancel)?;
            if cancel.is_cancelled() {
                return Err(Stop::Cancelled);
            }
            let steady_from = (0..length).rfind(|&at| !is_steady(&series, beat.period, at)).map_or(0, |at| at + 1);
            first = Some((from + steady_from as u64, series[steady_from]));
            if steady_from > 0 {
                break;
            }
        }
        Ok(first)
    }
}
