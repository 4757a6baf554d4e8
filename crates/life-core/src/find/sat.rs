//! Handing a circuit to the SAT solver `batsat`.

use std::cell::{Cell, RefCell};

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::circuit::{Circuit, DEAD, Function, Implication, KNOWLEDGES, PINS, Value, Variable, WEIGHTS};
use super::tracker::Reporter;
use crate::{Pattern, Rule};

/// For each function, the least knowledges that are conflicts, as the pins with their values. Each becomes a clause.
pub(super) struct Conflicts([Vec<Vec<(usize, bool)>>; 2]);

impl Conflicts {
    pub fn new(rule: &Rule) -> Self {
        Self([Function::Step, Function::Any].map(|function| {
            let table = Implication::table(function, rule);
            let is_conflict = |knowledge: u32| table[knowledge as usize] == Implication::CONFLICT;
            let digits = |knowledge: u32| {
                (0..PINS)
                    .map(move |pin| (pin, knowledge / WEIGHTS[pin] % 3))
                    .filter(|&(_, digit)| digit != Value::Unknown as u32)
            };
            let is_least = |&knowledge: &u32| {
                is_conflict(knowledge)
                    && !digits(knowledge).any(|(pin, digit)| is_conflict(knowledge - digit * WEIGHTS[pin]))
            };
            let pins = |knowledge| {
                digits(knowledge).map(|(pin, digit)| (pin, digit == Value::True as u32)).collect::<Vec<_>>()
            };
            (0..KNOWLEDGES).filter(is_least).map(pins).collect()
        }))
    }
}

/// The solver asks before each guess whether to stop.
struct Interrupt<'a, 'b> {
    reporter: RefCell<Reporter<'a, 'b>>,
    guesses: Cell<u64>,
}

impl Callbacks for Interrupt<'_, '_> {
    fn stop(&self) -> bool {
        const GUESSES_BETWEEN_CHECKS: u64 = 64;
        self.guesses.set(self.guesses.get() + 1);
        // The count is reset only if the search goes on, so that the solver gets the same answer when it asks again.
        if self.guesses.get() >= GUESSES_BETWEEN_CHECKS
            && self.reporter.borrow_mut().may_go_on(self.guesses.get(), Pattern::empty)
        {
            self.guesses.set(0);
        }
        self.guesses.get() >= GUESSES_BETWEEN_CHECKS
    }
}

pub(super) struct Sat<'a, 'b> {
    solver: Solver<Interrupt<'a, 'b>>,
    /// The nth literal is true if more than n of the counted variables are.
    sum: Vec<Lit>,
}

impl<'a, 'b> Sat<'a, 'b> {
    /// Solvers with different numbers search in different ways.
    pub fn new(circuit: &Circuit, conflicts: &Conflicts, number: usize, reporter: Reporter<'a, 'b>) -> Self {
        let options =
            SolverOpts { random_seed: 1.0 + number as f64, rnd_init_act: number > 0, ..SolverOpts::default() };
        let mut solver = Solver::new(options, Interrupt { reporter: reporter.into(), guesses: Cell::new(0) });
        for _ in 0..circuit.variables {
            solver.new_var_default();
        }
        let mut sat = Self { solver, sum: Vec::new() };
        circuit.fixed.iter().for_each(|&(variable, value)| sat.forbid([(variable, !value)]));
        for gate in &circuit.gates {
            let is_possible =
                |pins: &&Vec<(usize, bool)>| !pins.iter().any(|&(pin, value)| value && gate.pins[pin] == DEAD);
            for pins in conflicts.0[gate.function as usize].iter().filter(is_possible) {
                sat.forbid(pins.iter().map(|&(pin, value)| (gate.pins[pin], value)));
            }
        }
        sat
    }

    fn literal(&mut self, variable: Variable, value: bool) -> Lit {
        Lit::new(self.solver.var_of_int(variable), value)
    }

    /// Forbids the variables to have all of these values at once.
    pub fn forbid(&mut self, values: impl IntoIterator<Item = (Variable, bool)>) {
        let mut clause = values.into_iter().map(|(variable, value)| self.literal(variable, !value)).collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    /// Allows at most `max` of the variables to be true. Later calls must have the same variables, and a lower `max`.
    pub fn limit(&mut self, variables: &[Variable], max: usize) {
        if self.sum.is_empty() && max < variables.len() {
            self.sum = self.add_up(variables, max + 1);
        }
        if let Some(&too_many) = self.sum.get(max) {
            self.solver.add_clause_reuse(&mut vec![!too_many]);
        }
    }

    /// Counts the true variables in unary, up to `cap`. This encoding is known as the totalizer.
    fn add_up(&mut self, variables: &[Variable], cap: usize) -> Vec<Lit> {
        if let [variable] = variables {
            return vec![self.literal(*variable, true)];
        }
        let (left, right) = variables.split_at(variables.len() / 2);
        let (left, right) = (self.add_up(left, cap), self.add_up(right, cap));
        let sum: Vec<_> =
            (0..variables.len().min(cap)).map(|_| Lit::new(self.solver.new_var_default(), true)).collect();
        for (a, b) in (0..=left.len()).flat_map(|a| (0..=right.len()).map(move |b| (a, b))) {
            if (1..=sum.len()).contains(&(a + b)) {
                let at_least = |part: &[Lit], count: usize| count.checked_sub(1).map(|last| !part[last]);
                let mut clause =
                    at_least(&left, a).into_iter().chain(at_least(&right, b)).chain([sum[a + b - 1]]).collect();
                self.solver.add_clause_reuse(&mut clause);
            }
        }
        sum
    }

    /// Whether there is a solution. `None` if the search was stopped.
    pub fn solve(&mut self) -> Option<bool> {
        let may_go_on = self.solver.cb().reporter.borrow_mut().may_go_on(0, Pattern::empty);
        let answer = may_go_on.then(|| self.solver.solve_limited(&[]))?;
        (answer != lbool::UNDEF).then_some(answer == lbool::TRUE)
    }

    /// The value of a variable in the last solution.
    pub fn is_true(&self, variable: Variable) -> bool {
        self.solver.get_model()[variable as usize] == lbool::TRUE
    }
}
