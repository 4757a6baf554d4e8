//! A circuit as gates of three inputs. With AVX-512, any such gate is one instruction.

use crate::engine::kernel::circuit::{Circuit, Slot};

/// The truth tables of a gate's own three inputs.
const INPUTS: [u8; 3] = [0xf0, 0xcc, 0xaa];

#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub truth: u8,
    pub inputs: [Slot; 3],
    pub into: Slot,
}

impl Gate {
    /// Its truth table, given those of its inputs.
    fn applied(&self, tables: [u8; 3]) -> u8 {
        let row = |bit: u8| tables.iter().fold(0, |row, table| 2 * row + (table >> bit & 1));
        (0..8).map(|bit| (self.truth >> row(bit) & 1) << bit).sum()
    }

    /// The same gate on other inputs, with the `inner` gates folded into it.
    pub fn rewired(&self, inputs: [Slot; 3], inner: &[Self]) -> Self {
        let table_of = |slot: Slot| match inputs.iter().position(|&input| input == slot) {
            Some(at) => INPUTS[at],
            None if slot == Circuit::TRUE => u8::MAX,
            None if slot == Circuit::FALSE => 0,
            None => inner.iter().find(|gate| gate.into == slot).map_or(0, |gate| gate.rewired(inputs, &[]).truth),
        };
        Self { truth: self.applied(self.inputs.map(table_of)), inputs, into: self.into }
    }

    /// `None` if that would take more than three inputs.
    fn with_folded(&self, inner: &[Self]) -> Option<Self> {
        let kept = self.inputs.into_iter().filter(|&slot| inner.iter().all(|gate| gate.into != slot));
        let mut inputs: Vec<Slot> = kept.chain(inner.iter().flat_map(|gate| gate.inputs)).collect();
        inputs.retain(|&slot| slot >= Circuit::FIRST_INPUT);
        inputs.sort_unstable();
        inputs.dedup();
        (inputs.len() <= 3).then(|| self.rewired([0, 1, 2].map(|at| inputs[at % inputs.len()]), inner))
    }
}

/// The multiplexers as they are, for the first row.
pub(super) fn plain(circuit: &Circuit) -> Vec<Gate> {
    let truth = INPUTS[0] & INPUTS[1] | !INPUTS[0] & INPUTS[2];
    circuit.muxes.iter().map(|mux| Gate { truth, inputs: [mux.by, mux.if_set, mux.if_clear], into: mux.into }).collect()
}

/// Fewer gates, for the first row and then the second. None has a constant input.
pub(super) fn folded(circuit: &Circuit) -> Vec<Gate> {
    let mut gates: Vec<Gate> = Vec::new();
    for gate in plain(circuit) {
        let feeding: Vec<Gate> = gates.iter().filter(|inner| gate.inputs.contains(&inner.into)).copied().collect();
        let mut choices = [&feeding[..]].into_iter().chain(feeding.chunks(1)).chain([&[][..]]);
        gates.extend(choices.find_map(|inner| gate.with_folded(inner)));
    }
    let mut needed = vec![circuit.output];
    for at in (0..gates.len()).rev() {
        if needed.contains(&gates[at].into) {
            needed.extend(gates[at].inputs);
        } else {
            gates.remove(at);
        }
    }
    let for_second_row = |gate: &Gate| Gate { inputs: gate.inputs.map(|slot| slot + 1), into: gate.into + 1, ..*gate };
    gates.iter().copied().chain(gates.iter().map(for_second_row)).collect()
}
