//! A circuit as machine code, on processors with AVX2, AVX-512 or NEON. `docs/performance.md` has the gain over
//! interpreting.

#![expect(unsafe_code)]

mod assembler;
mod avx;
mod neon;
mod ternary;

use memmap2::{Mmap, MmapMut};

use self::assembler::Vectors;
use super::InstructionSet;
use super::circuit::{Gate, Slot, Slots};

/// Setting this environment variable to any text turns the machine code off.
const SWITCH: &str = "LIFE_NO_MACHINE_CODE";

#[cfg(target_arch = "x86_64")]
type Function = extern "sysv64" fn(&mut Slots);
#[cfg(target_arch = "aarch64")]
type Function = extern "C" fn(&mut Slots);

/// A circuit's machine code, in the order of [`Vectors::ALL`]. An entry is `None` if the processor lacks those instructions, if
/// the system forbids executable pages, or if [`SWITCH`] is set. Without code, the circuit is interpreted.
pub(super) struct NativeCode([Option<Mmap>; 3]);

impl Vectors {
    /// In order of preference.
    const ALL: [Self; 3] = [Self::Avx512, Self::Avx2, Self::Neon];

    #[inline(always)]
    fn are_among(self, instructions: InstructionSet) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => instructions.as_avx512().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => instructions.as_avx2().is_some(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => instructions.as_neon().is_some(),
            _ => false,
        }
    }
}

fn function(gates: &[Gate], output: Slot, vectors: Vectors) -> Option<Mmap> {
    if !vectors.are_among(InstructionSet::new()) || std::env::var_os(SWITCH).is_some_and(|value| !value.is_empty()) {
        return None;
    }
    let code = assembler::assemble(gates, output, vectors);
    let mut pages = MmapMut::map_anon(code.len()).ok()?;
    pages.copy_from_slice(&code);
    let pages = pages.make_exec().ok()?;
    let range = pages.as_ptr_range();
    // SAFETY: The range is mapped. ARM's instruction cache does not notice by itself that memory has been written.
    (cfg!(target_arch = "x86_64") || unsafe { clear_cache::clear_cache(range.start, range.end) }).then_some(pages)
}

impl NativeCode {
    pub fn of(gates: &[Gate], output: Slot) -> Self {
        Self(Vectors::ALL.map(|vectors| function(gates, output, vectors)))
    }

    /// Fills the circuit's output slots from its input slots. False if there is no code for these instructions.
    #[inline(always)]
    pub fn run(&self, instructions: InstructionSet, slots: &mut Slots) -> bool {
        let best = Vectors::ALL.iter().position(|vectors| vectors.are_among(instructions));
        let Some(pages) = best.and_then(|at| self.0[at].as_ref()) else { return false };
        // SAFETY: The pages hold a whole function of this type for this processor, and live as long as `self`. It has
        // no branch, changes only registers that this calling convention leaves to the caller, and touches only a
        // circuit's slots.
        let function: Function = unsafe { std::mem::transmute(pages.as_ptr()) };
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
    use crate::testing::{any_rule, instruction_sets, seeded};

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
            let output = usize::from(circuit.output)..usize::from(circuit.output) + 2;
            let has_code = |&set: &InstructionSet| Vectors::ALL.iter().any(|vectors| vectors.are_among(set));
            for instructions in instruction_sets().into_iter().filter(has_code) {
                let mut slots = filled();
                prop_assert!(circuit.native.run(instructions, &mut slots));
                prop_assert_eq!(&slots.0[output.clone()], &expected.0[output.clone()]);
            }
        }
    }
}
