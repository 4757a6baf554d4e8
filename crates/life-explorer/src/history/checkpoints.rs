//! Generations that are kept so that their successors are quick to recompute. Any of them may be dropped.

use std::collections::BTreeMap;

use life_core::{Generation, Pattern};

use super::chapter::Position;

/// Choosing a checkpoint to drop looks at every checkpoint, so their number is limited.
const MAX_COUNT: usize = 1000;

#[derive(Clone, Default)]
pub(crate) struct Checkpoints {
    kept: BTreeMap<Position, (Pattern, usize)>,
    bytes: usize,
}

impl Checkpoints {
    pub fn insert(&mut self, position: Position, pattern: Pattern) {
        self.kept.entry(position).or_insert_with(|| {
            let bytes = pattern.memory_bytes() + size_of::<Position>();
            self.bytes += bytes;
            (pattern, bytes)
        });
    }

    /// The latest checkpoint in the same chapter at or before a position.
    pub fn before(&self, position: &Position) -> Option<(&Generation, &Pattern)> {
        let (found, (pattern, _)) = self.kept.range(..=position).next_back()?;
        (found.chapter == position.chapter).then_some((&found.generation, pattern))
    }

    /// Drops the least useful checkpoints, so that the gaps between the rest grow with their distance from `present`.
    pub fn thin_out(&mut self, max_bytes: usize, present: &Position) {
        while self.bytes > max_bytes || self.kept.len() > MAX_COUNT {
            let mut previous: Option<&Position> = None;
            let worth = self.kept.keys().map(|position| {
                let before = previous.replace(position).filter(|before| before.chapter == position.chapter);
                let gap = before.map(|before| (&position.generation - &before.generation).to_f64());
                let distance = (&position.generation - &present.generation).to_f64()
                    + (&present.generation - &position.generation).to_f64();
                let worth = match position.chapter.index().abs_diff(present.chapter.index()) {
                    0 => gap.unwrap_or(f64::MAX) / (distance + 1.0),
                    chapters_away => {
                        gap.map_or(1.0, |gap| gap / (position.generation.to_f64() + 1.0)) / (10 * chapters_away) as f64
                    }
                };
                (worth, position)
            });
            let Some(least) = worth.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, position)| position.clone()) else {
                return;
            };
            self.bytes -= self.kept.remove(&least).map_or(0, |(_, bytes)| bytes);
        }
    }
}
