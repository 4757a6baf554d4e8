//! Finding patterns by their properties: oscillators, spaceships and parents.
//!
//! A query becomes a [`circuit`] with a variable for each cell in each generation. For a pattern that repeats,
//! [`backtrack`] tries the variables' values. For a parent, which has far more freedom, [`sat`] asks a SAT solver.

mod backtrack;
mod circuit;
mod dead_ends;
mod parent;
mod periodic;
mod phases;
mod sat;
#[cfg(test)]
mod tests;
mod tracker;

pub use self::parent::ParentQuery;
pub use self::periodic::PeriodicQuery;
use self::tracker::Tracker;
use crate::isometry::{Cells, Place};
use crate::rule::Family;
use crate::{Cancel, EngineSettings, Pattern, Rule};

/// What to find.
///
/// ```
/// use life_core::{Cancel, EngineSettings, PeriodicQuery, Query, Rule, Wanted};
///
/// let mut spaceship = PeriodicQuery::new(4, 4, 4);
/// spaceship.shift = (1, 1);
/// let query = Query::new(Wanted::Periodic(spaceship), Rule::life());
/// let findings = query.run(EngineSettings::default(), &Cancel::new(), &mut |_progress| {})?;
/// assert_eq!(findings.found[0].apgcode.as_deref(), Some("xq4_153"));
/// # Ok::<(), life_core::FindError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Query {
    /// The kind of pattern.
    pub wanted: Wanted,
    /// A rule of range 1 without B0 on the infinite plane, with two states or of the Generations family. Marks are ignored.
    pub rule: Rule,
    /// The search ends after this many finds. `None` asks for all.
    pub count: Option<usize>,
    /// The most live cells that a parent, or the smallest phase of a periodic pattern, may have.
    pub max_population: Option<u32>,
}

/// The kinds of pattern that can be searched for.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Wanted {
    /// A still life, an oscillator or a spaceship.
    Periodic(PeriodicQuery),
    /// A pattern that becomes a given one.
    Parent(ParentQuery),
}

/// A pattern that was found, and checked by running it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Find {
    /// The cells. A parent lies where it turns into its child.
    pub pattern: Pattern,
    /// The code of a periodic pattern, if its rule has such codes.
    pub apgcode: Option<String>,
}

/// How far a search has got, or how it has ended.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Findings {
    /// The finds. When the search has ended, the smallest is first.
    pub found: Vec<Find>,
    /// Whether the search has proved that there is no more to find.
    pub is_exhausted: bool,
    /// Whether the search has proved that the child has no parent within any margin.
    pub is_garden_of_eden: bool,
    /// Whether the search has ended because its finds have reached the memory limit.
    pub is_out_of_memory: bool,
    /// How many times a cell's state was guessed.
    pub guesses: u64,
    /// The cells that a search for a periodic pattern is trying now.
    pub attempt: Pattern,
}

/// Why a search cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// The rule is not supported.
    #[error(
        "finding needs a two-state or Generations rule of range 1 without B0 on the infinite plane, and {0} is none"
    )]
    Rule(String),
    /// The parts of the query do not fit together. The text says which.
    #[error("{0}")]
    Query(&'static str),
    /// The cells of all generations together are more than this number.
    #[error("that search is too large: its box times its generations may have {0} cells at most")]
    TooLarge(u64),
}

impl Query {
    /// Asks for one pattern of any population.
    pub fn new(wanted: Wanted, rule: Rule) -> Self {
        Self { wanted, rule, count: Some(1), max_population: None }
    }

    /// Whether patterns can be found under a rule.
    pub fn supports(rule: &Rule) -> bool {
        rule.grid().is_none() && matches!(rule.family(), Family::Binary { table, odd_table: None, .. } if !table.get(0))
    }

    /// Searches until there are enough finds or no more, or until `cancel` is raised. About five times a second,
    /// `report` is called on this thread. With several threads, which patterns are found first depends on timing.
    pub fn run(
        &self,
        settings: EngineSettings,
        cancel: &Cancel,
        report: &mut dyn FnMut(&Findings),
    ) -> Result<Findings, FindError> {
        if !Self::supports(&self.rule) {
            return Err(FindError::Rule(self.rule.to_string()));
        }
        let query = Self { rule: self.rule.without_marking(), ..self.clone() };
        let tracker = Tracker::new(self.count, settings, cancel);
        match &self.wanted {
            Wanted::Periodic(periodic) => periodic.search(&query, &tracker, report)?,
            Wanted::Parent(parent) => parent.search(&query, &tracker, report)?,
        }
        Ok(tracker.into_findings())
    }
}

/// The cells of a box that starts at (0, 0), and of a margin around the box, row by row.
fn places((width, height): Place, margin: i64) -> impl Iterator<Item = Place> + Clone {
    (-margin..height + margin).flat_map(move |y| (-margin..width + margin).map(move |x| (x, y)))
}

fn is_within((x, y): Place, (width, height): Place, margin: i64) -> bool {
    (-margin..width + margin).contains(&x) && (-margin..height + margin).contains(&y)
}
