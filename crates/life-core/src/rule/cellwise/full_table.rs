//! A table of the next state for every possible neighbourhood. It replaces the cache for a pattern with too many
//! different neighbourhoods, such as a lattice gas.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use zerocopy::FromZeros;

use super::Definition;

/// The largest table. Only the pages that are written take up physical memory.
const MAX_BYTES: usize = 1 << 26;

pub(super) struct FullTable {
    /// A neighbourhood's index is the sum of its states times these. A place that the rule does not read has 0.
    weights: [usize; 9],
    /// The next state plus 1, or 0 if it has not been computed yet.
    entries: Box<[AtomicU8]>,
}

impl FullTable {
    /// `None` if the rule has too many neighbourhoods, or too many states for an entry.
    pub fn new(definition: &Definition) -> Option<Self> {
        let states = usize::from(u8::try_from(definition.states()).ok()?);
        let (mut weights, mut len) = ([0; 9], 1usize);
        for place in (0..9).filter(|&place| definition.reads(place)) {
            weights[place] = len;
            len = len.checked_mul(states).filter(|&len| len <= MAX_BYTES)?;
        }
        Some(Self { weights, entries: <[AtomicU8]>::new_box_zeroed_with_elems(len).ok()? })
    }

    /// Like [`Lookup::next_state`](super::Lookup::next_state).
    #[inline(always)]
    pub fn next_state(&self, definition: &Definition, cells: &[u8], stride: usize) -> u8 {
        let state_at = |place: usize| cells[place / 3 * stride + place % 3];
        let mut index = 0;
        for place in 0..9 {
            index += usize::from(state_at(place)) * self.weights[place];
        }
        let entry = &self.entries[index];
        entry.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let state = definition.next_state(std::array::from_fn(state_at));
            entry.store(state + 1, Relaxed);
            state
        })
    }
}
