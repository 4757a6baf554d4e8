//! What an edit drops that the user did not ask to erase.

use life_core::{BigUint, Pattern, Rule};

use life_host::words::counted;

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Loss {
    #[serde(with = "life_host::as_text")]
    pub outside_grid: BigUint,
    /// Cells in states that the new rule does not have.
    #[serde(with = "life_host::as_text")]
    pub in_missing_states: BigUint,
    #[serde(with = "life_host::as_text")]
    pub marks: BigUint,
    /// A bounded grid that was replaced by the infinite plane.
    pub grid: Option<String>,
}

impl Loss {
    /// Counts the cells and marks that are lost in converting `cells` from one rule to another. Grids are ignored.
    pub fn of_conversion(cells: &Pattern, from: &Rule, to: &Rule) -> Self {
        if from.without_grid() == to.without_grid() {
            return Self::default();
        }
        let converted = cells.converted(from, &to.without_grid());
        let marks = |cells: &Pattern, rule: &Rule| match rule.marking() {
            Some(_) => cells.population() - cells.only_state(1).population(),
            None => BigUint::ZERO,
        };
        Self {
            in_missing_states: cells.population_under(from) - converted.population_under(to),
            marks: marks(cells, from) - marks(&converted, to),
            ..Self::default()
        }
    }

    /// The cells that lie outside a rule's grid.
    pub fn outside_grid_of(cells: &Pattern, rule: &Rule) -> Self {
        let outside_grid =
            rule.grid().map_or(BigUint::ZERO, |_| cells.population() - cells.fitted_to(rule).population());
        Self { outside_grid, ..Self::default() }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            outside_grid: self.outside_grid + other.outside_grid,
            in_missing_states: self.in_missing_states + other.in_missing_states,
            marks: self.marks + other.marks,
            grid: self.grid.or(other.grid),
        }
    }

    /// Describes the loss, such as `12 cells outside the grid, and 3 marks`. `None` if nothing is lost.
    pub fn in_words(&self) -> Option<String> {
        let counts = [
            (&self.outside_grid, "cell", " outside the grid"),
            (&self.in_missing_states, "cell", " in states that the rule lacks"),
            (&self.marks, "mark", ""),
        ];
        let parts: Vec<_> = counts
            .into_iter()
            .filter(|(count, ..)| **count != BigUint::ZERO)
            .map(|(count, noun, which)| counted(count, noun) + which)
            .chain(self.grid.as_ref().map(|grid| format!("the grid {grid}")))
            .collect();
        (!parts.is_empty()).then(|| parts.join(", and "))
    }
}
