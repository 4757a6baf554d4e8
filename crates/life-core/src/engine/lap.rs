//! Finding out that a universe repeats, where HashLife is not there to profit from it.
//!
//! Whenever the run has doubled in length, its cells are kept, and a few of the next generations are compared with them.
//! A match gives the period, and whole laps are then skipped.

use num_bigint::BigUint;

use crate::generation::Generation;
use crate::pattern::Pattern;

/// Comparing a generation can cost twenty times as much as computing it, so only one in so many is compared.
const SPARSENESS: u32 = 512;

#[derive(Default)]
pub(super) enum Lap {
    #[default]
    Fresh,
    /// It has run since the first generation, and will be watched from the second.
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
    /// Compute at most so many generations.
    Run(BigUint),
    /// So many generations lead to the same cells.
    Skip(BigUint),
}

impl Lap {
    /// Is asked before each batch. Where `alternates`, a period must be even.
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
            // Near the goal there is nothing left to gain.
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
