//! The dish against `Investigation`, and what a census promises.

use std::collections::BTreeMap;

use super::sifter::Outcome;
use super::slow_soup::{LIMIT, settings};
use super::*;
use crate::analysis::Investigation;
use crate::pattern::{Point, Transform};

fn series(symmetry: &str, rule: &str) -> SoupSeries {
    SoupSeries { seed: "tidepool".into(), symmetry: symmetry.parse().unwrap(), rule: rule.parse().unwrap() }
}

fn census(series: &SoupSeries, soups: Range<u64>, threads: usize) -> Census {
    let mut search = Search::new(series.clone(), soups, EngineSettings::default().with_threads(threads)).unwrap();
    while !search.work(Duration::from_millis(3), &Cancel::new()) {}
    search.census().clone()
}

fn assert_agrees(series: &SoupSeries, soups: u64) {
    let [mut prober, mut sifter] = [(); 2].map(|()| Sifter::new(series, EngineSettings::default()));
    let mut settled = 0;
    for soup in 0..soups {
        let Outcome::Settled(by) = prober.run(soup) else { continue };
        sifter.sift(soup, &Cancel::new());
        sifter.count(u64::MAX, u64::MAX);
        let fast: BTreeMap<_, _> =
            sifter.shapes.ledger.drain().map(|(code, seen)| (code.to_owned(), seen.count as usize)).collect();
        let analysis = Investigation::new(&series.soup(soup), settings()).conclude(&LIMIT.into(), &Cancel::new());
        let slow = analysis.census.iter().map(|tally| (tally.apgcode().unwrap().to_owned(), tally.count())).collect();
        assert_eq!(fast, slow, "soup {soup} of {series:?}");
        let settles_at = analysis.settles_at.unwrap().to_u64().unwrap();
        assert!(
            settles_at <= by
                && (soup % 10 != 0
                    || exact_lifespan(series, soup, Lifespan { at_most: by, is_exact: false }) == Some(settles_at)),
            "soup {soup}"
        );
        settled += 1;
    }
    assert!(settled * 100 >= soups * 95, "only {settled} settled in the dish");
}

#[test]
#[ignore = "is slow"]
fn the_dish_and_an_investigation_agree_on_soups_of_life() {
    assert_agrees(&series("C1", "Life"), 2500);
}

#[test]
fn the_dish_and_an_investigation_agree_under_other_symmetries_and_rules() {
    for symmetry in SoupSymmetry::ALL {
        assert_agrees(&series(&symmetry.to_string(), "Life"), 20);
    }
    for rule in ["HighLife", "B2-a/S12", "B3678/S34678", "B2n3/S23-q", "B0123478/S01234678"] {
        assert_agrees(&series("C1", rule), 60);
    }
}

/// The figures are from a census that apgsearch 5.2 took.
#[test]
fn the_soups_are_catagolues() {
    let plain = census(&series("C1", "Life"), 0..400, 1);
    assert_eq!(plain.objects["xs14_g88m952z121"].samples[..2], [223, 361]);
    assert_eq!(plain.objects["xq4_6frc"].samples, [64, 392]);
    let mirrored = SoupSeries { seed: "tidepool_d2".into(), ..series("D2_+1", "Life") };
    assert_eq!(census(&mirrored, 0..400, 1).objects["xp2_7e"].samples[..3], [285, 336, 364]);
    assert_eq!(census(&series("C1", "Life"), 110_931..110_932, 1).objects["yl144"].count, 1);
    assert_eq!(census(&series("C1", "Life"), 121_031..121_032, 1).objects["yl384"].count, 1);
}

#[test]
fn a_soup_with_a_replicator_is_counted_as_one() {
    let series = SoupSeries { seed: "a".into(), ..series("C1", "HighLife") };
    let found = census(&series, 0..1000, 2);
    // In the last two the row of replicators keeps running into ash, so its population follows no simple rule.
    assert_eq!(found.objects["zz_REPLICATOR"].samples, [24, 104, 895, 917, 924, 986]);
    assert_eq!(found.unsettled.count, 0);
}

#[test]
fn a_soup_that_grows_slowly_runs_out_of_its_budget() {
    let series = SoupSeries { seed: "a".into(), ..series("C1", "B3/S237e8") };
    assert_eq!(census(&series, 26..27, 1).unsettled.samples, [26]);
}

#[test]
fn each_symmetry_is_what_its_name_says() {
    use Transform::*;
    for symmetry in SoupSymmetry::ALL.iter().skip(1).map(ToString::to_string) {
        let transforms = match &symmetry[..4] {
            "C2_1" | "C2_2" | "C2_4" => vec![RotateHalf],
            "C4_1" | "C4_4" => vec![RotateClockwise],
            "D2_+" => vec![FlipTopBottom],
            "D2_x" => vec![Transpose],
            "D4_+" => vec![FlipTopBottom, FlipLeftRight],
            "D4_x" => vec![Transpose, RotateHalf],
            _ => vec![Transpose, FlipLeftRight],
        };
        let soup = series(&symmetry, "Life").soup(5).pattern.placed_at(&Point::default());
        assert!(
            transforms.iter().all(|&transform| soup.transformed(transform).placed_at(&Point::default()) == soup),
            "{symmetry}"
        );
    }
}

#[test]
fn threads_and_the_way_a_range_is_cut_change_nothing() {
    let series = series("C1", "Life");
    let whole = census(&series, 10..1500, 1);
    assert_eq!(census(&series, 10..1500, 3), whole);
    let mut merged = census(&series, 900..1500, 2);
    merged.merge(census(&series, 10..333, 1)).unwrap();
    assert_eq!(merged.merge(census(&series, 330..340, 1)), Err(SearchError::Overlap(330)));
    assert_eq!(merged.merge(census(&self::series("C1", "HighLife"), 0..1, 1)), Err(SearchError::Mixed("rules")));
    merged.merge(census(&series, 333..900, 2)).unwrap();
    assert_eq!(merged, whole);
}

#[test]
fn a_cancelled_search_counts_just_the_soups_that_it_says() {
    let series = series("C1", "Life");
    let mut search = Search::new(series.clone(), 0..1500, EngineSettings::default().with_threads(3)).unwrap();
    let mut patience = Duration::from_micros(100);
    while !search.work(Duration::MAX, &Cancel::new().or_after(patience)) {
        patience += patience / 4;
    }
    assert_eq!(*search.census(), census(&series, 0..1500, 1));
}

#[test]
fn a_rule_that_cannot_be_searched_is_refused() {
    let refusal = |rule| Search::new(series("C1", rule), 0..1, EngineSettings::default()).err().unwrap();
    assert!(
        ["B2/S", "B35/S234", "B3/S012345678"].iter().all(|rule| matches!(refusal(rule), SearchError::Explosive(_)))
    );
    assert!(
        ["/2/3", "B2/S34H", "B3/S23:T50", "WireWorld"].iter().all(|rule| matches!(refusal(rule), SearchError::Rule(_)))
    );
}
