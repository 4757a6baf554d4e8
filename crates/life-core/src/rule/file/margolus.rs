//! A `@TABLE` with the neighbourhood `Margolus`, whose lines have four states before and four after.

use super::table::{Symmetry, Table};
use crate::rule::margolus::{Block, BlockRule, block_numbered, number_of};

const MAX_STATES: u16 = 32;
/// The most blocks that all lines together may stand for, with their variables and symmetries expanded.
const MAX_BLOCKS: usize = 1 << 27;

/// The orders in which a symmetry reads the four places of a block.
fn orders(symmetry: Symmetry) -> Vec<Block> {
    const TURNS: [Block; 4] = [[0, 1, 2, 3], [2, 0, 3, 1], [3, 2, 1, 0], [1, 3, 0, 2]];
    let mirrored = |[a, b, c, d]: Block| [b, a, d, c];
    match symmetry {
        Symmetry::Ring { turns, is_mirrored } => {
            let turned = TURNS.into_iter().step_by(4 / turns);
            turned.clone().chain(turned.map(mirrored).filter(|_| is_mirrored)).collect()
        }
        Symmetry::UpsideDown => vec![TURNS[0], [2, 3, 0, 1]],
        Symmetry::Permute => {
            let all = (0..256).map(|number| block_numbered(number, 4)).map(|[a, b, c, d]| [d, c, b, a]);
            all.filter(|order| (0..4).all(|place| order.contains(&place))).collect()
        }
    }
}

/// Builds the rule from a table. Each block follows the first line that matches it, and stays as it is if no line does.
pub(super) fn from_table(table: &Table) -> Result<BlockRule, String> {
    if table.states > MAX_STATES {
        return Err(format!("a Margolus table has at most {MAX_STATES} states"));
    }
    let mut next: Vec<Option<Block>> = vec![None; usize::from(table.states).pow(4)];
    let (orders, mut written_out) = (orders(table.symmetry), 0);
    for line in &table.transitions {
        let [.., a, b, c, _, _] = line.inputs;
        if a.max(b).max(c) >= table.states {
            return Err("each result must be a state, or a variable that its line has before".into());
        }
        let after = [a as u8, b as u8, c as u8, line.output];
        let choices =
            [0, 1, 2, 3].map(|place| table.sets[usize::from(line.inputs[place])].states().collect::<Vec<_>>());
        let count: usize = choices.iter().map(Vec::len).product();
        written_out += count * orders.len();
        if written_out > MAX_BLOCKS {
            return Err(format!("its lines stand for more than {MAX_BLOCKS} blocks, which is the limit"));
        }
        for order in &orders {
            let in_order = |block: Block| order.map(|place| block[usize::from(place)]);
            for mut choice in 0..count {
                let before = choices.each_ref().map(|states| {
                    let state = states[choice % states.len()];
                    choice /= states.len();
                    state as u8
                });
                next[number_of(in_order(before), table.states)].get_or_insert(in_order(after));
            }
        }
    }
    let blocks =
        next.into_iter().enumerate().map(|(number, block)| block.unwrap_or(block_numbered(number, table.states)));
    BlockRule::new(table.states, blocks.collect())
}
