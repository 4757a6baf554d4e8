//! The notations: `R5,C0,M1,S34..58,B34..45,NM`, `5,34,45,34,58`, `R5,C2,S33-57,B34-45`, and Catagolue's two.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::shape::{MAX_RANGE, Shape};
use super::{Counts, Outcomes, RangeRule};
use crate::rule::{Family, Grid, Rule, Tiling};

const EXPECTED: &str = "expected a rule like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S5-9,B7-8";

pub(in crate::rule) fn is_range_rule(text: &str) -> bool {
    text.contains(',') && text.strip_prefix(['r', 'R']).unwrap_or(text).starts_with(|c: char| c.is_ascii_digit())
}

/// Rewrites Catagolue's `r5b34t45s34t58`, in which a cell counts itself, or its `r2b0000c0s0001f0z`, which has a bit for
/// each count from 1 up and a `z` for survival on 0. Either may follow `g` and a number of states.
pub(in crate::rule) fn from_catagolue(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    let (states, rest) = text.split_once('r')?;
    let states: u16 = if states.is_empty() { 0 } else { states.strip_prefix('g')?.parse().ok()? };
    let (range, rest) = rest.split_once('b')?;
    let (range, (births, survivals)) = (range.parse::<u16>().ok()?, rest.split_once('s')?);
    let interval = |text: &str| {
        let (least, most) = text.split_once('t')?;
        Some(format!("{}..{}", least.parse::<u32>().ok()?, most.parse::<u32>().ok()?))
    };
    if let (Some(births), Some(survivals)) = (interval(births), interval(survivals)) {
        return Some(format!("R{range},C{states},M1,S{survivals},B{births},NM"));
    }
    let list = |text: &str| {
        let digits =
            hexadecimal(text).ok().filter(|digits| digits.len() == usize::from(range) * (usize::from(range) + 1))?;
        let is_set = |count: &usize| digits[digits.len() - 1 - (count - 1) / 4] >> ((count - 1) % 4) & 1 == 1;
        Some((1..=4 * digits.len()).filter(is_set).map(|count| format!("{count},")).collect::<String>())
    };
    let (survivals, zero) = survivals.strip_suffix('z').map_or((survivals, ""), |survivals| (survivals, "0,"));
    Some(format!("R{range},C{states},S{zero}{},B{}", list(survivals)?, list(births)?))
}

/// A warning for each way in which Golly runs a rule differently, or refuses it. `spelling` is the rule's standard
/// spelling.
pub(in crate::rule) fn differences_from_golly(spelling: &str, grid: Option<&Grid>) -> Vec<String> {
    const MAX_CELLS: u64 = 1_000_000_000;
    let Some(fields) = fields(spelling) else { return Vec::new() };
    let counts_itself = fields.middle == Some(true);
    let area = grid.map(|grid| grid.width().zip(grid.height()).map(|(a, b)| u64::from(a) * u64::from(b)));
    let differences = [
        (area == Some(None), "a side of 0 is unbounded here, but Golly makes it twice the range"),
        (area.flatten() > Some(MAX_CELLS), "Golly refuses a grid of more than a billion cells"),
        (counts_itself && fields.births.contains(0), "Golly does not follow B0 with M1, so its cells will differ"),
        (counts_itself && fields.survivals.contains(0), "Golly refuses S0 with M1"),
        (counts_itself && !spelling.contains(".."), "Golly refuses M1 unless S and B are one interval each"),
    ];
    differences.into_iter().filter(|(applies, _)| *applies).map(|(_, difference)| difference.into()).collect()
}

/// The parts of a rule string, whichever notation it was written in.
struct Fields<'a> {
    range: usize,
    states: u16,
    /// Whether a live cell counts itself. `None` in the list form, where it never does.
    middle: Option<bool>,
    survivals: Counts,
    births: Counts,
    /// What follows the N.
    neighbourhood: &'a str,
}

pub(in crate::rule) fn rule(text: &str) -> Result<Rule, String> {
    let mut text = text.to_ascii_uppercase();
    if let [range, least_birth, most_birth, least, most] = text.split(',').collect::<Vec<_>>()[..]
        && !range.starts_with('R')
    {
        text = format!("R{range},C0,M1,S{least}..{most},B{least_birth}..{most_birth},NM");
    }
    let fields = fields(&text).ok_or(EXPECTED)?;
    if !(1..=MAX_RANGE).contains(&fields.range) {
        return Err(format!("the range must be 1 to {MAX_RANGE}"));
    }
    if fields.states > 256 {
        return Err("the number of states must be 0 to 256".into());
    }
    let rule = compiled(&fields)?;
    Ok(Rule::of(rule.states, Family::Range(Arc::new(rule)), &spelling(&fields)))
}

fn fields(text: &str) -> Option<Fields<'_>> {
    let (text, neighbourhood) = text.split_once(",N").unwrap_or((text, "M"));
    let (range, rest) = text.strip_prefix('R')?.split_once(",C")?;
    let (states, lists) = rest.split_once(",S")?;
    let (states, middle) = match states.split_once(",M") {
        Some((states, middle @ ("0" | "1"))) => (states, Some(middle == "1")),
        Some(_) => return None,
        None => (states, None),
    };
    let (survivals, births) = lists.split_once(",B")?;
    Some(Fields {
        range: range.parse().ok()?,
        states: states.parse().ok()?,
        middle,
        survivals: counts(survivals)?,
        births: counts(births)?,
        neighbourhood,
    })
}

fn counts(list: &str) -> Option<Counts> {
    let interval = |item: &str| -> Option<RangeInclusive<i64>> {
        let (least, most) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        let (least, most): (u32, u32) = (least.parse().ok()?, most.parse().ok()?);
        (least <= most).then_some(least.into()..=most.into())
    };
    list.split(',').filter(|item| !item.is_empty()).map(interval).collect::<Option<_>>().map(Counts::new)
}

fn hexadecimal(text: &str) -> Result<Vec<u8>, String> {
    text.chars()
        .map(|c| c.to_digit(16).map(|digit| digit as u8).ok_or_else(|| format!("'{c}' is not a hexadecimal digit")))
        .collect()
}

/// The neighbourhood's shape, and the weight of each state if the rule gives such weights.
fn shape(fields: &Fields<'_>) -> Result<(Shape, Option<Vec<u8>>), String> {
    let mut chars = fields.neighbourhood.chars();
    let letter = chars.next().ok_or(EXPECTED)?;
    let (digits, tiling) = match (chars.as_str().strip_suffix('H'), chars.as_str().strip_suffix('L')) {
        (Some(digits), _) => (digits, Tiling::Hexagonal),
        (_, Some(digits)) => (digits, Tiling::Triangular),
        _ => (chars.as_str(), Tiling::Square),
    };
    Ok(match (letter, digits.split_once(',')) {
        ('@', _) => (Shape::custom(&hexadecimal(digits)?, fields.range, tiling)?, None),
        ('W', None) => (Shape::weighted(&hexadecimal(digits)?, fields.range, tiling)?, None),
        ('W', Some((places, states))) => {
            (Shape::weighted(&hexadecimal(places)?, fields.range, tiling)?, Some(hexadecimal(states)?))
        }
        _ if chars.as_str().is_empty() => (Shape::lettered(letter, fields.range)?, None),
        _ => return Err(EXPECTED.into()),
    })
}

fn compiled(fields: &Fields<'_>) -> Result<RangeRule, String> {
    let states = fields.states.max(2);
    let (shape, state_weights) = shape(fields)?;
    if state_weights.as_ref().is_some_and(|weights| weights.len() != usize::from(states)) {
        return Err(format!("there must be a weight for each of the {states} states"));
    }
    // `own` is what the shape adds for a live centre beyond the rule's neighbourhood, and `listed_own` is what the
    // listed survival counts include for it. A weighted neighbourhood gives the centre's weight itself. With M1,
    // Golly's Gaussian neighbourhood counts the centre once more.
    let middle = i64::from(fields.middle == Some(true));
    let (own, listed_own) = match &fields.neighbourhood[..1] {
        "W" => (0, 0),
        "G" => (0, middle),
        _ => (1, middle),
    };
    let heaviest = state_weights.iter().flatten().max().map_or(1, |&weight| i64::from(weight));
    let most = shape.weights().filter(|&weight| weight > 0).sum::<i64>() * heaviest - own;
    let highest = fields.births.0.iter().chain(&fields.survivals.0).map(|interval| *interval.end()).max();
    if let Some(highest) = highest.filter(|&highest| highest > most + middle) {
        return Err(format!("no cell has a count of {highest}; the most is {}", most + middle));
    }
    if states > 2 && fields.births.contains(0) {
        return Err("B0 cannot be combined with more than two states".into());
    }

    if fields.births.contains(0) && shape.weights().any(|weight| weight < 0) {
        return Err("B0 cannot be combined with negative weights".into());
    }

    let listed = Outcomes { births: fields.births.clone(), survivals: fields.survivals.shifted(-listed_own) };
    let outcomes =
        listed.without_b0(most).map(|outcomes| Outcomes { survivals: outcomes.survivals.shifted(own), ..outcomes });
    let rule = RangeRule { shape, states, state_weights, outcomes, has_b0: fields.births.contains(0) };
    let in_empty_space = rule.shape.weights().sum::<i64>() * i64::from(rule.weight_of(0));
    if rule.outcomes.iter().any(|outcomes| outcomes.births.contains(in_empty_space)) {
        return Err("cells would be born everywhere in empty space".into());
    }
    Ok(rule)
}

/// The rule string as Golly writes it.
fn spelling(fields: &Fields<'_>) -> String {
    let Fields { range, neighbourhood, .. } = fields;
    let states = if fields.states > 2 { fields.states } else { 0 };
    if let (Some(middle), [survival], [birth]) = (fields.middle, &fields.survivals.0[..], &fields.births.0[..]) {
        let [survival, birth] = [survival, birth].map(|counts| format!("{}..{}", counts.start(), counts.end()));
        return format!("R{range},C{states},M{},S{survival},B{birth},N{neighbourhood}", u8::from(middle));
    }
    let item = |counts: &RangeInclusive<i64>| {
        if counts.start() == counts.end() {
            counts.start().to_string()
        } else {
            format!("{}-{}", counts.start(), counts.end())
        }
    };
    let [survivals, births] =
        [&fields.survivals, &fields.births].map(|counts| counts.0.iter().map(item).collect::<Vec<_>>().join(","));
    let middle = if fields.middle == Some(true) { ",M1" } else { "" };
    let neighbourhood = if *neighbourhood == "M" { String::new() } else { format!(",N{neighbourhood}") };
    format!("R{range},C{states}{middle},S{survivals},B{births}{neighbourhood}")
}
