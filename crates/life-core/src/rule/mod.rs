//! Rules: what a cell becomes, given its neighbours, and the grid it lives on.

mod grid;
mod hensel;
mod marking;
mod names;
mod parse;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use grid::Grid;
pub use marking::Marking;
pub(crate) use marking::{StateSet, next_state};
pub use names::NamedRule;
pub(crate) use table::Table;

use crate::text::excerpt;

/// A rule with its grid, such as `B3/S23`, `B2-a/S12`, `345/2/4`, `LifeHistory` or `HighLife:T100,80`.
///
/// Two rules are equal when they behave alike, however they were spelled. The default is Conway's Life.
#[derive(Clone, Debug)]
pub struct Rule {
    table: Table,
    /// The cells that the rule calls neighbours, as a neighbourhood of the table. Marks go by them.
    neighbours: usize,
    /// Without marks.
    states: u16,
    marking: Option<Marking>,
    grid: Option<Grid>,
    /// The standard spelling, without marks and grid.
    spelling: Arc<str>,
}

/// Why a rule string was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule \"{rule}\": {cause}")]
pub struct RuleError {
    rule: String,
    cause: String,
}

impl Rule {
    /// Conway's Life, B3/S23, on the infinite plane.
    pub fn life() -> Self {
        static TABLE: std::sync::LazyLock<Table> = std::sync::LazyLock::new(Table::life);
        Self::plain(*TABLE, table::MOORE, 2, "B3/S23")
    }

    fn plain(table: Table, neighbours: usize, states: u16, spelling: &str) -> Self {
        Self { table, neighbours, states, marking: None, grid: None, spelling: spelling.into() }
    }

    /// The rules that can be given by name.
    pub fn named() -> &'static [NamedRule] {
        names::NAMED
    }

    /// The name of this rule, whatever its marks and its grid, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        names::NAMED.iter().find(|named| named.spelling() == &*self.spelling).map(NamedRule::name)
    }

    /// How many states a cell has: 2, up to 256 in a Generations rule, or 7 or 26 with marks.
    pub fn states(&self) -> u16 {
        self.marking.map_or(self.states, Marking::states)
    }

    /// The marks that its cells can carry.
    pub fn marking(&self) -> Option<Marking> {
        self.marking
    }

    /// The same rule with marks, or `None` if it has dying states.
    pub fn with_marking(&self, marking: Marking) -> Option<Self> {
        (self.states == 2).then(|| Self { marking: Some(marking), ..self.clone() })
    }

    /// The rule that the live cells follow.
    pub fn without_marking(&self) -> Self {
        Self { marking: None, ..self.clone() }
    }

    /// The cells around a cell whose marks it sees, as a neighbourhood of the table.
    pub(crate) fn neighbours(&self) -> usize {
        self.neighbours
    }

    /// The bounded grid, or `None` on the infinite plane.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The same rule on the infinite plane.
    pub fn without_grid(&self) -> Self {
        Self { grid: None, ..self.clone() }
    }

    /// The bit planes that a pattern needs: one for "not dead", and enough for the other states.
    pub(crate) fn planes(&self) -> usize {
        1 + (u16::BITS - (self.states() - 2).leading_zeros()) as usize
    }

    /// Whether every pattern evolves alike when turned or mirrored.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.table.is_isotropic()
    }

    /// The tables for steps from even and from odd generations.
    ///
    /// Under B0 the empty plane would fill up, so what is stored is the cells that differ from the background.
    pub(crate) fn tables(&self) -> [Table; 2] {
        let table = &self.table;
        let inverted = |cells: usize| cells ^ Table::ALL_ALIVE;
        match (table.get(0), table.get(Table::ALL_ALIVE)) {
            (false, _) => [*table; 2],
            (true, true) => [Table::from_fn(|cells| !table.get(inverted(cells))); 2],
            (true, false) => {
                [Table::from_fn(|cells| !table.get(cells)), Table::from_fn(|cells| table.get(inverted(cells)))]
            }
        }
    }

    /// Whether the background flashes, so that even and odd generations step differently.
    pub(crate) fn alternates(&self) -> bool {
        self.table.get(0) && !self.table.get(Table::ALL_ALIVE)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        let marks = |rule: &Self| rule.marking.map(|marking| (marking, rule.neighbours));
        (self.table, self.states, marks(self), self.grid) == (other.table, other.states, marks(other), other.grid)
    }
}

impl Eq for Rule {}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse::rule(text).map_err(|cause| RuleError { rule: excerpt(text), cause })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.marking {
            // Older versions of Golly know it only by this name.
            Some(marking) if self.name() == Some("Life") => write!(formatter, "Life{marking}")?,
            Some(marking) => write!(formatter, "{}{marking}", self.spelling)?,
            None => formatter.write_str(&self.spelling)?,
        }
        self.grid.map_or(Ok(()), |grid| write!(formatter, ":{grid}"))
    }
}
