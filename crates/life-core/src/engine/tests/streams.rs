//! Gliders in flight, against the oracle.

use super::*;

/// A glider that is at `place` after about `delay` generations.
fn glider(heading: usize, place: (i64, i64), delay: i64) -> Pattern {
    let south_east = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let in_phase = pattern_of(&evolved(cells_of(&south_east), &Rule::life(), 0..(-delay).rem_euclid(4) as u64));
    let distance = (delay + 3) / 4;
    let (vx, vy) = [(1, 1), (-1, 1), (1, -1), (-1, -1)][heading];
    let cells = cells_of(&in_phase).into_keys();
    Pattern::from_cells(cells.map(|(x, y)| (place.0 + vx * (x - distance), place.1 + vy * (y - distance))))
}

fn check_on_tiles(start: &Pattern, runs: &[u64]) {
    let mut universe = Universe::new(start.clone(), Rule::life()).with_settings(settings(Some(Engine::Tiles), 1));
    let mut cells = cells_of(start);
    for &generations in runs {
        cells = evolved(cells, &Rule::life(), 0..generations);
        universe.advance(generations).unwrap();
        assert_eq!(universe.population(), cells.len().into());
        assert!(cells_of(&universe.pattern()) == cells, "at generation {}", universe.generation());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn streams_that_cross_or_pass_agree_with_the_oracle(
        streams in prop::collection::vec(
            (0..4usize, (-60..60i64, -60..60i64), 0..2000i64, prop::collection::vec(14..300i64, 1..7)),
            2..5,
        ),
        obstacle in prop::option::of((prop::sample::select(vec!["block", "blinker", "lwss", "r-pentomino"]), -400..400i64)),
        runs in prop::collection::vec(300..1100u64, 3..5),
    ) {
        let mut start = obstacle.map_or(Pattern::empty(), |(name, along)| {
            CatalogEntry::find(name).unwrap().document().pattern.translated(&Point::new(along, along))
        });
        for (heading, place, mut delay, gaps) in streams {
            for gap in gaps {
                delay += gap;
                start = start.union(&glider(heading, place, delay));
            }
        }
        check_on_tiles(&start, &runs);
    }
}

/// Each pair is far from the others, and flies until it has met or missed.
#[test]
fn two_gliders_meet_just_when_they_would_on_the_ground() {
    for (heading, phase) in (0..4).flat_map(|heading| (0..4).map(move |phase| (heading, phase))) {
        for (x, y) in (-22..=22).flat_map(|x| (-12..=12).map(move |y| (x, y))) {
            // Two of the same heading can only touch from close by, and two head on go by their lanes alone.
            if (heading == 0 && i64::abs(x) > 9) || (heading != 0 && y != 0 && x != 0) {
                continue;
            }
            let start = glider(0, (0, 0), 140).union(&glider(heading, (x, y), 140 + phase));
            let [mut tiles, mut hashlife] = [Engine::Tiles, Engine::HashLife]
                .map(|engine| Universe::new(start.clone(), Rule::life()).with_settings(settings(Some(engine), 1)));
            tiles.advance(257).and(hashlife.advance(257)).unwrap();
            assert!(tiles.pattern() == hashlife.pattern(), "{heading}, {phase}, {x}, {y}");
        }
    }
}

#[test]
fn a_stream_takes_no_blocks() {
    let stream = (0..400).fold(Pattern::empty(), |stream, number| stream.union(&glider(0, (0, 0), 4099 * number)));
    // Blocks for all of them would take 6 MiB.
    let little = settings(Some(Engine::Tiles), 1).with_max_memory(1 << 20);
    let mut universe = Universe::new(stream.clone(), Rule::life()).with_settings(little);
    universe.advance(40_000).unwrap();
    assert!(universe.pattern() == stream.translated(&Point::new(10_000, 10_000)));
}
