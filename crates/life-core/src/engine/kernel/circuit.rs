//! Compiling a rule's table to a short list of multiplexers: a reduced binary decision diagram.

use crate::rule::Table;

/// A diagram of nine inputs has at most 141 nodes, so a byte names any register and needs no bounds check.
pub(super) const REGISTERS: usize = 256;

type Register = u8;

/// What the input registers hold, in order.
#[derive(Clone, Copy)]
pub(super) enum Inputs {
    /// The centre, then the nine cells' sum as bits of weight 1, 2, 2 and 4. It makes far smaller circuits.
    Total,
    /// The nine cells, from south-east to north-west.
    Cells,
}

pub(super) struct Mux {
    pub by: Register,
    pub if_set: Register,
    pub if_clear: Register,
    pub into: Register,
}

pub(super) struct Circuit {
    pub inputs: Inputs,
    pub muxes: Vec<Mux>,
    pub output: Register,
}

impl Circuit {
    const FALSE: Register = 0;
    pub const TRUE: Register = 1;
    pub const FIRST_INPUT: usize = 2;
    const FIRST_MUX: usize = Self::FIRST_INPUT + 9;

    pub fn compile(table: &Table) -> Self {
        let by_total = |bits: usize| {
            let [centre, one, two, other_two, four] = [0, 1, 2, 3, 4].map(|bit| (bits >> bit & 1) as u32);
            table.for_count(centre == 1, (one + 2 * (two + other_two) + 4 * four).saturating_sub(centre))
        };
        let (inputs, outcomes): (_, Vec<bool>) = if table.is_totalistic() {
            (Inputs::Total, (0..32).map(by_total).collect())
        } else {
            (Inputs::Cells, (0..=Table::ALL_ALIVE).map(|cells| table.get(cells)).collect())
        };
        let mut circuit = Self { inputs, muxes: Vec::new(), output: Self::FALSE };
        circuit.output = circuit.register_for(&outcomes);
        circuit
    }

    /// Splits a truth table on its highest input.
    fn register_for(&mut self, outcomes: &[bool]) -> Register {
        if let [outcome] = outcomes {
            return if *outcome { Self::TRUE } else { Self::FALSE };
        }
        let (clear, set) = outcomes.split_at(outcomes.len() / 2);
        let by = (Self::FIRST_INPUT + clear.len().ilog2() as usize) as Register;
        let (if_clear, if_set) = (self.register_for(clear), self.register_for(set));
        if if_clear == if_set {
            return if_set;
        }
        if (if_clear, if_set) == (Self::FALSE, Self::TRUE) {
            return by;
        }
        let twin = self.muxes.iter().find(|mux| (mux.by, mux.if_set, mux.if_clear) == (by, if_set, if_clear));
        twin.map(|mux| mux.into).unwrap_or_else(|| {
            let into = (Self::FIRST_MUX + self.muxes.len()) as Register;
            self.muxes.push(Mux { by, if_set, if_clear, into });
            into
        })
    }
}
