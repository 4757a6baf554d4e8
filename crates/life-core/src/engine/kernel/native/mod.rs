//! A circuit as machine code, on processors with AVX-512. `docs/performance.md` has the gain over interpreting it.

mod assembler;
mod gates;

use fearless_simd::x86::Avx512;
use memmap2::{Mmap, MmapMut};

use super::InstructionSet;
use super::circuit::{Circuit, Slots};

pub(super) struct NativeCode(Mmap);

impl NativeCode {
    /// `None` on another processor, and where the system lets no program make code.
    pub fn of(circuit: &Circuit) -> Option<Self> {
        InstructionSet::new().as_avx512()?;
        let code = assembler::assemble(&gates::of(circuit), circuit.output);
        let mut pages = MmapMut::map_anon(code.len()).ok()?;
        pages.copy_from_slice(&code);
        pages.make_exec().ok().map(Self)
    }

    /// Fills the circuit's output slots from its input slots.
    #[inline(always)]
    #[expect(unsafe_code)]
    pub fn run(&self, _proof: Avx512, slots: &mut Slots) {
        // SAFETY: The pages hold a whole function of this type, and live as long as `self`. It has no branch, changes
        // only vector registers, which this calling convention leaves to the caller, and touches only a circuit's slots.
        let function: extern "sysv64" fn(&mut Slots) = unsafe { std::mem::transmute(self.0.as_ptr()) };
        function(slots);
    }
}
