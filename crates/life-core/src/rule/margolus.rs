//! Margolus rules: the plane is cut into blocks of 2x2 cells, and each block changes by itself.
//!
//! In an even generation, the top-left cell of a block has an even x and y. In an odd generation both are odd. On a
//! bounded grid they count from the grid's corner.

use super::Rule;

/// The states of a block, in reading order.
pub(crate) type Block = [u8; 4];

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct BlockRule {
    states: u16,
    /// The tables for steps from even and from odd generations. Each gives a block's next states, indexed by the
    /// block's [number](number_of).
    tables: [Vec<Block>; 2],
}

/// A block as a number in base `states`, with the top-left cell as the lowest digit.
pub(super) fn number_of(block: Block, states: u16) -> usize {
    block.iter().rfold(0, |number, &state| number * usize::from(states) + usize::from(state))
}

pub(super) fn block_numbered(number: usize, states: u16) -> Block {
    [0, 1, 2, 3].map(|place| (number / usize::from(states).pow(place) % usize::from(states)) as u8)
}

impl BlockRule {
    /// Fails unless an empty block stays empty, with one exception: a two-state rule may fill empty blocks if it also
    /// empties full ones. As under B0, only the cells that differ from the flashing background are then stored.
    pub(super) fn new(states: u16, table: Vec<Block>) -> Result<Self, String> {
        let tables = match (table[0], states) {
            ([0, 0, 0, 0], _) => [table.clone(), table],
            ([1, 1, 1, 1], 2) if table[15] == [0; 4] => {
                [table.iter().map(|block| block.map(|state| 1 - state)).collect(), table.into_iter().rev().collect()]
            }
            _ => return Err("an empty block must stay empty, or fill up and be empty again a generation later".into()),
        };
        Ok(Self { states, tables })
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    /// Steps rows of `width` cells. `next[0]` is for the second cell of the second row, and what comes out for the first
    /// and last cell of a row means nothing. `first_is_odd` says whether the x and the y of the cell `next[0]` are odd.
    pub fn step(&self, cells: &[u8], width: usize, generation_is_odd: bool, first_is_odd: [bool; 2], next: &mut [u8]) {
        let table = &self.tables[usize::from(generation_is_odd)];
        let [first_column, first_row] = first_is_odd.map(|is_odd| usize::from(is_odd != generation_is_odd));
        for (y, next) in next.chunks_mut(width).enumerate() {
            let row = (y + first_row) % 2;
            for (x, next) in next.iter_mut().enumerate() {
                let column = (x + first_column) % 2;
                let corner = (y + 1 - row) * width + x + 1 - column;
                let block = [0, 1, width, width + 1].map(|place| cells[corner + place]);
                *next = table[number_of(block, self.states)][2 * row + column];
            }
        }
    }
}

/// Parses what follows the `M` of `M0,8,4,…`, or of MCell's `MS,D0;8;4;…`. `None` if the text is no such list.
pub(super) fn rule(text: &str) -> Option<Result<Rule, String>> {
    let list = text.strip_prefix("s,d").unwrap_or(text);
    let numbers: Vec<usize> = list.split([',', ';']).map(|number| number.parse().ok()).collect::<Option<_>>()?;
    if numbers.len() != 16 || numbers.iter().any(|&number| number > 15) {
        return (numbers.len() > 1).then(|| Err("a Margolus rule lists 16 numbers from 0 to 15".into()));
    }
    let spelling = format!("M{}", numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(","));
    let table = numbers.into_iter().map(|number| block_numbered(number, 2)).collect();
    Some(BlockRule::new(2, table).map(|rule| Rule::margolus(rule, &spelling)))
}
