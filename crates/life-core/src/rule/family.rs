//! The families of rules, and what each can do.
//!
//! `docs/architecture.md` lists the steps for adding a family.

use std::sync::Arc;

use super::cellwise::CellwiseRule;
use super::margolus::BlockRule;
use super::range::RangeRule;
use super::table::Table;

#[derive(Clone, Debug)]
pub(crate) enum Family {
    /// A cell's next state depends on which of the nine cells around it are alive.
    Binary {
        table: Table,
        /// For an alternating rule, the table for the steps from odd generations.
        odd_table: Option<Arc<Table>>,
        /// A bit for each cell that the rule counts as a neighbour, in the table's bit order.
        neighbours: usize,
    },
    /// A cell's next state depends on the states of those nine cells: rule files, von Neumann's rules and Investigator.
    Cellwise(Arc<CellwiseRule>),
    /// A cell's next state depends on a count over a large neighbourhood: Larger than Life, and triangular rules.
    Range(Arc<RangeRule>),
    /// Blocks of 2x2 cells change as a whole.
    Margolus(Arc<BlockRule>),
}

/// What the program can do with the rules of a family. A single rule may allow less, for example if it has a grid.
pub(crate) struct Abilities {
    pub hashlife: bool,
    /// Whether it runs on shifted and twisted grids. Every family runs on a bounded plane and on a plain torus.
    pub all_grids: bool,
    /// Whether its rules can take the suffixes History, Super and Investigator.
    pub marks: bool,
    /// The analysis can split a pattern into objects and follow spaceships. Otherwise only a repeat of the whole is found.
    pub objects: bool,
    /// Objects have apgcodes, so that soups can be searched.
    pub apgcodes: bool,
}

impl Family {
    pub fn abilities(&self) -> Abilities {
        match self {
            Self::Binary { odd_table, .. } => {
                Abilities { hashlife: true, all_grids: true, marks: true, objects: true, apgcodes: odd_table.is_none() }
            }
            Self::Cellwise(_) => {
                Abilities { hashlife: true, all_grids: true, marks: false, objects: false, apgcodes: false }
            }
            Self::Range(_) | Self::Margolus(_) => {
                Abilities { hashlife: false, all_grids: false, marks: false, objects: false, apgcodes: false }
            }
        }
    }
}
