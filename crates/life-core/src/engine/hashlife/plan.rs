//! How a step of any length is divided among the levels, so that it takes one pass over the tree.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::BASE_LEVEL;
use super::node::Tag;
use crate::pattern::Level;

/// How far a square of level n is advanced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Span {
    /// Not at all: the result is its centre.
    None,
    /// By the step's length modulo 2^(n-2).
    Rest,
    /// By 2^(n-2).
    Full,
}

/// What [`Span::Rest`] means at one level.
pub(super) struct Stage {
    pub tag: Tag,
    /// The spans for the two halves of the recursion: first for the nine overlapping squares, and then for the four
    /// that their results form.
    pub halves: [Span; 2],
}

pub(super) struct Plan {
    /// Indexed by level.
    pub stages: Vec<Stage>,
    /// The step's length modulo 2^64.
    low_bits: u64,
    pub from_odd: bool,
}

/// Issues a tag for each level and number of generations that results are remembered for, so that a change of step size
/// discards no results.
#[derive(Default)]
pub(super) struct Tags {
    known: FxHashMap<(Level, BigUint, bool), Tag>,
    issued: u32,
}

impl Tags {
    /// When `known` has this many entries, it is cleared. A forgotten tag is never issued again, so clearing only loses
    /// the results that carry those tags.
    const MAX_KNOWN: usize = 1 << 14;

    fn tag(&mut self, level: Level, generations: BigUint, from_odd: bool) -> Tag {
        if self.known.len() >= Self::MAX_KNOWN {
            self.known.clear();
        }
        *self.known.entry((level, generations, from_odd)).or_insert_with(|| {
            self.issued = self.issued.wrapping_add(1);
            Tag::numbered(self.issued)
        })
    }
}

impl Plan {
    pub fn new(generations: &BigUint, root_level: Level, from_odd: bool, tags: &mut Tags) -> Self {
        let low_bits = generations.iter_u64_digits().next().unwrap_or(0);
        let mut rest = BigUint::from(low_bits % (1 << (BASE_LEVEL - 2)));
        let stage = |level: Level| {
            let has_rest_below = rest != BigUint::ZERO;
            let takes_full = level > BASE_LEVEL && generations.bit((level - 3).into());
            if takes_full {
                rest.set_bit((level - 3).into(), true);
            }
            let halves = match (takes_full, has_rest_below) {
                (true, true) => [Span::Full, Span::Rest],
                (true, false) => [Span::None, Span::Full],
                (false, _) => [Span::None, Span::Rest],
            };
            Stage { tag: tags.tag(level, rest.clone(), from_odd), halves }
        };
        Self { stages: (0..=root_level).map(stage).collect(), low_bits, from_odd }
    }

    /// The number of generations in `span` at `level`, which must be at most 65.
    #[inline(always)]
    pub fn generations(&self, level: Level, span: Span) -> u64 {
        let full = 1 << (level - 2);
        match span {
            Span::None => 0,
            Span::Rest => self.low_bits & (full - 1),
            Span::Full => full,
        }
    }
}
