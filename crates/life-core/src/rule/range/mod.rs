//! Larger than Life and HROT (higher-range outer-totalistic rules): a cell's next state depends on a weighted count
//! over a neighbourhood of any range.

mod parse;
mod shape;

use std::ops::RangeInclusive;

pub(super) use self::parse::{differences_from_golly, from_catagolue, is_range_rule, rule};
pub(crate) use self::shape::Shape;

/// A set of neighbour counts, stored as intervals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts(pub Vec<RangeInclusive<i64>>);

impl Counts {
    /// Sorts the intervals, and merges those that overlap or touch.
    fn new(mut intervals: Vec<RangeInclusive<i64>>) -> Self {
        intervals.sort_by_key(|interval| *interval.start());
        intervals.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self(intervals)
    }

    pub fn contains(&self, count: i64) -> bool {
        self.0.iter().any(|interval| interval.contains(&count))
    }

    fn shifted(&self, by: i64) -> Self {
        Self(self.0.iter().map(|interval| interval.start() + by..=interval.end() + by).collect())
    }

    /// Replaces each count n by `most` - n, which turns counts of live neighbours into counts of dead ones.
    fn reversed(&self, most: i64) -> Self {
        Self::new(self.0.iter().map(|interval| most - interval.end()..=most - interval.start()).collect())
    }

    /// The counts from 0 to `most` that are not in this set.
    fn complement(&self, most: i64) -> Self {
        let starts = [0].into_iter().chain(self.0.iter().map(|interval| interval.end() + 1));
        let ends = self.0.iter().map(|interval| interval.start() - 1).chain([most]);
        Self(starts.zip(ends).map(|(start, end)| start..=end).filter(|gap| !gap.is_empty()).collect())
    }
}

/// The counts at which a cell is alive next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outcomes {
    pub births: Counts,
    pub survivals: Counts,
}

impl Outcomes {
    /// Equivalent outcomes without B0, for steps from even and from odd generations. As with range 1, under B0 only the
    /// cells that differ from the background are stored. The counts must leave out the cell itself, and `most` is the
    /// highest possible count.
    fn without_b0(self, most: i64) -> [Self; 2] {
        if !self.births.contains(0) {
            return [self.clone(), self];
        }
        let inverted =
            |of: &Self| Self { births: of.births.complement(most), survivals: of.survivals.complement(most) };
        let of_inverted = Self { births: self.survivals.reversed(most), survivals: self.births.reversed(most) };
        if self.survivals.contains(most) {
            [inverted(&of_inverted), inverted(&of_inverted)]
        } else {
            [inverted(&self), of_inverted]
        }
    }
}

#[derive(Debug)]
pub(crate) struct RangeRule {
    pub shape: Shape,
    pub states: u16,
    /// What a cell in each state adds to the count. With `None`, state 1 adds 1 and every other state 0.
    pub state_weights: Option<Vec<u8>>,
    /// The outcomes for steps from even and from odd generations. Their counts are over the whole shape, including its
    /// centre.
    pub outcomes: [Outcomes; 2],
    has_b0: bool,
}

impl RangeRule {
    pub fn weight_of(&self, state: u8) -> u8 {
        self.state_weights.as_ref().map_or((state == 1).into(), |weights| weights[usize::from(state)])
    }

    /// The rule that uses `self` for steps from even generations and `odd` for the others. `None` unless both have the
    /// same shape and state weights, and neither has B0.
    pub(super) fn alternating_with(&self, odd: &Self) -> Option<Self> {
        let Self { shape, states, state_weights, outcomes: [even, _], .. } = self;
        let outcomes = [even.clone(), odd.outcomes[0].clone()];
        (*shape == odd.shape && *state_weights == odd.state_weights && !self.has_b0 && !odd.has_b0).then(|| Self {
            shape: shape.clone(),
            states: *states,
            state_weights: state_weights.clone(),
            outcomes,
            has_b0: false,
        })
    }

    pub fn alternates(&self) -> bool {
        self.outcomes[0] != self.outcomes[1]
    }
}

/// `has_b0` is not compared, so a rule with B0 equals the rule without B0 that is run in its place.
impl PartialEq for RangeRule {
    fn eq(&self, other: &Self) -> bool {
        (&self.shape, self.states, &self.state_weights, &self.outcomes)
            == (&other.shape, other.states, &other.state_weights, &other.outcomes)
    }
}
