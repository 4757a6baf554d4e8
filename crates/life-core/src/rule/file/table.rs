//! Reading `@TABLE`: settings, variables, and transitions of which the first that matches counts.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{at_line, leading_number};
use crate::pattern::set_bits;
use crate::rule::Tiling;
use crate::text::{Line, excerpt};

/// The most transitions in a table, after each line is expanded for every value of its bound variables.
const MAX_TRANSITIONS: usize = 1 << 20;

/// The number of a set of states in [`Table::sets`].
pub(super) type SetId = u16;

/// The name of each neighbourhood, and its neighbours in clockwise order, as indices into the 3x3 cells in reading
/// order.
const NEIGHBOURHOODS: [(&str, &[usize]); 5] = [
    ("vonNeumann", &[1, 5, 7, 3]),
    ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0]),
    ("hexagonal", &[1, 5, 8, 7, 3, 0]),
    ("oneDimensional", &[3, 5]),
    ("Margolus", MARGOLUS),
];

/// A placeholder list of neighbours for Margolus tables. Only its length matters: a Margolus line has eight entries, as
/// many as a line for six neighbours.
const MARGOLUS: &[usize] = &[0; 6];

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// A bit for each state.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    pub fn states(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(word, &bits)| set_bits(bits).map(move |bit| 64 * word + bit))
    }

    fn with(mut self, state: u8) -> Self {
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
        self
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symmetry {
    /// The ring of neighbours in `turns` evenly spaced rotations, and their mirror images too if `is_mirrored`.
    Ring { turns: usize, is_mirrored: bool },
    /// Only for Margolus: a block and its mirror image from top to bottom.
    UpsideDown,
    /// The neighbours in any order.
    Permute,
}

pub(super) struct Transition {
    /// The set of states accepted for the centre, and then for each neighbour in the order of `Table::ring`.
    pub inputs: [SetId; 9],
    pub output: u8,
}

pub(super) struct Table {
    pub states: u16,
    /// The neighbours in clockwise order, as indices into the 3x3 cells in reading order.
    pub ring: &'static [usize],
    pub symmetry: Symmetry,
    /// The sets of states. The first `states` sets each hold one state: set n holds state n. The sets of the variables
    /// follow.
    pub sets: Vec<StateSet>,
    /// The transitions in order, with each line expanded for every value of its bound variables.
    pub transitions: Vec<Transition>,
    /// A warning about the first entry that had other characters after its number. As in Golly, those were ignored.
    pub guess: Option<String>,
}

/// A variable of the table. `states` keeps the file's order, in which the values of a bound variable are tried.
struct Variable {
    states: Vec<u8>,
    set: SetId,
}

/// Which of the [`SETTINGS`] a line gives, and the first word of the value.
fn setting(line: &str) -> Option<(usize, &str)> {
    let (name, value) = line.split_once(':')?;
    let number = SETTINGS.iter().position(|known| known.eq_ignore_ascii_case(name.trim()))?;
    Some((number, value.split_whitespace().next().unwrap_or_default()))
}

impl Table {
    pub fn parse(lines: &[Line<'_>]) -> Result<Self, String> {
        let mut table = Self::with_settings(lines)?;
        let mut known: FxHashMap<StateSet, SetId> = table.sets.iter().copied().zip(0..).collect();
        let mut variables: BTreeMap<&str, Variable> = BTreeMap::new();
        for line in lines.iter().filter(|line| setting(line.text).is_none()) {
            let (first_word, rest) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
            let added = if first_word.eq_ignore_ascii_case("var") {
                table
                    .variable(rest, &variables, &mut known)
                    .map(|(name, variable)| _ = variables.insert(name, variable))
            } else if let Some((name, _)) = first_word.split_once(':').filter(|(name, _)| !name.contains(',')) {
                Err(format!("\"{}\" is not a setting", excerpt(name)))
            } else {
                table.add_transitions(line.text, &variables)
            };
            added.map_err(|cause| at_line(line, cause))?;
        }
        Ok(table)
    }

    pub fn is_margolus(&self) -> bool {
        self.ring == MARGOLUS
    }

    pub fn tiling(&self) -> Tiling {
        if self.ring.len() == 6 { Tiling::Hexagonal } else { Tiling::Square }
    }

    fn with_settings(lines: &[Line<'_>]) -> Result<Self, String> {
        let mut settings = [None; 3];
        for line in lines {
            if let Some((number, value)) = setting(line.text) {
                settings[number] = Some((line, value));
            }
        }
        let ring = settings[1].map(|(line, name)| ring(name).map_err(|cause| at_line(line, cause))).transpose()?;
        let (Some(states), Some(ring), Some(symmetries)) = (settings[0], ring, settings[2]) else {
            return Err("its table must give n_states, neighborhood and symmetries".into());
        };
        let count = leading_number(states.1).filter(|count| (2..=256).contains(count));
        let states = count.ok_or_else(|| at_line(states.0, "there must be 2 to 256 states"))? as u16;
        let symmetry = match (&*symmetries.1.to_ascii_lowercase(), ring) {
            ("reflect_vertical", MARGOLUS) => Some(Symmetry::UpsideDown),
            (name, MARGOLUS) => symmetry(name, 4),
            (name, _) => symmetry(name, ring.len()),
        };
        let symmetry = symmetry.ok_or_else(|| at_line(symmetries.0, "this neighbourhood has no such symmetry"))?;
        let sets = (0..states).map(|state| StateSet::default().with(state as u8)).collect();
        Ok(Self { states, ring, symmetry, sets, transitions: Vec::new(), guess: None })
    }

    fn state(&mut self, word: &str) -> Result<u8, String> {
        let state =
            leading_number(word).ok_or_else(|| format!("\"{}\" is neither a state nor a variable", excerpt(word)))?;
        if state >= self.states.into() {
            return Err(format!("there is no state {state}; the table has {}", self.states));
        }
        if self.guess.is_none() && word.parse() != Ok(state) {
            self.guess = Some(format!("\"{}\" in its table was read as state {state}", excerpt(word)));
        }
        Ok(state as u8)
    }

    /// Parses a variable's definition, such as `name={0,1,other}`.
    fn variable<'a>(
        &mut self,
        definition: &'a str,
        variables: &BTreeMap<&str, Variable>,
        known: &mut FxHashMap<StateSet, SetId>,
    ) -> Result<(&'a str, Variable), String> {
        let mut words =
            definition.split(|c: char| c.is_whitespace() || "={,}".contains(c)).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default();
        let mut set = StateSet::default();
        let mut states = Vec::new();
        for word in words {
            let members = match variables.get(word) {
                Some(other) => &other.states[..],
                None => &[self.state(word)?],
            };
            for &state in members {
                if !set.contains(state) {
                    set = set.with(state);
                    states.push(state);
                }
            }
        }
        if states.is_empty() {
            return Err("expected a variable like var a={0,1}".into());
        }
        let too_many = |_| format!("there are more than {} different variables, which is the limit", 1 << SetId::BITS);
        let next = SetId::try_from(self.sets.len()).map_err(too_many)?;
        let set = *known.entry(set).or_insert_with(|| {
            self.sets.push(set);
            next
        });
        Ok((name, Variable { states, set }))
    }

    /// Adds one transition for each combination of values of the bound variables, which are those that occur more than
    /// once in the line. Any text after the resulting state is ignored.
    fn add_transitions(&mut self, line: &str, variables: &BTreeMap<&str, Variable>) -> Result<(), String> {
        let count = self.ring.len() + 2;
        let is_margolus = self.is_margolus();
        let is_separator = |c: char| c == ',' || c.is_whitespace() || (c == ':' && is_margolus);
        let mut words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).take(count).collect();
        let lacks_commas = line.bytes().take_while(u8::is_ascii_digit).count() >= count
            || (!line.contains(',') && words.len() < count);
        if self.states <= 10 && lacks_commas {
            words = words[0].split_inclusive(|_| true).take(count).collect();
        }
        if words.len() < count {
            return Err(format!("expected {count} entries, found {}", words.len()));
        }
        let is_twice = |name: &str| words.iter().filter(|&&word| word == name).count() > 1;
        let mut sets = [0; 10];
        let mut bound: BTreeMap<&str, (&[u8], Vec<usize>)> = BTreeMap::new();
        for (at, &word) in words.iter().enumerate() {
            match variables.get(word) {
                Some(variable) if is_twice(word) => {
                    bound.entry(word).or_insert((&variable.states, Vec::new())).1.push(at)
                }
                Some(variable) => sets[at] = variable.set,
                None => sets[at] = self.state(word)?.into(),
            }
        }
        if sets[count - 1] >= self.states {
            return Err("the result must be a state, or a variable that the line has before".into());
        }
        let choices = bound.values().fold(1usize, |choices, (states, _)| choices.saturating_mul(states.len()));
        if choices > MAX_TRANSITIONS - self.transitions.len() {
            return Err(format!(
                "with its bound variables the table has more than {MAX_TRANSITIONS} transitions, which is the limit"
            ));
        }
        for mut choice in 0..choices {
            for (states, places) in bound.values() {
                places.iter().for_each(|&at| sets[at] = states[choice % states.len()].into());
                choice /= states.len();
            }
            let inputs = std::array::from_fn(|input| sets[input]);
            self.transitions.push(Transition { inputs, output: sets[count - 1] as u8 });
        }
        Ok(())
    }
}

fn ring(name: &str) -> Result<&'static [usize], String> {
    const EMULATED: [&str; 2] = ["square4", "triangular"];
    match NEIGHBOURHOODS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some((_, ring)) => Ok(ring),
        None if EMULATED.iter().any(|start| name.to_ascii_lowercase().starts_with(start)) => {
            Err(format!("tables with the neighbourhood {} are not supported", excerpt(name)))
        }
        None => Err("expected vonNeumann, Moore, hexagonal, oneDimensional or Margolus".into()),
    }
}

fn symmetry(name: &str, neighbours: usize) -> Option<Symmetry> {
    let (turns, is_mirrored) = match name {
        "permute" => return Some(Symmetry::Permute),
        "none" => (1, false),
        "reflect" | "reflect_horizontal" if neighbours == 2 => (2, false),
        "reflect" | "reflect_horizontal" if neighbours != 6 => (1, true),
        _ => {
            let turns = name.strip_prefix("rotate")?;
            (turns.trim_end_matches("reflect").parse().ok()?, turns.ends_with("reflect"))
        }
    };
    neighbours.is_multiple_of(turns).then_some(Symmetry::Ring { turns, is_mirrored })
}
