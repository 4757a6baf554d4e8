//! Searching back from a settled generation to find the first settled generation.

use super::{Age, Checkpoint, Investigation};
use crate::analysis::encounter::{self, Doubt};
use crate::analysis::orbit::{Body, Time};
use crate::analysis::settle_check::ships;
use crate::analysis::stop::{self, Stop};
use crate::analysis::whole::pattern_of;
use crate::cancel::Cancel;
use crate::pattern::Pattern;

impl Investigation {
    /// The first age from which the universe consists of exactly `bodies`, with its cells then. Time 0 of the bodies is
    /// age `seen`. `None` if no such age can be proved.
    pub(super) fn first_sum_of(
        &mut self,
        bodies: &[Body],
        seen: Age,
        odd: bool,
        cancel: &Cancel,
    ) -> Result<Option<Checkpoint>, Stop> {
        let time = |age: Age| age as Time - seen as Time;
        let is_sum = |_: &mut Self, age: Age, pattern: &Pattern| {
            let cells: usize = bodies.iter().map(|body| body.cells_at(time(age)).size_hint().0).sum();
            Ok(pattern.tree().population() == cells as u64 && *pattern == pattern_of(bodies, time(age)))
        };
        let mut earliest = 0;
        while let Some(first) = self.first_age(earliest, is_sum, cancel)? {
            // The cells can match at that age although the bodies interact later, so check for collisions.
            match encounter::check(bodies, time(first.0)..=Time::MAX, odd, &mut self.check.orbits.stepper, cancel) {
                Ok(()) => return Ok(Some(first)),
                Err(Doubt::Clash(time)) => earliest = seen.saturating_add_signed(time + 1).max(first.0 + 1),
                Err(Doubt::Undecided) => break,
            }
        }
        Ok(None)
    }

    /// The first age from `earliest` on at which `holds` is true, with the cells then. `holds` must be true at the last
    /// checkpoint, and must stay true once it is true. `None` if the last checkpoint is before `earliest`.
    pub(super) fn first_age(
        &mut self,
        earliest: Age,
        holds: impl Fn(&mut Self, Age, &Pattern) -> Result<bool, Stop>,
        cancel: &Cancel,
    ) -> Result<Option<Checkpoint>, Stop> {
        let holds = |this: &mut Self, (age, pattern): &Checkpoint| -> Result<bool, Stop> {
            Ok(*age >= earliest && holds(this, *age, pattern)?)
        };
        let mut checkpoints = self.checkpoints.clone();
        let Some(mut after) = checkpoints.pop().filter(|last| last.0 >= earliest) else { return Ok(None) };
        let mut before = loop {
            match checkpoints.pop() {
                Some(checkpoint) if holds(self, &checkpoint)? => after = checkpoint,
                Some(checkpoint) => break checkpoint,
                None => return Ok(Some(after)),
            }
        };
        self.looking_back(|this| {
            while after.0 - before.0 > 1 {
                // A step past the answer means running from `before` again. So limit the step to about the age of
                // `before`, however far off `after` is.
                let distance = (after.0 - before.0).min(2 * before.0 + 128).next_power_of_two() / 2;
                if this.age() != before.0 {
                    this.universe.reset(before.1.clone(), &this.start + before.0);
                }
                stop::advance(&mut this.universe, distance, cancel)?;
                let middle = (before.0 + distance, this.universe.pattern());
                if holds(this, &middle)? { after = middle } else { before = middle }
            }
            Ok(Some(after))
        })
    }

    /// The first age from which a gun differs from its own future only by spaceships. Every generation is checked,
    /// because a glider that is eaten on its way makes a difference for only a few generations.
    pub(super) fn first_firing(&mut self, period: usize, cancel: &Cancel) -> Result<Checkpoint, Stop> {
        // Long enough for a ship to get clear of where it was.
        let gap = 128usize.next_multiple_of(period) as u64;
        self.looking_back(|Self { universe: now, check, checkpoints, start, .. }| {
            let later = &mut check.scratch;
            for [(from, pattern), (until, _)] in checkpoints.array_windows().rev() {
                now.reset(pattern.clone(), &*start + *from);
                later.reset(pattern.clone(), &*start + *from);
                stop::advance(later, gap, cancel)?;
                let mut first = None;
                for age in *from..*until {
                    let cells = now.pattern();
                    let future = later.pattern();
                    let odd = now.generation().is_odd();
                    let mut is_ships = |part: Pattern| ships(&part, odd, &mut check.orbits).is_some();
                    let is_firing = is_ships(cells.difference(&future)) && is_ships(future.difference(&cells));
                    stop::advance(now, 1, cancel)?;
                    stop::advance(later, 1, cancel)?;
                    if !is_firing {
                        first = Some((age + 1, now.pattern()));
                    }
                }
                if let Some(first) = first {
                    return Ok(first);
                }
            }
            Ok(checkpoints[0].clone())
        })
    }

    /// Runs `search`, which may move the universe to other generations, and then restores the present generation.
    fn looking_back<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let pattern = self.universe.pattern();
        let generation = self.generation().clone();
        let found = search(self);
        self.universe.reset(pattern, generation);
        found
    }
}
