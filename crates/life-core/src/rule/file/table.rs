//! Reading `@TABLE`: settings, variables, and transitions of which the first that matches counts.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::at_line;
use super::tree::Offset;
use crate::rule::Tiling;
use crate::text::{Line, excerpt};

/// With bound variables and symmetries written out.
pub(super) const MAX_TRANSITIONS: usize = 1 << 20;

/// The number of a set of states in [`Table::sets`].
pub(super) type SetId = u32;

const VON_NEUMANN: &[Offset] = &[(0, -1), (1, 0), (0, 1), (-1, 0)];
const MOORE: &[Offset] = &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const HEXAGONAL: &[Offset] = &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
const ONE_DIMENSIONAL: &[Offset] = &[(-1, 0), (1, 0)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symmetry {
    /// So many turns of the ring, each with or without its mirror image.
    Ring { turns: usize, is_mirrored: bool },
    /// The neighbours in any order.
    Permute,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Transition {
    /// For the centre, and then for the ring.
    pub inputs: Vec<SetId>,
    pub output: u8,
}

pub(super) struct Table {
    pub states: u16,
    /// The neighbours, clockwise.
    pub ring: &'static [Offset],
    pub symmetry: Symmetry,
    /// Set n is state n alone, as far as there are states, and the next is all of them.
    pub sets: Vec<[bool; 256]>,
    /// With bound variables written out.
    pub transitions: Vec<Transition>,
}

/// Its states are in the order given, which decides between the values of a bound variable.
struct Variable {
    states: Vec<u8>,
    set: SetId,
}

impl Table {
    pub fn parse(lines: &[Line<'_>]) -> Result<Self, String> {
        let mut table = Self::with_settings(lines)?;
        let mut known: FxHashMap<[bool; 256], SetId> = table.sets.iter().copied().zip(0..).collect();
        let mut variables: BTreeMap<&str, Variable> = BTreeMap::new();
        for line in lines.iter().filter(|line| !line.text.contains(':')) {
            let added = match line.text.strip_prefix("var").filter(|rest| rest.starts_with(char::is_whitespace)) {
                Some(definition) => table.variable(definition, &variables, &mut known).map(|(name, variable)| {
                    variables.insert(name, variable);
                }),
                None => table.add_transitions(line.text, &variables),
            };
            added.map_err(|cause| at_line(line, cause))?;
        }
        Ok(table)
    }

    pub fn tiling(&self) -> Tiling {
        if self.ring == HEXAGONAL { Tiling::Hexagonal } else { Tiling::Square }
    }

    pub fn all_states(&self) -> SetId {
        self.states.into()
    }

    fn with_settings(lines: &[Line<'_>]) -> Result<Self, String> {
        const NAMES: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

        let mut settings = [None; 3];
        for line in lines {
            if let Some((name, value)) = line.text.split_once(':') {
                let known = NAMES.iter().position(|known| *known == name.trim());
                let unknown = || at_line(line, format_args!("\"{}\" is not a setting", excerpt(name)));
                settings[known.ok_or_else(unknown)?] = Some((line, value.trim()));
            }
        }
        let [Some(states), Some(neighbourhood), Some(symmetries)] = settings else {
            return Err("its table must give n_states, neighborhood and symmetries".into());
        };
        let count = states.1.parse().ok().filter(|count| (2..=256).contains(count));
        let states: u16 = count.ok_or_else(|| at_line(states.0, "there must be 2 to 256 states"))?;
        let ring = match neighbourhood.1 {
            "vonNeumann" => VON_NEUMANN,
            "Moore" => MOORE,
            "hexagonal" => HEXAGONAL,
            "oneDimensional" => ONE_DIMENSIONAL,
            _ => return Err(at_line(neighbourhood.0, "expected vonNeumann, Moore, hexagonal or oneDimensional")),
        };
        let symmetry = symmetry(symmetries.1, ring.len())
            .ok_or_else(|| at_line(symmetries.0, "this neighbourhood has no such symmetry"))?;
        let mut sets: Vec<[bool; 256]> =
            (0..states.into()).map(|only| std::array::from_fn(|state| state == only)).collect();
        sets.push(std::array::from_fn(|state| state < states.into()));
        Ok(Self { states, ring, symmetry, sets, transitions: Vec::new() })
    }

    fn state(&self, word: &str) -> Result<u8, String> {
        match word.parse::<u32>() {
            Ok(state) if state < self.states.into() => Ok(state as u8),
            Ok(state) => Err(format!("there is no state {state}; the table has {}", self.states)),
            Err(_) => Err(format!("\"{}\" is neither a state nor a variable", excerpt(word))),
        }
    }

    /// `name={0,1,other}`
    fn variable<'a>(
        &mut self,
        definition: &'a str,
        variables: &BTreeMap<&str, Variable>,
        known: &mut FxHashMap<[bool; 256], SetId>,
    ) -> Result<(&'a str, Variable), String> {
        const MAX_SETS: usize = 1 << 16;

        let mut words =
            definition.split(|c: char| c.is_whitespace() || "={,}".contains(c)).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default();
        let mut set = [false; 256];
        let mut states = Vec::new();
        for word in words {
            let members = variables
                .get(word)
                .map_or_else(|| self.state(word).map(|state| vec![state]), |other| Ok(other.states.clone()))?;
            states.extend(members.into_iter().filter(|&state| !std::mem::replace(&mut set[usize::from(state)], true)));
        }
        if states.is_empty() {
            return Err("expected a variable like var a={0,1}".into());
        }
        if self.sets.len() >= MAX_SETS {
            return Err(format!("there are more than {MAX_SETS} different variables, which is the limit"));
        }
        let set = *known.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        });
        Ok((name, Variable { states, set }))
    }

    /// One transition for each choice of values for the bound variables, which are those that the line has twice.
    fn add_transitions(&mut self, line: &str, variables: &BTreeMap<&str, Variable>) -> Result<(), String> {
        let count = self.ring.len() + 2;
        let mut words: Vec<&str> =
            line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).collect();
        if self.states <= 10 && !line.contains(',') && words.len() < count {
            words = words[0].split_inclusive(|_| true).collect();
        }
        let Some((&output, inputs)) = words.get(..count).and_then(<[_]>::split_last) else {
            return Err(format!("expected {count} entries, found {}", words.len()));
        };
        let is_twice = |name: &&str| words[..count].iter().filter(|&word| word == name).count() > 1;
        let mut bound: Vec<&str> =
            inputs.iter().copied().filter(|name| is_twice(name) && variables.contains_key(name)).collect();
        bound.sort_unstable();
        bound.dedup();
        let choices = bound.iter().fold(1usize, |choices, name| choices.saturating_mul(variables[name].states.len()));
        if choices > MAX_TRANSITIONS - self.transitions.len() {
            return Err(format!(
                "with its bound variables the table has more than {MAX_TRANSITIONS} transitions, which is the limit"
            ));
        }
        for mut choice in 0..choices {
            let mut values = Vec::new();
            for name in &bound {
                let states = &variables[name].states;
                values.push(states[choice % states.len()]);
                choice /= states.len();
            }
            let set_of = |word: &str| match (bound.binary_search(&word), variables.get(word)) {
                (Ok(at), _) => Ok(values[at].into()),
                (_, Some(variable)) => Ok(variable.set),
                _ => self.state(word).map(SetId::from),
            };
            let inputs = inputs.iter().map(|word| set_of(word)).collect::<Result<_, _>>()?;
            let output = Some(set_of(output)?).filter(|&set| set < self.all_states());
            let output = output.ok_or("the result must be a state, or a variable that the line has before")? as u8;
            self.transitions.push(Transition { inputs, output });
        }
        Ok(())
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
