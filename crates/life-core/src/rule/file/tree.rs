//! A rule as a decision tree: each level looks at one cell of the neighbourhood, and the last gives the next state.

use super::{at_line, leading_number};
use crate::rule::cellwise::Neighbourhood;
use crate::text::Line;

/// The most entries in all nodes together: 64 MiB of them.
const MAX_ENTRIES: usize = 1 << 24;

pub(in crate::rule) struct RuleTree {
    states: u16,
    /// For each level from the root down, the index of the cell that it reads in the `Neighbourhood`.
    order: &'static [usize],
    /// The nodes one after another, with the root last. A node has an entry for each state: the index at which the
    /// child node starts, or in the last level the resulting state.
    entries: Vec<u32>,
}

impl RuleTree {
    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn order(&self) -> &'static [usize] {
        self.order
    }

    pub fn next_state(&self, cells: Neighbourhood) -> u8 {
        let root = self.entries.len() - usize::from(self.states);
        self.order.iter().fold(root, |node, &place| self.entries[node + usize::from(cells[place])] as usize) as u8
    }

    /// `@TREE`: three settings, and then a line for each node with its level and entries, children first.
    pub(super) fn parse(lines: &[Line<'_>]) -> Result<Self, String> {
        const ORDER: &[usize] = &[0, 2, 6, 8, 1, 3, 5, 7, 4];

        let setting = |name: &str| {
            let value = lines.iter().find_map(|line| line.text.strip_prefix(name)?.trim_start().strip_prefix('='));
            let number = value.and_then(|value| leading_number(value.trim()));
            number.map(|number| number as usize).ok_or(format!("its tree does not give {name}"))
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
        Ok(Self { states: states as u16, order: &ORDER[8 - neighbours..], entries })
    }
}
