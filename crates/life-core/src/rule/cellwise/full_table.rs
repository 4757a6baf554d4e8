//! A table of the next state for every possible neighbourhood. It replaces the cache for a pattern with too many
//! different neighbourhoods.
//!
//! States that have the same effect at a place count as one there. A lattice gas, for example, looks at only one
//! particle of each neighbour.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use zerocopy::FromZeros;

use super::Definition;

/// The largest table. Only the pages that are written take up physical memory.
const MAX_BYTES: usize = 1 << 26;

pub(super) struct FullTable {
    /// What each state adds to a neighbourhood's index, for each place.
    offsets: Box<[[u32; 256]; 9]>,
    reads_corners: bool,
    /// The next state plus 1, or 0 if it has not been computed yet.
    entries: Box<[AtomicU8]>,
}

impl FullTable {
    /// `None` if the rule has too many neighbourhoods, or too many states for an entry.
    pub fn new(definition: &Definition) -> Option<Self> {
        let states = u8::try_from(definition.states()).ok()?;
        let (mut offsets, mut len) = (Box::new([[0; 256]; 9]), 1);
        for (place, offsets) in offsets.iter_mut().enumerate() {
            let mut distinct = Vec::new();
            for state in 0..states {
                let alike = distinct.iter().position(|&other| definition.are_alike(place, [other, state]));
                offsets[usize::from(state)] = (alike.unwrap_or(distinct.len()) * len) as u32;
                distinct.extend(alike.is_none().then_some(state));
            }
            len = len.checked_mul(distinct.len()).filter(|&len| len <= MAX_BYTES)?;
        }
        let reads_corners = [0, 2, 6, 8].into_iter().any(|corner| definition.reads(corner));
        Some(Self { offsets, reads_corners, entries: <[AtomicU8]>::new_box_zeroed_with_elems(len).ok()? })
    }

    /// Like [`Lookup::next_state`](super::Lookup::next_state).
    #[inline(always)]
    pub fn next_state(&self, definition: &Definition, cells: &[u8], stride: usize) -> u8 {
        let state_at = |place: usize| cells[place / 3 * stride + place % 3];
        let offset = |place: usize| self.offsets[place][usize::from(state_at(place))];
        let mut index = offset(1) + offset(3) + offset(4) + offset(5) + offset(7);
        if self.reads_corners {
            index += offset(0) + offset(2) + offset(6) + offset(8);
        }
        let entry = &self.entries[index as usize];
        entry.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let state = definition.next_state(std::array::from_fn(state_at));
            entry.store(state + 1, Relaxed);
            state
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rule::{Family, OneFile, Rule};
    use crate::testing::{any_table, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn states_that_count_as_one_have_the_same_effect(sketch in any_table(), seed: u64) {
            let rule = Rule::parse_with("Sketch:T9", &OneFile(&sketch.text())).unwrap();
            let Family::Cellwise(cellwise) = rule.family() else { panic!("{rule} is a table") };
            let (definition, states) = (&cellwise.definition, u64::from(rule.states()));
            let table = FullTable::new(definition).unwrap();
            for number in (0..2000).map(|count| (seed >> 8) + count * 7919) {
                let cells = std::array::from_fn(|place| (number / states.pow(place as u32) % states) as u8);
                prop_assert_eq!(table.next_state(definition, &cells, 3), definition.next_state(cells));
            }
        }
    }
}
