//! A table of the next state for every possible neighbourhood. It replaces the cache for a pattern with too many
//! different neighbourhoods, such as a lattice gas.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use zerocopy::FromZeros;

use super::{Definition, Neighbourhood};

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

    /// Like [`CellwiseRule::step`](super::CellwiseRule::step).
    pub fn step(&self, definition: &Definition, cells: &[u8], width: usize, next: &mut [u8]) {
        let [above, own, below] = [0, 1, 2].map(|row| cells[row * width..][..next.len() + 2].array_windows());
        for (next, ((&[nw, n, ne], &[w, centre, e]), &[sw, s, se])) in next.iter_mut().zip(above.zip(own).zip(below)) {
            let cells: Neighbourhood = [nw, n, ne, w, centre, e, sw, s, se];
            let index: usize =
                cells.iter().zip(&self.weights).map(|(&state, weight)| usize::from(state) * weight).sum();
            let entry = &self.entries[index];
            *next = entry.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
                let state = definition.next_state(cells);
                entry.store(state + 1, Relaxed);
                state
            });
        }
    }
}
