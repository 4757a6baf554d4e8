//! From gates to AVX-512 instructions. The code is a System V function whose argument points to the slots.

use super::gates::Gate;
use crate::engine::kernel::circuit::{Circuit, Slot};

type Register = u8;

enum Operand {
    Register(Register),
    Slot(Slot),
}

/// An opcode with its map and its prefix, as EVEX numbers them.
struct Opcode {
    map: u8,
    prefix: u8,
    code: u8,
}

const VMOVDQU32_LOAD: Opcode = Opcode { map: 1, prefix: 2, code: 0x6f };
const VMOVDQU32_STORE: Opcode = Opcode { map: 1, prefix: 2, code: 0x7f };
const VPTERNLOGD: Opcode = Opcode { map: 3, prefix: 1, code: 0x25 };
const ENDBR64: [u8; 4] = [0xf3, 0x0f, 0x1e, 0xfa];
const RET: u8 = 0xc3;

struct Assembler {
    code: Vec<u8>,
    /// The signal in each register.
    holds: [Option<Slot>; 32],
}

/// The signals stay in registers, and go to their slots only if those run out, or if they are `output`.
pub(super) fn assemble(gates: &[Gate], output: Slot) -> Vec<u8> {
    let mut assembler = Assembler { code: ENDBR64.into(), holds: [None; 32] };
    for at in 0..gates.len() {
        let result = assembler.gate(&gates[at..]);
        if (output..output + 2).contains(&gates[at].into) {
            assembler.emit(VMOVDQU32_STORE, result, 0, Operand::Slot(gates[at].into));
        }
    }
    assembler.code.push(RET);
    assembler.code
}

fn next_use(slot: Slot, gates: &[Gate]) -> Option<usize> {
    gates.iter().position(|gate| gate.inputs.contains(&slot))
}

impl Assembler {
    /// Computes the first of the gates that are `ahead`.
    fn gate(&mut self, ahead: &[Gate]) -> Register {
        // The instruction overwrites its first input, so that had best be one that is not needed again.
        let is_needed_again = |slot: Slot| next_use(slot, &ahead[1..]).is_some();
        let mut inputs = ahead[0].inputs;
        inputs.sort_by_key(|&slot| is_needed_again(slot));
        let gate = ahead[0].rewired(inputs, &[]);
        let [first, second, third] = inputs.map(|slot| self.loaded(slot, ahead));
        let result = if is_needed_again(inputs[0]) { self.vacated(ahead) } else { first };
        if result != first {
            self.emit(VMOVDQU32_LOAD, result, 0, Operand::Register(first));
        }
        self.emit(VPTERNLOGD, result, second, Operand::Register(third));
        self.code.push(gate.truth);
        self.holds[usize::from(result)] = Some(gate.into);
        result
    }

    fn loaded(&mut self, slot: Slot, ahead: &[Gate]) -> Register {
        if let Some(register) = self.holds.iter().position(|&held| held == Some(slot)) {
            return register as Register;
        }
        let register = self.vacated(ahead);
        self.emit(VMOVDQU32_LOAD, register, 0, Operand::Slot(slot));
        self.holds[usize::from(register)] = Some(slot);
        register
    }

    /// Frees the register whose signal is needed last, or never.
    fn vacated(&mut self, ahead: &[Gate]) -> Register {
        let wait = |register: &Register| self.holds[usize::from(*register)].and_then(|slot| next_use(slot, ahead));
        let register = (0..32).max_by_key(|register| wait(register).unwrap_or(usize::MAX)).unwrap_or_default();
        let is_needed = wait(&register).is_some();
        if let Some(slot) = self.holds[usize::from(register)].take()
            && is_needed
            && slot >= Circuit::FIRST_MUX
        {
            self.emit(VMOVDQU32_STORE, register, 0, Operand::Slot(slot));
        }
        register
    }

    /// One instruction on 512 bits, as in section 2.7 of volume 2 of Intel's manual.
    fn emit(&mut self, opcode: Opcode, first: Register, second: Register, third: Operand) {
        const RDI: u8 = 7;
        let (mode, third, slot) = match third {
            Operand::Register(register) => (0b11, register, None),
            Operand::Slot(slot) => (0b10, RDI, Some(slot)),
        };
        let inverted = |register: Register, bit: u8| !register >> bit & 1;
        self.code.extend([
            0x62,
            inverted(first, 3) << 7
                | inverted(third, 4) << 6
                | inverted(third, 3) << 5
                | inverted(first, 4) << 4
                | opcode.map,
            (!second & 15) << 3 | 0b100 | opcode.prefix,
            0b100_0000 | inverted(second, 4) << 3,
            opcode.code,
            mode << 6 | (first & 7) << 3 | third & 7,
        ]);
        self.code.extend(slot.into_iter().flat_map(|slot| (64 * u32::from(slot)).to_le_bytes()));
    }
}
