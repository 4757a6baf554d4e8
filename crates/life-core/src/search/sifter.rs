//! Running soups on one thread: in the dish where that is enough, and otherwise as a [`SlowSoup`].

use super::ash::Ash;
use super::census::{Census, Sightings};
use super::flights::Flights;
use super::shapes::{Objects, Shapes};
use super::slow_soup::{Fate, LIMIT, SlowSoup, settings};
use super::soups::SoupSeries;
use crate::analysis::{Investigation, Time};
use crate::cancel::Cancel;
use crate::engine::EngineSettings;
use crate::engine::dish::{Dish, Overflow, ROUND, SIDE, rows_of};

/// The dish is searched for isolated spaceships once in this many rounds. Searching more often costs more than it
/// saves.
const ROUNDS_BETWEEN_LOOKS: u64 = 4;

pub(super) enum Outcome {
    /// The soup has settled by this generation at the latest.
    Settled(u64),
    /// The soup has overflowed the dish, and fills a large part of it.
    Exploded,
    Undecided,
}

/// What a soup adds to a census.
struct Finding {
    soup: u64,
    /// How many entries of `Sifter::found` belong to this soup. `None` if the soup has not settled.
    clusters: Option<usize>,
    lifespan: Option<Lifespan>,
}

/// An upper bound on the generation at which a soup settles, and whether the bound is exact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lifespan {
    pub at_most: u64,
    pub is_exact: bool,
}

pub(super) struct Sifter {
    series: SoupSeries,
    dish: Dish,
    flights: Flights,
    ash: Ash,
    /// The results of the soups that have been run but not yet counted.
    findings: Vec<Finding>,
    found: Vec<Objects>,
    snapshot: Vec<(usize, usize, u64)>,
    pub shapes: Shapes,
    pub unsettled: Sightings,
    /// The soups that may be among the longest-lived.
    pub long_lived: Vec<(Lifespan, u64)>,
}

/// The exact generation at which a soup settles, given the upper bound `known`. `None` if it is not seen to settle.
pub(super) fn exact_lifespan(series: &SoupSeries, soup: u64, known: Lifespan) -> Option<u64> {
    /// The dish's bound is seldom more than this many generations too high, so the search first starts that far before
    /// the bound.
    const LATENESS: u64 = 100;
    if known.is_exact {
        return Some(known.at_most);
    }
    let from = |start: u64| {
        let mut document = series.soup(soup);
        let mut universe = document.universe().with_settings(settings());
        universe.advance(start).ok()?;
        (document.pattern, document.generation) = (universe.pattern(), start.into());
        let investigation = Investigation::new(&document, settings()).without_census();
        investigation.conclude(&LIMIT.into(), &Cancel::new()).settles_at?.to_u64()
    };
    let start = known.at_most.saturating_sub(LATENESS);
    from(start).filter(|&generation| generation > start).or_else(|| from(0))
}

impl Sifter {
    pub fn new(series: &SoupSeries, settings: EngineSettings) -> Self {
        Self {
            series: series.clone(),
            dish: Dish::new(&series.rule, settings),
            flights: Flights::default(),
            ash: Ash::new(),
            findings: Vec::new(),
            found: Vec::new(),
            snapshot: Vec::new(),
            shapes: Shapes::new(&series.rule),
            unsettled: Sightings::default(),
            long_lived: Vec::new(),
        }
    }

    /// Runs a soup, and records its objects for `count`. If the run is cancelled, the caller must not count this soup.
    pub fn sift(&mut self, soup: u64, cancel: &Cancel) {
        let already = self.found.len();
        let (has_objects, lifespan) = match self.run(soup) {
            Outcome::Settled(generation) => (true, Some(Lifespan { at_most: generation, is_exact: false })),
            Outcome::Exploded => (false, None),
            Outcome::Undecided => {
                self.found.truncate(already);
                let (objects, lifespan) = self.sift_slowly(soup, cancel).unzip();
                self.found.extend(objects);
                (self.found.len() > already, lifespan.flatten().map(|at_most| Lifespan { at_most, is_exact: true }))
            }
        };
        self.findings.push(Finding { soup, clusters: has_objects.then(|| self.found.len() - already), lifespan });
    }

    /// Counts the objects of the soups numbered below `end`, and discards the other results. Soups that may have lasted
    /// at least `long` generations are added to `long_lived`.
    pub fn count(&mut self, end: u64, long: u64) {
        let mut found = self.found.drain(..);
        for Finding { soup, clusters, lifespan } in self.findings.drain(..).take_while(|finding| finding.soup < end) {
            for objects in found.by_ref().take(clusters.unwrap_or(0)) {
                objects.iter().for_each(|&(number, count)| self.shapes.ledger.sightings[number].note(soup, count));
            }
            if clusters.is_none() {
                self.unsettled.note(soup, 1);
            }
            self.long_lived
                .extend(lifespan.filter(|lifespan| lifespan.at_most >= long).map(|lifespan| (lifespan, soup)));
        }
    }

    /// Runs a soup outside the dish. Returns its objects, and its lifespan unless it grows for ever. `None` if the soup
    /// counts as unsettled.
    fn sift_slowly(&mut self, soup: u64, cancel: &Cancel) -> Option<(Objects, Option<u64>)> {
        let code = match SlowSoup::new(self.series.soup(soup), cancel).fate() {
            Fate::Settles(analysis) => {
                let objects = analysis.census.iter().map(|tally| self.shapes.ledger.entry_for(tally)).collect();
                return Some((objects, analysis.settles_at.and_then(|generation| generation.to_u64())));
            }
            Fate::GrowsSteadily(period) => format!("yl{period}"),
            Fate::Replicates => Census::REPLICATOR.into(),
            Fate::Unsettled => return None,
        };
        Some(([(self.shapes.ledger.number_of(&code), 1)].into(), None))
    }

    /// Whether a soup grows far faster than a gun or a puffer does.
    pub fn explodes(&mut self, soup: u64) -> bool {
        let outcome = self.run(soup);
        self.found.clear();
        match outcome {
            Outcome::Settled(_) => false,
            Outcome::Exploded => true,
            Outcome::Undecided => SlowSoup::new(self.series.soup(soup), &Cancel::new()).explodes(),
        }
    }

    /// Runs a soup in the dish, and adds its objects to `found` if it settles.
    pub fn run(&mut self, soup: u64) -> Outcome {
        /// A soup that overflows the dish with more occupied blocks than this has exploded. Ordinary debris and gliders
        /// take only a few hundred.
        const MOST_BLOCKS: u32 = 3_000;
        self.dish.clear();
        self.flights.clear();
        for (y, rows) in self.series.rows(soup).as_chunks::<8>().0.iter().enumerate() {
            for x in 0..4 {
                let block = u64::from_le_bytes(rows.map(|row| (row >> (8 * x)) as u8));
                if block != 0 {
                    self.dish.set((SIDE / 2 - 2 + x, SIDE / 2 - 2 + y), block);
                }
            }
        }
        match self.settle() {
            Ok(Some(generation)) if self.ash.sort(&self.dish, &mut self.shapes, &mut self.found) => {
                self.found.extend(self.flights.all.drain(..).map(|flight| flight.objects));
                Outcome::Settled(generation)
            }
            Err(Overflow) if self.dish.occupied.iter().map(|column| column.count_ones()).sum::<u32>() > MOST_BLOCKS => {
                Outcome::Exploded
            }
            _ => Outcome::Undecided,
        }
    }

    /// Runs until the dish repeats and all spaceships have escaped. Returns a generation by which the dish was
    /// repeating, or `None` if no repeat is confirmed.
    fn settle(&mut self) -> Result<Option<u64>, Overflow> {
        const MAX_ROUNDS: u64 = 60_000 / ROUND;
        // An earlier round and the dish's signature then. Seeing the same signature again suggests that the dish
        // repeats.
        let mut mark = (0, None);
        // Once the dish seems to repeat: its period in rounds, and the round from which it has repeated.
        let mut cycle = None;
        for round in 0..MAX_ROUNDS {
            let now = (round * ROUND) as Time;
            if round % ROUNDS_BETWEEN_LOOKS == 0 && round > 0 {
                self.flights.take_off(&mut self.dish, &mut self.shapes, now);
            }
            if self.flights.land(&mut self.dish, now)? {
                (mark, cycle) = ((round, None), None);
            }
            if let Some((period, since)) = cycle
                && self.flights.are_gone(&self.dish, now)
            {
                return Ok(self.repeats_after(period)?.then_some(since * ROUND));
            }
            if !self.dish.is_asleep() {
                self.dish.advance(false)?;
            }
            if self.dish.is_asleep() {
                cycle = cycle.or(Some((1, round + 1)));
            } else if mark.1 == Some(self.dish.signature) {
                cycle = cycle.or(Some((round - mark.0, mark.0 + 1)));
            } else if round - mark.0 >= (round / 4).max(16) {
                mark = (round, Some(self.dish.signature));
            }
        }
        Ok(None)
    }

    /// Runs the dish for `rounds` rounds while recording its envelope, and returns whether its cells are then the same
    /// as before.
    fn repeats_after(&mut self, rounds: u64) -> Result<bool, Overflow> {
        let cells = |dish: &Dish, into: &mut Vec<_>| {
            into.extend(
                dish.columns.clone().flat_map(|x| rows_of(dish.occupied[x]).map(move |y| (x, y, dish.blocks[x][y]))),
            );
        };
        let was_asleep = self.dish.is_asleep();
        self.snapshot.clear();
        if !was_asleep {
            cells(&self.dish, &mut self.snapshot);
        }
        self.dish.wake_all();
        (0..rounds).try_for_each(|_| self.dish.advance(true))?;
        let count = self.snapshot.len();
        if !was_asleep {
            cells(&self.dish, &mut self.snapshot);
        }
        Ok(self.snapshot[..count] == self.snapshot[count..])
    }
}
