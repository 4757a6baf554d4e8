//! Reading rule strings.

use std::sync::Arc;

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::cellwise::Definition;
use super::hensel::Conditions;
use super::table::{CENTRE, E, HEXAGONAL, MOORE, N, NE, NW, S, SE, SW, W};
use super::{Family, Marking, Rule, Table, margolus, names, range, triangular};

pub(super) const UNKNOWN_NAME: &str = "no rule has this name";

/// Golly orders the cells of a hexagonal MAP rule in one way for two states, and in another for more. Pattern files
/// depend on both orders.
const HEXAGONAL_ORDER: [usize; 7] = [S, SE, W, CENTRE, E, NW, N];
const HEXAGONAL_ORDER_WITH_STATES: [usize; 7] = [NW, N, W, CENTRE, E, S, SE];

/// Parses a rule string that has no blanks and no grid.
pub(super) fn rule(base: &str) -> Result<Rule, String> {
    if let Some((even, odd)) = base.split_once('|') {
        return alternating(even, odd);
    }
    let before = |suffix: &str| {
        let (start, end) = base.split_at_checked(base.len().checked_sub(suffix.len())?)?;
        // As in LifeViewer, a suffix alone, such as `History`, means Life with that suffix.
        let start = if start.is_empty() { "Life" } else { start };
        if end.eq_ignore_ascii_case(suffix) { unmarked(start, true).ok() } else { None }
    };
    if let Some(rule) = before("Investigator") {
        return investigator(&rule);
    }
    match Marking::ALL.into_iter().find_map(|marking| Some((before(&marking.to_string())?, marking))) {
        Some((rule, marking)) => {
            Ok(rule.with_marking(marking).ok_or("only a two-state rule of range 1 can have marks")?)
        }
        None => unmarked(base, false).map_err(|cause| match unsupported_family(&base.to_ascii_lowercase()) {
            Some(family) => format!("{family} rules are not supported"),
            None => cause,
        }),
    }
}

/// The name of the family, if the text looks like a rule that only other programs run. Call it only for a text that
/// failed to parse.
fn unsupported_family(text: &str) -> Option<&'static str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let has_counts = text.trim_start_matches(['b', 's', '/']).starts_with(is_digit);
    let letters: String = text.chars().filter(char::is_ascii_alphabetic).collect();
    Some(match () {
        () if text.starts_with("2pca4") => "partitioned (PCA)",
        () if text.starts_with("3d") => "three-dimensional",
        () if has_counts && letters == "bsfkl" => "BSFKL",
        () if has_counts && text.contains("/d") => "deficient",
        () if has_counts && text.ends_with("ht") => "hexagonal tripod",
        () => return None,
    })
}

/// The first rule steps from even generations, and the second from odd ones.
fn alternating(even: &str, odd: &str) -> Result<Rule, String> {
    if odd.contains('|') {
        return Err("only two rules can alternate".into());
    }
    let (even, odd) = (rule(even)?, rule(odd)?);
    let family = match (&even.family, &odd.family) {
        _ if even.states != odd.states || even.neighbours() != odd.neighbours() => None,
        (Family::Binary { table, neighbours, .. }, Family::Binary { table: odd_table, .. }) => {
            let odd_table = Some(Arc::new(*odd_table)).filter(|odd_table| **odd_table != *table);
            let has_b0 = table.get(0) || odd_table.as_ref().is_some_and(|table| table.get(0));
            (!has_b0).then_some(Family::Binary { table: *table, odd_table, neighbours: *neighbours })
        }
        (Family::Range(even), Family::Range(odd)) => {
            even.alternating_with(odd).map(|rule| Family::Range(Arc::new(rule)))
        }
        _ => None,
    };
    let family = family.ok_or("rules that alternate must have the same neighbours and states, and no B0")?;
    let rule = Rule::of(even.states, family, &format!("{}|{}", even.spelling, odd.spelling));
    Ok(Rule { marking: even.marking.or(odd.marking), ..rule })
}

fn investigator(rule: &Rule) -> Result<Rule, String> {
    if rule.states != 2 || !rule.abilities().marks || rule.alternates() {
        return Err("Investigator needs a two-state rule of range 1, with S8 if it has B0".into());
    }
    let definition = Definition::Investigator { table: rule.tables()[0], neighbours: rule.neighbours() };
    let spelling = format!("{}Investigator", spelling_before_marks(rule));
    Ok(Rule::cellwise(definition, rule.tiling(), &spelling))
}

fn unmarked(text: &str, is_before_marks: bool) -> Result<Rule, String> {
    let text = names::spelling_of(text).unwrap_or(text);
    if text.contains('|') {
        return rule(text);
    }
    let lower_case = states_last(text.to_ascii_lowercase());
    let rule = match text.split_at_checked(3) {
        Some((prefix, code)) if prefix.eq_ignore_ascii_case("map") => map(code, is_before_marks)?,
        _ if range::is_range_rule(text) => return range::rule(text),
        _ if let Some(text) = range::from_catagolue(text) => return range::rule(&text),
        _ if let Some(number) = text.strip_prefix(['w', 'W']).and_then(|number| number.parse().ok()) => {
            wolfram(number)?
        }
        _ if let Some(rule) = lower_case.strip_prefix('m').and_then(margolus::rule) => return rule,
        _ if let Some(rule) = triangular::rule(&lower_case) => return rule,
        _ => lists(&lower_case)?,
    };
    if rule.states > 2 && matches!(rule.family, Family::Binary { table, .. } if table.get(0)) {
        return Err("B0 cannot be combined with more than two states".into());
    }
    Ok(rule)
}

fn state_count(text: &str) -> Result<u16, String> {
    let count = text.trim_start_matches(['c', 'C', 'g', 'G']).parse().ok();
    count.filter(|count| (2..=256).contains(count)).ok_or_else(|| "the number of states must be 2 to 256".into())
}

/// Turns Catagolue's `g4b2s345` into `b2s345/4`, and leaves any other text as it is.
fn states_last(text: String) -> String {
    let Some(rest) = text.strip_prefix('g') else { return text };
    let (states, lists) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let lists = lists.trim_start_matches('/');
    if states.is_empty() || !lists.starts_with('b') {
        return text;
    }
    let (lists, neighbourhood) = lists.split_at(lists.trim_end_matches(['v', 'h']).len());
    format!("{lists}/{states}{neighbourhood}")
}

/// Wolfram's one-dimensional rule of this number. Live cells stay alive, and a birth depends on the three cells above.
/// So each generation adds a row.
fn wolfram(number: u32) -> Result<Rule, String> {
    if number > 254 || number % 2 == 1 {
        return Err("a Wolfram rule's number must be even, and at most 254".into());
    }
    let table = Table::from_fn(|cells| cells & CENTRE != 0 || number >> (cells / NE) & 1 == 1);
    Ok(Rule::plain(table, MOORE, 2, &format!("W{number}")))
}

/// Parses a rule that lists births and survivals, such as `B36/S23`, `23/36` or `345/2/4`.
fn lists(text: &str) -> Result<Rule, String> {
    if text.is_empty() {
        return Err("it is empty; write a rule like B3/S23".into());
    }
    let is_without_counts = ["bsv", "bsh", "sbv", "sbh"].contains(&text);
    let first = text.trim_start_matches(['b', 's']).chars().next();
    if !is_without_counts && !matches!(first, None | Some('/' | '_' | '0'..='9')) {
        return Err(UNKNOWN_NAME.into());
    }
    let (text, counted, suffix) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, N | E | S | W, "V"),
        (_, Some(text)) => (text, HEXAGONAL, "H"),
        _ => (text, MOORE, ""),
    };
    let (birth, survival, states) = split_lists(text)?;
    let neighbours = counted.count_ones() as usize;
    let (birth, survival) = (Conditions::parse(birth, neighbours)?, Conditions::parse(survival, neighbours)?);
    let table = Table::from_fn(|cells| if cells & CENTRE == 0 { &birth } else { &survival }.contains(cells & counted));
    Ok(Rule::plain(table, counted, states, &spelling_of_lists(&birth.spelling(), &survival.spelling(), states, suffix)))
}

/// The births, the survivals and the number of states.
pub(super) fn split_lists(text: &str) -> Result<(&str, &str, u16), String> {
    let mut parts: Vec<&str> = text.split(['/', '_']).collect();
    if let Some((second_list, _)) = parts[0].match_indices(['b', 's']).find(|&(at, _)| at > 0) {
        let (first, second) = parts[0].split_at(second_list);
        parts.splice(..1, [first, second]);
    }
    let (first, second, states) = match parts[..] {
        [only] if only.starts_with(['b', 's']) => (only, "", 2),
        [first, second] => (first, second, 2),
        [first, second, states] => (first, second, state_count(states)?),
        _ => return Err("expected births and survivals, like B3/S23".into()),
    };
    // Without `b` or `s`, as in `23/3`, the survivals come first.
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival), states))
}

pub(super) fn spelling_of_lists(birth: &str, survival: &str, states: u16, suffix: &str) -> String {
    if states == 2 { format!("B{birth}/S{survival}{suffix}") } else { format!("{survival}/{birth}/{states}{suffix}") }
}

/// The plainest rule string for a table: lists of births and survivals where those can say it, and else MAP.
pub(super) fn spelling_of_table(table: &Table, states: u16) -> String {
    for (counted, suffix) in [(MOORE, ""), (N | E | S | W, "V"), (HEXAGONAL, "H")] {
        let [birth, survival] =
            [0, CENTRE].map(|centre| Conditions::of(counted, |cells| table.get(cells | centre)).spelling());
        let spelling = spelling_of_lists(&birth, &survival, states, suffix);
        if matches!(lists(&spelling.to_ascii_lowercase()), Ok(Rule { family: Family::Binary { table: listed, .. }, .. }) if listed == *table)
        {
            return spelling;
        }
    }
    let code = map_code(table, &[NW, N, NE, W, CENTRE, E, SW, S, SE]);
    if states == 2 { format!("MAP{code}") } else { format!("MAP{code}/{states}") }
}

/// What follows `MAP`: the whole table in base64, and perhaps `/states`.
fn map(text: &str, is_before_marks: bool) -> Result<Rule, String> {
    let wrong_length = || "MAP must be followed by 86, 22 or 6 base64 characters".to_string();
    // A slash is a base64 digit too, so only the length tells where the code ends.
    let length = [86, 22, 6].into_iter().find(|&length| text.len() >= length).ok_or_else(wrong_length)?;
    let (code, rest) = text.split_at_checked(length).ok_or_else(wrong_length)?;
    let states = match rest.trim_start_matches('=') {
        "" => None,
        rest => Some(state_count(rest.strip_prefix('/').ok_or_else(wrong_length)?)?),
    };
    let lenient = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let bytes = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(code).map_err(|_| wrong_length())?;

    let order: &[usize] = match (length, states) {
        (86, _) => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
        (22, None) if !is_before_marks => &HEXAGONAL_ORDER,
        (22, _) => &HEXAGONAL_ORDER_WITH_STATES,
        _ => &[N, W, CENTRE, E, S],
    };
    if bytes.len() * 8 < 1 << order.len() {
        return Err(wrong_length());
    }
    let table = Table::from_fn(|cells| {
        let index = order.iter().fold(0, |index, &cell| index * 2 + usize::from(cells & cell != 0));
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    let code = if length == 22 && states.is_none() && is_before_marks {
        map_code(&table, &HEXAGONAL_ORDER)
    } else {
        code.into()
    };
    let suffix = states.map_or(String::new(), |states| format!("/{states}"));
    let neighbours = order.iter().sum::<usize>() ^ CENTRE;
    Ok(Rule::plain(table, neighbours, states.unwrap_or(2), &format!("MAP{code}{suffix}")))
}

fn map_code(table: &Table, order: &[usize]) -> String {
    let outcome =
        |index: usize| table.get(order.iter().rev().enumerate().map(|(bit, cell)| (index >> bit & 1) * cell).sum());
    let byte = |byte: usize| (0..8).fold(0, |bits, bit| 2 * bits + u8::from(outcome(8 * byte + bit)));
    let bytes: Vec<u8> = (0..(1 << order.len()) / 8).map(byte).collect();
    base64::engine::general_purpose::STANDARD_NO_PAD.encode(bytes)
}

pub(super) fn spelling_before_marks(rule: &Rule) -> String {
    match &rule.family {
        // Older versions of Golly know LifeHistory only by this name.
        _ if rule.name() == Some("Life") => "Life".into(),
        Family::Binary { table, odd_table: None, neighbours: HEXAGONAL } if rule.spelling.starts_with("MAP") => {
            format!("MAP{}", map_code(table, &HEXAGONAL_ORDER_WITH_STATES))
        }
        _ => rule.spelling.to_string(),
    }
}
