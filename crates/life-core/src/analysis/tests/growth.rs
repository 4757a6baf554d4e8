//! Guns, puffers and what grows faster.

use std::time::Duration;

use super::*;

fn entry(name: &str) -> Document {
    CatalogEntry::find(name).unwrap().document()
}

fn emitted(analysis: &Analysis) -> Vec<(&str, usize)> {
    analysis.emits.iter().map(|tally| (tally.apgcode().unwrap(), tally.count())).collect()
}

#[test]
fn the_catalogs_puffers_have_their_known_periods_and_grow_as_is_said() {
    let known = [
        ("puffer-train", 140, 70),
        ("first-puffer", 128, 64),
        ("space-rake", 20, 10),
        ("backrake", 8, 4),
        ("blinker-puffer", 8, 4),
        ("pufferfish", 12, 6),
        ("ten-cell-growth", 288, 24),
        ("noahs-ark", 1344, 112),
    ];
    for (name, period, distance) in known {
        let analysis = analyse(&entry(name), 100_000);
        let motion = analysis.motion.as_ref().unwrap();
        let moved = motion.shift().0.abs().max(motion.shift().1.abs());
        assert_eq!((analysis.kind, motion.period(), moved), (Kind::Puffer, &period.into(), distance), "{name}");
        let start = analysis.settles_at.as_ref().unwrap().to_u64().unwrap();
        let gained = after(&entry(name), start + 24 * period).population() - &analysis.population;
        assert!(
            gained >= (24 * analysis.growth.unwrap()).into() && gained < (26 * analysis.growth.unwrap()).into(),
            "{name}"
        );
    }
}

#[test]
fn guns_and_puffers_say_what_they_make() {
    assert_eq!(emitted(&analyse(&entry("gosper-glider-gun"), 1000)), [("xq4_153", 1)]);
    assert_eq!(emitted(&analyse(&entry("space-rake"), 10_000)), [("xq4_153", 1)]);
    assert_eq!(emitted(&analyse(&entry("ten-cell-growth"), 10_000)), [("xs4_33", 8)]);
}

#[test]
fn a_puffer_that_will_hit_something_or_has_a_twin_is_not_one() {
    let rake = entry("space-rake").pattern;
    let with_a_wall_ahead = rake.union(&at(BLOCK, 3_000_000, 0));
    assert_eq!(analyse(&life(with_a_wall_ahead), 5_000).kind, Kind::Unknown);
    let fish = entry("pufferfish").pattern;
    let twins = fish.union(&fish.transformed(Transform::FlipTopBottom).translated(&Point::new(0, 100)));
    assert!(analyse(&life(twins), 5_000).reason.unwrap().contains("2 sources"));
}

#[test]
fn a_puffer_is_not_one_beside_a_gun_or_before_a_stream_is_hit() {
    let gun = entry("gosper-glider-gun").pattern;
    let in_the_corner = |name: &str| entry(name).pattern.placed_at(&Point::default());
    // The switch engine reaches the gun's stream near generation 900,000.
    let westward = gun.transformed(Transform::FlipLeftRight).placed_at(&Point::new(965, -150_000));
    let doomed = in_the_corner("ten-cell-growth").union(&westward);
    assert_eq!(analyse(&life(doomed), 20_000).kind, Kind::Unknown);

    let beside_a_gun = in_the_corner("pufferfish").union(&gun.placed_at(&Point::new(200, 300)));
    assert!(analyse(&life(beside_a_gun), 20_000).reason.unwrap().contains("2 sources"));

    // The glider flies into the rake's stream near generation 8,950.
    let crossed = life(in_the_corner("backrake").union(&at("2o$obo$o!", 1136, 1118)));
    let analysis = analyse(&crossed, 100_000);
    assert!(analysis.kind == Kind::Puffer && analysis.settles_at > Some(8_900.into()), "{:?}", summary(&analysis));
}

#[test]
fn a_gun_is_known_however_long_it_has_fired() {
    let analysis = analyse(&life(after(&entry("gosper-glider-gun"), 1_000_000)), 100_000);
    assert_eq!((summary(&analysis), analysis.growth), ((Kind::Gun, Some(0), "period 30".into()), Some(5)));
}

#[test]
fn oscillators_have_heat_and_volatility() {
    let figures = |name| {
        let analysis = analyse(&entry(name), 100);
        format!("{:.1} {:.2}", analysis.heat.unwrap(), analysis.volatility.unwrap())
    };
    assert_eq!(["blinker", "beacon", "pulsar"].map(figures), ["4.0 0.80", "2.0 0.25", "42.7 0.73"]);
}

#[test]
fn an_explosion_is_given_up_early_and_any_search_when_its_time_is_up() {
    let explosive = Document::new(entry("r-pentomino").pattern, "B35/S234".parse().unwrap());
    let analysis = analyse(&explosive, 100_000);
    assert!(analysis.reason.unwrap().contains("ever faster") && analysis.population < 1_000_000u32.into());
    let investigation = Investigation::new(&entry("acorn"), EngineSettings::default());
    let analysis = investigation.conclude(&100_000.into(), &Cancel::new().or_after(Duration::ZERO));
    assert_eq!(analysis.obstacle, Some(Obstacle::OutOfTime));
}
