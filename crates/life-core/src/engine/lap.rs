//! Detects that a universe is periodic, under rules for which HashLife cannot run and exploit the repetition.
//!
//! Whenever the run has doubled in length, the present cells are saved, and a few of the next generations are compared
//! with them. A match gives the period, and whole periods (*laps*) are then skipped.

use num_bigint::BigUint;

use crate::generation::Generation;
use crate::pattern::Pattern;

/// Only one generation in this many is compared, since comparing can cost twenty times as much as computing it.
const SPARSENESS: u32 = 512;

#[derive(Default)]
pub(super) enum Lap {
    #[default]
    Fresh,
    /// Not comparing at present. Holds the generation at which the run began, and the one at which comparing is next
    /// due.
    Running(Generation, Generation),
    Watching {
        began: Generation,
        kept: Pattern,
        since: Generation,
        until: Generation,
    },
    Known(BigUint),
}

/// What to do next.
pub(super) enum Advice {
    /// Compute at most this many generations.
    Run(BigUint),
    /// Skip this many generations, since they lead back to the present cells.
    Skip(BigUint),
}

impl Lap {
    /// Says whether to compute or to skip generations. Call it before each batch. `alternates` means that the rule
    /// steps even and odd generations differently, so that only an even period counts.
    pub fn advise(
        &mut self,
        now: &Generation,
        remaining: &BigUint,
        alternates: bool,
        mut cells: impl FnMut() -> Pattern,
    ) -> Advice {
        const FIRST_WATCH: u64 = 4 * SPARSENESS as u64;
        match self {
            Self::Fresh => *self = Self::Running(now.clone(), now + FIRST_WATCH),
            // Comparing starts only if more generations remain than have been run. Nearer the goal it gains too little.
            Self::Running(began, due) if now >= due && remaining > (now - &*began).as_big() => {
                let until = now + &((now - &*began).as_big() / SPARSENESS).into();
                *self = Self::Watching { began: began.clone(), kept: cells(), since: now.clone(), until };
            }
            Self::Watching { kept, since, .. }
                if now > since && !(alternates && (now - &*since).is_odd()) && cells() == *kept =>
            {
                *self = Self::Known((now - &*since).as_big().clone());
            }
            Self::Watching { began, until, .. } if now >= until => {
                *self = Self::Running(began.clone(), now + &(now - &*began))
            }
            _ => {}
        }
        match self {
            Self::Known(period) if remaining >= period => Advice::Skip(remaining - remaining % &*period),
            Self::Watching { .. } => Advice::Run(1u8.into()),
            _ => Advice::Run(remaining.clone()),
        }
    }
}
