//! The chooser, replayed against modelled costs on a modelled clock.

use super::*;

const BATCH: Seconds = 0.0005;

/// The time for a step of some length from some generation on.
type Curve = fn(f64, f64) -> Seconds;

#[derive(Clone)]
struct World {
    tiles: fn(f64) -> u64,
    /// What a generation takes on the dense engine, by generation.
    dense_cost: fn(f64) -> Seconds,
    hashlife_cost: Curve,
    goal: u64,
    /// The clock's resolution, or 0.
    tick: Seconds,
    dense_fails_at: f64,
    /// Longer steps do not fit in memory.
    longest_step: f64,
    is_cramped: bool,
    /// What HashLife pays on top for each of the first thousand generations after an import.
    learning: Seconds,
    spare: SpareThread,
}

#[derive(Debug, Default)]
struct Replay {
    time: Seconds,
    generation: u64,
    leader: Option<Engine>,
    /// How many generations the dense engine has computed.
    on_dense: f64,
    hashlife_generation: Option<u64>,
    /// The step that was halted, and the work that has gone into it.
    unfinished: (u64, Seconds),
    to_learn: u64,
    ran_out_of_memory: bool,
}

impl World {
    fn forecast(&self, generation: u64) -> Option<DenseForecast> {
        let tiles = (self.tiles)(generation as f64) as f64;
        Some(DenseForecast { import: 200e-9 * tiles, best_speed: 2e9 / tiles, bytes: 0 })
    }

    fn hashlife_import(&self, generation: u64) -> Seconds {
        380e-9 * (self.tiles)(generation as f64) as f64
    }

    /// What the clock shows for some work that starts at a time.
    fn measured(&self, start: Seconds, work: Seconds) -> Seconds {
        if self.tick > 0.0 {
            (((start + work) / self.tick).floor() - (start / self.tick).floor()) * self.tick
        } else {
            work
        }
    }

    /// Whole batches for at least `time`.
    fn run_dense(
        &self,
        replay: &mut Replay,
        chooser: &mut Chooser,
        request: &Request<'_>,
        time: Seconds,
    ) -> Result<(), OutOfMemory> {
        if replay.generation as f64 >= self.dense_fails_at {
            (replay.leader, replay.hashlife_generation) = (None, None);
            return chooser.note_out_of_memory(Engine::Tiles);
        }
        let (mut done, mut work) = (0, 0.0);
        while work <= time && replay.generation + done < self.goal {
            let cost = (self.dense_cost)((replay.generation + done) as f64);
            let batch = ((BATCH / cost) as u64).clamp(1, self.goal - replay.generation - done);
            (done, work) = (done + batch, work + batch as f64 * cost);
        }
        chooser.note_dense(done as f64, self.measured(replay.time, work), 1, request);
        replay.generation += done;
        replay.on_dense += done as f64;
        replay.time += work;
        Ok(())
    }

    fn step(
        &self,
        replay: &mut Replay,
        chooser: &mut Chooser,
        request: &Request<'_>,
        step: u64,
        time_limit: Seconds,
    ) -> Result<(), OutOfMemory> {
        let (from, is_trial) = (replay.hashlife_generation.unwrap(), replay.leader == Some(Engine::Tiles));
        if step as f64 > self.longest_step {
            return chooser.shorten_step(request).or_else(|_| {
                replay.hashlife_generation = None;
                replay.leader = replay.leader.filter(|_| is_trial);
                chooser.note_out_of_memory(Engine::HashLife)
            });
        }
        let invested = if replay.unfinished.0 == step { replay.unfinished.1 } else { 0.0 };
        let learning = self.learning * step.min(replay.to_learn) as f64;
        let needed = (self.hashlife_cost)(from as f64, step as f64) + learning - invested;
        let (work, start) = (needed.min(time_limit.max(self.tick)), replay.time);
        if is_trial && self.spare != SpareThread::None {
            self.run_dense(replay, chooser, request, work)?;
        } else {
            replay.time += work;
        }
        if replay.leader.is_some() {
            chooser.note_step(work == needed, self.measured(start, work), request);
            replay.unfinished = if work == needed { (0, 0.0) } else { (step, invested + work) };
            if work == needed {
                replay.hashlife_generation = Some(from + step);
                replay.to_learn = replay.to_learn.saturating_sub(step);
                replay.generation = if is_trial { replay.generation } else { replay.generation.max(from + step) };
            }
        }
        Ok(())
    }

    fn follow(&self, replay: &mut Replay, chooser: &mut Chooser) -> Result<(), OutOfMemory> {
        let now = replay.generation;
        let hashlife_remaining = replay.hashlife_generation.map(|own| (self.goal - own).into());
        let request = Request {
            leader: replay.leader,
            remaining: &(self.goal - now).into(),
            hashlife_remaining: hashlife_remaining.as_ref(),
            longest_step: &self.goal.into(),
            pace: 1.0,
            single_step: false,
            is_cramped: self.is_cramped,
            spare: self.spare,
        };
        let order = chooser.next(&request, |_| self.forecast(now))?;
        let work = match order {
            Order::Batch => return self.run_dense(replay, chooser, &request, 0.0),
            Order::Step { generations, time_limit } => {
                return self.step(replay, chooser, &request, generations.to_u64().unwrap(), time_limit);
            }
            Order::Lead(Engine::Tiles) => self.forecast(now).unwrap().import,
            Order::Lead(Engine::HashLife) if replay.hashlife_generation.is_some() => {
                replay.generation = now.max(replay.hashlife_generation.unwrap());
                0.0
            }
            Order::Lead(Engine::HashLife) | Order::Copy { .. } => {
                let from = if matches!(order, Order::Copy { from_start: true }) { 0 } else { now };
                (replay.hashlife_generation, replay.unfinished, replay.to_learn) = (Some(from), (0, 0.0), 1000);
                self.hashlife_import(from)
            }
        };
        if let Order::Lead(engine) = order {
            replay.leader = Some(engine);
        }
        chooser.note_import(self.measured(replay.time, work));
        replay.time += work;
        Ok(())
    }

    fn replay(&self, mut chooser: Chooser) -> Replay {
        let mut replay = Replay::default();
        for _ in 0..2_000_000 {
            replay.ran_out_of_memory = self.follow(&mut replay, &mut chooser).is_err();
            if replay.generation == self.goal || replay.ran_out_of_memory {
                return replay;
            }
        }
        panic!("no end in sight: {replay:?}");
    }

    fn automatic(&self) -> Replay {
        self.replay(Chooser::new(self.hashlife_import(0), |_| self.forecast(0)))
    }

    /// The better of each engine alone. The dense engine is not tried on a far goal.
    fn best_forced(&self) -> Seconds {
        let on_hashlife = self.replay(Chooser::only(Engine::HashLife)).time;
        if self.goal > 1 << 30 { on_hashlife } else { on_hashlife.min(self.replay(Chooser::only(Engine::Tiles)).time) }
    }

    /// The automatic choice takes at most so many times the best engine's time: on one thread, and with a thread to spare.
    #[track_caller]
    fn assert_within(&self, [alone, with_a_spare]: [f64; 2]) {
        for (spare, factor) in [(SpareThread::None, alone), (SpareThread::Idle, with_a_spare)] {
            let (replay, best) = (World { spare, ..self.clone() }.automatic(), self.best_forced());
            assert!(!replay.ran_out_of_memory && replay.time <= factor * best + 0.02, "{replay:?} against {best}");
        }
    }
}

/// A large soup that never calms down: HashLife takes ten times as long.
fn chaos() -> World {
    World {
        tiles: |_| 16_000,
        dense_cost: |_| 100e-6,
        hashlife_cost: |_, step| 1e-3 * step.max(16.0),
        goal: 100_000,
        tick: 0.0,
        dense_fails_at: f64::MAX,
        longest_step: f64::MAX,
        is_cramped: false,
        learning: 0.0,
        spare: SpareThread::None,
    }
}

/// A step costs as much as its tree is deep, while the dense engine has ever more gliders to move.
fn gun() -> World {
    World {
        tiles: |generation| 4 + generation as u64 / 120,
        dense_cost: |generation| 50e-9 + generation * 1e-10,
        hashlife_cost: |_, step| 20e-6 * step.max(16.0).log2(),
        goal: 1 << 60,
        ..chaos()
    }
}

/// The activity dies down over some thousand generations, but a few oscillators keep their tiles awake.
fn soup_turning_to_ash() -> World {
    World {
        tiles: |_| 4000,
        dense_cost: |generation| 1e-6 + 25e-6 * (-generation / 4000.0).exp(),
        hashlife_cost: |from, step| {
            let activity = 4000.0 * ((-from / 4000.0).exp() - (-(from + step) / 4000.0).exp());
            200e-6 * activity + 1e-3 * step.max(16.0).log2()
        },
        ..chaos()
    }
}

#[test]
fn chaos_costs_little_more_than_on_the_dense_engine() {
    chaos().assert_within([1.3, 1.05]);
}

#[test]
fn a_run_that_is_over_in_milliseconds_is_not_doubled_by_trials() {
    let methuselah = World {
        tiles: |_| 2,
        dense_cost: |_| 200e-9,
        hashlife_cost: |_, step| 2e-6 * step.max(16.0),
        goal: 1 << 15,
        ..chaos()
    };
    let replay = methuselah.automatic();
    assert!(replay.time < 1.3 * methuselah.best_forced(), "{replay:?}");
}

#[test]
fn a_gun_goes_to_hashlife_within_milliseconds_and_stays() {
    gun().assert_within([1.3, 1.3]);
    assert!(gun().automatic().on_dense < 100_000.0);
}

#[test]
fn a_soup_starts_on_the_dense_engine_and_its_ash_goes_to_hashlife() {
    World { goal: 1 << 15, ..soup_turning_to_ash() }.assert_within([1.3, 1.1]);
    let far = World { goal: 1 << 50, ..soup_turning_to_ash() };
    let replay = far.automatic();
    assert!(replay.on_dense > 5000.0 && replay.time < far.best_forced(), "{replay:?}");
}

#[test]
fn hashlife_does_not_stay_on_when_order_turns_to_chaos() {
    const CRASH: f64 = 1e6;
    let world = World {
        hashlife_cost: |from, step| 1e-3 * (step.max(16.0).log2() + (from + step - CRASH).clamp(0.0, step)),
        goal: CRASH as u64 + 1_000_000,
        ..chaos()
    };
    // Either engine alone takes 200 s or more.
    let replay = world.automatic();
    assert!(replay.time < 200.0 && replay.on_dense < 1.5 * CRASH, "{replay:?}");
}

/// Under a rule whose ash has many periods, tiles never sleep, and HashLife wins once it has learnt the ash.
#[test]
fn hashlife_wins_although_its_first_steps_lose() {
    let world = World {
        tiles: |_| 1100,
        hashlife_cost: |_, step| 1e-3 * step.max(16.0).log2(),
        learning: 200e-6,
        goal: 1 << 16,
        ..chaos()
    };
    world.assert_within([8.0, 1.5]);
}

/// A fractal's generations get ever dearer on the dense engine. HashLife is slower at first, and then far quicker.
#[test]
fn a_growing_pattern_keeps_hashlife_on_trial_although_the_dense_engine_could_use_the_thread() {
    let fractal = World {
        tiles: |generation| 4 + (generation * generation / 20_000.0) as u64,
        dense_cost: |generation| 1e-6 + 2e-12 * generation * generation,
        hashlife_cost: |from, step| 20e-6 * (from + step).min(4096.0) - 20e-6 * from.min(4096.0) + 1e-3,
        goal: 1 << 14,
        spare: SpareThread::Busy,
        ..chaos()
    };
    let replay = fractal.automatic();
    assert!(replay.time < 1.5 * fractal.best_forced(), "{replay:?} against {}", fractal.best_forced());
}

#[test]
fn a_clock_that_moves_in_milliseconds_changes_little() {
    for world in [chaos(), gun(), World { goal: 1 << 15, ..soup_turning_to_ash() }] {
        World { tick: 1e-3, ..world }.assert_within([1.4, 1.4]);
    }
}

#[test]
fn an_engine_that_runs_out_of_memory_hands_over_and_the_last_one_ends_the_run() {
    let outgrown = World { dense_fails_at: 5000.0, ..chaos() };
    let replay = outgrown.automatic();
    assert!(!replay.ran_out_of_memory && replay.on_dense < 6000.0, "{replay:?}");

    let replay = World { longest_step: 1.0, ..outgrown }.automatic();
    assert!(replay.ran_out_of_memory && replay.on_dense >= 5000.0, "{replay:?}");
}

#[test]
fn hashlife_that_crawls_at_the_memory_limit_ends_the_run_in_a_few_times_the_time_of_the_dense_engine() {
    let world = World { dense_fails_at: 50_000.0, goal: 1_000_000, is_cramped: true, ..chaos() };
    let (replay, on_dense) = (world.automatic(), world.replay(Chooser::only(Engine::Tiles)));
    assert!(replay.ran_out_of_memory && replay.time < 4.0 * on_dense.time, "{replay:?}");
    let quick = World { hashlife_cost: |_, step| 50e-6 * step, dense_fails_at: 100.0, ..world };
    assert!(!quick.automatic().ran_out_of_memory);
}

#[test]
fn steps_that_memory_keeps_short_end_the_run_only_if_the_goal_is_out_of_reach() {
    let cramped = World { longest_step: 1e6, ..gun() };
    assert!(cramped.replay(Chooser::only(Engine::HashLife)).ran_out_of_memory);
    assert!(!World { goal: 1 << 30, ..cramped }.replay(Chooser::only(Engine::HashLife)).ran_out_of_memory);
}

#[test]
fn a_large_pattern_that_mostly_sleeps_goes_from_hashlife_to_the_dense_engine() {
    let world = World { dense_cost: |_| 10e-6, hashlife_cost: |_, step| 100e-6 * step.max(16.0), ..chaos() };
    let starts_on_hashlife = Chooser::new(0.0, |_| world.forecast(0));
    let replay = world.replay(starts_on_hashlife);
    assert!(replay.time < 1.5 * world.best_forced(), "{replay:?}");
}
