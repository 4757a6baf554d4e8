//! Two entries of the catalog, placed at random. Whatever is said of them must hold in a far run.

use proptest::prelude::*;

use super::*;
use crate::catalog::Category;
use crate::testing::seeded;

/// The small entries under Life. Half of the picks grow, since most that can go wrong is in the proofs of growth.
fn any_entry() -> impl Strategy<Value = &'static str> {
    let names = |is_wanted: fn(Category) -> bool| {
        let is_small =
            |document: Document| document.rule == Rule::life() && document.pattern.population() < 130u8.into();
        let entries =
            CatalogEntry::all().iter().filter(|entry| is_wanted(entry.category()) && is_small(entry.document()));
        prop::sample::select(entries.map(CatalogEntry::name).collect::<Vec<_>>())
    };
    prop_oneof![names(|_| true), names(|category| matches!(category, Category::Gun | Category::Puffer))]
}

fn period(motion: &Motion) -> u64 {
    motion.period().to_u64().unwrap()
}

/// A multiple of every period that an analysis gives, and of those of common ash.
fn common_period(analysis: &Analysis) -> u64 {
    let motions = analysis.census.iter().chain(&analysis.emits).map(Tally::motion).chain(&analysis.motion);
    motions.map(period).fold(120, num_integer::lcm)
}

/// Holds an analysis to the universe at its first settled generation and about a million generations on. A puffer's
/// analysis does not list what oscillates elsewhere, so `other_periods` is a multiple of those periods.
fn assert_holds(start: &Document, analysis: &Analysis, other_periods: u64) {
    let Some(first) = analysis.settles_at.as_ref().and_then(Generation::to_u64) else { return };
    let settled = life(after(start, first));
    assert_eq!(settled.pattern.population(), analysis.population);
    let cycle = num_integer::lcm(common_period(analysis), other_periods);
    let cycles = (1u64 << 20).div_ceil(cycle);
    let late = after(&settled, cycles * cycle);
    match (analysis.kind, &analysis.motion) {
        (Kind::Gun | Kind::Puffer, Some(motion)) => {
            let gain = after(&settled, cycle).population() - &analysis.population;
            assert_eq!(late.population(), &analysis.population + &gain * cycles);
            // The growth that is given is that of the smallest phase.
            let least = analysis.growth.unwrap() * cycle / period(motion);
            assert!(gain >= (least * 9 / 10).into() && gain <= (least * 3 / 2).into(), "{gain} against {least}");
        }
        (Kind::Mixed, _) => {
            let places = analysis.census.iter().flat_map(|tally| tally.places_at(&(first + cycles * cycle).into()));
            assert_eq!(late.population(), analysis.population);
            assert!(places.fold(late, |rest, place| rest.difference(&Pattern::filled(&place))).is_empty());
        }
        (_, motion) => {
            let motion = motion.as_ref().unwrap();
            let laps = (cycles * cycle / period(motion)) as i64;
            assert!(late == settled.pattern.translated(&Point::new(laps * motion.shift().0, laps * motion.shift().1)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    #[ignore = "is slow"]
    fn every_claim_about_two_entries_holds_in_a_far_run(
        names in [any_entry(), any_entry()],
        transform in prop::sample::select(vec![Transform::RotateClockwise, Transform::RotateHalf, Transform::FlipLeftRight, Transform::Transpose]),
        (x, y) in prop_oneof![(-150..150i64, -150..150i64), (-3000..3000i64, -3000..3000i64)],
    ) {
        let [first, second] = names.map(|name| CatalogEntry::find(name).unwrap().document().pattern);
        let [one, other] = [&first, &second].map(|cells| common_period(&analyse(&life(cells.clone()), 0)));
        let start = life(first.union(&second.transformed(transform).translated(&Point::new(x, y))));
        assert_holds(&start, &analyse(&start, 5_000), num_integer::lcm(one, other));
    }
}
