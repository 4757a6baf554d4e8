//! Finding the first transition of a table that matches a neighbourhood.
//!
//! For each input and each state there is a row of bits, one for each transition that accepts the state at that input.
//! The transitions that match are the AND of one row for each cell. Symmetries are never written out: the neighbourhood is
//! turned and mirrored instead.

use super::table::{SetId, Symmetry, Table};
use crate::pattern::set_bits;
use crate::rule::cellwise::{CENTRE, Neighbourhood};

pub(in crate::rule) struct Matcher {
    table: Table,
    /// The rows of bits, by input and then by state. Under `permute` all neighbours share input 1, which accepts a
    /// state if any neighbour's input does.
    rows: Vec<u64>,
    words_in_a_row: usize,
}

impl Matcher {
    pub(super) fn new(table: Table) -> Self {
        let (states, inputs) = (usize::from(table.states), 1 + table.ring.len());
        let words_in_a_row = table.transitions.len().div_ceil(64);
        let mut rows = vec![0; inputs * states * words_in_a_row];
        for (word, transitions) in table.transitions.chunks(64).enumerate() {
            for input in 0..inputs {
                let mut sets: Vec<(SetId, usize)> =
                    transitions.iter().map(|line| line.inputs[input]).zip(0..).collect();
                sets.sort_unstable();
                let row_input = if table.symmetry == Symmetry::Permute { input.min(1) } else { input };
                for same_set in sets.chunk_by(|a, b| a.0 == b.0) {
                    let bits: u64 = same_set.iter().map(|(_, bit)| 1 << bit).sum();
                    for state in table.sets[same_set[0].0 as usize].states() {
                        rows[(row_input * states + state) * words_in_a_row + word] |= bits;
                    }
                }
            }
        }
        Self { table, rows, words_in_a_row }
    }

    pub fn states(&self) -> u16 {
        self.table.states
    }

    pub fn ring(&self) -> &'static [usize] {
        self.table.ring
    }

    /// Whether two states of the neighbour at `place` are sure to match the same transitions.
    pub fn are_alike(&self, place: usize, states: [u8; 2]) -> bool {
        let is_alike_at = |input: usize| {
            let [first, second] = states.map(|state| &self.rows[self.row_start(input, state)..][..self.words_in_a_row]);
            first == second
        };
        let mut inputs = (1..).zip(self.ring());
        match self.table.symmetry {
            Symmetry::Ring { turns: 1, is_mirrored: false } => {
                inputs.all(|(input, &own)| own != place || is_alike_at(input))
            }
            Symmetry::Ring { .. } => inputs.all(|(input, _)| is_alike_at(input)),
            Symmetry::UpsideDown | Symmetry::Permute => false,
        }
    }

    fn row_start(&self, input: usize, state: u8) -> usize {
        (input * usize::from(self.states()) + usize::from(state)) * self.words_in_a_row
    }

    pub fn next_state(&self, cells: Neighbourhood) -> u8 {
        let mut ring = [0; 8];
        let ring = &mut ring[..self.ring().len()];
        ring.iter_mut().zip(self.ring()).for_each(|(state, &place)| *state = cells[place]);
        let first = match self.table.symmetry {
            Symmetry::Ring { turns, is_mirrored } => self.first_in_any_view(cells[CENTRE], ring, turns, is_mirrored),
            Symmetry::UpsideDown => unreachable!("only Margolus tables have this symmetry"),
            Symmetry::Permute => self.first_in_any_order(cells[CENTRE], ring),
        };
        first.map_or(cells[CENTRE], |first| self.table.transitions[first].output)
    }

    /// The indices, in order, of the transitions before `end` that accept every pair of input and state in `states`. Up
    /// to 63 matches from `end` on may follow, since whole words are scanned.
    fn matches(&self, states: impl Iterator<Item = (usize, u8)>, end: usize) -> impl Iterator<Item = usize> {
        let mut starts = [0; 9];
        let mut count = 0;
        for (input, state) in states {
            starts[count] = self.row_start(input, state);
            count += 1;
        }
        (0..end.div_ceil(64)).flat_map(move |word| {
            let bits = starts[..count].iter().fold(u64::MAX, |bits, start| bits & self.rows[start + word]);
            set_bits(bits).map(move |bit| 64 * word + bit)
        })
    }

    fn first_in_any_view(&self, centre: u8, ring: &mut [u8], turns: usize, is_mirrored: bool) -> Option<usize> {
        let count = self.table.transitions.len();
        let mut first = count;
        for _ in 0..=usize::from(is_mirrored) {
            for _ in 0..turns {
                let states = [centre].into_iter().chain(ring.iter().copied()).enumerate();
                first = self.matches(states, first).next().map_or(first, |found| found.min(first));
                ring.rotate_left(ring.len() / turns);
            }
            ring[1..].reverse();
        }
        (first < count).then_some(first)
    }

    fn first_in_any_order(&self, centre: u8, ring: &mut [u8]) -> Option<usize> {
        ring.sort_unstable();
        let groups: Vec<&[u8]> = ring.chunk_by(|a, b| a == b).collect();
        let states = [(0, centre)].into_iter().chain(groups.iter().map(|group| (1, group[0])));
        self.matches(states, self.table.transitions.len())
            .find(|&candidate| self.fits_in_some_order(candidate, &groups))
    }

    /// Whether each neighbour can be matched with a different input of the transition. `groups` holds the neighbours,
    /// grouped by state. By Hall's marriage theorem a matching exists if, for every set of states, at least as many
    /// inputs accept one of those states as there are neighbours in them.
    fn fits_in_some_order(&self, transition: usize, groups: &[&[u8]]) -> bool {
        let inputs = &self.table.transitions[transition].inputs[1..=self.ring().len()];
        let mut accepting = [0u8; 8];
        for (bits, group) in accepting.iter_mut().zip(groups) {
            let accepts = |set: &SetId| self.table.sets[*set as usize].contains(group[0]);
            *bits = inputs.iter().fold(0, |bits, set| 2 * bits + u8::from(accepts(set)));
        }
        (1..1 << groups.len()).all(|choice| {
            let inputs = set_bits(choice).fold(0, |inputs, group| inputs | accepting[group]);
            inputs.count_ones() as usize >= set_bits(choice).map(|group| groups[group].len()).sum()
        })
    }
}
