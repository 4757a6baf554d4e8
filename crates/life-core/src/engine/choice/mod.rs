//! Choosing the engine by measuring.
//!
//! The tile engine's cost is steady and easy to predict, so it is the yardstick. A *challenger* such as HashLife may
//! lose for a while and then win by any factor. So it runs on *credit*: the time by which it may fall behind what tiles
//! would have taken. Running tiles earns it a little, beating them earns it more, and when the credit is gone tiles
//! take over.
//!
//! The chooser reads no clock and touches no engine. [`Chooser::next`] is told how the last order went and gives the
//! next, so the tests replay it against modelled costs. A further engine is one more challenger.

mod challenger;
mod forecast;
mod stride;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use self::challenger::{Challenger, Standing};
use self::forecast::{TileCosts, Trend};
use self::stride::Stride;
use super::OutOfMemory;
use super::tiles::Footprint;

pub(super) type Seconds = f64;

/// The share of the tile engine's time that is staked on the challengers together.
const STAKE: f64 = 0.2;
/// A challenger that leads by this factor need not be checked: no pattern sleeps so much more than forecast.
const SAFE_LEAD: f64 = 20.0;
/// Among bytes, a single cell may be all that is awake.
const SAFE_LEAD_ON_BYTES: f64 = 100.0;
/// A look at tiles costs a challenger much of what it has learnt. So it is put off by its lead, up to this factor.
const MAX_WAIT_FOR_LEAD: f64 = 4.0;
/// The most that is staked, beyond one trial, on a mere forecast of that time.
const MAX_OPENING_STAKE: Seconds = 0.5;
/// When tiles are outgrown, the challengers get this many times the run so far as credit.
const LAST_CHANCE: f64 = 1.5;
/// A loss that nobody notices. It carries a small pattern that grows through HashLife's slow start.
const GRACE: Seconds = 0.012;
/// The grace is granted only to a run that would take tiles this many times as long.
const RUN_PER_GRACE: f64 = 4.0;
/// With a dearer base step than this, the slow start lasts longer, and the grace up to four times as long.
const QUICK_BASE_STEP: Seconds = 400e-9;
/// Life's stays well below this, and an isotropic rule's well above.
const DEAR_BASE_STEP: Seconds = 1.2e-6;
/// A shorter trial says nothing.
const SHORTEST_TRIAL: Seconds = 0.001;
/// A trial lasts for about three of HashLife's passes over the tree, so that the cost of a pass does not decide it.
const TRIAL_PER_BYTE: Seconds = 20e-9;
/// What a tile takes in a tree, with its share of the branches.
const UNSHARED_TILE_BYTES: f64 = 190.0;
/// Ash and machinery have far fewer cells in a tile than this.
const CROWDED_TILE: f64 = 150.0;
/// Up to so many tiles, a pattern may soon be many times as large. Nor is it a crowd: a compact machine looks the same.
const SMALL_PATTERN: u64 = 16;
/// The first step where tiles may not run, and so set no measure.
const FORCED_OPENING_STRIDE: f64 = 256.0;

/// What is known of a pattern before anything has run.
pub(super) struct Evidence {
    /// `None` if tiles cannot hold it.
    pub footprint: Option<Footprint>,
    pub tree_bytes: usize,
    pub population: u64,
    /// The time for one step at HashLife's base.
    pub base_step: Seconds,
    pub has_byte_cells: bool,
}

/// What the caller wants.
pub(super) struct Request<'a> {
    pub remaining: &'a BigUint,
    /// How long a step should take.
    pub pace: Seconds,
    /// Whether a challenger can take only one generation now.
    pub single_step: bool,
    /// Whether the challenger that runs has had to collect garbage.
    pub is_cramped: bool,
}

#[derive(Debug)]
pub(super) enum Order {
    /// A batch of generations on tiles.
    Tiles,
    /// One step on a challenger, which is to be halted after `time_limit`.
    Step { challenger: usize, generations: BigUint, time_limit: Seconds },
}

/// How an order went.
#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome {
    Advanced {
        generations: f64,
        time: Seconds,
    },
    /// The step is unfinished, and can be taken up again.
    Halted {
        time: Seconds,
    },
    /// The step does not fit in memory, but a shorter one might.
    StepTooLong,
    OutOfMemory,
}

#[derive(Clone, Copy)]
enum Yardstick {
    Able(TileCosts),
    /// The pattern has outgrown tiles. They get a last try only when no challenger is left. What they cost
    /// before, if they ever could run, is still the measure for a challenger that has reached the memory limit too.
    Outgrown(Option<TileCosts>),
    Forbidden,
}

impl Yardstick {
    /// The costs that a challenger is held to, if any.
    fn measure(&self, request: &Request<'_>) -> Option<&TileCosts> {
        match self {
            Self::Able(tiles) => Some(tiles),
            Self::Outgrown(Some(tiles)) if request.is_cramped => Some(tiles),
            Self::Outgrown(_) | Self::Forbidden => None,
        }
    }
}

/// A challenger's time at the helm.
struct Turn {
    challenger: usize,
    stride: Stride,
    /// The step that was ordered last.
    step: BigUint,
    /// How long it has run since tiles were last measured or forecast.
    unchecked: Seconds,
}

pub(super) struct Chooser {
    yardstick: Yardstick,
    challengers: Vec<Challenger>,
    /// `None` while tiles run.
    turn: Option<Turn>,
    base_step: Seconds,
    safe_lead: f64,
    /// After how long a challenger's narrow lead is checked again.
    check_after: Seconds,
    /// Generations on tiles that were too quick for a coarse clock, and count towards the next batch.
    untimed: f64,
    /// The time of all orders so far.
    elapsed: Seconds,
    /// Is kept while the opening stake is withheld.
    trend: Option<Trend>,
    /// Whether the forecast is too rough to stake on, so that tiles run a batch first.
    awaits_measure: bool,
    /// Whether the grace is withheld, because the run has looked too short for it so far.
    owes_grace: bool,
}

pub(super) fn approximately(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX)
}

impl Chooser {
    fn with(yardstick: Yardstick, challengers: usize, trial: Seconds) -> Self {
        Self {
            yardstick,
            challengers: vec![Challenger::new(trial); challengers],
            turn: None,
            base_step: 0.0,
            safe_lead: SAFE_LEAD,
            check_after: 0.0,
            untimed: 0.0,
            elapsed: 0.0,
            trend: None,
            awaits_measure: false,
            owes_grace: false,
        }
    }

    pub fn only_tiles() -> Self {
        Self::with(Yardstick::Able(TileCosts::default()), 0, SHORTEST_TRIAL)
    }

    pub fn only_challenger() -> Self {
        Self::with(Yardstick::Forbidden, 1, SHORTEST_TRIAL)
    }

    /// A free choice among tiles and so many challengers, with `remaining` generations to go.
    pub fn new(challengers: usize, evidence: &Evidence, remaining: f64) -> Self {
        let bytes = evidence.tree_bytes as f64;
        let trial = SHORTEST_TRIAL + TRIAL_PER_BYTE * bytes;
        let safe_lead = if evidence.has_byte_cells { SAFE_LEAD_ON_BYTES } else { SAFE_LEAD };
        let mut chooser = Self {
            base_step: evidence.base_step,
            safe_lead,
            ..Self::with(Yardstick::Outgrown(None), challengers, trial)
        };
        let Some(costs) = chooser.forecast(evidence.footprint) else { return chooser };

        // Before anything is measured the tree is the only evidence. Much sharing earns a trial at once. A crowd with
        // none is chaos, whose forecast is far too high if it calms down, so the stake waits until the cost is steady.
        let tiles = costs.tiles as f64;
        let has_sharing = tiles * UNSHARED_TILE_BYTES > 1.5 * bytes;
        let is_crowded = costs.tiles > SMALL_PATTERN && evidence.population as f64 > CROWDED_TILE * tiles;
        if evidence.has_byte_cells && costs.moving_in < GRACE {
            chooser.awaits_measure = true;
        } else if has_sharing || !is_crowded {
            chooser.grant_opening_credit(&costs, if has_sharing { trial } else { 0.0 }, remaining);
        } else {
            chooser.trend = Some(Trend::default());
        }
        chooser
    }

    /// Takes note of how the last order went, if there was one, and gives the next. Fails when no engine is left.
    ///
    /// `footprint` looks at the pattern as it is now, which is dear and so is seldom done.
    pub fn next(
        &mut self,
        last: Option<Outcome>,
        request: &Request<'_>,
        footprint: impl FnOnce() -> Option<Footprint>,
    ) -> Result<Order, OutOfMemory> {
        if let Some(Outcome::Advanced { time, .. } | Outcome::Halted { time }) = last {
            self.elapsed += time;
        }
        match last {
            Some(outcome) if self.turn.is_some() => self.note_step(outcome, request),
            Some(outcome) => self.note_batch(outcome, approximately(request.remaining))?,
            None => {}
        }
        self.grant_grace_if_due(approximately(request.remaining));
        self.give_up_if_crawling(request);
        if self.turn.is_none() {
            self.turn = self.next_turn(approximately(request.remaining))?;
        } else if self.should_return_to_tiles(request.remaining, footprint) {
            self.turn = None;
        }

        let Some(turn) = &mut self.turn else { return Ok(Order::Tiles) };
        turn.step = if request.single_step { 1u8.into() } else { turn.stride.towards(request.remaining) };
        let mut time_limit = turn.stride.patience(request.pace).unwrap_or(Seconds::MAX);
        if let Some(tiles) = self.yardstick.measure(request) {
            time_limit = time_limit.min(self.challengers[turn.challenger].allowance(tiles, approximately(&turn.step)));
        }
        time_limit -= turn.stride.spent();
        Ok(Order::Step { challenger: turn.challenger, generations: turn.step.clone(), time_limit })
    }

    /// Each challenger's share of the tile engine's time.
    fn stake(&self) -> f64 {
        STAKE / self.challengers.len() as f64
    }

    fn grant_opening_credit(&mut self, tiles: &TileCosts, extra: Seconds, remaining: f64) {
        let stake = self.stake();
        for challenger in &mut self.challengers {
            let for_length = (stake * tiles.of(remaining)).min(challenger.trial + MAX_OPENING_STAKE);
            challenger.credit = tiles.moving_in + extra + for_length;
        }
        self.owes_grace = true;
    }

    fn grant_grace_if_due(&mut self, remaining: f64) {
        let Yardstick::Able(tiles) = self.yardstick else { return };
        let grace = self.grace();
        let is_long = tiles.of(remaining) + tiles.moving_in > RUN_PER_GRACE * grace;
        // Under a dear rule a small pattern that grows soon costs tiles far more than was forecast.
        let may_become_long = self.base_step > DEAR_BASE_STEP && tiles.tiles <= SMALL_PATTERN;
        if self.owes_grace && (is_long || may_become_long) {
            self.challengers.iter_mut().for_each(|challenger| challenger.credit += grace);
            self.owes_grace = false;
        }
    }

    fn grace(&self) -> Seconds {
        GRACE * (self.base_step / QUICK_BASE_STEP).clamp(1.0, 4.0)
    }

    fn forecast(&mut self, footprint: Option<Footprint>) -> Option<TileCosts> {
        let costs = footprint.map(|footprint| TileCosts::forecast(footprint, self.base_step));
        match costs {
            Some(costs) => self.yardstick = Yardstick::Able(costs),
            None => self.outgrow_tiles(),
        }
        self.check_after = (2.0 * self.check_after).max(20.0 * (costs?.moving_in + SHORTEST_TRIAL));
        costs
    }

    fn outgrow_tiles(&mut self) {
        if let Yardstick::Able(costs) = self.yardstick {
            self.yardstick = Yardstick::Outgrown(Some(costs));
            let credit = LAST_CHANCE * self.elapsed + MAX_OPENING_STAKE;
            self.challengers.iter_mut().for_each(|challenger| challenger.credit = credit);
        }
    }

    /// With no tiles to return to, a challenger that has used up its credit at the memory limit ends the run.
    fn give_up_if_crawling(&mut self, request: &Request<'_>) {
        let (Some(turn), Yardstick::Outgrown(Some(tiles))) = (&self.turn, &self.yardstick) else { return };
        let challenger = &mut self.challengers[turn.challenger];
        let step = approximately(&turn.stride.towards(request.remaining));
        if request.is_cramped && turn.stride.spent() >= challenger.allowance(tiles, step) {
            challenger.standing = Standing::Unable;
            self.turn = None;
        }
    }

    fn able_challenger(&self) -> Option<usize> {
        self.challengers.iter().position(|challenger| challenger.standing != Standing::Unable)
    }

    fn note_batch(&mut self, outcome: Outcome, remaining: f64) -> Result<(), OutOfMemory> {
        let Outcome::Advanced { generations, time } = outcome else {
            self.outgrow_tiles();
            return self.able_challenger().map(drop).ok_or(OutOfMemory);
        };
        self.untimed += generations;
        if let Yardstick::Able(tiles) = &mut self.yardstick
            && time > 0.0
        {
            let expected = std::mem::replace(&mut tiles.per_generation, time / std::mem::take(&mut self.untimed));
            self.challengers.iter_mut().for_each(|challenger| challenger.revalue(expected, tiles));
        }
        if let Yardstick::Able(tiles) = self.yardstick
            && time > 0.0
            && std::mem::take(&mut self.awaits_measure)
        {
            self.grant_opening_credit(&tiles, 0.0, remaining);
        }
        let stake = self.stake() * time;
        self.challengers.iter_mut().for_each(|challenger| challenger.earn(stake));
        if let Some(steady) = self.trend.as_mut().and_then(|trend| trend.note(generations, time)) {
            self.trend = None;
            // The cost may yet fall, so the bet stays in proportion to what has been seen.
            let stake = (self.stake() * steady.cost * remaining).min(2.0 * steady.seen_for).min(MAX_OPENING_STAKE);
            self.challengers.iter_mut().for_each(|challenger| challenger.advance(stake));
            // A look at tiles would tell nothing new, and would cost the challenger what it has learnt.
            self.check_after = self.check_after.max(10.0 * stake);
        }
        Ok(())
    }

    fn note_step(&mut self, outcome: Outcome, request: &Request<'_>) {
        let Some(turn) = &mut self.turn else { return };
        let challenger = &mut self.challengers[turn.challenger];
        match outcome {
            Outcome::Halted { time } => challenger.credit -= turn.stride.halted(&turn.step, time, request.pace),
            Outcome::Advanced { generations, time } => {
                let time = time + turn.stride.spent();
                challenger.standing = Standing::Running(time / generations);
                turn.unchecked += time;
                let mut lead = None;
                if let Yardstick::Able(tiles) = &self.yardstick {
                    lead = Some(tiles.of(generations) / time);
                }
                if let Some(tiles) = self.yardstick.measure(request) {
                    // Old winnings are capped, so that they cannot hide a change in the pattern's behaviour for long.
                    let cap = challenger.credit.max(challenger.trial + turn.unchecked);
                    challenger.credit = (challenger.allowance(tiles, generations) - time).min(cap);
                }
                turn.stride.finished(&turn.step, time, lead, request.pace);
            }
            Outcome::StepTooLong if turn.stride.shorten(&turn.step, request.remaining).is_ok() => {}
            Outcome::StepTooLong | Outcome::OutOfMemory => {
                challenger.standing = Standing::Unable;
                self.turn = None;
            }
        }
    }

    /// The challenger that takes over, if one should. The one with the lowest known cost comes first.
    fn next_turn(&mut self, remaining: f64) -> Result<Option<Turn>, OutOfMemory> {
        let (number, generations) = match &self.yardstick {
            Yardstick::Forbidden => (self.able_challenger().ok_or(OutOfMemory)?, FORCED_OPENING_STRIDE),
            Yardstick::Outgrown(_) => match self.able_challenger() {
                Some(number) => (number, 1.0),
                None => return Ok(None),
            },
            Yardstick::Able(tiles) => {
                let cost = |challenger: &Challenger| challenger.cost_per_generation().unwrap_or(tiles.per_generation);
                let deserving =
                    self.challengers.iter().enumerate().filter(|(_, it)| it.deserves_turn(tiles, remaining));
                let Some((number, best)) = deserving.min_by(|a, b| cost(a.1).total_cmp(&cost(b.1))) else {
                    return Ok(None);
                };
                // As many generations as tiles would compute in the time of the credit.
                (number, (best.credit - self.grace()).max(best.trial) / tiles.per_generation)
            }
        };
        let standing = &mut self.challengers[number].standing;
        if matches!(standing, Standing::Untried | Standing::Lost) {
            *standing = Standing::OnTrial;
        }
        Ok(Some(Turn { challenger: number, stride: Stride::within(generations), step: BigUint::ZERO, unchecked: 0.0 }))
    }

    /// Whether the challenger has lost, or leads by so little and since so long that tiles deserve a look.
    fn should_return_to_tiles(&mut self, remaining: &BigUint, footprint: impl FnOnce() -> Option<Footprint>) -> bool {
        let (Some(turn), Yardstick::Able(before)) = (&mut self.turn, self.yardstick) else { return false };
        let number = turn.challenger;
        let spent = turn.stride.spent();
        let step = approximately(&turn.stride.towards(remaining));
        let has_lost = spent >= self.challengers[number].allowance(&before, step);
        let lead = self.challengers[number].cost_per_generation().map_or(1.0, |cost| before.per_generation / cost);
        let wait = self.check_after * lead.clamp(1.0, MAX_WAIT_FOR_LEAD);
        let is_due = turn.unchecked > wait && !self.challengers[number].leads_by(self.safe_lead, &before);
        if !has_lost && !is_due {
            return false;
        }

        let ran_for = std::mem::take(&mut turn.unchecked) + spent;
        let Some(now) = self.forecast(footprint()) else { return false };
        let challenger = &mut self.challengers[number];
        // It was held to the pace of the pattern as it was, and that may since have grown.
        let has_grown = now.tiles / 3 > before.tiles / 2;
        let was_misjudged = if has_lost {
            has_grown && challenger.leads_by(0.5, &now)
        } else {
            challenger.leads_by(self.safe_lead, &now)
        };
        let cost = if spent > 0.0 { Some(spent / step) } else { challenger.cost_per_generation() };
        let is_far_to_move = now.moving_in > 4.0 * ran_for.max(SHORTEST_TRIAL)
            || cost.is_some_and(|cost| now.moving_in > cost * approximately(remaining));
        if was_misjudged || is_far_to_move {
            let per_generation = now.per_generation.max(before.per_generation);
            self.yardstick = Yardstick::Able(TileCosts { per_generation, ..now });
            challenger.credit = challenger.credit.max(now.moving_in + spent + ran_for);
            return false;
        }
        if has_lost {
            challenger.lose(spent);
        }
        true
    }
}
