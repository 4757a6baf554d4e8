//! A circuit as gates of three inputs. With AVX-512, any such gate is one instruction.

use crate::engine::kernel::circuit::{Circuit, Gate, Slot};

/// The truth tables of a gate's own three inputs.
const INPUTS: [u8; 3] = [0xf0, 0xcc, 0xaa];

#[derive(Clone, Copy)]
pub(super) struct Ternary {
    pub truth: u8,
    pub inputs: [Slot; 3],
    pub into: Slot,
}

impl Ternary {
    /// The truth table of the gate's output, given the truth tables of its three inputs.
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

    /// This gate with the `inner` gates, which feed it, folded into it. `None` if the result would have more than three
    /// inputs.
    fn with_folded(&self, inner: &[Self]) -> Option<Self> {
        let kept = self.inputs.into_iter().filter(|&slot| inner.iter().all(|gate| gate.into != slot));
        let mut inputs: Vec<Slot> = kept.chain(inner.iter().flat_map(|gate| gate.inputs)).collect();
        inputs.retain(|&slot| slot >= Circuit::FIRST_INPUT);
        inputs.sort_unstable();
        inputs.dedup();
        (inputs.len() <= 3).then(|| self.rewired([0, 1, 2].map(|at| inputs[at % inputs.len()]), inner))
    }
}

impl From<&Gate> for Ternary {
    fn from(&Gate { operation, inputs: [a, b], into }: &Gate) -> Self {
        Self { truth: operation.apply(INPUTS[0], INPUTS[1]), inputs: [a, b, b], into }
    }
}

/// Folds two-input gates into fewer three-input gates. Returns the gates for the first row, followed by the same gates
/// for the second row. No returned gate has a constant input.
pub(super) fn folded(plain: &[Gate], output: Slot) -> Vec<Ternary> {
    let mut gates: Vec<Ternary> = Vec::new();
    for gate in plain.iter().map(Ternary::from) {
        let feeding: Vec<Ternary> = gates.iter().filter(|inner| gate.inputs.contains(&inner.into)).copied().collect();
        // The latest gate is the least likely to have another use, so folding it in is the most likely to remove a
        // gate.
        let mut choices = [&feeding[..]].into_iter().chain(feeding.rchunks(1)).chain([&[][..]]);
        gates.extend(choices.find_map(|inner| gate.with_folded(inner)));
    }
    let mut needed = vec![output];
    for at in (0..gates.len()).rev() {
        if needed.contains(&gates[at].into) {
            needed.extend(gates[at].inputs);
        } else {
            gates.remove(at);
        }
    }
    let for_second_row =
        |gate: &Ternary| Ternary { inputs: gate.inputs.map(|slot| slot + 1), into: gate.into + 1, ..*gate };
    gates.iter().copied().chain(gates.iter().map(for_second_row)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rule::{Rule, Table};

    /// The assembled code can be compared with the oracle only on a processor that has AVX-512.
    #[test]
    fn folded_gates_compute_the_rule_and_are_fewer() {
        let named = ["B2-a/S12", "B3-ry4ckn/S2-in3-cjn4it5aiky6-a7e8", "B2/S34H"];
        let scrambled = (1..20usize).map(|seed| Table::from_fn(|cells| (cells * cells + seed).pow(2) % 1009 % 2 == 1));
        for table in named.map(|rule| rule.parse::<Rule>().unwrap().tables()[0]).into_iter().chain(scrambled) {
            let Circuit { gates, output, .. } = Circuit::compile(&table);
            let folded = folded(&gates, output);
            let first_row = &folded[..folded.len() / 2];
            assert!(first_row.len() * 5 < gates.len() * 4, "{} of {}", first_row.len(), gates.len());
            for cells in 0..512 {
                let slot_of = |bit: usize| Circuit::FIRST_INPUT + (bit % 3 * 4 + 2 - bit / 3) as Slot;
                let mut values: HashMap<_, _> = (0..9).map(|bit| (slot_of(bit), (cells >> bit & 1) as u8)).collect();
                for gate in first_row {
                    values.insert(gate.into, gate.applied(gate.inputs.map(|slot| values[&slot])) & 1);
                }
                assert_eq!(values[&output] == 1, table.get(cells));
            }
        }
    }
}
