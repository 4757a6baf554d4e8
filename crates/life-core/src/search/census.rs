//! What a search has found. Censuses of different soups add up, in any order, to the same.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::{SearchError, SoupSeries};
use crate::analysis::name_of;

/// How often something was seen, and in which soups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sightings {
    /// The number of sightings in all soups together.
    pub count: u64,
    /// The numbers of the first ten soups with a sighting, in order.
    pub samples: Vec<u64>,
}

impl Sightings {
    const MAX_SAMPLES: usize = 10;

    /// Records `count` sightings in a soup. Calls must come in order of the soups' numbers.
    #[inline]
    pub(super) fn note(&mut self, soup: u64, count: u64) {
        self.count += count;
        if self.samples.len() < Self::MAX_SAMPLES && self.samples.last() != Some(&soup) {
            self.samples.push(soup);
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.samples.extend(other.samples);
        self.samples.sort_unstable();
        self.samples.dedup();
        self.samples.truncate(Self::MAX_SAMPLES);
    }
}

/// The objects that some soups leave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Census {
    /// The series that the soups belong to.
    pub series: SoupSeries,
    /// The numbers of the soups, as sorted ranges. No two ranges touch.
    pub ranges: Vec<Range<u64>>,
    /// The objects by apgcode. A soup that grows steadily counts as one object, such as `yl144`, where 144 is the
    /// period of its population's growth. A soup with a replicator counts as one `zz_REPLICATOR`.
    pub objects: BTreeMap<String, Sightings>,
    /// The five soups that took longest to settle, each as its number and its lifespan.
    pub longest_lived: Vec<(u64, u64)>,
    /// The soups that were not seen to settle, to grow steadily or to hold a replicator.
    pub unsettled: Sightings,
}

impl Census {
    pub(super) const LONGEST_KEPT: usize = 5;
    /// Catagolue's code for a soup with a replicator.
    pub(super) const REPLICATOR: &str = "zz_REPLICATOR";

    /// An empty census.
    pub fn new(series: SoupSeries) -> Self {
        Self { series, ..Self::default() }
    }

    /// How many soups there are.
    pub fn soups(&self) -> u64 {
        self.ranges.iter().map(|range| range.end - range.start).sum()
    }

    /// The objects, the rarest first. Among equally rare objects, still lifes come last.
    pub fn rarest_first(&self) -> Vec<(&str, &Sightings)> {
        let mut objects: Vec<_> = self.objects.iter().map(|(code, seen)| (code.as_str(), seen)).collect();
        objects.sort_by_key(|(code, seen)| (seen.count, code.starts_with("xs")));
        objects
    }

    /// The name that the catalog has for an object.
    pub fn name_of(apgcode: &str) -> Option<&'static str> {
        if apgcode == Self::REPLICATOR { Some("Replicator") } else { name_of(apgcode) }
    }

    /// Adds the census of other soups of the same series. After an error nothing has changed.
    pub fn merge(&mut self, other: Self) -> Result<(), SearchError> {
        let (own, theirs) = (&self.series, &other.series);
        let differences = [
            ("seeds", own.seed != theirs.seed),
            ("symmetries", own.symmetry != theirs.symmetry),
            ("rules", own.rule != theirs.rule),
        ];
        if let Some((what, _)) = differences.iter().find(|(_, differs)| *differs) {
            return Err(SearchError::Mixed(what));
        }
        let mut ranges: Vec<_> =
            self.ranges.iter().chain(&other.ranges).filter(|range| !range.is_empty()).cloned().collect();
        ranges.sort_by_key(|range| range.start);
        if let Some([_, later]) = ranges.array_windows().find(|[earlier, later]| later.start < earlier.end) {
            return Err(SearchError::Overlap(later.start));
        }
        let runs = ranges.chunk_by(|earlier, later| earlier.end == later.start);
        self.ranges = runs.map(|run| run[0].start..run[run.len() - 1].end).collect();
        for (code, seen) in other.objects {
            self.objects.entry(code).or_default().absorb(seen);
        }
        self.unsettled.absorb(other.unsettled);
        other.longest_lived.into_iter().for_each(|(soup, lifespan)| self.note_lifespan(soup, lifespan));
        Ok(())
    }

    pub(super) fn note_lifespan(&mut self, soup: u64, lifespan: u64) {
        self.longest_lived.push((soup, lifespan));
        self.longest_lived.sort_by_key(|&(soup, lifespan)| (Reverse(lifespan), soup));
        self.longest_lived.truncate(Self::LONGEST_KEPT);
    }

    /// The lifespan, in generations, that a soup needs to enter `longest_lived`; 0 while that list has room.
    pub(super) fn shortest_kept(&self) -> u64 {
        self.longest_lived.get(Self::LONGEST_KEPT - 1).map_or(0, |&(_, lifespan)| lifespan)
    }
}
