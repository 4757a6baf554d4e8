//! Compiling a rule's table to a short list of multiplexers: a reduced binary decision diagram.

use std::sync::{Arc, Mutex, PoisonError};

#[cfg(target_arch = "x86_64")]
use super::native::NativeCode;
use crate::rule::Table;

/// A place for one word. Every signal has two in a row, for the two rows that are stepped together.
pub(super) type Slot = u16;

/// A diagram of nine inputs has at most 141 nodes.
pub(super) const SLOTS: usize = 512;

/// The signals of a circuit while it runs.
#[repr(C, align(64))]
pub(super) struct Slots(pub [[u32; 16]; SLOTS + 1]);

/// What the input slots hold, in order.
#[derive(Clone, Copy)]
pub(super) enum Inputs {
    /// The centre, then the nine cells' sum as bits of weight 1, 2, 2 and 4. It makes far smaller circuits.
    Total,
    /// The east, centre and west cells, each of four rows from the top.
    Cells,
}

pub(super) struct Mux {
    pub by: Slot,
    pub if_set: Slot,
    pub if_clear: Slot,
    pub into: Slot,
}

pub(super) struct Circuit {
    pub inputs: Inputs,
    pub muxes: Vec<Mux>,
    pub output: Slot,
    #[cfg(target_arch = "x86_64")]
    pub native: NativeCode,
}

impl Circuit {
    pub const FALSE: Slot = 0;
    pub const TRUE: Slot = 2;
    pub const FIRST_INPUT: Slot = 4;
    pub const FIRST_MUX: Slot = Self::FIRST_INPUT + 12;

    /// The latest few are kept, since an analysis makes many universes under one rule.
    pub fn of(table: &Table) -> Arc<Self> {
        const KEPT: usize = 8;
        static LATEST: Mutex<Vec<(Table, Arc<Circuit>)>> = Mutex::new(Vec::new());
        let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, circuit)) = latest().iter().find(|(known, _)| known == table) {
            return circuit.clone();
        }
        let circuit = Arc::new(Self::compile(table));
        let mut latest = latest();
        latest.truncate(KEPT - 1);
        latest.insert(0, (*table, circuit.clone()));
        circuit
    }

    fn compile(table: &Table) -> Self {
        let by_total = |bits: usize| {
            let [centre, one, two, other_two, four] = [0, 1, 2, 3, 4].map(|bit| (bits >> bit & 1) as u32);
            table.for_count(centre == 1, (one + 2 * (two + other_two) + 4 * four).saturating_sub(centre))
        };
        let circuit = if table.is_totalistic() {
            Self::smallest(Inputs::Total, 5, &by_total)
        } else {
            Self::smallest(Inputs::Cells, 9, &|cells| table.get(cells))
        };
        Self {
            #[cfg(target_arch = "x86_64")]
            native: NativeCode::of(&circuit),
            ..circuit
        }
    }

    /// The size of a diagram depends on the order of its inputs, so they are swapped for as long as that helps.
    fn smallest(inputs: Inputs, count: usize, outcome: &dyn Fn(usize) -> bool) -> Self {
        let mut order: Vec<usize> = (0..count).collect();
        let mut best = Self::in_order(inputs, &order, outcome);
        loop {
            let size = best.muxes.len();
            for (first, second) in (0..count).flat_map(|first| (0..first).map(move |second| (first, second))) {
                order.swap(first, second);
                let candidate = Self::in_order(inputs, &order, outcome);
                if candidate.muxes.len() < best.muxes.len() {
                    best = candidate;
                } else {
                    order.swap(first, second);
                }
            }
            if best.muxes.len() == size {
                return best;
            }
        }
    }

    fn in_order(inputs: Inputs, order: &[usize], outcome: &dyn Fn(usize) -> bool) -> Self {
        let mut circuit = Self {
            inputs,
            muxes: Vec::new(),
            output: Self::FALSE,
            #[cfg(target_arch = "x86_64")]
            native: NativeCode::default(),
        };
        circuit.output = circuit.slot_for(order, 0, outcome);
        circuit
    }

    /// Splits on the first of the `open` inputs. The others have the values in `bits`.
    fn slot_for(&mut self, open: &[usize], bits: usize, outcome: &dyn Fn(usize) -> bool) -> Slot {
        let Some((&bit, open)) = open.split_first() else {
            return if outcome(bits) { Self::TRUE } else { Self::FALSE };
        };
        let if_clear = self.slot_for(open, bits, outcome);
        let if_set = self.slot_for(open, bits | 1 << bit, outcome);
        if if_clear == if_set {
            return if_set;
        }
        let by = Self::FIRST_INPUT
            + match self.inputs {
                Inputs::Total => 2 * bit,
                Inputs::Cells => bit % 3 * 4 + 2 - bit / 3,
            } as Slot;
        if (if_clear, if_set) == (Self::FALSE, Self::TRUE) {
            return by;
        }
        let twin = self.muxes.iter().find(|mux| (mux.by, mux.if_set, mux.if_clear) == (by, if_set, if_clear));
        twin.map(|mux| mux.into).unwrap_or_else(|| {
            let into = Self::FIRST_MUX + 2 * self.muxes.len() as Slot;
            self.muxes.push(Mux { by, if_set, if_clear, into });
            into
        })
    }
}
