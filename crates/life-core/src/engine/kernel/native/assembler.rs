//! From gates to instructions. The code is a function whose argument points to the slots. On x86-64 it has the System V
//! calling convention, also on Windows.

use super::avx::{self, Opcode, Operand};
use super::neon;
use super::ternary::{self, Ternary};
use crate::engine::kernel::circuit::{Circuit, Gate, Operation, Slot};

pub(super) type Register = u8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Vectors {
    Avx2,
    Avx512,
    Neon,
}

struct Assembler {
    vectors: Vectors,
    code: Vec<u8>,
    /// The signal in each register.
    holds: Vec<Option<Slot>>,
}

pub(super) fn assemble(gates: &[Gate], output: Slot, vectors: Vectors) -> Vec<u8> {
    let with_plain_gates = |registers: Register| {
        let plain: Vec<_> = gates.iter().map(Ternary::from).collect();
        Assembler::new(vectors, registers)
            .code_for(&plain, output, |assembler, at| assembler.plain_gate(gates[at].operation, &plain[at..]))
    };
    // A signal's two slots fill four AVX2 registers or eight of NEON. So the code is repeated that many times, each time
    // one register's width further on.
    match vectors {
        Vectors::Avx2 => {
            let body = vec![with_plain_gates(16); 4].join(&avx::ADD_32_TO_ARGUMENT[..]);
            [&avx::ENDBR64[..], &body, &[avx::RET]].concat()
        }
        Vectors::Avx512 => {
            let folded = ternary::folded(gates, output);
            let body = Assembler::new(vectors, 32)
                .code_for(&folded, output, |assembler, at| assembler.ternary_gate(&folded[at..]));
            [&avx::ENDBR64[..], &body, &[avx::RET]].concat()
        }
        Vectors::Neon => {
            let part = [&neon::POINT_TO_SECOND_HALF[..], &with_plain_gates(neon::REGISTERS)].concat();
            [&vec![part; 8].join(&neon::ADD_16_TO_ARGUMENT[..]), &neon::RET[..]].concat()
        }
    }
}

fn next_use(slot: Slot, gates: &[Ternary]) -> Option<usize> {
    gates.iter().position(|gate| gate.inputs.contains(&slot))
}

impl Assembler {
    fn new(vectors: Vectors, registers: Register) -> Self {
        Self { vectors, code: Vec::new(), holds: vec![None; registers.into()] }
    }

    /// Emits the code for all gates. Signals stay in registers, and are stored to their slots only if the registers run
    /// out, or if they are the `output`.
    fn code_for(mut self, gates: &[Ternary], output: Slot, compute: impl Fn(&mut Self, usize) -> Register) -> Vec<u8> {
        for (at, gate) in gates.iter().enumerate() {
            let result = compute(&mut self, at);
            self.holds[usize::from(result)] = Some(gate.into);
            if (output..output + 2).contains(&gate.into) {
                self.store(result, gate.into);
            }
        }
        self.code
    }

    /// Emits the gate `ahead[0]` as one ternary-logic instruction, and returns the register that holds its result. The
    /// rest of `ahead` are the gates still to come.
    fn ternary_gate(&mut self, ahead: &[Ternary]) -> Register {
        // The instruction overwrites its first input, so an input that is not needed again goes first.
        let is_needed_again = |slot: Slot| next_use(slot, &ahead[1..]).is_some();
        let mut inputs = ahead[0].inputs;
        inputs.sort_by_key(|&slot| is_needed_again(slot));
        let gate = ahead[0].rewired(inputs, &[]);
        let [first, second, third] = inputs.map(|slot| self.loaded(slot, ahead));
        let result = if is_needed_again(inputs[0]) { self.vacated(ahead) } else { first };
        if result != first {
            self.emit_avx(avx::VMOVDQU_LOAD, result, 0, Operand::Register(first));
        }
        self.emit_avx(avx::VPTERNLOGD, result, second, Operand::Register(third));
        self.code.push(gate.truth);
        result
    }

    /// Emits the two-input gate `ahead[0]`, and returns the register that holds its result. The rest of `ahead` are the
    /// gates still to come.
    fn plain_gate(&mut self, operation: Operation, ahead: &[Ternary]) -> Register {
        let [first, second] = [0, 1].map(|input| self.loaded(ahead[0].inputs[input], ahead));
        let result = self.vacated(&ahead[1..]);
        match self.vectors {
            Vectors::Neon => self.code.extend(neon::gate(operation, result, [first, second])),
            _ => self.emit_avx(avx::opcode_of(operation), result, first, Operand::Register(second)),
        }
        result
    }

    fn loaded(&mut self, slot: Slot, ahead: &[Ternary]) -> Register {
        if let Some(register) = self.holds.iter().position(|&held| held == Some(slot)) {
            return register as Register;
        }
        let register = self.vacated(ahead);
        match self.vectors {
            Vectors::Neon => self.code.extend(neon::transfer(neon::LDR, register, slot)),
            _ => self.emit_avx(avx::VMOVDQU_LOAD, register, 0, Operand::Slot(slot)),
        }
        self.holds[usize::from(register)] = Some(slot);
        register
    }

    /// Frees and returns the register whose signal is next needed latest, or never. A gate's output that is still
    /// needed is first stored to its slot.
    fn vacated(&mut self, ahead: &[Ternary]) -> Register {
        let wait = |register: &Register| self.holds[usize::from(*register)].and_then(|slot| next_use(slot, ahead));
        let registers = 0..self.holds.len() as Register;
        let register = registers.max_by_key(|register| wait(register).unwrap_or(usize::MAX)).unwrap_or_default();
        let is_needed = wait(&register).is_some();
        if let Some(slot) = self.holds[usize::from(register)].take()
            && is_needed
            && slot >= Circuit::FIRST_GATE
        {
            self.store(register, slot);
        }
        register
    }

    fn store(&mut self, register: Register, slot: Slot) {
        match self.vectors {
            Vectors::Neon => self.code.extend(neon::transfer(neon::STR, register, slot)),
            _ => self.emit_avx(avx::VMOVDQU_STORE, register, 0, Operand::Slot(slot)),
        }
    }

    fn emit_avx(&mut self, opcode: Opcode, first: Register, second: Register, third: Operand) {
        self.code.extend(avx::encode(self.vectors, opcode, first, second, third));
    }
}
