//! Rules that are computed one cell at a time: rule files, von Neumann's rules and Investigator. The engines also run a
//! binary rule in this way where it has too many states for bit planes.
//!
//! Such a rule is a function from nine states to one. The function may be slow, such as a search through a table of a
//! million transitions, so its results are cached. Nothing is compiled ahead, and a pattern pays only for the
//! neighbourhoods that it has.

mod full_table;
mod investigator;
pub(super) mod von_neumann;

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use zerocopy::FromZeros;

use self::full_table::FullTable;
use super::file::{Matcher, RuleTree};
use super::looks::Looks;
use super::{Rule, Table, Tiling, marking};
use crate::pattern::set_bits;

/// The states of a cell and its eight neighbours, in reading order.
pub(crate) type Neighbourhood = [u8; 9];

/// The place of the cell itself in a [`Neighbourhood`].
pub(crate) const CENTRE: usize = 4;

/// How the next state is computed.
pub(super) enum Definition {
    /// A binary rule with dying states or marks. `table` is its table for even or for odd generations.
    Binary {
        table: Table,
        rule: Rule,
    },
    Table(Matcher),
    Tree(RuleTree),
    VonNeumann(von_neumann::Variant),
    /// Investigator on top of the two-state rule `table`. `neighbours` has a bit for each neighbour, in the table's bit
    /// order.
    Investigator {
        table: Table,
        neighbours: usize,
    },
}

impl Definition {
    fn states(&self) -> u16 {
        match self {
            Self::Binary { rule, .. } => rule.states(),
            Self::Table(matcher) => matcher.states(),
            Self::Tree(tree) => tree.states(),
            Self::VonNeumann(variant) => variant.states(),
            Self::Investigator { .. } => investigator::STATES,
        }
    }

    pub(super) fn looks(&self) -> Looks {
        match self {
            Self::Binary { .. } | Self::Table(_) | Self::Tree(_) => Looks::default(),
            Self::VonNeumann(variant) => {
                Looks { icons: vec![variant.icons()], ..Looks::listed(variant.names_and_colours()) }
            }
            Self::Investigator { .. } => Looks::listed(investigator::names_and_colours()),
        }
    }

    /// Whether the result can depend on one place of the neighbourhood.
    fn reads(&self, place: usize) -> bool {
        match self {
            _ if place == CENTRE => true,
            Self::Binary { rule, .. } => places(rule.neighbours()).any(|own| own == place),
            Self::Table(matcher) => matcher.ring().contains(&place),
            Self::Tree(tree) => tree.order().contains(&place),
            Self::VonNeumann(_) => von_neumann::SIDES.contains(&place),
            Self::Investigator { neighbours, .. } => places(*neighbours).any(|own| own == place),
        }
    }

    /// Whether two states are sure to have the same effect at one place of the neighbourhood.
    fn are_alike(&self, place: usize, states: [u8; 2]) -> bool {
        !self.reads(place) || (place != CENTRE && matches!(self, Self::Table(table) if table.are_alike(place, states)))
    }

    fn next_state(&self, cells: Neighbourhood) -> u8 {
        match self {
            Self::Binary { table, rule } => next_binary_state(table, rule, cells),
            Self::Table(matcher) => matcher.next_state(cells),
            Self::Tree(tree) => tree.next_state(cells),
            Self::VonNeumann(variant) => variant.next_state(cells),
            Self::Investigator { table, neighbours } => investigator::next_state(table, *neighbours, cells),
        }
    }
}

/// Converts a bit mask in the bit order of [`Table`] to indices into a `Neighbourhood`.
fn places(bits: usize) -> impl Iterator<Item = usize> {
    set_bits(bits as u64).map(|bit| 8 - bit)
}

fn next_binary_state(table: &Table, rule: &Rule, cells: Neighbourhood) -> u8 {
    let is_alive = |state: u8| state == 1 || (rule.marking().is_some() && state % 2 == 1);
    let lives = table.get(cells.iter().fold(0, |bits, &state| 2 * bits + usize::from(is_alive(state))));
    match cells[CENTRE] {
        state if rule.marking().is_some() => {
            marking::next_state(state, places(rule.neighbours()).fold(0, |seen, place| seen | 1 << cells[place]), lives)
        }
        0 | 1 if lives => 1,
        0 => 0,
        state => ((u16::from(state) + 1) % rule.states()) as u8,
    }
}

/// The cache has 2 to this power entries of 8 bytes.
const CACHE_BITS: u32 = 17;

/// After this many cache misses, the pattern is taken to have more neighbourhoods than the cache holds.
const MAX_MISSES: u64 = if cfg!(test) { 2_000 } else { 1 << (CACHE_BITS - 1) };

/// Each entry holds one neighbourhood with its result, and is replaced by the next one that belongs in its place.
///
/// A neighbourhood has 72 bits. An entry holds 55 of them, and its place in the cache determines the other 17. So a match
/// is exact, and threads can share the cache without a lock.
type Cache = [AtomicU64; 1 << CACHE_BITS];

pub(crate) struct CellwiseRule {
    definition: Definition,
    /// For each of the three rows, a mask with 0xff in the byte of each cell that the rule reads.
    row_masks: [u32; 3],
    cache: OnceLock<Box<Cache>>,
    misses: AtomicU64,
    /// Replaces the cache after [`MAX_MISSES`], if the rule is small enough.
    full_table: OnceLock<Option<FullTable>>,
    pub tiling: Tiling,
}

impl fmt::Debug for CellwiseRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("CellwiseRule").finish_non_exhaustive()
    }
}

impl CellwiseRule {
    pub fn is_von_neumann(&self) -> bool {
        (0..9).all(|place| self.definition.reads(place) == (place == CENTRE || place % 2 == 1))
    }

    /// How many bytes [`Lookup::next_state`] may read past the last cell that it needs.
    pub const PADDING: usize = 1;

    pub(super) fn new(definition: Definition, tiling: Tiling) -> Self {
        let mask = |place: usize| if definition.reads(place) { u8::MAX } else { 0 };
        let row_masks = [0, 3, 6].map(|first| u32::from_le_bytes([mask(first), mask(first + 1), mask(first + 2), 0]));
        Self {
            definition,
            row_masks,
            cache: OnceLock::new(),
            misses: AtomicU64::new(0),
            full_table: OnceLock::new(),
            tiling,
        }
    }

    /// A binary rule as two cellwise rules: for steps from even generations, and from odd ones.
    pub fn of_binary(rule: &Rule) -> [Arc<Self>; 2] {
        let of_table =
            |table: Table| Arc::new(Self::new(Definition::Binary { table, rule: rule.clone() }, rule.tiling()));
        let [even, odd] = rule.tables();
        let for_even = of_table(even);
        [for_even.clone(), if odd == even { for_even } else { of_table(odd) }]
    }

    pub fn states(&self) -> u16 {
        self.definition.states()
    }

    /// The next state of the centre cell, computed from the definition without the cache.
    pub fn next_state(&self, cells: Neighbourhood) -> u8 {
        self.definition.next_state(cells)
    }

    /// Whether a cell is born where there are no cells at all.
    pub fn fills_empty_space(&self) -> bool {
        self.next_state([0; 9]) != 0
    }

    /// Gives next states from the cached results. Take a new lookup for each few thousand cells, since a full table may
    /// have replaced the cache meanwhile.
    #[inline(always)]
    pub fn lookup(&self) -> Lookup<'_> {
        let cache = self.cache.get_or_init(|| Cache::new_box_zeroed().expect("a mebibyte can be allocated"));
        let full_table = self.full_table.get().and_then(Option::as_ref);
        Lookup { rule: self, row_masks: self.row_masks.map(u64::from), cache, full_table }
    }

    #[cold]
    fn fill(&self, slot: &AtomicU64, key: u64, above: u64, own: u64, below: u64) -> u8 {
        let rows = [above, own, below];
        let state = self.next_state(std::array::from_fn(|place| rows[place / 3].to_le_bytes()[place % 3]));
        if self.full_table.get().is_none() && self.misses.fetch_add(1, Relaxed) >= MAX_MISSES {
            self.full_table.get_or_init(|| FullTable::new(&self.definition));
        }
        slot.store(key << 8 | u64::from(state), Relaxed);
        state
    }
}

/// A rule with its cached results.
pub(crate) struct Lookup<'a> {
    rule: &'a CellwiseRule,
    row_masks: [u64; 3],
    cache: &'a Cache,
    full_table: Option<&'a FullTable>,
}

impl Lookup<'_> {
    /// The next state of the middle one of the 3x3 cells at the start of `cells`, whose rows are `stride` apart.
    #[inline(always)]
    pub fn next_state(&self, cells: &[u8], stride: usize) -> u8 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        const IS_FILLED: u64 = 1 << 55;

        let cells = &cells[..2 * stride + 3 + CellwiseRule::PADDING];
        if let Some(table) = self.full_table {
            return table.next_state(&self.rule.definition, cells, stride);
        }
        let row = |row: usize| {
            let at = row * stride;
            u64::from(u32::from_le_bytes([cells[at], cells[at + 1], cells[at + 2], cells[at + 3]]))
                & self.row_masks[row]
        };
        let (above, own, below) = (row(0), row(1), row(2));
        let key = IS_FILLED | (own & 0x7f) << 48 | below << 24 | above;
        let place = key.wrapping_mul(ODD) >> (u64::BITS - CACHE_BITS) ^ own >> 7;
        let slot = &self.cache[place as usize % self.cache.len()];
        let entry = slot.load(Relaxed);
        if entry >> 8 == key { entry as u8 } else { self.rule.fill(slot, key, above, own, below) }
    }
}
