//! From gates to instructions. The code is a System V function whose argument points to the slots.

use super::encoding::*;
use super::ternary::{self, Ternary};
use crate::engine::kernel::circuit::{Circuit, Gate, Operation, Slot};

struct Assembler {
    vectors: Vectors,
    code: Vec<u8>,
    /// The signal in each register.
    holds: Vec<Option<Slot>>,
}

pub(super) fn assemble(gates: &[Gate], output: Slot, vectors: Vectors) -> Vec<u8> {
    let body = match vectors {
        // A signal's two slots fill four AVX2 registers, so the code is repeated four times, each time 32 bytes further
        // on.
        Vectors::Avx2 => {
            let plain: Vec<_> = gates.iter().map(Ternary::from).collect();
            let quarter = Assembler::new(vectors, 16)
                .code_for(&plain, output, |assembler, at| assembler.plain_gate(gates[at].operation, &plain[at..]));
            [&quarter[..]; 4].join(&ADD_32_TO_ARGUMENT[..])
        }
        Vectors::Avx512 => {
            let folded = ternary::folded(gates, output);
            Assembler::new(vectors, 32).code_for(&folded, output, |assembler, at| assembler.ternary_gate(&folded[at..]))
        }
    };
    [&ENDBR64[..], &body, &[RET]].concat()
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
                self.emit(VMOVDQU_STORE, result, 0, Operand::Slot(gate.into));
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
            self.emit(VMOVDQU_LOAD, result, 0, Operand::Register(first));
        }
        self.emit(VPTERNLOGD, result, second, Operand::Register(third));
        self.code.push(gate.truth);
        result
    }

    /// Emits the two-input gate `ahead[0]`, and returns the register that holds its result. The rest of `ahead` are the
    /// gates still to come.
    fn plain_gate(&mut self, operation: Operation, ahead: &[Ternary]) -> Register {
        let opcode = match operation {
            Operation::And => VPAND,
            Operation::AndNot => VPANDN,
            Operation::Or => VPOR,
            Operation::Xor => VPXOR,
        };
        let [first, second] = [0, 1].map(|input| self.loaded(ahead[0].inputs[input], ahead));
        let result = self.vacated(&ahead[1..]);
        self.emit(opcode, result, first, Operand::Register(second));
        result
    }

    fn loaded(&mut self, slot: Slot, ahead: &[Ternary]) -> Register {
        if let Some(register) = self.holds.iter().position(|&held| held == Some(slot)) {
            return register as Register;
        }
        let register = self.vacated(ahead);
        self.emit(VMOVDQU_LOAD, register, 0, Operand::Slot(slot));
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
            self.emit(VMOVDQU_STORE, register, 0, Operand::Slot(slot));
        }
        register
    }

    fn emit(&mut self, opcode: Opcode, first: Register, second: Register, third: Operand) {
        self.vectors.encode(&mut self.code, opcode, first, second, third);
    }
}
