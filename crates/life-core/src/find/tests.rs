use std::collections::BTreeSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;
use crate::isometry::Isometry;
use crate::{Document, Investigation, Point, Symmetry, Universe};

fn run(wanted: Wanted, rule: &Rule, count: Option<usize>) -> Findings {
    let query = Query { count, ..Query::new(wanted, rule.clone()) };
    query.run(EngineSettings::default().with_threads(3), &Cancel::new(), &mut |_| {}).unwrap()
}

fn all(query: PeriodicQuery, rule: &Rule) -> Vec<Find> {
    let findings = run(Wanted::Periodic(query), rule, None);
    assert!(findings.is_exhausted);
    findings.found
}

fn codes(finds: &[Find]) -> Vec<&str> {
    finds.iter().map(|find| find.apgcode.as_deref().unwrap()).collect()
}

/// A plain step on a small grid, which shares no code with the search.
fn step(cells: &Cells, rule: &Rule) -> Cells {
    let (mut grid, [table, _]) = ([[0u8; 10]; 10], rule.tables());
    cells.iter().for_each(|&(x, y, state)| grid[(y + 3) as usize][(x + 3) as usize] = state);
    let next = |(x, y): Place| {
        let at = |dx: i64, dy: i64| grid[(y + 3 + dy) as usize][(x + 3 + dx) as usize];
        let around = (0..9).fold(0, |bits, place| bits << 1 | usize::from(at(place % 3 - 1, place / 3 - 1) == 1));
        let state = match at(0, 0) {
            0 | 1 if table.get(around) => 1,
            0 => 0,
            state => (state + 1) % rule.states() as u8,
        };
        (state != 0).then_some((x, y, state))
    };
    places((4, 4), 1).filter_map(next).collect()
}

/// The same for every place, phase and orientation of a pattern.
fn form(phases: &[Cells], isometries: &[Isometry]) -> Cells {
    phases.iter().flat_map(|cells| isometries.iter().map(|isometry| isometry.standard_image(cells))).min().unwrap()
}

fn moved(cells: &Cells, (dx, dy): Place) -> Cells {
    cells.iter().map(|&(x, y, state)| (x + dx, y + dy, state)).collect()
}

/// The phases and the shift of a pattern that repeats within four generations in the box.
fn orbit(start: Cells, size: Place, rule: &Rule) -> Option<(Vec<Cells>, Place)> {
    let mut phases = vec![start];
    while phases.len() <= 4 {
        let next = step(phases.last()?, rule);
        let shift = (next.first()?.0 - phases[0][0].0, next[0].1 - phases[0][0].1);
        if next == moved(&phases[0], shift) {
            return Some((phases, shift));
        }
        next.iter().all(|&(x, y, _)| is_within((x, y), size, 0)).then(|| phases.push(next))?;
    }
    None
}

/// Compares the search with trying every pattern in the box, and returns how many finds there were.
fn compare_with_brute_force(size: Place, rule: &Rule) -> usize {
    let (states, isometries) = (u64::from(rule.states()), Isometry::kept_by(rule));
    let numbered = |number: u64| {
        let cells =
            (0..).zip(places(size, 0)).map(|(digit, (x, y))| (x, y, (number / states.pow(digit) % states) as u8));
        cells.filter(|cell| cell.2 != 0).collect()
    };
    let orbits: Vec<_> =
        (1..states.pow((size.0 * size.1) as u32)).filter_map(|number| orbit(numbered(number), size, rule)).collect();
    let mut total = 0;
    for (period, shift) in
        (1..=4).flat_map(|period| [(0, 0), (0, 1), (-1, 0), (1, 1), (0, -2)].map(|shift| (period, shift)))
    {
        if shift.1 < -period {
            continue;
        }
        let mirrored =
            |cells: &Cells| BTreeSet::from_iter(cells.iter().map(|&(x, y, state)| (size.0 - 1 - x, y, state)));
        for symmetry in
            [Symmetry::C1, Symmetry::D2].into_iter().filter(|&symmetry| symmetry == Symmetry::C1 || shift.0 == 0)
        {
            let is_symmetric =
                |cells: &Cells| symmetry == Symmetry::C1 || mirrored(cells) == cells.iter().copied().collect();
            let wanted = orbits.iter().filter(|(phases, moves)| {
                (phases.len() as i64, *moves) == (period, shift) && phases.iter().all(is_symmetric)
            });
            let expected: BTreeSet<_> = wanted.map(|(phases, _)| form(phases, &isometries)).collect();
            let query =
                PeriodicQuery { shift, symmetry, ..PeriodicQuery::new(period as u32, size.0 as u32, size.1 as u32) };
            let form_of = |find: &Find| {
                let mut universe = Universe::new(find.pattern.clone(), rule.clone());
                let phase = |_| universe.advance(1).map(|()| universe.pattern().cells(99).unwrap()).unwrap();
                form(&(0..period).map(phase).collect::<Vec<_>>(), &isometries)
            };
            let mut found: Vec<_> = all(query, rule).iter().map(form_of).collect();
            found.sort();
            assert_eq!(found, Vec::from_iter(expected), "{rule} {size:?} period {period} {shift:?} {symmetry}");
            total += found.len();
        }
    }
    total
}

#[test]
fn all_agrees_with_brute_force_under_twenty_random_rules() {
    let (mut random, mut total) = (ChaCha8Rng::seed_from_u64(27), 0);
    for number in 0..20 {
        let neighbourhood = if number % 5 == 3 { "H" } else { "" };
        let shapes = format!("B/S{neighbourhood}").parse::<Rule>().unwrap().neighbour_shapes();
        let mut list = |least: &str, percent: u32| -> String {
            shapes
                .iter()
                .map(|shape| &shape.0[..])
                .filter(|&shape| shape >= least && random.next_u32() % 100 < percent)
                .collect()
        };
        let (states, size) = if number % 4 == 2 { (3, (3, 3)) } else { (2, [(4, 4), (4, 3), (3, 4)][number % 3]) };
        let rule = format!("B{}/S{}/{states}{neighbourhood}", list("2", 30), list("0", 40));
        total += compare_with_brute_force(size, &rule.parse().unwrap());
    }
    assert!(total > 500, "{total}");
}

#[test]
fn all_finds_the_121_strict_still_lifes_of_12_cells() {
    let query = Query {
        count: None,
        max_population: Some(12),
        ..Query::new(Wanted::Periodic(PeriodicQuery::new(1, 10, 10)), Rule::life())
    };
    let findings = query.run(EngineSettings::default(), &Cancel::new(), &mut |_| {}).unwrap();
    let is_strict = |find: &&Find| {
        let analysis =
            Investigation::new(&Document::new(find.pattern.clone(), Rule::life()), EngineSettings::default());
        analysis.conclude(&10.into(), &Cancel::new()).census.iter().map(|tally| tally.count()).sum::<usize>() == 1
    };
    assert!(findings.is_exhausted);
    assert_eq!(
        findings.found.iter().filter(|find| find.pattern.population() == 12u8.into()).filter(is_strict).count(),
        121
    );
}

#[test]
fn dead_ends_lose_no_find() {
    for (period, shift, size, rule) in
        [(2, (0, 0), (5, 7), "B3/S23"), (3, (0, 0), (4, 7), "B34/S34"), (2, (0, 1), (5, 8), "B2-a3/S12")]
    {
        let (query, rule) =
            (PeriodicQuery { shift, ..PeriodicQuery::new(period, size.0, size.1) }, rule.parse().unwrap());
        let remembering = all(query.clone(), &rule);
        // A limit on the population turns the memory of dead ends off.
        let query = Query { count: None, max_population: Some(999), ..Query::new(Wanted::Periodic(query), rule) };
        let plain = query.run(EngineSettings::default(), &Cancel::new(), &mut |_| {}).unwrap();
        assert_eq!(codes(&remembering), codes(&plain.found));
    }
}

#[test]
fn symmetries_and_glide_reflections_give_the_known_objects() {
    let life = Rule::life();
    let glide = |shift, side| PeriodicQuery { shift, is_glide_symmetric: true, ..PeriodicQuery::new(4, side, side) };
    assert_eq!(codes(&all(glide((1, 1), 5), &life)), ["xq4_153"]);
    assert_eq!(codes(&all(glide((-1, 1), 5), &life)), ["xq4_153"]);
    assert_eq!(codes(&all(glide((2, 0), 7), &life))[0], "xq4_6frc");
    let still = |symmetry, side| PeriodicQuery { symmetry, ..PeriodicQuery::new(1, side, side) };
    assert_eq!(codes(&all(still(Symmetry::D8, 4), &life)), ["xs4_33", "xs8_6996"]);
    assert_eq!(codes(&all(still(Symmetry::C4, 3), &life)), ["xs4_252"]);
    assert_eq!(codes(&all(still(Symmetry::D2Diagonal, 3), &life)), ["xs4_252", "xs4_33", "xs5_253", "xs6_356"]);
}

#[test]
fn a_parent_is_listed_once_and_a_garden_of_eden_is_proved() {
    let (life, blinker) = (Rule::life(), Pattern::from_cells([(1, 1), (2, 1), (3, 1)]));
    let parents = run(Wanted::Parent(ParentQuery { margin: 1, ..ParentQuery::new(blinker.clone()) }), &life, None);
    let numbered = |number: u32| Pattern::from_cells(places((5, 3), 0).filter(|(x, y)| number >> (5 * y + x) & 1 == 1));
    let is_parent = |&number: &u32| {
        step(&moved(&numbered(number).cells(99).unwrap(), (-1, 0)), &life) == [(0, 1, 1), (1, 1, 1), (2, 1, 1)]
    };
    let stays_in_sight = |&number: &u32| {
        number & 0b00001_00001_00001 != 0b00001_00001_00001 && number & 0b10000_10000_10000 != 0b10000_10000_10000
    };
    assert!(parents.is_exhausted);
    assert_eq!(parents.found.len(), (0..1 << 15).filter(is_parent).filter(stays_in_sight).count());

    let smallest = run(
        Wanted::Parent(ParentQuery { is_smallest: true, generations: 2, ..ParentQuery::new(blinker.clone()) }),
        &life,
        Some(1),
    );
    assert!(smallest.is_exhausted && smallest.found[0].pattern.population() == 3u8.into());
    let cramped = run(Wanted::Parent(ParentQuery { margin: 0, ..ParentQuery::new(blinker.clone()) }), &life, Some(1));
    assert!(cramped.is_exhausted && cramped.found.is_empty() && !cramped.is_garden_of_eden);
    assert!(run(Wanted::Parent(ParentQuery::new(blinker.clone())), &"B/S".parse().unwrap(), Some(1)).is_garden_of_eden);

    let brain: Rule = "/2/3".parse().unwrap();
    let ship = Pattern::from_states([(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2)]).translated(&Point::new(-70, 9));
    assert_eq!(
        run(Wanted::Parent(ParentQuery { generations: 2, ..ParentQuery::new(ship) }), &brain, Some(1)).found.len(),
        1
    );
}
