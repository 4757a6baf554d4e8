//! A depth-first search through the values of a circuit's variables.
//!
//! The search guesses the first unknown variable, and then sets every variable that follows from the gates. Each gate's
//! knowledge is kept as one number, so one lookup in a table gives all that the gate implies. After a conflict, the last
//! guess that has another value left takes that value.
//!
//! A thread that has no work gets the earliest open guess of a busy thread, which is the root of its largest subtree.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Findings;
use super::circuit::{Circuit, Function, Implication, KNOWLEDGES, PINS, Value, Variable, WEIGHTS};
use super::dead_ends::{DeadEnds, Frontiers, Key};
use super::tracker::{Reporter, Tracker};
use crate::pattern::set_bits;
use crate::{Pattern, Rule};

/// What happens with the values that the search finds.
pub(super) trait Goal: Sync {
    /// Returns false if the solution of the circuit is not what is wanted.
    fn take_solution(&self, values: &[Value], tracker: &Tracker) -> bool;
    fn attempt(&self, values: &[Value]) -> Pattern;
}

pub(super) struct Problem<'a> {
    pub circuit: &'a Circuit,
    pub limit: PopulationLimit,
    pub frontiers: Frontiers,
    pub goal: &'a dyn Goal,
}

/// A limit that the population of at least one phase must keep.
pub(super) struct PopulationLimit {
    pub max: u32,
    pub phases: usize,
    /// For each variable, the phase of each of its cells. Empty if there is no limit.
    pub phases_of: Vec<Vec<u32>>,
}

/// The values that lead from the root of the search to a subtree.
type Branch = Vec<(Variable, bool)>;

struct Shared<'a> {
    problem: Problem<'a>,
    implications: &'a [Implication],
    /// For each variable, its gates, each with the sum of the weights of the variable's pins.
    uses: Vec<Vec<(u32, u32)>>,
    threads: usize,
    work: Mutex<Work>,
}

struct Work {
    waiting: Vec<Branch>,
    busy_threads: usize,
}

/// The tables of both functions, one after the other.
pub(super) fn implications(rule: &Rule) -> Vec<Implication> {
    [Function::Step, Function::Any].map(|function| Implication::table(function, rule)).concat()
}

pub(super) fn search(
    problem: Problem,
    implications: &[Implication],
    threads: usize,
    tracker: &Tracker,
    report: &mut dyn FnMut(&Findings),
) {
    let circuit = problem.circuit;
    let mut uses = vec![Vec::<(u32, u32)>::new(); circuit.variables as usize];
    for (number, gate) in (0..).zip(&circuit.gates) {
        for (&variable, weight) in gate.pins.iter().zip(WEIGHTS) {
            match uses[variable as usize].last_mut() {
                Some((gate, sum)) if *gate == number => *sum += weight,
                _ => uses[variable as usize].push((number, weight)),
            }
        }
    }
    let work = Mutex::new(Work { waiting: vec![Branch::new()], busy_threads: 0 });
    let shared = Shared { problem, implications, uses, threads, work };
    let dead_ends = || DeadEnds::new(tracker.spare_bytes() / threads);
    tracker.on_threads(threads, report, |_, reporter| Searcher::new(&shared, dead_ends()).take_branches(reporter));
}

impl Shared<'_> {
    fn work(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Guess {
    variable: Variable,
    value: bool,
    /// Whether this thread has yet to try the other value.
    is_open: bool,
    /// The length of the trail before the guess.
    trail_length: usize,
    /// The frontier, if this is the first guess in a line.
    key: Option<Key>,
}

struct Searcher<'a> {
    shared: &'a Shared<'a>,
    values: Vec<Value>,
    /// For each gate, its place in `implications`.
    knowledges: Vec<u32>,
    /// The variables that have a value, in the order in which they got it.
    trail: Vec<Variable>,
    /// So many variables of the trail are part of `knowledges` and `populations`.
    applied: usize,
    guesses: Vec<Guess>,
    populations: Vec<u32>,
    dead_ends: DeadEnds,
    /// So many of the first guesses are no dead ends: they have led to a solution, or another thread has part of their
    /// subtree.
    hopeful_guesses: usize,
}

impl<'a> Searcher<'a> {
    fn new(shared: &'a Shared<'a>, dead_ends: DeadEnds) -> Self {
        Self {
            shared,
            values: vec![Value::Unknown; shared.uses.len()],
            knowledges: shared.problem.circuit.gates.iter().map(|gate| gate.function as u32 * KNOWLEDGES).collect(),
            trail: Vec::new(),
            applied: 0,
            guesses: Vec::new(),
            populations: vec![0; shared.problem.limit.phases],
            dead_ends,
            hopeful_guesses: 0,
        }
    }

    fn take_branches(mut self, mut reporter: Reporter) {
        const IDLE_TIME: Duration = Duration::from_micros(200);
        let shared = self.shared;
        while reporter.may_go_on(0, Pattern::empty) {
            let mut work = shared.work();
            match work.waiting.pop() {
                Some(branch) => {
                    work.busy_threads += 1;
                    drop(work);
                    if !self.explore(&branch, &mut reporter) {
                        return;
                    }
                    shared.work().busy_threads -= 1;
                }
                None if work.busy_threads == 0 => return reporter.tracker.exhaust(),
                None => {
                    drop(work);
                    std::thread::sleep(IDLE_TIME);
                }
            }
        }
    }

    /// Searches the subtree of a branch. Returns false if the search was stopped before its end.
    fn explore(&mut self, branch: &Branch, reporter: &mut Reporter) -> bool {
        const GUESSES_BETWEEN_CHECKS: u64 = 2000;
        self.undo_to(0);
        let mut given = self.shared.problem.circuit.fixed.iter().chain(branch);
        let mut is_consistent = given.all(|&(variable, value)| self.set(variable, value)) && self.propagate();
        let last_given = branch.last().map_or(0, |&(variable, _)| variable);
        let mut guesses = 0;
        loop {
            is_consistent = if is_consistent {
                self.go_deeper(self.guesses.last().map_or(last_given, |guess| guess.variable), reporter.tracker)
            } else if let Some(is_consistent) = self.go_back() {
                is_consistent
            } else {
                return reporter.may_go_on(guesses, Pattern::empty);
            };
            guesses += 1;
            if guesses == GUESSES_BETWEEN_CHECKS {
                if !reporter.may_go_on(std::mem::take(&mut guesses), || self.shared.problem.goal.attempt(&self.values))
                {
                    return false;
                }
                self.share(branch);
            }
        }
    }

    /// Guesses the next unknown variable, or takes the solution if none is left. Returns false if the search must go back.
    fn go_deeper(&mut self, last_guess: Variable, tracker: &Tracker) -> bool {
        let Problem { frontiers, goal, .. } = &self.shared.problem;
        let Some(ahead) = self.values[last_guess as usize..].iter().position(|&value| value == Value::Unknown) else {
            if goal.take_solution(&self.values, tracker) {
                self.hopeful_guesses = self.guesses.len();
            }
            return false;
        };
        let variable = last_guess + ahead as Variable;
        let key = frontiers.key(last_guess, variable, &self.values);
        if key.is_some_and(|key| self.dead_ends.contains(key)) {
            return false;
        }
        // A scattered quarter of the cells is first guessed alive, which is near the density of what is found.
        let value = variable.wrapping_mul(0x9E37_79B9) >> 30 == 0;
        self.guesses.push(Guess { variable, value, is_open: true, trail_length: self.trail.len(), key });
        self.set(variable, value) && self.propagate()
    }

    /// Gives the last open guess its other value, and says whether that is consistent. `None` if no guess is open.
    fn go_back(&mut self) -> Option<bool> {
        while let Some(closed) = self.guesses.pop_if(|guess| !guess.is_open) {
            if self.guesses.len() < self.hopeful_guesses {
                self.hopeful_guesses = self.guesses.len();
            } else if let Some(key) = closed.key {
                self.dead_ends.insert(key);
            }
        }
        let guess = self.guesses.last_mut()?;
        (guess.value, guess.is_open) = (!guess.value, false);
        let Guess { variable, value, trail_length, .. } = *guess;
        self.undo_to(trail_length);
        Some(self.set(variable, value) && self.propagate())
    }

    /// Gives the other value of the earliest open guess away, if a thread needs work.
    fn share(&mut self, branch: &Branch) {
        let mut work = self.shared.work();
        let is_needed = work.busy_threads + work.waiting.len() < self.shared.threads;
        if let Some(open) = self.guesses.iter().position(|guess| guess.is_open).filter(|_| is_needed) {
            self.guesses[open].is_open = false;
            self.hopeful_guesses = self.hopeful_guesses.max(open + 1);
            let way = self.guesses[..=open]
                .iter()
                .enumerate()
                .map(|(at, guess)| (guess.variable, guess.value != (at == open)));
            work.waiting.push(branch.iter().copied().chain(way).collect());
        }
    }

    /// Returns false if the variable has the other value already.
    fn set(&mut self, variable: Variable, value: bool) -> bool {
        let known = &mut self.values[variable as usize];
        if *known == Value::Unknown {
            *known = value.into();
            self.trail.push(variable);
        }
        *known == value.into()
    }

    /// Sets all that follows from the new values. Returns false after a conflict.
    fn propagate(&mut self) -> bool {
        let Shared { problem: Problem { circuit, limit, .. }, implications, uses, .. } = self.shared;
        let mut is_consistent = true;
        while let Some(&variable) = self.trail.get(self.applied).filter(|_| is_consistent) {
            self.applied += 1;
            let value = self.values[variable as usize];
            // The loop goes on after a conflict, so that `undo_to` finds all of a variable's gates changed.
            for &(gate, weight) in &uses[variable as usize] {
                let knowledge = &mut self.knowledges[gate as usize];
                *knowledge += value as u32 * weight;
                let implication = implications[*knowledge as usize];
                if implication == Implication::CONFLICT {
                    is_consistent = false;
                } else if implication != Implication::default() {
                    let pins: &[Variable; PINS] = &circuit.gates[gate as usize].pins;
                    for pin in set_bits((implication.false_pins | implication.true_pins).into()) {
                        is_consistent &= self.set(pins[pin], implication.true_pins >> pin & 1 == 1);
                    }
                }
            }
            if let Some(phases) = limit.phases_of.get(variable as usize).filter(|_| value == Value::True) {
                phases.iter().for_each(|&phase| self.populations[phase as usize] += 1);
                is_consistent &= self.populations.iter().any(|&population| population <= limit.max);
            }
        }
        is_consistent
    }

    fn undo_to(&mut self, trail_length: usize) {
        let Shared { problem: Problem { limit, .. }, uses, .. } = self.shared;
        for (at, variable) in (trail_length..).zip(self.trail.drain(trail_length..)) {
            let value = std::mem::replace(&mut self.values[variable as usize], Value::Unknown);
            if at >= self.applied {
                continue;
            }
            for &(gate, weight) in &uses[variable as usize] {
                self.knowledges[gate as usize] -= value as u32 * weight;
            }
            if let Some(phases) = limit.phases_of.get(variable as usize).filter(|_| value == Value::True) {
                phases.iter().for_each(|&phase| self.populations[phase as usize] -= 1);
            }
        }
        self.applied = trail_length;
    }
}
