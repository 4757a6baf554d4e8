//! A circuit as machine code, on processors with AVX2 or AVX-512. `docs/performance.md` has the gain over interpreting.

mod assembler;
mod encoding;
mod ternary;

use memmap2::{Mmap, MmapMut};

use self::encoding::Vectors;
use super::InstructionSet;
use super::circuit::{Gate, Slot, Slots};

/// Setting this environment variable to any text turns the machine code off.
const SWITCH: &str = "LIFE_NO_MACHINE_CODE";

/// A circuit's machine code for each instruction set. A field is `None` if the processor lacks that instruction set, if
/// the system forbids executable pages, or if [`SWITCH`] is set. Without code, the circuit is interpreted.
pub(super) struct NativeCode {
    avx2: Option<Mmap>,
    avx512: Option<Mmap>,
}

fn function(gates: &[Gate], output: Slot, vectors: Vectors) -> Option<Mmap> {
    if std::env::var_os(SWITCH).is_some_and(|value| !value.is_empty()) {
        return None;
    }
    let code = assembler::assemble(gates, output, vectors);
    let mut pages = MmapMut::map_anon(code.len()).ok()?;
    pages.copy_from_slice(&code);
    pages.make_exec().ok()
}

impl NativeCode {
    pub fn of(gates: &[Gate], output: Slot) -> Self {
        let processor = InstructionSet::new();
        Self {
            avx2: processor.as_avx2().and_then(|_| function(gates, output, Vectors::Avx2)),
            avx512: processor.as_avx512().and_then(|_| function(gates, output, Vectors::Avx512)),
        }
    }

    /// Fills the circuit's output slots from its input slots. False if there is no code for these instructions.
    #[inline(always)]
    #[expect(unsafe_code)]
    pub fn run(&self, instructions: InstructionSet, slots: &mut Slots) -> bool {
        let widest = instructions.as_avx512().and(self.avx512.as_ref());
        let Some(pages) = widest.or(instructions.as_avx2().and(self.avx2.as_ref())) else { return false };
        // SAFETY: The pages hold a whole function of this type for this processor, and live as long as `self`. It has
        // no branch, changes only registers that this calling convention leaves to the caller, and touches only a
        // circuit's slots.
        let function: extern "sysv64" fn(&mut Slots) = unsafe { std::mem::transmute(pages.as_ptr()) };
        function(slots);
        true
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use zerocopy::FromZeros;

    use super::*;
    use crate::engine::kernel::circuit::Circuit;
    use crate::rule::Rule;
    use crate::testing::{any_rule, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_machine_code_computes_what_the_gates_do(rule in any_rule(), inputs: [[u32; 16]; 12]) {
            let circuit = Circuit::compile(&rule.parse::<Rule>().unwrap().tables()[0]);
            let filled = || {
                let mut slots = Slots::new_box_zeroed().unwrap();
                slots.0[usize::from(Circuit::TRUE)..][..2].fill([u32::MAX; 16]);
                slots.0[usize::from(Circuit::FIRST_INPUT)..][..12].copy_from_slice(&inputs);
                slots
            };
            let mut expected = filled();
            for (gate, row) in circuit.gates.iter().flat_map(|gate| [(gate, 0), (gate, 1)]) {
                let [a, b] = gate.inputs.map(|slot| expected.0[usize::from(slot) + row]);
                expected.0[usize::from(gate.into) + row] = std::array::from_fn(|at| gate.operation.apply(a[at], b[at]));
            }
            let best = InstructionSet::new();
            let output = usize::from(circuit.output)..usize::from(circuit.output) + 2;
            for instructions in best.as_avx2().into_iter().flat_map(|avx2| [InstructionSet::Avx2(avx2), best]) {
                let mut slots = filled();
                prop_assert!(circuit.native.run(instructions, &mut slots));
                prop_assert_eq!(&slots.0[output.clone()], &expected.0[output.clone()]);
            }
        }
    }
}
