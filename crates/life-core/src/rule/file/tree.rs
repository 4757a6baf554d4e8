//! A rule as a decision tree: each level looks at one cell of the neighbourhood, and the last gives the next state.

use super::at_line;
use crate::text::Line;

/// The column and row of a neighbour.
pub(super) type Offset = (i8, i8);

/// The most entries in all nodes together: 64 MiB of them.
pub(super) const MAX_ENTRIES: usize = 1 << 24;

/// The most entries in a flat table: its index is a `u16`.
const MAX_FLAT: usize = 1 << u16::BITS;

pub(crate) struct RuleTree {
    states: u16,
    /// The cell that each level looks at.
    order: Vec<Offset>,
    /// A node is an entry for each state: where the next node starts, or in the last level the result.
    entries: Vec<u32>,
    /// The first levels as one table, since its index can be worked out for many cells at once.
    flat: Vec<u32>,
    flat_levels: usize,
    /// `flat` as bytes, if it has all the levels. It has its full length, so that a lookup needs no bounds check.
    whole: Option<Box<[u8; MAX_FLAT]>>,
}

impl RuleTree {
    pub(super) fn new(states: u16, order: Vec<Offset>, entries: Vec<u32>, root: u32) -> Result<Self, String> {
        let mut flat = vec![root];
        let mut flat_levels = 0;
        while flat_levels < order.len() && flat.len() * usize::from(states) <= MAX_FLAT {
            flat = flat.iter().flat_map(|&node| &entries[node as usize..][..states.into()]).copied().collect();
            flat_levels += 1;
        }
        let whole = (flat_levels == order.len()).then(|| {
            let mut whole = Box::new([0; MAX_FLAT]);
            whole.iter_mut().zip(&flat).for_each(|(byte, &state)| *byte = state as u8);
            whole
        });
        let tree = Self { states, order, entries, flat, flat_levels, whole };
        if tree.next_state(|_| 0) != 0 {
            return Err("it fills empty space: state 0 among cells of state 0 must stay 0".into());
        }
        Ok(tree)
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn next_state(&self, state_at: impl Fn(Offset) -> u8) -> u8 {
        let (first, rest) = self.order.split_at(self.flat_levels);
        let index = first.iter().fold(0, |index, &cell| index * usize::from(self.states) + usize::from(state_at(cell)));
        rest.iter().fold(self.flat[index], |node, &cell| self.entries[node as usize + usize::from(state_at(cell))])
            as u8
    }

    /// How many cells [`step`](Self::step) takes at a time. It may read so many past the last that it needs.
    pub const BATCH: usize = 64;

    /// Steps rows of `width` cells as if they were one long row. `next[0]` is for the second cell of the second row, and
    /// what comes out for the first and last cell of a row means nothing.
    ///
    /// It takes one level for many cells at a time, so that their lookups do not wait for each other.
    #[inline(always)]
    pub fn step(&self, cells: &[u8], width: usize, next: &mut [u8]) {
        const BATCH: usize = RuleTree::BATCH;

        let (first, rest) = self.order.split_at(self.flat_levels);
        for (batch, next) in next.chunks_mut(BATCH).enumerate() {
            let count = next.len();
            let neighbours =
                |&(dx, dy): &Offset| &cells[batch * BATCH + (dy + 1) as usize * width + (dx + 1) as usize..][..BATCH];
            let mut indices = [0u16; BATCH];
            for cell in first {
                // With a copy, the compiler sees that the indices overlap nothing, and keeps them in registers.
                let mut states = [0; BATCH];
                states.copy_from_slice(neighbours(cell));
                for (index, state) in indices.iter_mut().zip(states) {
                    *index = index.wrapping_mul(self.states).wrapping_add(state.into());
                }
            }
            if let Some(whole) = &self.whole {
                for (next, &index) in next.iter_mut().zip(&indices) {
                    *next = whole[usize::from(index)];
                }
                continue;
            }
            let mut nodes = [0u32; BATCH];
            for (node, &index) in nodes.iter_mut().zip(&indices[..count]) {
                *node = self.flat[usize::from(index)];
            }
            for cell in rest {
                for (node, &state) in nodes[..count].iter_mut().zip(neighbours(cell)) {
                    *node = self.entries[*node as usize + usize::from(state)];
                }
            }
            for (next, &state) in next.iter_mut().zip(&nodes) {
                *next = state as u8;
            }
        }
    }

    /// `@TREE`: three settings, and then a line for each node with its level and entries, children first.
    pub(super) fn parse(lines: &[Line<'_>]) -> Result<Self, String> {
        const ORDER: [Offset; 9] = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

        let setting = |name: &str| {
            let value = lines.iter().find_map(|line| line.text.strip_prefix(name)?.trim_start().strip_prefix('='));
            value.and_then(|value| value.trim().parse::<usize>().ok()).ok_or(format!("its tree does not give {name}"))
        };
        let (states, neighbours) = (setting("num_states")?, setting("num_neighbors")?);
        if !(2..=256).contains(&states) || ![4, 8].contains(&neighbours) {
            return Err("a tree has 2 to 256 states, and 4 or 8 neighbours".into());
        }
        let mut levels: Vec<u32> = Vec::new();
        let mut entries: Vec<u32> = Vec::new();
        for line in lines.iter().filter(|line| !line.text.starts_with("num_")) {
            let numbers: Option<Vec<u32>> = line.text.split_whitespace().map(|word| word.parse().ok()).collect();
            let Some([level @ 1..=9, children @ ..]) = numbers.as_deref().filter(|numbers| numbers.len() == 1 + states)
            else {
                return Err(at_line(line, format_args!("expected a level and {states} numbers")));
            };
            for &child in children {
                entries.push(match level {
                    1 if child < states as u32 => child,
                    1 => return Err(at_line(line, format_args!("there is no state {child}"))),
                    _ if levels.get(child as usize) == Some(&(level - 1)) => child * states as u32,
                    _ => return Err(at_line(line, format_args!("{child} is no earlier node of level {}", level - 1))),
                });
            }
            levels.push(*level);
            if entries.len() > MAX_ENTRIES {
                return Err(format!("its tree has more than {MAX_ENTRIES} entries, which is the limit"));
            }
        }
        if levels.len() != setting("num_nodes")? || levels.last() != Some(&(neighbours as u32 + 1)) {
            return Err("its tree does not have as many nodes as it says, or does not end with the root".into());
        }
        let root = (entries.len() - states) as u32;
        Self::new(states as u16, ORDER[8 - neighbours..].into(), entries, root)
    }
}
