//! The families of rules, and what each can do.
//!
//! `docs/architecture.md` lists the steps for adding a family.

use std::sync::Arc;

use super::cellwise::CellwiseRule;
use super::range::RangeRule;
use super::table::Table;

#[derive(Clone, Debug)]
pub(crate) enum Family {
    /// A cell's next state depends on which of the nine cells around it are alive.
    Binary {
        table: Table,
        /// The cells that the rule calls neighbours, as a neighbourhood of the table.
        neighbours: usize,
    },
    /// A cell's next state depends on the states of those nine cells: rule files, von Neumann's rules and Investigator.
    Cellwise(Arc<CellwiseRule>),
    /// A cell's next state depends on a count over a large neighbourhood: Larger than Life.
    Range(Arc<RangeRule>),
}

/// What the program can do with the rules of a family. A single rule may allow less, for example if it has a grid.
pub(crate) struct Abilities {
    pub hashlife: bool,
    /// Shifted and twisted grids. Every family runs on a bounded plane and on a plain torus.
    pub all_grids: bool,
    /// History, Super and Investigator.
    pub marks: bool,
    /// The analysis can split a pattern into objects and follow spaceships. Otherwise only a repeat of the whole is found.
    pub objects: bool,
    /// Objects have apgcodes, so that soups can be searched.
    pub apgcodes: bool,
}

impl Family {
    pub fn abilities(&self) -> Abilities {
        match self {
            Self::Binary { .. } => {
                Abilities { hashlife: true, all_grids: true, marks: true, objects: true, apgcodes: true }
            }
            Self::Cellwise(_) => {
                Abilities { hashlife: true, all_grids: true, marks: false, objects: false, apgcodes: false }
            }
            Self::Range(_) => {
                Abilities { hashlife: false, all_grids: false, marks: false, objects: false, apgcodes: false }
            }
        }
    }
}
