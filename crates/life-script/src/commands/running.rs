//! Generations, steps and rules.

use anyhow::{Context, Result};
use life_core::{BigInt, Generation, Pattern, Rule, Tiling};
use life_explorer::Call;
use life_host::words::grouped;

use crate::layer::{ALGORITHMS, Start};
use crate::session::{Session, command_table};
use crate::value::Arguments;

command_table! {
    "run" => |session, arguments| advance(session, arguments.whole(0)?.max(0).unsigned_abs().into())?,
    "step" => |session, _| step(session)?,
    "reset" => |session, _| reset(session)?,
    "setstep" => |session, arguments| session.layer().exponent = arguments.whole(0)?,
    "getstep" => |session, _| session.layer().exponent,
    "setbase" => |session, arguments| session.layer().base = arguments.whole(0)?.clamp(2, 2_000_000_000),
    "getbase" => |session, _| session.layer().base,
    "setgen" => |session, arguments| set_generation(session, &arguments.text(0)?)?,
    "getgen" => |session, arguments| separated(session.contents().generation(), arguments)?,
    // Unlike the population that the window shows, this counts marks too.
    "getpop" => |session, arguments| separated(session.contents().cells().population(), arguments)?,
    "setrule" => |session, arguments| {
        let text = Some(arguments.text(0)?).filter(|text| !text.is_empty()).unwrap_or("B3/S23".into());
        // Try the text as a rule string first, because finding the rule folders is slower. A rule string always has a
        // slash or a comma.
        let known = text.contains(['/', ',']).then(|| text.parse().ok()).flatten();
        let rule = known.map_or_else(|| anyhow::Ok(Rule::parse_with(&text, &session.folders.rules()?)?), Ok)?;
        set_rule(session, rule)?
    },
    "getrule" => |session, _| session.rule().to_string(),
    "numstates" => |session, _| i64::from(session.rule().states()),
    "getwidth" => |session, _| i64::from(session.rule().grid().and_then(|grid| grid.width()).unwrap_or(0)),
    "getheight" => |session, _| i64::from(session.rule().grid().and_then(|grid| grid.height()).unwrap_or(0)),
    "getgridtype" => |session, _| match session.rule().tiling() {
        Tiling::Hexagonal => "Hexagonal",
        Tiling::Triangular => "Triangular",
        _ if session.rule().is_von_neumann() => "von Neumann",
        _ => "Square",
    },
    "numalgos" => |_, _| ALGORITHMS.len(),
    "setalgo" => |session, arguments| {
        let name = arguments.text(0)?.replace("RuleTable", "RuleLoader").replace("RuleTree", "RuleLoader");
        session.set_algorithm(ALGORITHMS.into_iter().find(|known| *known == name).context("there is no such algorithm")?)
    },
    "getalgo" => |session, arguments| match arguments.has(0) {
        true => *ALGORITHMS.get(arguments.whole(0)? as usize).context("there is no such algorithm")?,
        false => session.shared().algorithm,
    },
}

/// Formats a number, with the command's first argument, if there is one, as the thousands separator.
pub(super) fn separated(number: impl std::fmt::Display, arguments: Arguments<'_>) -> Result<String> {
    let separator = arguments.text_or(0, "")?;
    Ok(if separator.is_empty() { number.to_string() } else { grouped(number).replace(',', &separator) })
}

/// Parses a whole number, ignoring any separators between its digits.
pub(super) fn parse_number(text: &str) -> Result<BigInt> {
    let kept: String = text.chars().filter(|c| c.is_alphanumeric() || *c == '-').collect();
    Some(kept)
        .filter(|kept| kept.len() < 400)
        .and_then(|kept| kept.parse().ok())
        .with_context(|| format!("{text:?} is not a whole number"))
}

pub(super) fn step(session: &mut Session) -> Result<()> {
    let count = session.layer().step();
    advance(session, count)
}

/// Advances the current layer by `count` generations. An empty universe stays at its generation.
pub(super) fn advance(session: &mut Session, count: Generation) -> Result<()> {
    if count.is_zero() || session.contents().cells().is_empty() {
        return Ok(());
    }
    let step = Some((session.layer().base, session.layer().exponent));
    let shared = session.shared();
    let contents = shared.workspace.contents();
    if *contents.generation() <= shared.start_generation {
        shared.start = Some(Start { document: contents.document(), selection: contents.selection.clone(), step });
    }
    session.apply(Call::Advance(count)).map(drop)
}

fn reset(session: &mut Session) -> Result<()> {
    let (cancel, generation) = (session.cancel.clone(), session.contents().generation().clone());
    if generation != session.shared().start_generation
        && let Some(Start { document, selection, step }) = session.shared().start(&cancel)?
    {
        session.replace(document, selection)?;
        let layer = session.layer();
        (layer.base, layer.exponent) = step.unwrap_or((layer.base, layer.exponent));
    }
    Ok(())
}

/// Implements `setgen`. A number that starts with `+` or `-` is relative to the present generation.
fn set_generation(session: &mut Session, text: &str) -> Result<()> {
    let (mut document, selection) = (session.contents().document(), session.contents().selection.clone());
    let from = if text.starts_with(['+', '-']) { document.generation.as_big().clone().into() } else { BigInt::ZERO };
    let generation: Generation = (from + parse_number(text)?).to_biguint().unwrap_or_default().to_string().parse()?;
    let shared = session.shared();
    if document.generation == shared.start_generation || generation <= shared.start_generation {
        shared.start_generation = generation.clone();
    }
    document.generation = generation;
    session.replace(document, selection)
}

/// Changes the rule. Unlike in the window, the cells keep their places and their states. A state that the rule lacks
/// becomes the rule's highest state.
pub(super) fn set_rule(session: &mut Session, rule: Rule) -> Result<()> {
    let (mut document, selection) = (session.contents().document(), session.contents().selection.clone());
    let kept = document.pattern.fitted_to(&rule.without_grid());
    let others =
        if rule.states() < document.rule.states() { document.pattern.difference(&kept) } else { Pattern::empty() };
    document.pattern = kept.union(&others.in_state((rule.states() - 1) as u8)).fitted_to(&rule);
    let selection =
        selection.and_then(|selection| rule.grid().map_or(Some(selection.clone()), |grid| grid.clip(&selection)));
    document.rule = rule;
    session.replace(document, selection)
}
