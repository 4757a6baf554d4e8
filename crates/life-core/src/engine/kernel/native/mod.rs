//! A circuit as machine code, on processors with AVX2 or AVX-512. `docs/performance.md` has the gain over interpreting.

mod assembler;
mod encoding;
mod ternary;

use memmap2::{Mmap, MmapMut};

use self::encoding::Vectors;
use super::InstructionSet;
use super::circuit::{Gate, Slot, Slots};

/// A function is `None` where the processor lacks its vectors, or the system lets no program make code.
pub(super) struct NativeCode {
    avx2: Option<Mmap>,
    avx512: Option<Mmap>,
}

fn function(gates: &[Gate], output: Slot, vectors: Vectors) -> Option<Mmap> {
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
