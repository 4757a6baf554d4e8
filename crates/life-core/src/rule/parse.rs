//! Reading rule strings.

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::hensel::Conditions;
use super::table::{CENTRE, E, MOORE, N, NE, NW, S, SE, SW, W};
use super::{Grid, Marking, Rule, Table, names};
use crate::text::printable;

const MAX_LENGTH: usize = 1000;

pub(super) fn rule(text: &str) -> Result<Rule, String> {
    if text.len() > MAX_LENGTH {
        return Err("it is far too long for a rule".into());
    }
    let compact: String = printable(text).split_whitespace().collect();
    let (base, grid) = match compact.split_once(':') {
        Some((base, grid)) => (base, Grid::parse(grid)?),
        None => (compact.as_str(), None),
    };
    let before = |suffix: &str| {
        let (start, end) = base.split_at_checked(base.len().checked_sub(suffix.len())?)?;
        if end.eq_ignore_ascii_case(suffix) { unmarked(start).ok() } else { None }
    };
    if before("Investigator").is_some() {
        return Err("Investigator rules are not supported".into());
    }
    let rule = match Marking::ALL.into_iter().find_map(|marking| Some((before(&marking.to_string())?, marking))) {
        Some((rule, marking)) => rule.with_marking(marking).ok_or("only a two-state rule can have marks")?,
        None => unmarked(base)?,
    };
    Ok(Rule { grid, ..rule })
}

fn unmarked(text: &str) -> Result<Rule, String> {
    let text = names::spelling_of(text).unwrap_or(text);
    let rule = match text.split_at_checked(3) {
        Some((prefix, code)) if prefix.eq_ignore_ascii_case("map") => map(code)?,
        _ => lists(&states_last(text.to_ascii_lowercase()))?,
    };
    if rule.states > 2 && rule.table.get(0) {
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

/// Names the family of a rule that is well known but not supported.
fn unsupported(text: &str) -> Option<&'static str> {
    let is_digit_after = |prefix| text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_numeric));
    if text.is_empty() {
        Some("it is empty; write a rule like B3/S23")
    } else if text.contains(',') && (is_digit_after("r") || is_digit_after("")) {
        Some("Larger than Life rules are not supported")
    } else if is_digit_after("w") {
        Some("one-dimensional Wolfram rules are not supported")
    } else if matches!(text.trim_start_matches(['b', 's']).chars().next(), None | Some('/' | '_' | '0'..='9')) {
        None
    } else {
        Some("no rule has this name, and rule tables are not supported; write a rule like B3/S23")
    }
}

/// `B36/S23`, `23/36`, `345/2/4` and their kin.
fn lists(text: &str) -> Result<Rule, String> {
    if let Some(cause) = unsupported(text) {
        return Err(cause.into());
    }
    let (text, counted, suffix) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, N | E | S | W, "V"),
        (_, Some(text)) => (text, MOORE ^ NE ^ SW, "H"),
        _ => (text, MOORE, ""),
    };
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
    // Bare digits are survival first.
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    let neighbours = counted.count_ones() as usize;
    let birth = Conditions::parse(birth.strip_prefix('b').unwrap_or(birth), neighbours)?;
    let survival = Conditions::parse(survival.strip_prefix('s').unwrap_or(survival), neighbours)?;

    let table = Table::from_fn(|cells| if cells & CENTRE == 0 { &birth } else { &survival }.contains(cells & counted));
    let (birth, survival) = (birth.spelling(), survival.spelling());
    let spelling = if states == 2 {
        format!("B{birth}/S{survival}{suffix}")
    } else {
        format!("{survival}/{birth}/{states}{suffix}")
    };
    Ok(Rule::plain(table, counted, states, &spelling))
}

/// What follows `MAP`: the whole table in base64, and perhaps `/states`.
fn map(text: &str) -> Result<Rule, String> {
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
        // Golly orders hexagonal neighbours in two ways, and files follow it.
        (22, None) => &[S, SE, W, CENTRE, E, NW, N],
        (22, Some(_)) => &[NW, N, W, CENTRE, E, S, SE],
        _ => &[N, W, CENTRE, E, S],
    };
    if bytes.len() * 8 < 1 << order.len() {
        return Err(wrong_length());
    }
    let table = Table::from_fn(|cells| {
        let index = order.iter().fold(0, |index, &cell| index * 2 + usize::from(cells & cell != 0));
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    let suffix = states.map_or(String::new(), |states| format!("/{states}"));
    let neighbours = order.iter().sum::<usize>() ^ CENTRE;
    Ok(Rule::plain(table, neighbours, states.unwrap_or(2), &format!("MAP{code}{suffix}")))
}
