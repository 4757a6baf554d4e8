//! From gates to instructions. The code is a System V function whose argument points to the slots.

use super::encoding::*;
use super::gates::{self, Gate};
use crate::engine::kernel::circuit::{Circuit, Slot};

/// AVX2's last register holds no signal, only half of a multiplexer.
const SCRATCH: Register = 15;

struct Assembler {
    vectors: Vectors,
    code: Vec<u8>,
    /// The signal in each register.
    holds: Vec<Option<Slot>>,
}

pub(super) fn assemble(circuit: &Circuit, vectors: Vectors) -> Vec<u8> {
    let body = match vectors {
        // A signal's two slots are four registers long.
        Vectors::Avx2 => {
            let quarter = Assembler::new(vectors, SCRATCH).code_for(&gates::plain(circuit), circuit.output);
            [&quarter[..]; 4].join(&ADD_32_TO_ARGUMENT[..])
        }
        Vectors::Avx512 => Assembler::new(vectors, 32).code_for(&gates::folded(circuit), circuit.output),
    };
    [&ENDBR64[..], &body, &[RET]].concat()
}

fn next_use(slot: Slot, gates: &[Gate]) -> Option<usize> {
    gates.iter().position(|gate| gate.inputs.contains(&slot))
}

impl Assembler {
    fn new(vectors: Vectors, registers: Register) -> Self {
        Self { vectors, code: Vec::new(), holds: vec![None; registers.into()] }
    }

    /// The signals stay in registers, and go to their slots only if those run out, or if they are `output`.
    fn code_for(mut self, gates: &[Gate], output: Slot) -> Vec<u8> {
        for at in 0..gates.len() {
            let result = match self.vectors {
                Vectors::Avx2 => self.multiplexer(&gates[at..]),
                Vectors::Avx512 => self.gate(&gates[at..]),
            };
            self.holds[usize::from(result)] = Some(gates[at].into);
            if (output..output + 2).contains(&gates[at].into) {
                self.emit(VMOVDQU_STORE, result, 0, Operand::Slot(gates[at].into));
            }
        }
        self.code
    }

    /// Computes the first of the gates that are `ahead`, in one instruction.
    fn gate(&mut self, ahead: &[Gate]) -> Register {
        // The instruction overwrites its first input, so that had best be one that is not needed again.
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

    /// Computes the first of the multiplexers that are `ahead`, from gates of two inputs.
    fn multiplexer(&mut self, ahead: &[Gate]) -> Register {
        let [by, if_set, if_clear] = ahead[0].inputs;
        let by = self.loaded(by, ahead);
        let (opcode, first, second) = match (if_set, if_clear) {
            (_, Circuit::FALSE) => (VPAND, by, self.loaded(if_set, ahead)),
            (Circuit::FALSE, _) => (VPANDN, by, self.loaded(if_clear, ahead)),
            (Circuit::TRUE, _) => (VPOR, by, self.loaded(if_clear, ahead)),
            _ => {
                let [if_set, if_clear] = [if_set, if_clear].map(|slot| self.loaded(slot, ahead));
                let result = self.vacated(&ahead[1..]);
                self.emit(VPAND, SCRATCH, by, Operand::Register(if_set));
                self.emit(VPANDN, result, by, Operand::Register(if_clear));
                self.emit(VPOR, result, result, Operand::Register(SCRATCH));
                return result;
            }
        };
        let result = self.vacated(&ahead[1..]);
        self.emit(opcode, result, first, Operand::Register(second));
        result
    }

    fn loaded(&mut self, slot: Slot, ahead: &[Gate]) -> Register {
        if let Some(register) = self.holds.iter().position(|&held| held == Some(slot)) {
            return register as Register;
        }
        let register = self.vacated(ahead);
        self.emit(VMOVDQU_LOAD, register, 0, Operand::Slot(slot));
        self.holds[usize::from(register)] = Some(slot);
        register
    }

    /// Frees the register whose signal is needed last, or never.
    fn vacated(&mut self, ahead: &[Gate]) -> Register {
        let wait = |register: &Register| self.holds[usize::from(*register)].and_then(|slot| next_use(slot, ahead));
        let registers = 0..self.holds.len() as Register;
        let register = registers.max_by_key(|register| wait(register).unwrap_or(usize::MAX)).unwrap_or_default();
        let is_needed = wait(&register).is_some();
        if let Some(slot) = self.holds[usize::from(register)].take()
            && is_needed
            && slot >= Circuit::FIRST_MUX
        {
            self.emit(VMOVDQU_STORE, register, 0, Operand::Slot(slot));
        }
        register
    }

    fn emit(&mut self, opcode: Opcode, first: Register, second: Register, third: Operand) {
        self.vectors.encode(&mut self.code, opcode, first, second, third);
    }
}
