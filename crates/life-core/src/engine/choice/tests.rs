//! The chooser, replayed against modelled costs on a modelled clock.

use super::*;

const BASE_STEP: Seconds = 100e-9;
const BATCH: Seconds = 0.0005;

/// The time for a step of some length from some generation on.
type Curve = fn(f64, f64) -> Seconds;

#[derive(Clone)]
struct World {
    tiles: fn(f64) -> u64,
    /// What a generation takes on tiles, by generation.
    tile_cost: fn(f64) -> Seconds,
    challengers: Vec<Curve>,
    is_crowded: bool,
    goal: u64,
    /// The clock's resolution, or 0.
    tick: Seconds,
    tiles_fail_at: f64,
    /// Longer steps do not fit in memory.
    longest_step: f64,
    is_cramped: bool,
    /// What a challenger pays on top for each of its first thousand generations in a row.
    learning: Seconds,
}

#[derive(Debug, Default)]
struct Replay {
    time: Seconds,
    /// The generations done on tiles, and then on each challenger.
    generations: [f64; 3],
    ran_out_of_memory: bool,
}

impl World {
    fn footprint(&self, generation: f64) -> Option<Footprint> {
        let tiles = (self.tiles)(generation);
        Some(Footprint { tiles, in_flight: 0, blocks: tiles / 32 + 1, bytes: tiles * 512 })
    }

    fn chooser(&self) -> Chooser {
        let tiles = (self.tiles)(0.0);
        let population = tiles * if self.is_crowded { 500 } else { 30 };
        let evidence = Evidence {
            footprint: self.footprint(0.0),
            tree_bytes: 190 * tiles as usize,
            population,
            base_step: BASE_STEP,
            has_byte_cells: false,
        };
        Chooser::new(self.challengers.len(), &evidence, self.goal as f64)
    }

    fn replay(&self, mut chooser: Chooser) -> Replay {
        let mut replay = Replay::default();
        let (mut generation, mut last) = (0, None);
        // The step that was halted, and the work that has gone into it.
        let mut unfinished = (0, 0.0);
        let mut to_learn = 1000;
        let read_clock = |time: Seconds| if self.tick > 0.0 { (time / self.tick).floor() * self.tick } else { time };
        for _ in 0..2_000_000 {
            if generation == self.goal {
                return replay;
            }
            let (now, remaining) = (generation as f64, self.goal - generation);
            let request =
                Request { remaining: &remaining.into(), pace: 1.0, single_step: false, is_cramped: self.is_cramped };
            let Ok(order) = chooser.next(last, &request, || self.footprint(now)) else {
                return Replay { ran_out_of_memory: true, ..replay };
            };
            let (engine, done, work) = match order {
                Order::Tiles if now >= self.tiles_fail_at => {
                    last = Some(Outcome::OutOfMemory);
                    continue;
                }
                Order::Tiles => {
                    let done = ((BATCH / (self.tile_cost)(now)) as u64).clamp(1, remaining);
                    unfinished = (0, 0.0);
                    to_learn = 1000;
                    (0, done, done as f64 * (self.tile_cost)(now))
                }
                Order::Step { challenger, generations, time_limit } => {
                    let step = generations.to_u64().unwrap();
                    if step as f64 > self.longest_step {
                        last = Some(Outcome::StepTooLong);
                        continue;
                    }
                    let invested = if unfinished.0 == step { unfinished.1 } else { 0.0 };
                    let needed = self.challengers[challenger](now, step as f64)
                        + self.learning * step.min(to_learn) as f64
                        - invested;
                    let granted = time_limit.max(self.tick).max(1e-5);
                    unfinished = if needed > granted { (step, invested + granted) } else { (0, 0.0) };
                    (challenger + 1, if needed > granted { 0 } else { step }, needed.min(granted))
                }
            };
            let time = read_clock(replay.time + work) - read_clock(replay.time);
            last = Some(if done == 0 {
                Outcome::Halted { time }
            } else {
                Outcome::Advanced { generations: done as f64, time }
            });
            replay.time += work;
            replay.generations[engine] += done as f64;
            generation += done;
            if engine > 0 {
                to_learn = to_learn.saturating_sub(done);
            }
        }
        panic!("no end in sight at generation {generation}: {replay:?}");
    }

    fn automatic(&self) -> Replay {
        self.replay(self.chooser())
    }

    /// The better of tiles alone and the first challenger alone. Tiles are not tried on a far goal.
    fn best_forced(&self) -> Seconds {
        let on_challenger = self.replay(Chooser::only_challenger()).time;
        if self.goal > 1 << 30 { on_challenger } else { on_challenger.min(self.replay(Chooser::only_tiles()).time) }
    }

    #[track_caller]
    fn assert_within(&self, factor: f64) {
        let (replay, best) = (self.automatic(), self.best_forced());
        assert!(!replay.ran_out_of_memory && replay.time <= factor * best + 0.02, "{replay:?} against {best}");
    }
}

/// A large soup that never calms down: HashLife takes ten times as long.
fn chaos() -> World {
    World {
        tiles: |_| 16_000,
        tile_cost: |_| 100e-6,
        challengers: vec![|_, step| 1e-3 * step.max(16.0)],
        is_crowded: true,
        goal: 100_000,
        tick: 0.0,
        tiles_fail_at: f64::MAX,
        longest_step: f64::MAX,
        is_cramped: false,
        learning: 0.0,
    }
}

/// A step costs as much as its tree is deep, while tiles have ever more gliders to move.
fn gun() -> World {
    World {
        tiles: |generation| 4 + generation as u64 / 120,
        tile_cost: |generation| 50e-9 + generation * 1e-10,
        challengers: vec![|_, step| 20e-6 * step.max(16.0).log2()],
        is_crowded: false,
        goal: 1 << 60,
        ..chaos()
    }
}

/// The activity dies down over some thousand generations, but a few oscillators keep their tiles awake.
fn soup_turning_to_ash() -> World {
    World {
        tiles: |_| 4000,
        tile_cost: |generation| 1e-6 + 25e-6 * (-generation / 4000.0).exp(),
        challengers: vec![|from, step| {
            let activity = 4000.0 * ((-from / 4000.0).exp() - (-(from + step) / 4000.0).exp());
            200e-6 * activity + 1e-3 * step.max(16.0).log2()
        }],
        ..chaos()
    }
}

#[test]
fn chaos_costs_little_more_than_on_tiles() {
    chaos().assert_within(1.3);
    World { is_crowded: false, ..chaos() }.assert_within(1.3);
}

#[test]
fn a_run_that_is_over_in_milliseconds_is_not_doubled_by_the_grace() {
    let methuselah = World {
        tiles: |_| 2,
        tile_cost: |_| 200e-9,
        challengers: vec![|_, step| 2e-6 * step.max(16.0)],
        is_crowded: false,
        goal: 1 << 15,
        ..chaos()
    };
    let replay = methuselah.automatic();
    assert!(replay.time < 1.3 * methuselah.best_forced(), "{replay:?}");
}

#[test]
fn a_gun_goes_to_hashlife_at_once_and_stays() {
    gun().assert_within(1.3);
    assert_eq!(gun().automatic().generations[0], 0.0);
}

#[test]
fn a_soup_starts_on_tiles_and_its_ash_goes_to_hashlife() {
    World { goal: 1 << 15, ..soup_turning_to_ash() }.assert_within(1.3);
    let far = World { goal: 1 << 50, ..soup_turning_to_ash() };
    let replay = far.automatic();
    assert!(replay.generations[0] > 5000.0 && replay.time < far.best_forced(), "{replay:?}");
}

#[test]
fn old_winnings_do_not_keep_hashlife_on_when_order_turns_to_chaos() {
    const CRASH: f64 = 1e6;
    let world = World {
        challengers: vec![|from, step| 1e-3 * (step.max(16.0).log2() + (from + step - CRASH).clamp(0.0, step))],
        is_crowded: false,
        goal: CRASH as u64 + 1_000_000,
        ..chaos()
    };
    // Either engine alone takes 200 s or more.
    let replay = world.automatic();
    assert!(replay.time < 200.0 && replay.generations[1] > CRASH / 2.0, "{replay:?}");
}

/// Under a dear rule whose ash has many periods, tiles never sleep, and HashLife wins once it has learnt the ash.
#[test]
fn a_dear_rule_goes_to_hashlife_although_its_first_steps_lose() {
    let world = World {
        tiles: |_| 1100,
        tile_cost: |_| 100e-6,
        challengers: vec![|_, step| 1e-3 * step.max(16.0).log2()],
        learning: 200e-6,
        goal: 1 << 14,
        ..chaos()
    };
    world.assert_within(2.0);
}

#[test]
fn a_clock_that_moves_in_milliseconds_changes_little() {
    for world in [chaos(), gun(), World { goal: 1 << 15, ..soup_turning_to_ash() }] {
        World { tick: 1e-3, ..world }.assert_within(1.4);
    }
}

#[test]
fn a_third_engine_is_found_where_only_it_wins() {
    let quick: Curve = |_, step| 2e-6 * step.max(16.0);
    let slow = chaos().challengers[0];
    for (challengers, winner) in [(vec![slow, quick], 2), (vec![quick, slow], 1)] {
        let replay = World { challengers, ..chaos() }.automatic();
        assert!(replay.generations[winner] > 90_000.0, "{replay:?}");
    }
    World { challengers: vec![slow, slow], ..chaos() }.assert_within(1.3);
}

#[test]
fn an_engine_that_runs_out_of_memory_hands_over_and_the_last_one_ends_the_run() {
    let outgrown = World { tiles_fail_at: 5000.0, ..chaos() };
    let replay = outgrown.automatic();
    assert!(!replay.ran_out_of_memory && replay.generations[1] > 94_000.0, "{replay:?}");

    let replay = World { longest_step: 1.0, ..outgrown }.automatic();
    assert!(replay.ran_out_of_memory && replay.generations[0] >= 5000.0, "{replay:?}");
}

#[test]
fn a_challenger_that_crawls_at_the_memory_limit_ends_the_run_in_a_few_times_the_time_of_tiles() {
    let world = World { tiles_fail_at: 50_000.0, goal: 1_000_000, is_cramped: true, ..chaos() };
    let replay = world.automatic();
    assert!(replay.ran_out_of_memory && replay.time < 4.0 * world.replay(Chooser::only_tiles()).time, "{replay:?}");
    let quick = World { challengers: vec![|_, step| 50e-6 * step], tiles_fail_at: 100.0, ..world };
    assert!(!quick.automatic().ran_out_of_memory);
}

#[test]
fn steps_that_memory_keeps_short_end_the_run_only_if_the_goal_is_out_of_reach() {
    let cramped = World { longest_step: 1e6, ..gun() };
    assert!(cramped.replay(Chooser::only_challenger()).ran_out_of_memory);
    assert!(!World { goal: 1 << 30, ..cramped }.replay(Chooser::only_challenger()).ran_out_of_memory);
}

#[test]
fn a_pattern_that_mostly_sleeps_is_not_left_to_a_challenger_on_the_strength_of_a_forecast() {
    let challengers: Vec<Curve> = vec![|_, step| 10e-6 * step.max(16.0)];
    World { tiles: |_| 4_000, tile_cost: |_| 1e-6, challengers, is_crowded: false, goal: 300_000, ..chaos() }
        .assert_within(2.0);
}
