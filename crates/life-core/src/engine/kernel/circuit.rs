//! Compiling a rule's table to a short list of logic gates.

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::{Arc, Mutex, PoisonError};

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::native::NativeCode;
use super::synthesis::{Builder, Signal, Truth};
use crate::rule::Table;

/// The index of one word in `Slots`. Every signal has two consecutive slots, for the two rows that are stepped
/// together.
pub(super) type Slot = u16;

/// Enough slots for any circuit. A circuit has at most 893 gates: three for each of 127 splits on seven inputs, and
/// four for each of the 128 functions of the other two inputs that the splits leave.
pub(super) const SLOTS: usize = 2048;

/// The signals of a circuit while it runs.
#[derive(zerocopy::FromZeros)]
#[repr(C, align(64))]
pub(super) struct Slots(pub [[u32; 16]; SLOTS + 1]);

/// What the input slots hold, in order.
#[derive(Clone, Copy)]
pub(super) enum Inputs {
    /// The centre, then the nine cells' sum as bits of weight 1, 2, 2 and 4. These inputs give a totalistic rule a far
    /// smaller circuit.
    Total,
    /// The east, centre and west cells, each of four rows from the top.
    Cells,
}

#[derive(Clone, Copy)]
pub(super) enum Operation {
    And,
    /// The first input is inverted.
    AndNot,
    Or,
    Xor,
}

impl Operation {
    #[inline(always)]
    pub fn apply<T: BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>>(
        self,
        a: T,
        b: T,
    ) -> T {
        match self {
            Self::And => a & b,
            Self::AndNot => !a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub operation: Operation,
    pub inputs: [Slot; 2],
    pub into: Slot,
}

pub(super) struct Circuit {
    pub inputs: Inputs,
    pub gates: Vec<Gate>,
    pub output: Slot,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub native: NativeCode,
}

impl Circuit {
    pub const FALSE: Slot = 0;
    pub const TRUE: Slot = 2;
    pub const FIRST_INPUT: Slot = 4;
    pub const FIRST_GATE: Slot = Self::FIRST_INPUT + 12;

    /// The circuit for a rule's table. The latest few circuits are cached, since an analysis makes many universes under
    /// one rule.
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

    pub fn compile(table: &Table) -> Self {
        let (inputs, (gates, output)) =
            if table.is_totalistic() { (Inputs::Total, from_total(table)) } else { (Inputs::Cells, from_cells(table)) };
        Self {
            inputs,
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            native: NativeCode::of(&gates, output),
            gates,
            output,
        }
    }
}

/// The input signal that is `offset` slots after the first input. In truth tables, its value is bit number `bit` of the
/// row's index.
fn input(offset: usize, bit: usize) -> Signal {
    Signal { slot: Circuit::FIRST_INPUT + offset as Slot, truth: Truth::of(|bits| bits >> bit & 1 == 1) }
}

fn from_total(table: &Table) -> (Vec<Gate>, Slot) {
    let wanted = Truth::of(|bits| {
        let [centre, one, two, other_two, four] = [0, 1, 2, 3, 4].map(|bit| (bits >> bit & 1) as u32);
        table.for_count(centre == 1, (one + 2 * (two + other_two) + 4 * four).saturating_sub(centre))
    });
    let mut inputs = [0, 1, 2, 3, 4].map(|bit| input(2 * bit, bit));
    // The number of gates depends on the order of the splits, so several are tried.
    let in_next_order = |turn: usize| {
        if turn == inputs.len() {
            inputs.reverse()
        } else {
            inputs.rotate_left(1)
        }
        Builder::new(&inputs).finish(wanted, &inputs)
    };
    (0..10).map(in_next_order).min_by_key(|(gates, _)| gates.len()).expect("there are orders")
}

fn from_cells(table: &Table) -> (Vec<Gate>, Slot) {
    let cells @ [se, s, sw, e, centre, w, ne, n, nw] = std::array::from_fn(|bit| input(bit % 3 * 4 + 2 - bit / 3, bit));
    let wanted = Truth::of(|cells| table.get(cells));
    let as_it_lies = Builder::new(&cells).finish(wanted, &[n, e, s, w, centre, ne, sw, nw, se]);
    if !table.is_isotropic() {
        return as_it_lies;
    }

    // An isotropic rule allows the neighbourhood to be mirrored: from left to right, from top to bottom and about a
    // diagonal. That takes 33 gates, and leaves 6 of the 16 arrangements of the four sides to tell apart.
    let mut builder = Builder::new(&cells);
    let mirror = builder.gate(Operation::AndNot, e, w);
    let ((ne, nw), (se, sw)) = (builder.swapped_if(mirror, ne, nw), builder.swapped_if(mirror, se, sw));
    let mirror = builder.gate(Operation::AndNot, n, s);
    let ((ne, se), (nw, sw)) = (builder.swapped_if(mirror, ne, se), builder.swapped_if(mirror, nw, sw));
    let ((e, w), (n, s)) = (builder.sorted(e, w), builder.sorted(n, s));
    let more_across = [builder.gate(Operation::AndNot, n, e), builder.gate(Operation::AndNot, s, w)];
    let mirror = builder.gate(Operation::Or, more_across[0], more_across[1]);
    let (nw, se) = builder.swapped_if(mirror, nw, se);
    let ((n, e), (s, w)) = (builder.sorted(n, e), builder.sorted(s, w));
    let mirrored = builder.finish(wanted, &[s, e, n, w, centre, ne, sw, nw, se]);
    std::cmp::min_by_key(as_it_lies, mirrored, |(gates, _)| gates.len())
}
