//! The explorer, driven through its commands.

mod autosave;
mod building;

use std::sync::Arc;
use std::time::{Duration, Instant};

use life_core::{CatalogEntry, Document, Generation, Pattern, Point, Rect, Transform};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::preferences::{Colours, Preferences};
use super::*;

/// Only a deadlock takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

fn evolved(document: &Document, generations: u64) -> Pattern {
    let mut universe = document.universe();
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn preset(name: &str) -> Document {
    CatalogEntry::find(name).unwrap().document()
}

struct Driver(Explorer);

impl Driver {
    fn start((history, position): (History, Position), history_bytes: usize) -> Self {
        let settings = Settings { speed: Speed::TOP, history_bytes, ..Preferences::default().settings() };
        Self(Explorer::start(history, position, settings, Arc::new(|| {})))
    }

    fn new(document: Document) -> Self {
        Self::start(History::of(document), 256 << 20)
    }

    fn wait_for(&self, condition: impl Fn(&Snapshot) -> bool) -> Arc<Snapshot> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let snapshot = self.0.snapshot();
            if self.0.is_reflected_in(&snapshot) && condition(&snapshot) {
                return snapshot;
            }
            assert!(Instant::now() < deadline, "stuck at {:?}", snapshot.position);
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn at_rest(&self) -> Arc<Snapshot> {
        self.wait_for(|snapshot| !snapshot.is_playing && !snapshot.is_travelling)
    }

    fn send(&mut self, command: Command) -> Arc<Snapshot> {
        self.0.send(command);
        let snapshot = self.at_rest();
        assert_eq!(self.0.complaints().next(), None);
        snapshot
    }

    fn go_to(&mut self, generation: impl Into<Generation>) -> Arc<Snapshot> {
        self.send(Command::GoTo(self.at_rest().entry().chapter.at(generation.into())))
    }

    fn edit(&mut self, edit: Edit) -> Arc<Snapshot> {
        self.send(Command::Edit(self.at_rest(), edit, Selections::default()))
    }

    fn draw(&mut self, x: i64, y: i64) -> Arc<Snapshot> {
        self.edit(editing::Stroke::begin(&self.at_rest().pattern, &Point::new(x, y), 1, false).unwrap().edit())
    }
}

#[test]
fn back_retraces_a_run_at_top_speed_whatever_the_budget() {
    let acorn = preset("acorn");
    for budget in [256 << 20, 20_000, 0] {
        let mut driver = Driver::start(History::of(acorn.clone()), budget);
        driver.0.send(Command::PlayOrPause);
        driver.wait_for(|snapshot| *snapshot.generation() >= 5000.into());
        driver.send(Command::Pause);
        driver.go_to(5000);
        for generation in (4960..5000).rev() {
            let shown = driver.send(Command::Back);
            assert!(
                *shown.generation() == generation.into() && shown.pattern == evolved(&acorn, generation),
                "{generation}"
            );
            assert_eq!(shown.population, shown.pattern.population());
        }
    }
}

#[test]
fn back_crosses_a_load_and_an_edit_and_forward_returns() {
    let mut driver = Driver::start(History::of(preset("glider")), 0);
    let mut way = vec![driver.at_rest(), driver.send(Command::Advance(1.into()))];
    way.extend([
        driver.send(Command::Open(preset("acorn"))),
        driver.send(Command::Advance(1.into())),
        driver.draw(9, 9),
        driver.send(Command::Advance(1.into())),
    ]);
    let is_same = |a: &Snapshot, b: &Snapshot| a.position == b.position && a.document() == b.document();
    assert!(way.iter().rev().skip(1).all(|expected| is_same(&driver.send(Command::Back), expected)));
    assert!(is_same(&driver.send(Command::Back), &way[0]));
    assert!(way.iter().skip(1).all(|expected| is_same(&driver.send(Command::Forward), expected)));
    assert_eq!(*driver.send(Command::Forward).generation(), 3.into());
}

#[test]
fn an_edit_in_the_past_keeps_the_old_future() {
    let mut driver = Driver::new(preset("r-pentomino"));
    let future = driver.go_to(100);
    driver.go_to(10);
    assert_eq!(driver.draw(50, 50).chapters[0].furthest, 100.into());
    assert!(driver.send(Command::GoTo(future.position.clone())).pattern == future.pattern);
}

#[test]
fn back_works_after_a_jump_beyond_machine_words() {
    let (mut driver, far) = (Driver::new(preset("gosper-glider-gun")), "2^100".parse::<Generation>().unwrap());
    let there = driver.go_to(far.clone());
    assert_eq!(there.population.to_string(), "211275100038038233582783867604");
    let before = driver.send(Command::Back);
    assert!(*before.generation() == &far - 1 && evolved(&before.document(), 1) == there.pattern);
}

#[test]
fn a_jump_can_be_cancelled() {
    let mut driver = Driver::new(preset("maze-seed"));
    driver.0.send(Command::GoTo(driver.at_rest().entry().chapter.at(1_000_000_000.into())));
    driver.wait_for(|snapshot| snapshot.jump.is_some());
    let stopped = driver.send(Command::Pause);
    assert!(stopped.pattern == evolved(&preset("maze-seed"), stopped.generation().to_u64().unwrap()));
}

fn with_memory(document: Document, mebibytes: usize) -> Driver {
    let mut driver = Driver::new(document);
    driver
        .send(Command::Configure(Preferences { max_memory_mib: Some(mebibytes), ..Preferences::default() }.settings()));
    driver
}

#[test]
fn the_shares_of_the_memory_limit_add_up_to_it() {
    for mebibytes in [16, 1000, 100_000] {
        let settings = Preferences { max_memory_mib: Some(mebibytes), ..Preferences::default() }.settings();
        let settings = Settings { tabs: 4, ..settings };
        let shares =
            [4 * settings.for_history(), settings.for_lookahead().max_memory(), settings.for_player().max_memory()];
        assert_eq!(shares.iter().sum::<usize>(), mebibytes << 20);
    }
}

#[test]
fn at_the_memory_limit_a_jump_and_identify_end_and_say_why() {
    let mut driver = with_memory(preset("maze-seed"), 4);
    driver.0.send(Command::GoTo(driver.at_rest().entry().chapter.at(1_000_000.into())));
    let stopped = driver.at_rest();
    let complaint = driver.0.complaints().next().unwrap();
    assert!(
        complaint.contains("memory limit of 4 MiB") && complaint.contains(&crate::words::grouped(stopped.generation()))
    );
    assert_eq!(stopped.pattern, evolved(&preset("maze-seed"), stopped.generation().to_u64().unwrap()));

    driver.0.send(Command::Identify);
    let identified = driver.wait_for(|snapshot| snapshot.analysis().is_some());
    assert_eq!(identified.analysis().unwrap().obstacle, Some(life_core::Obstacle::OutOfMemory));
}

#[test]
fn a_held_universe_stands_still_and_plays_on_when_let_go() {
    let mut driver = Driver::new(preset("gosper-glider-gun"));
    driver.0.send(Command::Hold(true));
    driver.0.send(Command::PlayOrPause);
    // The worker would take a beat in each of these rounds, and fast play waits only for the analysis.
    driver.wait_for(|snapshot| snapshot.analysis().is_some());
    for _ in 0..20 {
        driver.0.send(Command::CancelIdentify);
        assert_eq!(*driver.wait_for(|snapshot| snapshot.is_playing).generation(), 0.into());
    }
    driver.0.send(Command::Hold(false));
    driver.wait_for(|snapshot| *snapshot.generation() > 0.into());
}

#[test]
fn a_hidden_explorer_pauses_drops_its_engines_and_resumes_a_jump() {
    let mut driver = Driver::new(preset("gosper-glider-gun"));
    let shown = driver.0.settings;
    driver.0.send(Command::PlayOrPause);
    driver.wait_for(|snapshot| snapshot.engine.is_some());
    driver.0.configure(Settings { is_hidden: true, ..shown });
    let hidden = driver.at_rest();
    assert_eq!(hidden.engine, None);

    driver.0.send(Command::GoTo(hidden.chapter().at(hidden.generation() + 30)));
    assert_eq!(driver.wait_for(|snapshot| snapshot.is_travelling).position, hidden.position);
    driver.0.configure(shown);
    assert_eq!(driver.at_rest().pattern, evolved(&hidden.document(), 30));
}

#[test]
fn saved_values_keep_their_names() {
    use super::preferences::Appearance;
    use crate::machine::EngineChoice;
    let saved = serde_json::json!([
        [Appearance::System, Appearance::Dark, Appearance::Light],
        Colours::ALL,
        [EngineChoice::Auto, EngineChoice::Tiles, EngineChoice::Hashlife],
    ]);
    let expected =
        r#"[["system","dark","light"],["plain","age","contrast","colour-blind"],["auto","tiles","hashlife"]]"#;
    assert_eq!(saved.to_string(), expected);
}

#[test]
fn a_repeat_with_a_long_period_stops_the_play() {
    // A cell that dies at once, beside an oscillator of period 1,104: 138 and 16 together.
    let both = preset("gabriels-p138").pattern.union(&preset("achims-p16").pattern.translated(&Point::new(100, 0)));
    let mut driver = Driver::new(Document::new(both.union(&Pattern::from_cells([(50, 50)])), life_core::Rule::life()));
    let stopped = driver.send(Command::PlayOrPause);
    assert_eq!(
        (stopped.generation(), stopped.analysis().unwrap().motion.as_ref().unwrap().period()),
        (&139.into(), &1104.into())
    );
}

#[test]
fn a_large_universe_that_raced_past_its_end_is_taken_back() {
    let diehard = preset("diehard").pattern;
    let row = (0..200).fold(Pattern::empty(), |row, at| row.union(&diehard.translated(&Point::new(100 * at, 0))));
    let field = (0..200).fold(Pattern::empty(), |field, at| field.union(&row.translated(&Point::new(0, 100 * at))));
    let stopped = Driver::new(Document::new(field, life_core::Rule::life())).send(Command::PlayOrPause);
    assert_eq!((stopped.generation(), &stopped.entry().furthest), (&130.into(), &130.into()));
}

#[test]
fn opened_patterns_beyond_the_budget_come_back_from_disk() {
    let soup = |seed| {
        crate::recipe::Recipe { width: 1400, height: 1400, seed, ..Default::default() }
            .document(&life_core::Rule::life())
            .unwrap()
    };
    let mut driver = Driver::start(History::of(soup(1)), 1000);
    let opened = driver.send(Command::Open(soup(2)));
    assert!(opened.chapters.iter().all(|entry| entry.chapter.stored()[0].1.memory_bytes() == 0));
    assert!(driver.send(Command::Undo).pattern == soup(1).pattern);
}

#[test]
fn the_graph_covers_generations_that_were_skipped() {
    let (mut driver, acorn) = (Driver::new(preset("acorn")), preset("acorn"));
    driver.go_to(3000);
    let graph = driver.wait_for(|snapshot| snapshot.entry().graph.samples().len() > 100).entry().graph.clone();
    for sample in graph.samples().iter().step_by(40) {
        assert_eq!(sample.population, evolved(&acorn, sample.generation.to_u64().unwrap()).population());
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn edits_and_runs_undone_and_redone_give_the_same_cells(
        steps in prop::collection::vec((0..8u8, 0..70u64, prop::array::uniform4(-20..20i64)), 1..10),
        budget in prop::sample::select(vec![0usize, 5_000, 1 << 28]),
    ) {
        let mut driver = Driver::start(History::of(preset("acorn")), budget);
        let mut way = vec![driver.at_rest()];
        for (kind, generations, [a, b, c, d]) in steps {
            let before = driver.go_to(driver.at_rest().generation() + generations);
            let (cells, selection) = (&before.pattern, Rect::spanning(&Point::new(a, b), &Point::new(c, d)));
            let after = match kind {
                0 => driver.draw(a, b),
                1 => driver.edit(Edit::clear("Cleared", &selection)),
                2 => driver.edit(Edit::crop(cells, &selection)),
                3 | 4 => {
                    let mut lifted = editing::Lifted::new(&before.document(), &selection);
                    if kind == 3 { lifted.shift(&Point::new(d, a)) } else { lifted.transform(Transform::RotateClockwise) }
                    driver.edit(lifted.edit().unwrap_or(Edit::nothing("Nothing")))
                }
                5 => driver.edit(Edit::random_fill(&selection, 50.0, generations).unwrap()),
                6 => driver.send(Command::SetRule(format!("345/2/{}:T60,50", 3 + way.len()).parse().unwrap())),
                _ => driver.send(Command::Random(Default::default())),
            };
            way.extend((generations > 0).then_some(before));
            way.push(after);
        }
        for stop in way.iter().rev().skip(1) {
            prop_assert_eq!(driver.send(Command::Undo).document(), stop.document());
        }
        for stop in &way[1..] {
            prop_assert_eq!(driver.send(Command::Redo).document(), stop.document());
        }
    }

    #[test]
    fn four_quarter_turns_of_a_selection_change_nothing(corners in prop::array::uniform4(-25..25i64)) {
        let selection = Rect::spanning(&Point::new(corners[0], corners[1]), &Point::new(corners[2], corners[3]));
        let mut lifted = editing::Lifted::new(&preset("gosper-glider-gun"), &selection);
        (0..4).for_each(|_| lifted.transform(Transform::RotateClockwise));
        prop_assert!(lifted.edit().is_none() && *lifted.frame() == selection);
    }
}
