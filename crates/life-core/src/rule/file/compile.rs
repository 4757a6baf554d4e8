//! From a table to a tree, by the subset construction.
//!
//! A node stands for the transitions that can still match after some cells have been looked at, and equal lists share a
//! node. Under `permute` a transition is listed with the inputs that no neighbour has filled yet, so its orders are
//! never written out.

use rustc_hash::FxHashMap;

use super::table::{MAX_TRANSITIONS, SetId, Symmetry, Table, Transition};
use super::tree::{MAX_ENTRIES, RuleTree};

/// How often a candidate may be looked at: a few seconds.
const MAX_WORK: usize = 200_000_000;
/// For all lists of candidates together.
const MAX_LISTED_BYTES: usize = 256 << 20;

/// A transition that can still match.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Candidate {
    transition: u32,
    /// A bit for each input that is still to be filled.
    open: u16,
}

struct Compiler<'a> {
    table: &'a Table,
    /// They end with one for each state that keeps it, and then with one that gives each state whatever the cells.
    transitions: Vec<Transition>,
    /// For each, a bit for each input that any state fills.
    wildcards: Vec<u16>,
    node_of: FxHashMap<Vec<Candidate>, u32>,
    /// By level, since the entries of the last mean something else.
    distinct: FxHashMap<(bool, Vec<u32>), u32>,
    entries: Vec<u32>,
    work: usize,
    listed: usize,
}

pub(super) fn tree(table: &Table) -> Result<RuleTree, String> {
    let cells = 1 + table.ring.len();
    let mut transitions = images(table)?;
    let anything = |centre: SetId, output: u16| {
        let mut inputs = vec![table.all_states(); cells];
        inputs[0] = centre;
        Transition { inputs, output: output as u8 }
    };
    transitions.extend((0..table.states).map(|state| anything(state.into(), state)));
    let all =
        (0..transitions.len() as u32).map(|transition| Candidate { transition, open: (1 << cells) - 1 }).collect();
    transitions.extend((0..table.states).map(|state| anything(table.all_states(), state)));

    let wildcards = |transition: &Transition| {
        transition.inputs.iter().rfold(0, |bits, &set| 2 * bits + u16::from(set == table.all_states()))
    };
    let mut compiler = Compiler {
        table,
        wildcards: transitions.iter().map(wildcards).collect(),
        transitions,
        node_of: FxHashMap::default(),
        distinct: FxHashMap::default(),
        entries: Vec::new(),
        work: 0,
        listed: 0,
    };
    let root = compiler.node(all, 0)?;
    RuleTree::new(table.states, [&[(0, 0)], table.ring].concat(), compiler.entries, root)
}

/// The transitions with all their turns and mirror images.
fn images(table: &Table) -> Result<Vec<Transition>, String> {
    let Symmetry::Ring { turns, is_mirrored } = table.symmetry else { return Ok(table.transitions.clone()) };
    let count = table.ring.len();
    let mut all = Vec::new();
    for Transition { inputs, output } in &table.transitions {
        let mut images = Vec::new();
        for first in (0..count).step_by(count / turns) {
            for step in [1, count - 1].into_iter().take(1 + usize::from(is_mirrored)) {
                let ring = (0..count).map(|at| inputs[1 + (first + at * step) % count]);
                images.push(Transition { inputs: [inputs[0]].into_iter().chain(ring).collect(), output: *output });
            }
        }
        images.sort_unstable();
        images.dedup();
        all.extend(images);
        if all.len() > MAX_TRANSITIONS {
            return Err(format!(
                "with its symmetries the table has more than {MAX_TRANSITIONS} transitions, which is the limit"
            ));
        }
    }
    Ok(all)
}

impl Compiler<'_> {
    /// Where the node starts that looks at cell number `level`; past the last cell, the result.
    fn node(&mut self, candidates: Vec<Candidate>, level: usize) -> Result<u32, String> {
        if level > self.table.ring.len() {
            return Ok(self.transitions[candidates[0].transition as usize].output.into());
        }
        if let Some(&node) = self.node_of.get(&candidates) {
            return Ok(node);
        }
        let inputs_tried = if self.table.symmetry == Symmetry::Permute { self.table.ring.len() } else { 1 };
        self.work += candidates.len() * usize::from(self.table.states) * inputs_tried;
        self.listed += size_of_val(&candidates[..]) + size_of::<Vec<Candidate>>();
        if self.work > MAX_WORK || self.listed > MAX_LISTED_BYTES || self.entries.len() > MAX_ENTRIES {
            return Err(format!(
                "its table is too intricate: the limits are {MAX_ENTRIES} entries in its tree, and {MAX_WORK} steps and {} MiB to find them",
                MAX_LISTED_BYTES >> 20
            ));
        }
        let children =
            (0..self.table.states.into()).map(|state| self.node(self.after(&candidates, level, state), level + 1));
        let children: Vec<u32> = children.collect::<Result<_, _>>()?;
        let node =
            *self.distinct.entry((level == self.table.ring.len(), children)).or_insert_with_key(|(_, children)| {
                self.entries.extend(children);
                (self.entries.len() - children.len()) as u32
            });
        self.node_of.insert(candidates, node);
        Ok(node)
    }

    /// The candidates that are left once cell number `level` is seen to be in `state`.
    fn after(&self, candidates: &[Candidate], level: usize, state: usize) -> Vec<Candidate> {
        let is_any_order = self.table.symmetry == Symmetry::Permute && level > 0;
        let mut left = Vec::new();
        for &Candidate { transition, open } in candidates {
            let Transition { inputs, output } = &self.transitions[transition as usize];
            let is_open = |input: &usize| open >> input & 1 == 1;
            for input in if is_any_order { 1..inputs.len() } else { level..level + 1 }.filter(is_open) {
                // Of equal inputs, the first is filled.
                let has_twin =
                    is_any_order && (1..input).filter(is_open).any(|earlier| inputs[earlier] == inputs[input]);
                if has_twin || !self.table.sets[inputs[input] as usize][state] {
                    continue;
                }
                let open = open & !(1 << input);
                if open & !self.wildcards[transition as usize] != 0 {
                    left.push(Candidate { transition, open });
                    continue;
                }
                // It is sure to match, so nothing after it matters, and of itself only the result.
                let constant = self.transitions.len() - usize::from(self.table.states) + usize::from(*output);
                left.retain(|earlier| earlier.transition != transition);
                left.sort_unstable();
                left.dedup();
                left.push(Candidate { transition: constant as u32, open: (1 << inputs.len()) - (2 << level) });
                return left;
            }
        }
        unreachable!("the last candidate is sure to match")
    }
}
