//! A search as gates on Boolean variables, each of which says whether a cell is alive in some generation.
//!
//! A Generations rule needs no further variables. A cell is dying if it is not alive but was lately, so its state follows
//! from the last generation in which it was alive.

use super::{Cells, Place};
use crate::Rule;

pub(super) type Variable = u32;

/// The variable of every cell that cannot be alive.
pub(super) const DEAD: Variable = 0;

/// A gate has ten inputs, and then its output.
pub(super) const PINS: usize = 11;
const OUTPUT: usize = PINS - 1;

#[derive(Clone, Copy)]
pub(super) enum Function {
    /// The rule. The inputs are the nine cells in the order of the rule's table, and whether the middle cell was alive so
    /// lately that it cannot be born.
    Step,
    /// Whether any input is true.
    Any,
}

pub(super) struct Gate {
    pub function: Function,
    pub pins: [Variable; PINS],
}

/// The variable of a cell in a generation.
pub(super) type Layout<'a> = &'a (dyn Fn(Place, i64) -> Variable + Sync);

pub(super) struct Circuit {
    /// The variables of cells come first. Those after them follow from the gates.
    pub variables: u32,
    pub gates: Vec<Gate>,
    pub fixed: Vec<(Variable, bool)>,
    /// The arguments of [`Self::require_any`] so far.
    pub required: Vec<Vec<Variable>>,
    /// For how many generations a cell is dying.
    pub dying: i64,
}

impl Circuit {
    pub fn new(variables: u32, rule: &Rule) -> Self {
        let dying = i64::from(rule.states()) - 2;
        Self { variables, gates: Vec::new(), fixed: vec![(DEAD, false)], required: Vec::new(), dying }
    }

    /// Makes a cell in the generation after `time` follow the rule.
    pub fn add_step(&mut self, layout: Layout, (x, y): Place, time: i64) {
        let was_alive = self.any((1..=self.dying).map(|ago| layout((x, y), time - ago)).collect());
        let pins = std::array::from_fn(|pin| match pin as i64 {
            bit @ 0..9 => layout((x + 1 - bit % 3, y + 1 - bit / 3), time),
            9 => was_alive,
            _ => layout((x, y), time + 1),
        });
        self.gates.push(Gate { function: Function::Step, pins });
    }

    /// A variable that is true if any of these is.
    fn any(&mut self, mut inputs: Vec<Variable>) -> Variable {
        inputs.sort_unstable();
        inputs.dedup();
        inputs.retain(|&input| input != DEAD);
        while inputs.len() > 1 {
            let add_gate = |group: &[Variable]| {
                let mut pins = [DEAD; PINS];
                pins[..group.len()].copy_from_slice(group);
                pins[OUTPUT] = self.variables;
                self.variables += 1;
                self.gates.push(Gate { function: Function::Any, pins });
                pins[OUTPUT]
            };
            inputs = inputs.chunks(OUTPUT).map(add_gate).collect();
        }
        inputs.first().copied().unwrap_or(DEAD)
    }

    pub fn require_any(&mut self, inputs: Vec<Variable>) {
        self.required.push(inputs.clone());
        let any = self.any(inputs);
        self.fixed.push((any, true));
    }

    /// The variables that give a cell its state, each with the value that it must have for `state`.
    pub fn literals_of(&self, layout: Layout, place: Place, time: i64, state: u8) -> Vec<(Variable, bool)> {
        let generations = if state == 0 { self.dying + 1 } else { state.into() };
        (0..generations).map(|ago| (layout(place, time - ago), ago + 1 == i64::from(state))).collect()
    }

    pub fn require_state(&mut self, layout: Layout, place: Place, time: i64, state: u8) {
        self.fixed.extend(self.literals_of(layout, place, time, state));
    }

    /// Reads the cells of one generation from a solution.
    pub fn cells(
        &self,
        layout: Layout,
        places: impl Iterator<Item = Place>,
        time: i64,
        is_true: &dyn Fn(Variable) -> bool,
    ) -> Cells {
        let last_alive = |place| (0..=self.dying).find(|ago| is_true(layout(place, time - ago)));
        places.filter_map(|(x, y)| Some((x, y, last_alive((x, y))? as u8 + 1))).collect()
    }
}

/// What is known of a variable. A gate's *knowledge* is the number in base 3 that has such a digit for each pin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    Unknown = 0,
    False = 1,
    True = 2,
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        if value { Self::True } else { Self::False }
    }
}

/// The weight of each pin's digit in a gate's knowledge.
pub(super) const WEIGHTS: [u32; PINS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049];
pub(super) const KNOWLEDGES: u32 = 3 * WEIGHTS[OUTPUT];

/// What follows from a gate's knowledge.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Implication {
    /// A bit for each unknown pin that must be false.
    pub false_pins: u16,
    pub true_pins: u16,
}

impl Implication {
    /// No values of the unknown pins satisfy the gate.
    pub const CONFLICT: Self = Self { false_pins: u16::MAX, true_pins: u16::MAX };

    /// The implication of every knowledge.
    pub fn table(function: Function, rule: &Rule) -> Vec<Self> {
        const CENTRE: usize = 1 << 4;
        const WAS_ALIVE: usize = 1 << 9;
        const ALL_PINS: u16 = (1 << PINS) - 1;

        let [rule, _] = rule.tables();
        let output = |inputs: usize| match function {
            Function::Step => rule.get(inputs % WAS_ALIVE) && inputs & (CENTRE | WAS_ALIVE) != WAS_ALIVE,
            Function::Any => inputs != 0,
        };
        // For each knowledge, the pins that are false in some solution and those that are true in some solution. An
        // unknown pin has the solutions of both its values, and those have higher numbers.
        let mut possible = vec![[0u16; 2]; KNOWLEDGES as usize];
        let mut table = vec![Self::CONFLICT; KNOWLEDGES as usize];
        for knowledge in (0..KNOWLEDGES).rev() {
            let pins_with = |value: Value| {
                let has_value = |pin: usize| knowledge / WEIGHTS[pin] % 3 == value as u32;
                (0..PINS).map(|pin| u16::from(has_value(pin)) << pin).sum::<u16>()
            };
            let unknown = pins_with(Value::Unknown);
            let [may_be_false, may_be_true] = if unknown == 0 {
                let pins = pins_with(Value::True);
                let holds = output(usize::from(pins) % (1 << OUTPUT)) == (pins >> OUTPUT == 1);
                if holds { [pins ^ ALL_PINS, pins] } else { [0, 0] }
            } else {
                let weight = WEIGHTS[unknown.trailing_zeros() as usize];
                let [a, b] = [1, 2].map(|digit| possible[(knowledge + digit * weight) as usize]);
                [a[0] | b[0], a[1] | b[1]]
            };
            possible[knowledge as usize] = [may_be_false, may_be_true];
            if may_be_false | may_be_true != 0 {
                table[knowledge as usize] =
                    Self { false_pins: unknown & !may_be_true, true_pins: unknown & !may_be_false };
            }
        }
        table
    }
}
