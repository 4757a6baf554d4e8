//! MCell's families of rules, which it calls games, translated into a rule string or a rule table.

use std::fmt::Write;

use sha2::{Digest, Sha256};

use super::parse::spelling_of_table;
use super::table::{CENTRE, E, N, NE, NW, S, SE, SW, W};
use super::{RuleSource, Table};
use crate::text::excerpt;

/// An MCell rule in this library's terms. `name` is a rule string, or the name of the generated rule file in `file`.
pub(crate) struct Translation {
    pub name: String,
    file: Option<String>,
}

impl RuleSource for Translation {
    fn find(&self, name: &str) -> Result<Option<String>, String> {
        Ok(self.file.clone().filter(|_| name == self.name))
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

impl From<String> for Translation {
    fn from(name: String) -> Self {
        Self { name, file: None }
    }
}

impl Translation {
    /// `used_states` is one more than the highest state among the cells.
    pub fn of(game: &str, rule: &str, used_states: u16) -> Result<Self, String> {
        const MAX_LENGTH: usize = 20_000;
        let fields = Fields(&rule.to_ascii_uppercase());
        let translation = match game {
            _ if rule.len() > MAX_LENGTH => None,
            "Vote for Life" | "Vote" => vote(rule).map(Into::into),
            "Weighted Life" => weighted_life(&fields).map(Into::into),
            "Weighted Generations" => weighted_generations(&fields).map(Into::into),
            "General binary" => general_binary(&fields).map(Into::into),
            "Rules table" => rules_table(rule, used_states),
            "Neumann binary" => neumann_binary(rule),
            "Cyclic CA" => Some(cyclic(&fields)?),
            "Margolus" if used_states > 2 => margolus_with_walls(&fields, used_states),
            "Margolus" => Some(rule.to_owned().into()),
            _ => return Err(format!("the MCell game \"{}\" is not supported", excerpt(game))),
        };
        translation.ok_or_else(|| format!("\"{}\" is not a rule of the MCell game {game}", excerpt(rule)))
    }

    /// Wraps the `lines` of a table in a rule file. Its name ends in a hash, so that different tables have different
    /// names.
    fn table(game: &str, states: usize, neighbourhood: &str, symmetries: &str, lines: &str) -> Self {
        let table =
            format!("@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}\n{lines}");
        let name =
            Sha256::digest(&table)[..4].iter().fold(format!("MCell-{game}-"), |name, byte| format!("{name}{byte:02x}"));
        Self { file: Some(format!("@RULE {name}\n{table}")), name }
    }
}

/// A rule in upper case, whose fields each start with a key.
struct Fields<'a>(&'a str);

impl Fields<'_> {
    fn texts(&self, key: &str) -> impl Iterator<Item = &str> {
        self.0.split([',', '/']).filter_map(move |field| field.strip_prefix(key))
    }

    fn has(&self, field: &str) -> bool {
        self.texts(field).any(str::is_empty)
    }

    /// The numbers in all fields with a key. One field may list several.
    fn numbers(&self, key: &str) -> Vec<i64> {
        let numbers = self.texts(key).flat_map(|list| list.split(';'));
        numbers.filter_map(|number| number.parse::<i16>().ok()).map(i64::from).collect()
    }

    fn number(&self, key: &str) -> Option<i64> {
        self.numbers(key).pop()
    }

    fn states(&self, key: &str) -> u16 {
        self.number(key).unwrap_or(2).clamp(2, 256) as u16
    }
}

fn with_commas(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

/// Translates Vote for Life. The rule lists the counts of live cells at which a cell is alive next, and the count
/// includes the cell itself.
fn vote(counts: &str) -> Option<String> {
    counts.bytes().all(|count| count.is_ascii_digit()).then(|| {
        let survivals: String =
            counts.bytes().filter(|&count| count != b'0').map(|count| char::from(count - 1)).collect();
        format!("B{}/S{survivals}", counts.replace('9', ""))
    })
}

/// Translates Weighted Life, where each of the nine cells has a weight. A negative sum counts as 0, and nothing is born
/// on 0.
fn weighted_life(fields: &Fields<'_>) -> Option<String> {
    let places =
        [("NW", NW), ("NN", N), ("NE", NE), ("WW", W), ("ME", CENTRE), ("EE", E), ("SW", SW), ("SS", S), ("SE", SE)];
    let weights = places.map(|(key, cell)| (cell, fields.number(key).unwrap_or((cell != CENTRE).into())));
    let (births, survivals) = (fields.numbers("RB"), fields.numbers("RS"));
    let table = Table::from_fn(|cells| {
        let sum: i64 = weights.iter().filter(|(cell, _)| cells & cell != 0).map(|(_, weight)| weight).sum();
        if cells & CENTRE == 0 { sum > 0 && births.contains(&sum) } else { survivals.contains(&sum.max(0)) }
    });
    (!births.is_empty() || !survivals.is_empty()).then(|| spelling_of_table(&table, fields.states("HI")))
}

/// Translates Weighted Generations, where each neighbour counts the weight of its place times the weight of its state.
fn weighted_generations(fields: &Fields<'_>) -> Option<String> {
    let (states, mut of_states, mut of_places) = (fields.states("C"), fields.numbers("SW"), fields.numbers("PW"));
    of_states.resize(states.into(), 0);
    if of_places.len() != 8 || of_states.iter().chain(&of_places).any(|weight| !(0..16).contains(weight)) {
        return None;
    }
    of_places.insert(4, 0);
    let possible = 0..=of_places.iter().sum::<i64>() * of_states.iter().max()?;
    let [survivals, births] =
        ["RS", "RB"].map(|key| with_commas(fields.numbers(key).into_iter().filter(|sum| possible.contains(sum))));
    let of_places: String = of_places.iter().map(|weight| format!("{weight:02X}")).collect();
    let of_states: String = of_states.iter().map(|weight| format!("{weight:X}")).collect();
    Some(format!("R1,C{states},S{survivals},B{births},NW{of_places},{of_states}"))
}

/// Translates General binary. The rule lists an outcome for each neighbourhood, taken as a binary number, in runs of
/// `a` for dead and `b` for alive.
fn general_binary(fields: &Fields<'_>) -> Option<String> {
    let outcomes = |key: &str| {
        let mut outcomes = Vec::new();
        for run in fields.texts(key).next()?.split_inclusive(['A', 'B']) {
            let count = run.trim_end_matches(['A', 'B']).parse::<u16>().unwrap_or(1).min(256);
            outcomes.resize(outcomes.len() + usize::from(count), run.ends_with('B'));
        }
        Some(outcomes)
    };
    let (births, survivals) = (outcomes("B")?, outcomes("S")?);
    let lowest_first: &[usize] = if fields.has("NN") { &[N, E, S, W] } else { &[N, NE, E, SE, S, SW, W, NW] };
    let table = Table::from_fn(|cells| {
        let number = lowest_first.iter().rfold(0, |number, cell| 2 * number + usize::from(cells & cell != 0));
        if cells & CENTRE == 0 { &births } else { &survivals }.get(number) == Some(&true)
    });
    Some(spelling_of_table(&table, fields.states("C")))
}

/// Variables `NAME0`, `NAME1` and so on, one for each neighbour.
fn variables(name: &str, states: impl Iterator<Item = usize>) -> String {
    let states = with_commas(states);
    (0..8).map(|number| format!("var {name}{number}={{{states}}}\n")).collect()
}

/// Translates Rules table. The rule has three settings, and then for each state the next state at each count from 0 to
/// 9 of firing cells. State 1 fires, and with the third setting so does every odd state.
fn rules_table(rule: &str, used_states: u16) -> Option<Translation> {
    let numbers: Vec<u8> = rule.split_terminator(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [neighbourhood, counts_itself, odd_states_fire, ref next @ ..] = numbers[..] else { return None };
    let (neighbourhood, neighbours) = if neighbourhood == 2 { ("vonNeumann", 4) } else { ("Moore", 8) };
    let states = (usize::from(*next.iter().max()?) + 1).max(used_states.into()).max(2);
    let fires = |state: &usize| *state == 1 || (odd_states_fire == 1 && state % 2 == 1);
    let mut lines =
        variables("on", (0..states).filter(fires)) + &variables("off", (0..states).filter(|state| !fires(state)));
    for (state, count) in (0..states).flat_map(|state| (0..=neighbours).map(move |count| (state, count))).skip(1) {
        let around = with_commas((0..neighbours).map(|at| format!("{}{at}", if at < count { "on" } else { "off" })));
        let next = next.get(10 * state + count + usize::from(counts_itself == 1 && fires(&state))).unwrap_or(&0);
        writeln!(lines, "{state},{around},{next}").ok()?;
    }
    Some(Translation::table("RulesTable", states, neighbourhood, "permute", &lines))
}

/// Translates Neumann binary. The rule is the number of states, and then the next state for each combination of a cell
/// and its neighbours north, east, south and west.
fn neumann_binary(rule: &str) -> Option<Translation> {
    let digits: Vec<usize> = rule.chars().map(|digit| Some(digit.to_digit(10)? as usize)).collect::<Option<_>>()?;
    let [states @ 2..=4, ref next @ ..] = digits[..] else { return None };
    let line = |number: usize| {
        let cells = with_commas((0..5).rev().map(|place| number / states.pow(place) % states));
        format!("{cells},{}\n", next.get(number).unwrap_or(&0))
    };
    Some(Translation::table(
        "NeumannBinary",
        states,
        "vonNeumann",
        "none",
        &String::from_iter((0..states.pow(5)).map(line)),
    ))
}

/// Translates Cyclic CA, where a cell advances to the next state once enough neighbours have that state. With `GH`
/// (Greenberg-Hastings), only state 0 waits for its neighbours, and the other states always advance.
fn cyclic(fields: &Fields<'_>) -> Result<Translation, String> {
    let (range, states) = (fields.number("R").unwrap_or(1).max(1), fields.states("C"));
    let (letter, neighbourhood, neighbours) = if fields.has("NN") {
        ('N', "vonNeumann", 2 * range * (range + 1))
    } else {
        ('M', "Moore", 4 * range * (range + 1))
    };
    let threshold = fields.number("T").unwrap_or(3).clamp(1, neighbours);
    if fields.has("GH") || states == 2 {
        let survivals =
            if fields.has("GH") { String::new() } else { format!("{}-{neighbours}", neighbours + 1 - threshold) };
        return Ok(format!("R{range},C{states},S{survivals},B{threshold}-{neighbours},N{letter}").into());
    }
    if range > 1 {
        return Err("cyclic rules with more than two states are supported only at range 1, or with GH".into());
    }
    let line = |state: u16| {
        let next = (state + 1) % states;
        let around = (0..neighbours).map(|at| if at < threshold { next.to_string() } else { format!("any{at}") });
        format!("{state},{},{next}\n", with_commas(around))
    };
    let lines = variables("any", 0..states.into()) + &String::from_iter((0..states).map(line));
    Ok(Translation::table("Cyclic", states.into(), neighbourhood, "permute", &lines))
}

/// Translates a Margolus rule for a pattern with walls, which are the states above 1. A block with a wall never
/// changes.
fn margolus_with_walls(fields: &Fields<'_>, states: u16) -> Option<Translation> {
    let next = Some(fields.numbers("D")).filter(|next| next.len() == 16)?;
    let block = |number: i64| with_commas((0..4).map(|place| number >> place & 1));
    let lines: String =
        (0..).zip(next).map(|(number, next)| format!("{} : {}\n", block(number), block(next))).collect();
    Some(Translation::table("Margolus", states.into(), "Margolus", "none", &lines))
}
