//! How the engines run each family of rules. [`Kernels::new`] is the one place that says so.

use std::sync::Arc;

use super::kernel::layers::{ENVELOPE_PLANES, HISTORY_PLANES};
use super::kernel::{BitKernel, InstructionSet};
use crate::pattern::Pattern;
use crate::rule::cellwise::CellwiseRule;
use crate::rule::margolus::BlockRule;
use crate::rule::range::RangeRule;
use crate::rule::{Family, Marking, Rule};

/// The rules for a step from an even generation and from an odd one, in that order.
pub(super) type CellKernel = [Arc<CellwiseRule>; 2];

/// What the dense engine steps.
#[derive(Clone)]
pub(super) enum DenseKernel {
    /// Bit planes, on the tile engine.
    Bits(Arc<BitKernel>),
    /// A byte for each cell, on the cell engine. A cell's next state depends on itself and its eight neighbours.
    Cells(CellKernel),
    /// A byte for each cell, on the field. A cell's next state depends on a count over a large neighbourhood.
    Range(Arc<RangeRule>),
    /// A byte for each cell, on the field. Cells are stepped in groups of 2x2.
    Margolus(Arc<BlockRule>),
}

/// What a leaf of HashLife holds. The more a cell's step costs, the smaller the squares that are worth remembering.
#[derive(Clone)]
pub(super) enum LeafKernel {
    /// 32x32 cells of plain Life.
    Tile(InstructionSet),
    /// 16x16 cells in up to [`LeafKernel::MAX_PLANES`] bit planes.
    Planes(Arc<BitKernel>),
    /// 4x4 cells of a byte each.
    Bytes(CellKernel),
}

impl LeafKernel {
    pub const MAX_PLANES: usize = 4;
}

pub(super) struct Kernels {
    pub dense: DenseKernel,
    /// `None` where HashLife cannot run.
    pub hashlife: Option<LeafKernel>,
    /// How many planes the patterns have.
    pub planes: usize,
}

impl Kernels {
    /// The kernels that run `pattern` under `rule`. They also run any other pattern that needs the same number of
    /// [planes](planes_for).
    pub fn new(rule: &Rule, pattern: &Pattern, instructions: InstructionSet) -> Self {
        let planes = planes_for(rule, pattern);
        let on_bytes = |kernel: CellKernel| (DenseKernel::Cells(kernel.clone()), Some(LeafKernel::Bytes(kernel)));
        let (dense, hashlife) = match rule.family() {
            // The further marks of Super have too many cases for a circuit.
            Family::Binary { .. } if rule.marking().is_some() && planes > HISTORY_PLANES => {
                on_bytes(CellwiseRule::of_binary(rule))
            }
            Family::Binary { .. } => {
                let bits = Arc::new(BitKernel::new(rule, planes, instructions));
                let leaves = match planes {
                    _ if bits.is_plain_life() => LeafKernel::Tile(instructions),
                    ..=LeafKernel::MAX_PLANES => LeafKernel::Planes(bits.clone()),
                    _ => LeafKernel::Bytes(CellwiseRule::of_binary(rule)),
                };
                (DenseKernel::Bits(bits), Some(leaves))
            }
            Family::Cellwise(rule) => on_bytes([rule.clone(), rule.clone()]),
            Family::Range(rule) => (DenseKernel::Range(rule.clone()), None),
            Family::Margolus(rule) => (DenseKernel::Margolus(rule.clone()), None),
        };
        Self { dense, hashlife: hashlife.filter(|_| rule.abilities().hashlife && rule.grid().is_none()), planes }
    }
}

/// How many bit planes `pattern` needs under `rule`. The envelope is the only mark that arises by itself, so the other
/// marks get planes only if the pattern already has such marks.
pub(super) fn planes_for(rule: &Rule, pattern: &Pattern) -> usize {
    let has_only_history = || pattern.with_states_below(Marking::History.states()) == *pattern;
    match rule.marking() {
        Some(_) if pattern.planes().len() <= ENVELOPE_PLANES => ENVELOPE_PLANES,
        Some(marking) if marking == Marking::History || has_only_history() => HISTORY_PLANES,
        _ => rule.planes(),
    }
}
