//! A player with its jobs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::*;

/// Only a deadlock takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Driver(pub Player);

impl Driver {
    pub fn start(workspace: Workspace, history_bytes: usize) -> Self {
        let settings = Settings { speed: Speed::TOP, history_bytes, ..Preferences::default().settings() };
        Self(Player::start(workspace, settings, Arc::new(|| {})))
    }

    fn new(document: Document) -> Self {
        Self::start(Workspace::new(document), 256 << 20)
    }

    pub fn wait_for(&self, condition: impl Fn(&Snapshot) -> bool) -> Arc<Snapshot> {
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
        self.0.replies().into_iter().for_each(|reply| _ = reply.unwrap());
        snapshot
    }

    /// Does not wait.
    fn begin(&mut self, call: Call) {
        self.0.send(Command::call(call, &self.0.snapshot()));
    }

    pub fn call(&mut self, call: Call) -> Arc<Snapshot> {
        self.send(Command::call(call, &self.at_rest()))
    }

    fn go_to(&mut self, generation: impl Into<Generation>) -> Arc<Snapshot> {
        self.call(Call::GoToGeneration(generation.into()))
    }
}

#[test]
fn back_retraces_a_run_at_top_speed_whatever_the_budget() {
    let acorn = preset("acorn");
    for budget in [256 << 20, 20_000, 0] {
        let mut driver = Driver::start(Workspace::new(acorn.clone()), budget);
        driver.0.send(Command::PlayOrPause);
        driver.wait_for(|snapshot| *snapshot.generation() >= 5000.into());
        driver.send(Command::Pause);
        driver.go_to(5000);
        for generation in (4960..5000).rev() {
            let shown = driver.call(Call::Back);
            assert!(
                *shown.generation() == generation.into() && shown.present.pattern == evolved(&acorn, generation),
                "{generation}"
            );
            assert_eq!(shown.population, shown.present.pattern.population());
        }
    }
}

#[test]
fn a_jump_can_be_cancelled() {
    let mut driver = Driver::new(preset("maze-seed"));
    driver.begin(Call::GoTo(driver.at_rest().entry().chapter.at(1_000_000_000.into())));
    driver.wait_for(|snapshot| snapshot.jump.is_some());
    let stopped = driver.send(Command::Pause);
    assert!(stopped.present.pattern == evolved(&preset("maze-seed"), stopped.generation().to_u64().unwrap()));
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
    driver.begin(Call::GoTo(driver.at_rest().entry().chapter.at(1_000_000.into())));
    let stopped = driver.at_rest();
    let message = driver.0.replies().remove(0).unwrap_err().to_string();
    assert!(
        message.contains("memory limit of 4 MiB") && message.contains(&life_host::words::grouped(stopped.generation()))
    );
    assert_eq!(stopped.present.pattern, evolved(&preset("maze-seed"), stopped.generation().to_u64().unwrap()));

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
fn a_hidden_player_pauses_drops_its_engines_and_resumes_a_jump() {
    let mut driver = Driver::new(preset("gosper-glider-gun"));
    let shown = driver.0.settings;
    driver.0.send(Command::PlayOrPause);
    driver.wait_for(|snapshot| snapshot.engine.is_some());
    driver.0.configure(Settings { is_hidden: true, ..shown });
    let hidden = driver.at_rest();
    assert_eq!(hidden.engine, None);

    driver.begin(Call::GoTo(hidden.chapter().at(hidden.generation() + 30)));
    assert_eq!(driver.wait_for(|snapshot| snapshot.is_travelling).position, hidden.position);
    driver.0.configure(shown);
    assert_eq!(driver.at_rest().present.pattern, evolved(&hidden.document(), 30));
}

#[test]
fn saved_values_keep_their_names() {
    use crate::preferences::Appearance;
    use life_host::machine::EngineChoice;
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
fn the_graph_covers_generations_that_were_skipped() {
    let (mut driver, acorn) = (Driver::new(preset("acorn")), preset("acorn"));
    driver.go_to(3000);
    let graph = driver.wait_for(|snapshot| snapshot.entry().graph.samples().len() > 100).entry().graph.clone();
    for sample in graph.samples().iter().step_by(40) {
        assert_eq!(sample.population, evolved(&acorn, sample.generation.to_u64().unwrap()).population());
    }
}

#[test]
fn playing_shows_only_whole_steps_at_any_speed() {
    for speed in [Speed::from(6), Speed::from(12), Speed::TOP] {
        let mut driver = Driver::new(preset("new-gun"));
        driver.0.configure(Settings { speed, ..driver.0.settings });
        driver.0.send(Command::SetStep(46.into()));
        driver.0.send(Command::PlayOrPause);
        driver.wait_for(|shown| {
            assert_eq!(shown.generation().as_big() % 46u8, 0u8.into());
            *shown.generation() > 400.into()
        });
        assert_eq!(driver.send(Command::Pause).generation().as_big() % 46u8, 0u8.into());
    }
}

#[test]
fn pausing_stays_at_what_was_seen() {
    let mut driver = Driver::new(preset("gosper-glider-gun"));
    driver.0.send(Command::PlayOrPause);
    let seen = driver.wait_for(|shown| *shown.generation() > 0.into());
    driver.wait_for(|shown| shown.generation() > seen.generation());
    assert!(!driver.0.pause_at(&seen).is_playing);
    assert_eq!(driver.at_rest().position, seen.position);
    assert_eq!(driver.call(Call::Advance(30.into())).present.pattern, evolved(&seen.document(), 30));
}

#[test]
fn a_gun_and_its_eater_play_for_a_period_after_they_have_settled() {
    let eater = "x = 4, y = 4\n2o$obo$2bo$2b2o!".parse::<Document>().unwrap().pattern;
    let cells = preset("gosper-glider-gun").pattern.union(&eater.translated(&Point::new(10, 10)));
    let stopped = Driver::new(Document::new(cells, Rule::life())).send(Command::PlayOrPause);
    let (analysis, settles_at) = stopped.settlement().unwrap();
    assert_eq!(analysis.motion.as_ref().unwrap().period(), &30.into());
    assert_eq!(*stopped.generation(), settles_at + 30);
}

#[test]
fn an_edit_waits_for_the_steps_before_it() {
    let mut driver = Driver::start(Workspace::new(preset("acorn")), 0);
    let seen = driver.at_rest();
    for call in [Call::Advance(3000.into()), Call::Back, Call::SetCell(0, 900, 1)] {
        driver.0.send(Command::call(call, &seen));
    }
    assert_eq!(*driver.at_rest().cells(), evolved(&preset("acorn"), 2999).union(&Pattern::from_cells([(0, 900)])));
}

#[test]
fn playing_from_the_past_passes_a_stop_to_repeat_an_edit() {
    let mut workspace = Workspace::new(preset("block"));
    workspace.go_to(50);
    workspace.stamp_at(preset("diehard"), 200, 0);
    workspace.go_to(3);
    assert_eq!(*Driver::start(workspace, 1 << 28).send(Command::PlayOrPause).generation(), 180.into());
}

#[test]
fn a_panic_in_the_worker_costs_no_chapter_and_the_tab_goes_on() {
    static PANICS: AtomicBool = AtomicBool::new(false);
    let wake = Arc::new(|| assert!(!PANICS.swap(false, Ordering::Relaxed), "on purpose"));
    let mut driver = Driver(Player::start(Workspace::new(preset("acorn")), Preferences::default().settings(), wake));
    let edited = driver.call(Call::SetCell(9, 9, 1));
    PANICS.store(true, Ordering::Relaxed);
    driver.0.send(Command::Pause);
    driver.wait_for(|_| {
        driver
            .0
            .replies()
            .iter()
            .any(|reply| reply.as_ref().is_err_and(|error| error.to_string().contains("on purpose")))
    });
    assert_eq!(*driver.go_to(20).cells(), evolved(&edited.document(), 20));
    driver.call(Call::Undo);
    assert_eq!(driver.call(Call::Undo).document(), preset("acorn"));
}
