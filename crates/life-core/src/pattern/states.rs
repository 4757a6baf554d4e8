//! Picking cells by their state. Like the set operations, this works on whole planes.

use num_bigint::BigUint;

use super::combine::Operation;
use super::{MAX_PLANES, Pattern, Tree, measure, planes_of};
use crate::rule::Rule;

impl Pattern {
    /// The same places, all in one state.
    pub fn in_state(&self, state: u8) -> Self {
        let plane = |plane: usize| if planes_of(state) >> plane & 1 == 1 { self.tree().clone() } else { Tree::Empty };
        Self::from_planes(self.corner().clone(), self.level(), (0..MAX_PLANES).map(plane).collect())
    }

    /// The cells that can exist under a rule: those on its grid, in a state that it has.
    pub fn fitted_to(&self, rule: &Rule) -> Self {
        let fitted = self.with_states_below(rule.states());
        let (Some(grid), Some(bounds)) = (rule.grid(), fitted.bounds()) else { return fitted };
        match grid.clip(bounds) {
            Some(inside) if inside == *bounds => fitted.clone(),
            Some(inside) => fitted.cropped(&inside),
            None => Self::empty(),
        }
    }

    pub(crate) fn with_states_below(&self, states: u16) -> Self {
        let oldest = states - 2;
        let ages = &self.planes()[1..];
        if 1 << ages.len() <= oldest + 1 {
            return self.clone();
        }
        // Find the cells whose state is too high, by comparing the planes with `oldest` from the lowest bit up. The
        // highest bit that differs decides.
        let too_old = ages.iter().enumerate().fold(Tree::Empty, |too_old, (bit, plane)| {
            if oldest >> bit & 1 == 1 { Operation::And } else { Operation::Or }.apply(&too_old, plane)
        });
        self.difference(&self.with_tree(too_old))
    }

    /// The cells that are in one state.
    pub fn only_state(&self, state: u8) -> Self {
        if state == 0 || planes_of(state) >> self.planes().len() != 0 {
            return Self::empty();
        }
        let chosen = self.planes().iter().enumerate().skip(1).fold(self.tree().clone(), |chosen, (number, plane)| {
            if planes_of(state) >> number & 1 == 1 { Operation::And } else { Operation::AndNot }.apply(&chosen, plane)
        });
        self.with_tree(chosen).in_state(state)
    }

    /// If the rule has marks, only the live cells, in state 1. Otherwise all cells as they are.
    pub fn without_marks(&self, rule: &Rule) -> Self {
        match self.dead_marks(rule) {
            Some(dead) => self.with_tree(Operation::AndNot.apply(self.tree(), dead)),
            None => self.clone(),
        }
    }

    /// The population of [`without_marks`](Self::without_marks), without making that pattern.
    pub fn population_under(&self, rule: &Rule) -> BigUint {
        self.population() - self.dead_marks(rule).map_or(BigUint::ZERO, measure::population)
    }

    /// The cells after a change of rule. A live cell stays alive where its mark does not exist under the new rule, and a
    /// dying cell never turns into a mark.
    pub fn converted(&self, from: &Rule, to: &Rule) -> Self {
        let converted = match (from.marking(), to.marking()) {
            (Some(_), None) => self.without_marks(from),
            (Some(_), Some(_)) => self.without_marks(from).union(&self.with_states_below(to.states())),
            (None, Some(_)) => self.with_states_below(2),
            (None, None) => self.clone(),
        };
        converted.fitted_to(to)
    }

    /// The marked cells that are dead, which are those in even states. `None` if the rule or the pattern has no marks.
    fn dead_marks(&self, rule: &Rule) -> Option<&Tree> {
        rule.marking().and(self.planes().get(1))
    }

    /// A two-state pattern with the cells of `tree`, at this pattern's corner and level.
    fn with_tree(&self, tree: Tree) -> Self {
        Self::from_planes(self.corner().clone(), self.level(), vec![tree])
    }
}
