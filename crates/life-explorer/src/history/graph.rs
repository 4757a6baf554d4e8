//! A chapter's population over time, in bounded memory.

use life_core::{BigUint, Generation};

const MAX_SAMPLES: usize = 1200;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sample {
    pub generation: Generation,
    pub population: BigUint,
}

/// Samples in the order of their generations.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Graph(Vec<Sample>);

impl Graph {
    pub fn samples(&self) -> &[Sample] {
        &self.0
    }

    pub(crate) fn insert(&mut self, sample: Sample) {
        if let Err(at) = self.0.binary_search_by(|known| known.generation.cmp(&sample.generation)) {
            self.0.insert(at, sample);
        }
        if let [first, .., last] = &self.0[..]
            && self.0.len() > MAX_SAMPLES
        {
            let (start, spacing) =
                (first.generation.clone(), (&last.generation - &first.generation).as_big() * 2u8 / MAX_SAMPLES + 1u8);
            self.0.dedup_by_key(|sample| (&sample.generation - &start).as_big() / &spacing);
        }
    }

    pub(crate) fn truncate(&mut self, last: &Generation) {
        self.0.retain(|sample| sample.generation <= *last);
    }

    /// Whether the samples from `start` to `end` leave a gap of more than `spacing`.
    pub(crate) fn has_gap(&self, start: &Generation, end: &Generation, spacing: &Generation) -> bool {
        let generations = || [start].into_iter().chain(self.0.iter().map(|sample| &sample.generation)).chain([end]);
        generations().zip(generations().skip(1)).any(|(before, after)| after - before > *spacing)
    }
}
