//! Remembering where the search has failed before.
//!
//! Once all variables before some line of the box have values, the rest of the search depends on few of them: on those
//! that share a gate with a later variable, and on which requirements are met so far. Many beginnings have the same
//! such *frontier*, for instance all stators that fit one rotor. A frontier that had no solution is not searched again.

use super::circuit::{Circuit, Function, Value, Variable};

/// Pairs of variables, of which at least one pair must differ.
pub(super) type Requirement = Vec<(Variable, Variable)>;

/// A line's number and its frontier, exactly. It is never 0.
pub(super) type Key = u128;

/// What the frontier at the start of each line consists of.
#[derive(Default)]
pub(super) struct Frontiers {
    /// The first variable of each line.
    starts: Vec<Variable>,
    variables: Vec<Vec<Variable>>,
    /// Each is sorted by the second variable of its pairs, which is the later one.
    requirements: Vec<Requirement>,
}

impl Frontiers {
    /// The inputs of the circuit's steps must all be cells.
    pub fn new(circuit: &Circuit, starts: Vec<Variable>, mut requirements: Vec<Requirement>) -> Self {
        for pairs in &mut requirements {
            pairs.iter_mut().for_each(|(a, b)| (*a, *b) = (*a.min(b), *a.max(b)));
            pairs.sort_unstable_by_key(|pair| pair.1);
        }
        let mut last_partners = vec![0; circuit.variables as usize];
        let mut join = |group: &[Variable]| {
            let last = group.iter().copied().max().unwrap_or_default();
            group.iter().for_each(|&member| last_partners[member as usize] = last.max(last_partners[member as usize]));
        };
        circuit.gates.iter().filter(|gate| matches!(gate.function, Function::Step)).for_each(|gate| join(&gate.pins));
        requirements.iter().flatten().for_each(|&(a, b)| join(&[a, b]));

        let mut variables = vec![Vec::new(); starts.len()];
        let next_line = |variable: Variable| starts.partition_point(|&start| start <= variable);
        for variable in 1..circuit.variables {
            let lines = next_line(variable)..next_line(last_partners[variable as usize]);
            variables.get_mut(lines).into_iter().flatten().for_each(|frontier| frontier.push(variable));
        }
        Self { starts, variables, requirements }
    }

    /// The key of the last line that starts after one guess and no later than the next. A frontier that is too long for
    /// a key would seldom occur twice.
    pub fn key(&self, last_guess: Variable, next_guess: Variable, values: &[Value]) -> Option<Key> {
        const LINE_BITS: usize = 20;
        let line = self.starts.partition_point(|&start| start <= next_guess).checked_sub(1)?;
        let (start, variables) = (self.starts[line], &self.variables[line]);
        if start <= last_guess || variables.len() + self.requirements.len() + LINE_BITS > Key::BITS as usize {
            return None;
        }
        let value = |variable: Variable| values[variable as usize];
        let is_met =
            |pairs: &Requirement| pairs.iter().take_while(|pair| pair.1 < start).any(|&(a, b)| value(a) != value(b));
        let bits = variables
            .iter()
            .map(|&variable| value(variable) == Value::True)
            .chain(self.requirements.iter().map(is_met));
        Some(bits.fold(0, |key, bit| key << 1 | Key::from(bit)) << LINE_BITS | (line as Key + 1))
    }
}

/// A table of fixed size, in which a new key replaces an older one.
pub(super) struct DeadEnds(Vec<Key>);

impl DeadEnds {
    pub fn new(max_bytes: usize) -> Self {
        const MAX_KEYS: usize = 1 << 20;
        Self(vec![0; (max_bytes / size_of::<Key>()).clamp(1, MAX_KEYS)])
    }

    fn slot(&self, key: Key) -> usize {
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, key) as usize % self.0.len()
    }

    pub fn contains(&self, key: Key) -> bool {
        self.0[self.slot(key)] == key
    }

    pub fn insert(&mut self, key: Key) {
        let slot = self.slot(key);
        self.0[slot] = key;
    }
}
