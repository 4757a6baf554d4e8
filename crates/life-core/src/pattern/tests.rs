//! Tree operations against the same operations on maps of cells.

use proptest::prelude::*;

use super::*;
use crate::engine::oracle::Cells;
use crate::pattern::{Soup, Symmetry};
use crate::rule::Rule;
use crate::testing::{any_pattern, cells_of, seeded};

fn kept(cells: &Cells, keep: impl Fn(&(i64, i64), u8) -> bool) -> Cells {
    cells.iter().filter(|&(place, &state)| keep(place, state)).map(|(&place, &state)| (place, state)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn set_operations_match_those_on_cells(a in any_pattern(255), b in any_pattern(3)) {
        let (under, over) = (cells_of(&a), cells_of(&b));
        prop_assert_eq!(cells_of(&a.union(&b)), under.clone().into_iter().chain(over.clone()).collect::<Cells>());
        prop_assert_eq!(cells_of(&a.difference(&b)), kept(&under, |place, _| !over.contains_key(place)));
        prop_assert_eq!(cells_of(&a.intersection(&b)), kept(&under, |place, _| over.contains_key(place)));
        prop_assert_eq!(a == b, under == over);
        prop_assert!(a.union(&b).difference(&b).union(&a.intersection(&b)) == a);
    }

    #[test]
    fn cropping_keeps_the_cells_of_the_rectangle(a in any_pattern(9), corners in prop::array::uniform4(-150..150i64)) {
        let rect = Rect::spanning(&Point::new(corners[0], corners[1]), &Point::new(corners[2], corners[3]));
        prop_assert_eq!(cells_of(&a.cropped(&rect)), kept(&cells_of(&a), |&(x, y), _| rect.contains(&Point::new(x, y))));
        let filled = Pattern::filled(&rect);
        prop_assert_eq!(filled.bounds(), Some(&rect));
        prop_assert_eq!(BigInt::from(filled.population()), rect.width() * rect.height());
    }

    #[test]
    fn measures_match_the_cells(a in any_pattern(255), states in 2..=256u16) {
        let cells = cells_of(&a);
        let bounds = cells.keys().map(|&(x, y)| Rect::spanning(&Point::new(x, y), &Point::new(x, y))).reduce(|a, b| a.union(&b));
        prop_assert_eq!(a.bounds(), bounds.as_ref());
        prop_assert_eq!(a.population(), cells.len().into());
        prop_assert!(cells.iter().all(|(&(x, y), &state)| a.state_at(&Point::new(x, y)) == state));
        let state = cells.values().next().copied().unwrap_or(1);
        prop_assert_eq!(cells_of(&a.only_state(state)), kept(&cells, |_, other| other == state));
        let rule: Rule = format!("/2/{states}").parse().unwrap();
        prop_assert_eq!(cells_of(&a.fitted_to(&rule)), kept(&cells, |_, state| u16::from(state) < states));
    }

    #[test]
    fn transforms_move_each_cell_and_four_turns_change_nothing(a in any_pattern(5)) {
        type Image = fn(i64, i64) -> (i64, i64);
        let images: [(Transform, Image); 6] = [
            (Transform::RotateClockwise, |x, y| (-y, x)),
            (Transform::RotateAnticlockwise, |x, y| (y, -x)),
            (Transform::RotateHalf, |x, y| (-x, -y)),
            (Transform::FlipLeftRight, |x, y| (-x, y)),
            (Transform::FlipTopBottom, |x, y| (x, -y)),
            (Transform::Transpose, |x, y| (y, x)),
        ];
        for (transform, image) in images {
            let expected: Cells = cells_of(&a).into_iter().map(|((x, y), state)| (image(x, y), state)).collect();
            prop_assert_eq!(cells_of(&a.transformed(transform)), expected);
            prop_assert!((0..4).fold(a.clone(), |cells, _| cells.transformed(transform)) == a);
        }
    }
}

#[test]
fn size_follows_the_cells_and_not_the_distance() {
    let far = Pattern::from_cells([(-(1 << 62), -(1 << 62)), (1 << 62, 1 << 62)]);
    assert_eq!(far.bounds().unwrap().width(), (BigInt::from(1) << 63u8) + 1);
    assert!(far.memory_bytes() < 20_000);

    let square = Pattern::filled(&Rect::spanning(&Point::new(3, 3), &Point::new(1i128 << 100, 1i128 << 100)));
    let holed = square.difference(&Pattern::from_cells([(1 << 40, 77)]));
    assert_eq!(holed.population() + 1u8, BigUint::from((1u128 << 100) - 2).pow(2));
    assert!(holed.memory_bytes() < 200_000);
}

#[test]
fn soups_have_their_density_size_and_symmetry() {
    let soup = |percent, symmetry, rule: &str| {
        Soup::new(201, 150, percent, 7).unwrap().with_symmetry(symmetry).pattern(&rule.parse().unwrap())
    };
    for percent in [0.0, 12.5, 37.0, 100.0] {
        let alive = soup(percent, Symmetry::C1, "Life").tree().population() as f64;
        assert!((alive / (201.0 * 150.0) * 100.0 - percent).abs() < 1.0, "{percent}%");
    }
    let symmetries = [
        (Symmetry::C2, vec![Transform::RotateHalf]),
        (Symmetry::C4, vec![Transform::RotateClockwise]),
        (Symmetry::D2, vec![Transform::FlipLeftRight]),
        (Symmetry::D4, vec![Transform::FlipLeftRight, Transform::FlipTopBottom]),
        (Symmetry::D8, vec![Transform::Transpose, Transform::RotateClockwise]),
    ];
    for (symmetry, transforms) in symmetries {
        let cells = soup(50.0, symmetry, "Life").placed_at(&Point::default());
        assert!(
            transforms.into_iter().all(|transform| cells.transformed(transform).placed_at(&Point::default()) == cells),
            "{symmetry}"
        );
    }
    assert_eq!(soup(100.0, Symmetry::C1, "Life:T31,20").population(), 620u32.into());
}

/// Saved histories store only a soup's recipe.
#[test]
fn a_seed_always_gives_the_same_cells() {
    let mut text = Vec::new();
    crate::document::Document::new(Soup::new(8, 3, 37.0, 1).unwrap().pattern(&Rule::life()), Rule::life())
        .write(&mut text, crate::format::Format::Rle)
        .unwrap();
    assert_eq!(String::from_utf8(text).unwrap().lines().last(), Some("b2obo$o4b2o$ob3obo!"));
}

#[test]
fn debug_shows_the_cells() {
    assert_eq!(format!("{:?}", Pattern::from_states([(4, -1, 1), (5, 0, 2)])), "2 cells in 2x2 at (4, -1)\nO.\n.2");
    let apart = format!("{:?}", Pattern::from_cells([(1, 0), (101, 0)]));
    assert_eq!(apart, "2 cells in 101x1 at (1, 0), from there [(0, 0, 1), (100, 0, 1)]");
}
