//! Rules: what a cell becomes, given its neighbours, and the grid it lives on.

pub(crate) mod cellwise;
mod family;
pub(crate) mod file;
mod grid;
mod hensel;
mod looks;
mod lookup;
pub(crate) mod margolus;
mod marking;
mod mcell;
mod names;
mod parse;
pub(crate) mod range;
mod table;
#[cfg(test)]
mod tests;
mod transitions;
mod triangular;

use std::fmt;
use std::sync::Arc;

use self::cellwise::{CellwiseRule, Definition};
pub(crate) use self::family::{Abilities, Family};
#[cfg(any(test, feature = "serde"))]
pub(crate) use self::file::OneFile;
pub use self::file::RuleSource;
use self::file::{RuleFile, declared_name};
pub use self::grid::Grid;
pub use self::looks::Colouring;
pub(crate) use self::looks::IconSheet;
use self::looks::Looks;
use self::margolus::BlockRule;
pub use self::marking::Marking;
#[cfg(test)]
pub(crate) use self::marking::next_state;
pub(crate) use self::mcell::Translation;
pub use self::names::NamedRule;
pub(crate) use self::table::Table;
use crate::text::excerpt;

/// A rule with its grid, such as `B3/S23`, `B2-a/S12`, `345/2/4`, `LifeHistory`, `WireWorld`, `R2,C2,S5-9,B7-8` or
/// `HighLife:T100,80`.
///
/// Two rules of one family are equal when they behave alike, however they were spelled; two rule files, when their
/// names and texts are. The default is Conway's Life.
#[derive(Clone, Debug)]
pub struct Rule {
    family: Family,
    /// The number of states, not counting marks.
    states: u16,
    marking: Option<Marking>,
    grid: Option<Grid>,
    /// The standard spelling, without marks and grid.
    spelling: Arc<str>,
    file: Option<Arc<RuleFile>>,
    looks: Option<Arc<Looks>>,
}

/// The shape that a rule's cells are meant to have. They are stored by column and row whatever it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Tiling {
    /// Squares.
    #[default]
    Square,
    /// Hexagons, with each row half a cell left of the one above. North-east and south-west are no neighbours.
    Hexagonal,
    /// Triangles, which point up and down by turns.
    Triangular,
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
        Self::plain(Table::life(), table::MOORE, 2, "B3/S23")
    }

    fn plain(table: Table, neighbours: usize, states: u16, spelling: &str) -> Self {
        Self::of(states, Family::Binary { table, odd_table: None, neighbours }, spelling)
    }

    fn cellwise(definition: Definition, tiling: Tiling, spelling: &str) -> Self {
        let (looks, rule) = (definition.looks(), CellwiseRule::new(definition, tiling));
        Self::of(rule.states(), Family::Cellwise(Arc::new(rule)), spelling).with_looks(looks)
    }

    fn margolus(rule: BlockRule, spelling: &str) -> Self {
        Self::of(rule.states(), Family::Margolus(Arc::new(rule)), spelling)
    }

    fn of(states: u16, family: Family, spelling: &str) -> Self {
        Self { family, states, marking: None, grid: None, spelling: spelling.into(), file: None, looks: None }
    }

    /// The rules that can be given by name.
    pub fn named() -> &'static [NamedRule] {
        names::NAMED
    }

    /// The name of this rule, whatever its marks and its grid, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        names::NAMED.iter().find(|named| named.spelling() == &*self.spelling).map(NamedRule::name)
    }

    /// How many states a cell has, from 2 to 256. With marks it is 7 or 26.
    pub fn states(&self) -> u16 {
        self.marking.map_or(self.states, Marking::states)
    }

    /// What a state is for, where the rule says so.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match (&self.family, state) {
            (Family::Cellwise(_) | Family::Margolus(_), _) => self.looks().names.get(&state).map(String::as_str),
            _ if self.marking.is_some() => Some(Marking::state_name(state)),
            (Family::Binary { .. } | Family::Range(_), _) => {
                Some(["dead", "alive", "dying"][usize::from(state.min(2))])
            }
        }
    }

    /// The red, green and blue of a state, where the rule has colours of its own.
    pub fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        self.looks().colours.get(&state).copied()
    }

    /// The text of its rule file, if it has one.
    pub fn file_text(&self) -> Option<&str> {
        Some(&self.file()?.text)
    }

    /// Its rule file from the `@RULE` line on, as it may follow a pattern. A bare table or tree gets the lines it lacks.
    pub fn to_rule_file(&self) -> Option<String> {
        let (text, name) = (self.file_text()?, self.without_grid().to_string());
        if let Some(start) = text.find("@RULE").filter(|_| declared_name(text) == Some(&name)) {
            return Some(format!("{}\n", text[start..].trim()));
        }
        let title = match () {
            () if text.contains("@TABLE") || text.contains("@TREE") => "",
            () if text.contains("num_states") => "@TREE\n",
            () => "@TABLE\n",
        };
        Some(format!("@RULE {name}\n{title}\n{}\n", text.trim()))
    }

    /// Whether its rule file came with a pattern, and so is written with it again.
    pub fn is_inline(&self) -> bool {
        self.file().is_some_and(|file| file.is_inline)
    }

    fn file(&self) -> Option<&RuleFile> {
        self.file.as_deref()
    }

    pub(crate) fn as_cellwise(&self) -> Option<&Arc<CellwiseRule>> {
        if let Family::Cellwise(rule) = &self.family { Some(rule) } else { None }
    }

    /// What a user should be told: a guess in its rule file, or a way in which Golly would treat the rule differently.
    pub fn warnings(&self) -> Vec<String> {
        let causes = match &self.family {
            Family::Binary { .. } => Vec::new(),
            Family::Cellwise(_) | Family::Margolus(_) => {
                self.file().and_then(|file| file.guess.clone()).into_iter().collect()
            }
            Family::Range(_) => range::differences_from_golly(&self.spelling, self.grid()),
        };
        causes.iter().map(|cause| format!("rule \"{}\": {cause}", excerpt(&self.to_string()))).collect()
    }

    /// Whether a cell is born where there are no cells at all. B0 does not count, since its background is not stored.
    pub(crate) fn fills_empty_space(&self) -> bool {
        self.as_cellwise().is_some_and(|rule| rule.fills_empty_space())
    }

    /// Whether it [fills empty space](Self::fills_empty_space) and the grid has no end, so that it cannot run.
    pub(crate) fn fills_endless_space(&self) -> bool {
        self.grid.and_then(|grid| grid.width().and(grid.height())).is_none() && self.fills_empty_space()
    }

    /// The shape of its cells.
    pub fn tiling(&self) -> Tiling {
        match &self.family {
            Family::Binary { neighbours: table::HEXAGONAL, .. } => Tiling::Hexagonal,
            Family::Binary { .. } | Family::Margolus(_) => Tiling::Square,
            Family::Cellwise(rule) => rule.tiling,
            Family::Range(rule) => rule.shape.tiling,
        }
    }

    /// Whether only the four nearest neighbours of a cell count.
    pub fn is_von_neumann(&self) -> bool {
        match &self.family {
            Family::Binary { neighbours, .. } => *neighbours == table::N | table::E | table::S | table::W,
            Family::Cellwise(rule) => rule.is_von_neumann(),
            Family::Range(_) | Family::Margolus(_) => false,
        }
    }

    /// The marks that its cells can carry.
    pub fn marking(&self) -> Option<Marking> {
        self.marking
    }

    /// The same rule with marks, or `None` unless it is a two-state rule of range 1 that needs no file.
    pub fn with_marking(&self, marking: Marking) -> Option<Self> {
        (self.states == 2 && self.abilities().marks).then(|| Self { marking: Some(marking), ..self.clone() })
    }

    /// The rule that the live cells follow.
    pub fn without_marking(&self) -> Self {
        Self { marking: None, ..self.clone() }
    }

    /// The bounded grid, or `None` on the infinite plane.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The same rule on the infinite plane.
    pub fn without_grid(&self) -> Self {
        Self { grid: None, ..self.clone() }
    }

    pub(crate) fn family(&self) -> &Family {
        &self.family
    }

    pub(crate) fn abilities(&self) -> Abilities {
        self.family.abilities()
    }

    /// A bit for each neighbour, in the bit order of `Table`. A cell's mark depends on the marks of these neighbours.
    /// For a rule that is not binary, all eight are set.
    pub(crate) fn neighbours(&self) -> usize {
        if let Family::Binary { neighbours, .. } = self.family { neighbours } else { table::MOORE }
    }

    /// The greatest distance, in columns or rows, at which one cell can affect another in one step.
    pub(crate) fn reach(&self) -> usize {
        match &self.family {
            Family::Binary { .. } | Family::Cellwise(_) | Family::Margolus(_) => 1,
            Family::Range(rule) => rule.shape.reach,
        }
    }

    /// The bit planes that a pattern needs: one for "not dead", and enough for the other states.
    pub(crate) fn planes(&self) -> usize {
        1 + (u16::BITS - (self.states() - 2).leading_zeros()) as usize
    }

    /// Whether objects have apgcodes under this rule. They must have two states, and evolve alike when they are turned
    /// or mirrored.
    pub(crate) fn has_apgcodes(&self) -> bool {
        self.abilities().apgcodes && self.states() == 2 && self.tables()[0].is_isotropic()
    }

    /// The tables of a binary rule, for steps from even and from odd generations. Any other rule gets tables in which
    /// every cell dies.
    ///
    /// Under B0 the empty plane would fill up, so what is stored is the cells that differ from the background.
    pub(crate) fn tables(&self) -> [Table; 2] {
        let Family::Binary { table, odd_table, .. } = &self.family else { return [Table::from_fn(|_| false); 2] };
        let inverted = |cells: usize| cells ^ Table::ALL_ALIVE;
        match (table.get(0), table.get(Table::ALL_ALIVE)) {
            (false, _) => [*table, odd_table.as_deref().copied().unwrap_or(*table)],
            (true, true) => [Table::from_fn(|cells| !table.get(inverted(cells))); 2],
            (true, false) => {
                [Table::from_fn(|cells| !table.get(cells)), Table::from_fn(|cells| table.get(inverted(cells)))]
            }
        }
    }

    /// Whether even and odd generations step differently, as under B0 without S8, or under an alternating or a Margolus rule.
    pub fn alternates(&self) -> bool {
        match &self.family {
            Family::Binary { table, odd_table, .. } => {
                odd_table.is_some() || (table.get(0) && !table.get(Table::ALL_ALIVE))
            }
            Family::Cellwise(_) => false,
            Family::Range(rule) => rule.alternates(),
            Family::Margolus(_) => true,
        }
    }

    /// Whether cells change in blocks of 2x2.
    pub(crate) fn has_blocks(&self) -> bool {
        matches!(self.family, Family::Margolus(_))
    }

    /// Whether a pattern evolves in the same way after a move by odd or even distances along x and y. On triangles the
    /// two distances must have the same parity, and under a Margolus rule both must be even.
    pub(crate) fn allows_move(&self, dx_is_odd: bool, dy_is_odd: bool) -> bool {
        match self.tiling() {
            _ if self.has_blocks() => !dx_is_odd && !dy_is_odd,
            Tiling::Triangular => dx_is_odd == dy_is_odd,
            _ => true,
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        let is_same_family = match (&self.family, &other.family) {
            (
                Family::Binary { table, odd_table, neighbours },
                Family::Binary { table: other_table, odd_table: other_odd, .. },
            ) => {
                (table, odd_table) == (other_table, other_odd)
                    && (self.marking.is_none() || *neighbours == other.neighbours())
            }
            (Family::Cellwise(a), Family::Cellwise(b)) => {
                self.spelling == other.spelling && (Arc::ptr_eq(a, b) || self.to_rule_file() == other.to_rule_file())
            }
            (Family::Range(a), Family::Range(b)) => a == b,
            (Family::Margolus(a), Family::Margolus(b)) => self.spelling == other.spelling && a == b,
            (Family::Binary { .. } | Family::Cellwise(_) | Family::Range(_) | Family::Margolus(_), _) => false,
        };
        is_same_family && (self.states, self.marking, self.grid) == (other.states, other.marking, other.grid)
    }
}

impl Eq for Rule {}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.marking {
            Some(marking) => write!(formatter, "{}{marking}", parse::spelling_before_marks(self))?,
            None => formatter.write_str(&self.spelling)?,
        }
        self.grid.map_or(Ok(()), |grid| write!(formatter, ":{grid}"))
    }
}
