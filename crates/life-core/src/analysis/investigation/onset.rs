//! Looking back from a generation that has settled for the first one that had.

use std::time::Duration;

use super::{Age, Investigation};
use crate::analysis::encounter::{self, Doubt};
use crate::analysis::examiner::ships;
use crate::analysis::orbit::{Body, Time};
use crate::analysis::whole::pattern_of;
use crate::{Cancel, Pattern, Universe};

impl Investigation {
    /// The first age from which the universe is the sum of `bodies`, whose time 0 is `seen`.
    pub(super) fn first_sum_of(
        &mut self,
        bodies: &[Body],
        seen: Age,
        odd: bool,
        cancel: &Cancel,
    ) -> Option<(Age, Pattern)> {
        let time = |age: Age| age as Time - seen as Time;
        let is_sum = |_: &mut Self, age: Age, pattern: &Pattern| {
            let cells: usize = bodies.iter().map(|body| body.cells_at(time(age)).size_hint().0).sum();
            pattern.tree().population() == cells as u64 && *pattern == pattern_of(bodies, time(age))
        };
        let mut earliest = 0;
        loop {
            let first = self.first_age(earliest, is_sum, cancel)?;
            // The sum can be right for a while, and the bodies still disturb each other on the way here.
            match encounter::check(bodies, time(first.0), odd, &mut self.examiner.orbits.stepper, cancel) {
                Ok(()) => return Some(first),
                Err(Doubt::Clash(time)) => earliest = (seen.checked_add_signed(time + 1)?).max(first.0 + 1),
                Err(Doubt::Undecided) => return None,
            }
        }
    }

    /// The first age from `earliest` on at which `holds` is true. It is at the last checkpoint, and stays so once it is.
    pub(super) fn first_age(
        &mut self,
        earliest: Age,
        holds: impl Fn(&mut Self, Age, &Pattern) -> bool,
        cancel: &Cancel,
    ) -> Option<(Age, Pattern)> {
        let holds = |this: &mut Self, (age, pattern): &(Age, Pattern)| *age >= earliest && holds(this, *age, pattern);
        let mut checkpoints = self.checkpoints.clone();
        let mut after = checkpoints.pop().filter(|last| last.0 >= earliest)?;
        let mut before = loop {
            match checkpoints.pop() {
                Some(checkpoint) if holds(self, &checkpoint) => after = checkpoint,
                Some(checkpoint) => break checkpoint,
                None => return Some(after),
            }
        };
        let latest = (self.universe.pattern(), self.generation().clone());
        while after.0 - before.0 > 1 && !cancel.is_cancelled() {
            // Overshooting costs a run from `before` again, so the age at most doubles however far off `after` is.
            let age = before.0 + (after.0 - before.0).min(2 * before.0 + 128).next_power_of_two() / 2;
            if self.age() != before.0 {
                self.universe.reset(before.1.clone(), &self.start + before.0);
            }
            if self.universe.advance_towards(&(&self.start + age), Duration::MAX, cancel) != Ok(true) {
                break;
            }
            let middle = (age, self.universe.pattern());
            if holds(self, &middle) { after = middle } else { before = middle }
        }
        self.universe.reset(latest.0, latest.1);
        (after.0 - before.0 == 1).then_some(after)
    }

    /// The first age from which a gun differs from its own future only by spaceships. A glider that is eaten on the
    /// way shows only for a few generations, so each one is looked at.
    pub(super) fn first_firing(&mut self, period: usize, cancel: &Cancel) -> Option<(Age, Pattern)> {
        // Long enough for a ship to get clear of where it was.
        let gap = 128usize.next_multiple_of(period) as u64;
        let later = &mut self.examiner.scratch;
        let mut now = Universe::new(Pattern::empty(), later.rule().clone()).with_settings(later.settings());
        for pair in self.checkpoints.windows(2).rev() {
            let [(from, pattern), (until, _)] = pair else { continue };
            now.reset(pattern.clone(), &self.start + *from);
            later.reset(pattern.clone(), &self.start + *from);
            later.advance(gap).ok()?;
            let mut first = None;
            for age in *from..*until {
                let (cells, future, odd) = (now.pattern(), later.pattern(), now.generation().is_odd());
                let mut is_ships = |part: Pattern| ships(&part, odd, &mut self.examiner.orbits).is_some();
                let is_firing = is_ships(cells.difference(&future)) && is_ships(future.difference(&cells));
                now.advance(1).and(later.advance(1)).ok().filter(|()| !cancel.is_cancelled())?;
                if !is_firing {
                    first = Some((age + 1, now.pattern()));
                }
            }
            if first.is_some() {
                return first;
            }
        }
        self.checkpoints.first().cloned()
    }
}
