//! The few instructions of 64-bit ARM that a circuit needs, as in section C7 of Arm's architecture manual.

use super::assembler::Register;
use crate::engine::kernel::circuit::{Operation, SLOTS, Slot};

/// A function must preserve the registers 8 to 15, so the code uses only the others.
pub(super) const REGISTERS: Register = 24;

/// An offset is less than 64 KiB. So the argument x0 points to the first half of the slots, and x1 to the second half.
const SLOTS_PER_POINTER: u32 = 1024;
/// `add x1, x0, #65536`
pub(super) const POINT_TO_SECOND_HALF: [u8; 4] = 0x9140_4001u32.to_le_bytes();
/// `add x0, x0, #16`
pub(super) const ADD_16_TO_ARGUMENT: [u8; 4] = 0x9100_4000u32.to_le_bytes();
pub(super) const RET: [u8; 4] = 0xd65f_03c0u32.to_le_bytes();

pub(super) const LDR: u32 = 0x3dc0_0000;
pub(super) const STR: u32 = 0x3d80_0000;

fn number_of(register: Register) -> u32 {
    (if register < 8 { register } else { register + 8 }).into()
}

/// An instruction that loads or stores 16 bytes of a slot.
pub(super) fn transfer(opcode: u32, register: Register, slot: Slot) -> [u8; 4] {
    assert!(usize::from(slot) < SLOTS, "the machine code must stay within the slots");
    let (pointer, slot) = (u32::from(slot) / SLOTS_PER_POINTER, u32::from(slot) % SLOTS_PER_POINTER);
    (opcode | (4 * slot) << 10 | pointer << 5 | number_of(register)).to_le_bytes()
}

pub(super) fn gate(operation: Operation, result: Register, [first, second]: [Register; 2]) -> [u8; 4] {
    let opcode = match operation {
        Operation::And => 0x4e20_1c00,
        Operation::AndNot => 0x4e60_1c00,
        Operation::Or => 0x4ea0_1c00,
        Operation::Xor => 0x6e20_1c00,
    };
    // `bic` inverts the operand at bit 16.
    (opcode | number_of(first) << 16 | number_of(second) << 5 | number_of(result)).to_le_bytes()
}
