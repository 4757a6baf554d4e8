//! Finding few gates that compute a function of nine inputs.
//!
//! The function is split on one input after another, as in a decision diagram. Each half of a split need be right only
//! for one value of that input, and is "don't care" for the other. That freedom often lets a half be a signal that
//! exists already, or one gate on two such signals.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::circuit::{Circuit, Gate, Operation, SLOTS, Slot};

/// A signal's value for each of the 512 values of the inputs.
#[derive(Clone, Copy)]
pub(super) struct Truth([u64; 8]);

impl Truth {
    const NEVER: Self = Self([0; 8]);

    pub fn of(value: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| (0..64).map(|bit| u64::from(value(64 * word + bit)) << bit).sum()))
    }

    fn is_never(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Truth {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Signal {
    pub slot: Slot,
    pub truth: Truth,
}

pub(super) struct Builder {
    /// The constants, the inputs, and the output of each gate.
    signals: Vec<Signal>,
    gates: Vec<Gate>,
}

impl Builder {
    pub fn new(inputs: &[Signal]) -> Self {
        let constants = [(Circuit::FALSE, Truth::NEVER), (Circuit::TRUE, !Truth::NEVER)];
        Self { signals: [&constants.map(|(slot, truth)| Signal { slot, truth }), inputs].concat(), gates: Vec::new() }
    }

    pub fn gate(&mut self, operation: Operation, a: Signal, b: Signal) -> Signal {
        let into = Circuit::FIRST_GATE + 2 * self.gates.len() as Slot;
        assert!(usize::from(into) < SLOTS, "a circuit has more gates than slots");
        let output = Signal { slot: into, truth: operation.apply(a.truth, b.truth) };
        self.gates.push(Gate { operation, inputs: [a.slot, b.slot], into });
        self.signals.push(output);
        output
    }

    /// Sorts two bits: returns `a | b` and `a & b`.
    pub fn sorted(&mut self, a: Signal, b: Signal) -> (Signal, Signal) {
        (self.gate(Operation::Or, a, b), self.gate(Operation::And, a, b))
    }

    pub fn swapped_if(&mut self, condition: Signal, a: Signal, b: Signal) -> (Signal, Signal) {
        let differ = self.gate(Operation::Xor, a, b);
        let change = self.gate(Operation::And, condition, differ);
        (self.gate(Operation::Xor, a, change), self.gate(Operation::Xor, b, change))
    }

    /// Builds the function `wanted`, and returns the gates that it needs and the slot of its output. `splits` are the
    /// signals to split on, in order, and together they must determine `wanted`.
    pub fn finish(mut self, wanted: Truth, splits: &[Signal]) -> (Vec<Gate>, Slot) {
        let output = self.build(wanted, !Truth::NEVER, splits).slot;
        let mut needed = vec![output];
        for gate in self.gates.iter().rev() {
            if needed.contains(&gate.into) {
                needed.extend(gate.inputs);
            }
        }
        self.gates.retain(|gate| needed.contains(&gate.into));
        (self.gates, output)
    }

    /// A signal that equals `wanted` wherever `care` is set.
    fn build(&mut self, wanted: Truth, care: Truth, splits: &[Signal]) -> Signal {
        use Operation::{And, AndNot, Or, Xor};

        if let Some(signal) = self.within_one_gate(wanted, care) {
            return signal;
        }
        let (&by, splits) = splits.split_first().expect("after the last split a constant is left");
        let (clear, set) = (care & !by.truth, care & by.truth);
        if clear.is_never() || set.is_never() {
            return self.build(wanted, care, splits);
        }
        for (operation, trivial_half, other_half) in
            [(And, wanted & clear, set), (AndNot, wanted & set, clear), (Or, !wanted & set, clear)]
        {
            if trivial_half.is_never() {
                let other = self.build(wanted, other_half, splits);
                return self.gate(operation, by, other);
            }
        }

        // The half where `by` is clear is built first, and then corrected where `by` is set.
        let first = self.build(wanted, clear, splits);
        let wrong = (first.truth ^ wanted) & set;
        let (operation, correction) = if wrong.is_never() {
            return first;
        } else if (wrong & first.truth).is_never() {
            (Or, self.build(wanted, set & !first.truth, splits))
        } else if (wrong & !first.truth).is_never() {
            (AndNot, self.build(!wanted, set & first.truth, splits))
        } else if let Some(difference) = self.within_one_gate(wrong, set) {
            (Xor, difference)
        } else {
            let second = self.build(wanted, set, splits);
            (Xor, self.gate(Xor, first, second))
        };
        let correction = self.gate(And, by, correction);
        self.gate(operation, correction, first)
    }

    /// An existing signal that equals `wanted` wherever `care` is set, or else one new gate that does.
    fn within_one_gate(&mut self, wanted: Truth, care: Truth) -> Option<Signal> {
        let fits = |truth: Truth| ((truth ^ wanted) & care).is_never();
        if let Some(&signal) = self.signals.iter().find(|signal| fits(signal.truth)) {
            return Some(signal);
        }
        let never_where = |cases: Truth, is_inverted: bool| -> Vec<Signal> {
            let is_never =
                |signal: &Signal| (cases & if is_inverted { !signal.truth } else { signal.truth }).is_never();
            self.signals.iter().copied().filter(is_never).collect()
        };
        let (ones, zeros) = (wanted & care, !wanted & care);
        let (covering, avoiding, covered) =
            (never_where(ones, true), never_where(ones, false), never_where(zeros, false));
        let (operation, a, b) = [
            (Operation::And, &covering, &covering),
            (Operation::AndNot, &avoiding, &covering),
            (Operation::Or, &covered, &covered),
            (Operation::Xor, &self.signals, &self.signals),
        ]
        .into_iter()
        .find_map(|(operation, firsts, seconds)| {
            let partner = |a: &Signal| seconds.iter().find(|b| fits(operation.apply(a.truth, b.truth)));
            firsts.iter().find_map(|a| Some((operation, *a, *partner(a)?)))
        })?;
        Some(self.gate(operation, a, b))
    }
}
