//! The few vector instructions of x86-64 that a circuit needs, as in chapter 2 of volume 2 of Intel's manual.

use super::assembler::{Register, Vectors};
use crate::engine::kernel::circuit::{Operation, SLOTS, Slot};

pub(super) enum Operand {
    Register(Register),
    /// A slot in memory, addressed relative to the function's pointer argument.
    Slot(Slot),
}

/// An opcode with its map and its prefix, as VEX and EVEX number them.
pub(super) struct Opcode {
    map: u8,
    prefix: u8,
    code: u8,
}

pub(super) const VMOVDQU_LOAD: Opcode = Opcode { map: 1, prefix: 2, code: 0x6f };
pub(super) const VMOVDQU_STORE: Opcode = Opcode { map: 1, prefix: 2, code: 0x7f };
pub(super) const VPTERNLOGD: Opcode = Opcode { map: 3, prefix: 1, code: 0x25 };
pub(super) const ADD_32_TO_ARGUMENT: [u8; 4] = [0x48, 0x83, 0xc7, 32];
pub(super) const ENDBR64: [u8; 4] = [0xf3, 0x0f, 0x1e, 0xfa];
pub(super) const RET: u8 = 0xc3;

pub(super) fn opcode_of(operation: Operation) -> Opcode {
    let code = match operation {
        Operation::And => 0xdb,
        Operation::AndNot => 0xdf,
        Operation::Or => 0xeb,
        Operation::Xor => 0xef,
    };
    Opcode { map: 1, prefix: 1, code }
}

/// One instruction on whole registers.
pub(super) fn encode(vectors: Vectors, opcode: Opcode, first: Register, second: Register, third: Operand) -> Vec<u8> {
    const RDI: u8 = 7;
    let (mode, third, slot) = match third {
        Operand::Register(register) => (0b11, register, None),
        Operand::Slot(slot) => (0b10, RDI, Some(slot)),
    };
    assert!(slot.is_none_or(|slot| usize::from(slot) < SLOTS), "the machine code must stay within the slots");
    let inverted = |register: Register, bit: u8| !register >> bit & 1;
    let high_bits = inverted(first, 3) << 7 | inverted(third, 4) << 6 | inverted(third, 3) << 5;
    let second_and_prefix = (!second & 15) << 3 | 0b100 | opcode.prefix;
    let mut code = if vectors == Vectors::Avx512 {
        let map = high_bits | inverted(first, 4) << 4 | opcode.map;
        vec![0x62, map, second_and_prefix, 0b100_0000 | inverted(second, 4) << 3]
    } else {
        vec![0xc4, high_bits | opcode.map, second_and_prefix]
    };
    code.extend([opcode.code, mode << 6 | (first & 7) << 3 | third & 7]);
    code.extend(slot.into_iter().flat_map(|slot| (64 * u32::from(slot)).to_le_bytes()));
    code
}
