//! Triangular, Margolus and alternating rules, and MCell's games, against plain readings of their definitions.

use super::*;
use crate::document::Document;

/// The state of the cell that is so many columns and rows from the one that is being computed.
type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

const MOORE: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const VON_NEUMANN: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// Runs a soup in every engine. `next` gets a cell's place, the generation and its surroundings.
fn check(rule: &Rule, next: impl Fn((i64, i64), u64, Around<'_>) -> u8) {
    const REACH: i64 = 2;
    let state = |x: i64, y: i64| {
        ((x * 73 + y * 151 + x * y * 37 + x * x * 11).rem_euclid(257) % i64::from(rule.states())) as u8
    };
    let square = |half: i64| (-half..half).flat_map(move |x| (-half..half).map(move |y| (x, y)));
    let first: Cells = square(9).map(|(x, y)| ((x, y), state(x, y))).filter(|&(_, state)| state > 0).collect();
    let mut cells = first.clone();
    for generation in 0..8 {
        let after =
            |(x, y): (i64, i64)| next((x, y), generation, &|dx, dy| cells.get(&(x + dx, y + dy)).copied().unwrap_or(0));
        cells = square(9 + 8 * REACH).map(|place| (place, after(place))).filter(|&(_, state)| state > 0).collect();
    }
    assert!(cells != first && !cells.is_empty(), "{rule} shows nothing");
    for engine in [None, Some(Engine::Tiles), Some(Engine::HashLife)] {
        let mut universe =
            Document::new(pattern_of(&first), rule.clone()).universe().with_settings(settings(engine, 2));
        [3u64, 1, 4].into_iter().for_each(|generations| universe.advance(generations).unwrap());
        assert_eq!(cells_of(&universe.pattern()), cells, "{rule} with {engine:?}");
    }
}

fn count(around: Around<'_>, places: &[(i64, i64)], state: u8) -> usize {
    places.iter().filter(|&&(dx, dy)| around(dx, dy) == state).count()
}

/// A live cell that does not survive goes through the further states before it is dead.
fn aged(state: u8, states: u8, is_born: bool, survives: bool) -> u8 {
    match state {
        0 => is_born.into(),
        1 if survives => 1,
        _ => (state + 1) % states,
    }
}

/// The cell (0, 0) points down. The corners count columns in halves of a triangle's side.
fn corners((x, y): (i64, i64)) -> [(i64, i64); 3] {
    let (base, tip) = if (x + y) % 2 == 0 { (y, y + 1) } else { (y + 1, y) };
    [(x - 1, base), (x + 1, base), (x, tip)]
}

#[test]
fn a_triangle_counts_the_triangles_that_share_a_corner_or_an_edge() {
    let rules = [
        ("B45/S34XL", &[1, 2][..], &[4, 5][..], &[3, 4, 10][..], 2),
        ("B1/S12LE", &[2], &[1], &[1, 2], 2),
        ("B36/S12LV", &[1], &[3, 6], &[1, 2], 2),
        ("345/34/4L", &[1, 2], &[3, 4], &[3, 4, 5], 4),
    ];
    for (rule, shared_corners, births, survivals, states) in rules {
        check(&rule.parse().unwrap(), |(x, y), _, around| {
            let shared = |&(dx, dy): &(i64, i64)| {
                corners((x + dx, y + dy)).iter().filter(|corner| corners((x, y)).contains(corner)).count()
            };
            let near = (-2..=2).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
            let alive = count(around, &Vec::from_iter(near.filter(|place| shared_corners.contains(&shared(place)))), 1);
            aged(around(0, 0), states, births.contains(&alive), survivals.contains(&alive))
        });
    }
}

/// The next state of a cell, from the next states of its block in reading order.
fn in_block((x, y): (i64, i64), generation: u64, around: Around<'_>, next: impl Fn([u8; 4]) -> [u8; 4]) -> u8 {
    let [column, row] = [x, y].map(|along| (along + generation as i64) & 1);
    next([0, 1, 2, 3].map(|place| around(place % 2 - column, place / 2 - row)))[(2 * row + column) as usize]
}

fn by_number(block: [u8; 4], numbers: [u8; 16]) -> [u8; 4] {
    let number = numbers[usize::from(block[0] + 2 * block[1] + 4 * block[2] + 8 * block[3])];
    [0, 1, 2, 3].map(|place| number >> place & 1)
}

#[test]
fn a_margolus_rule_replaces_blocks_that_shift_in_every_generation() {
    let numbers = [0, 2, 8, 3, 1, 5, 9, 7, 4, 6, 10, 14, 12, 11, 13, 15];
    let rule = format!("M{}", numbers.map(|number| number.to_string()).join(","));
    check(&rule.parse().unwrap(), |place, generation, around| {
        in_block(place, generation, around, |block| by_number(block, numbers))
    });

    // The background of Critters is alive in odd generations, and the cells that differ from it are kept.
    let critters = [15, 14, 13, 3, 11, 5, 6, 1, 7, 9, 10, 2, 12, 4, 8, 0];
    check(&"Critters".parse().unwrap(), |place, generation, around| {
        let background = (generation % 2) as u8;
        in_block(place, generation, &|dx, dy| around(dx, dy) ^ background, |block| by_number(block, critters))
            ^ background
            ^ 1
    });
}

#[test]
fn a_margolus_table_takes_its_first_line_that_matches() {
    let table = "@RULE Fall\n@TABLE\nn_states:3\nneighborhood:Margolus\nsymmetries:reflect_horizontal\n\
        var b={0,1,2}\nvar c={1,2}\n1,1,0,0 : 0,0,2,2\nc,0,0,b : 0,0,c,b\n";
    check(&Rule::from_file("Fall", table).unwrap(), |place, generation, around| {
        in_block(place, generation, around, |block| match block {
            [1, 1, 0, 0] => [0, 0, 2, 2],
            [c @ (1 | 2), 0, 0, b] => [0, 0, c, b],
            [0, c @ (1 | 2), b, 0] => [0, 0, b, c],
            same => same,
        })
    });
}

#[test]
fn alternating_rules_take_turns() {
    check(&"B3/S23|B26/S1".parse().unwrap(), |_, generation, around| {
        let alive = count(around, &MOORE, 1);
        let (is_born, survives) = if generation % 2 == 0 {
            (alive == 3, alive == 2 || alive == 3)
        } else {
            (alive == 2 || alive == 6, alive == 1)
        };
        aged(around(0, 0), 2, is_born, survives)
    });
}

fn mcell(game: &str, rule: &str, cells: &str) -> Rule {
    format!("#MCell 4.20\n#GAME {game}\n#RULE {rule}\n#L {cells}").parse::<Document>().unwrap().rule
}

#[test]
fn mcells_weighted_games_add_up_weights() {
    let rule = mcell("Weighted Life", "NW3,NN2,NE0,WW-1,ME1,EE2,SW1,SS4,SE1,HI4,RS0,RS3,RS5,RB2,RB6", "A");
    check(&rule, |_, _, around| {
        let weights = [3, 2, 0, -1, 1, 2, 1, 4, 1];
        let sum: i64 = (0..9).filter(|at| around(at % 3 - 1, at / 3 - 1) == 1).map(|at| weights[at as usize]).sum();
        aged(around(0, 0), 4, [2, 6].contains(&sum), [0, 3, 5].contains(&sum.max(0)))
    });
    let rule = mcell("Weighted Generations", "C4,SW0;2;1;0,PW1;2;1;3;1;0;1;2,RS4;5;6,RB3;4;7", "A");
    check(&rule, |_, _, around| {
        let weights = [1, 2, 1, 3, 0, 1, 0, 1, 2];
        let sum: i64 =
            (0..9).map(|at| weights[at as usize] * [0, 2, 1, 0][usize::from(around(at % 3 - 1, at / 3 - 1))]).sum();
        aged(around(0, 0), 4, [3, 4, 7].contains(&sum), [4, 5, 6].contains(&sum))
    });
}

#[test]
fn mcells_tables_look_the_next_state_up() {
    let next = [
        [0, 0, 1, 2, 0, 3, 0, 0, 1, 0],
        [2, 1, 1, 0, 3, 0, 0, 2, 0, 1],
        [0, 3, 2, 2, 1, 0, 0, 0, 0, 0],
        [1, 0, 3, 0, 2, 2, 0, 0, 0, 0],
    ];
    let listed = next.concat().iter().map(u8::to_string).collect::<Vec<_>>().join(",");
    check(&mcell("Rules table", &format!("1,1,1,{listed}"), "A"), |_, _, around| {
        let nine = [&MOORE[..], &[(0, 0)]].concat();
        next[usize::from(around(0, 0))][count(around, &nine, 1) + count(around, &nine, 3)]
    });
    check(&mcell("Rules table", &format!("2,0,0,{listed}"), "A"), |_, _, around| {
        next[usize::from(around(0, 0))][count(around, &VON_NEUMANN, 1)]
    });

    let digits: Vec<u8> = (0..243u32).map(|number| (number * number / 7 % 3) as u8).collect();
    let rule = mcell("Neumann binary", &format!("3{}", String::from_iter(digits.iter().map(u8::to_string))), "A");
    check(&rule, |_, _, around| {
        digits[VON_NEUMANN
            .iter()
            .fold(usize::from(around(0, 0)), |number, &(dx, dy)| 3 * number + usize::from(around(dx, dy)))]
    });

    check(&mcell("General binary", "C3,NM,S20a100b136a,Ba3b12a40b", "A"), |_, _, around| {
        let number: usize =
            (0..).zip(MOORE).filter(|&(_, (dx, dy))| around(dx, dy) == 1).map(|(bit, _)| 1 << bit).sum();
        aged(around(0, 0), 3, matches!(number, 1..4 | 16..56), (20..120).contains(&number))
    });
}

#[test]
fn mcells_cyclic_cells_follow_their_neighbours() {
    for (rule, places, threshold, states) in [("R1/T3/C3/NM", &MOORE[..], 3, 3), ("R1/T1/C5/NN", &VON_NEUMANN, 1, 5)] {
        check(&mcell("Cyclic CA", rule, "A"), |_, _, around| {
            let next = (around(0, 0) + 1) % states;
            if count(around, places, next) >= threshold { next } else { around(0, 0) }
        });
    }
    let range_2: Vec<_> = (0..25).map(|at| (at % 5 - 2, at / 5 - 2)).collect();
    check(&mcell("Cyclic CA", "R2/T3/C4/NM/GH", "A"), |_, _, around| {
        aged(around(0, 0), 4, count(around, &range_2, 1) >= 3, false)
    });
}

#[test]
fn mcells_margolus_blocks_stop_at_walls() {
    let numbers = [0, 8, 4, 3, 2, 5, 9, 7, 1, 6, 10, 11, 12, 13, 14, 15];
    for cells in ["A", "AB"] {
        check(&mcell("Margolus", "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", cells), |place, generation, around| {
            in_block(
                place,
                generation,
                around,
                |block| if block.contains(&2) { block } else { by_number(block, numbers) },
            )
        });
    }
}
