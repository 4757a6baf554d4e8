//! Golly's options and colours. They are stored so that a script can read them back, but have no effect on the window.

use anyhow::{Context, Result, ensure};

use crate::layer::ALGORITHMS;
use crate::session::{Session, command_table};

const OFF_AT_FIRST: &str = "autofit fullscreen hashing hyperspeed showallstates showexact showhashinfo showicons showlayerbar \
    showoverlay showscripts showtimeline smartscale stacklayers swapcolors switchlayers syncviews tilelayers";
const ON_AT_FIRST: &str = "drawingstate restoreview savexrle showboldlines showbuttons showcellborders showeditbar showfiles \
    showgrid showpatterns showpopulation showprogress showscrollbars showstatusbar showtoolbar synccursors";
const OTHER_OPTIONS: [(&str, i64); 4] = [("boldspacing", 10), ("maxdelay", 2000), ("mindelay", 250), ("opacity", 50)];

const DEAD: [i64; 3] = [48; 3];
const WHITE: [i64; 3] = [255; 3];

command_table! {
    "getoption" => |session, arguments| option(session, &arguments.text(0)?)?,
    "setoption" => |session, arguments| {
        let name = arguments.text(0)?;
        let before = option(session, &name)?;
        session.options.insert(name, arguments.whole(1)?);
        before
    },
    "getcolor" => |session, arguments| colour(session, &arguments.text(0)?)?,
    "setcolor" => |session, arguments| {
        let name = arguments.text(0)?;
        let before = colour(session, &name)?;
        session.colours.insert(name, [arguments.whole(1)?, arguments.whole(2)?, arguments.whole(3)?]);
        before
    },
    "getcolors" => |session, arguments| {
        let states = states_meant(session, arguments.whole_or(0, -1)?, 0)?;
        states.flat_map(|state| state_colour(session, state)).collect::<Vec<_>>()
    },
    "setcolors" => |session, arguments| set_state_colours(session, arguments.numbers(0)?)?,
    "settitle" => |_, arguments| drop(arguments.text(0)?),
}

fn option(session: &Session, name: &str) -> Result<i64> {
    let switches =
        [(OFF_AT_FIRST, 0), (ON_AT_FIRST, 1)].map(|(names, value)| names.split(' ').map(move |name| (name, value)));
    let (_, first) = switches
        .into_iter()
        .flatten()
        .chain(OTHER_OPTIONS)
        .find(|(known, _)| *known == name)
        .with_context(|| format!("there is no option called {name:?}"))?;
    let value = session.options.get(name).copied();
    if name != "drawingstate" {
        return Ok(value.unwrap_or(first));
    }
    let state = value.or(session.frontend.drawing_state().map(i64::from)).unwrap_or(first);
    Ok(state.clamp(0, i64::from(session.rule().states()) - 1))
}

fn colour(session: &Session, name: &str) -> Result<[i64; 3]> {
    let is_known = ["border", "paste", "select", "deadcells", "hashing", "nothashing"]
        .iter()
        .chain(&ALGORITHMS)
        .any(|known| *known == name);
    ensure!(is_known || name.starts_with("livecells"), "there is no colour called {name:?}");
    Ok(session.colours.get(name).copied().unwrap_or(if name == "deadcells" { DEAD } else { WHITE }))
}

/// The states that an argument stands for: `state` alone, or if it is -1, all states from `first` on.
fn states_meant(session: &Session, state: i64, first: i64) -> Result<std::ops::Range<i64>> {
    let count = i64::from(session.rule().states());
    ensure!((-1..count).contains(&state), "{} has no state {state}", session.rule());
    Ok(if state < 0 { first..count } else { state..state + 1 })
}

/// A live state with its red, green and blue, on a gradient from `from` at state 1 to `to` at the last state.
fn blend(session: &Session, state: i64, from: [i64; 3], to: [i64; 3]) -> [i64; 4] {
    let steps = (i64::from(session.rule().states()) - 2).max(1);
    let [red, green, blue] = [0, 1, 2].map(|at| from[at] + (to[at] - from[at]) * (state - 1) / steps);
    [state, red, green, blue]
}

fn state_colour(session: &Session, state: i64) -> [i64; 4] {
    let of_script = session.layers[session.current].colours.iter().rfind(|colour| colour[0] == state).copied();
    let of_rule = session.rule().state_colour(state as u8).map(|colour| colour.map(i64::from));
    let [from, to] = match (of_rule, state, session.rule().states()) {
        (Some(colour), ..) => [colour; 2],
        (_, 0, _) => [DEAD; 2],
        (.., 2) => [WHITE; 2],
        _ => [[255, 0, 0], [255, 255, 0]],
    };
    of_script.unwrap_or_else(|| blend(session, state, from, to))
}

/// Implements `setcolors`. An empty list restores the rule's colours, and six numbers are the two ends of a gradient.
/// Otherwise each four numbers are a state, red, green and blue.
fn set_state_colours(session: &mut Session, numbers: &[i64]) -> Result<()> {
    let mut colours = if numbers.is_empty() { Vec::new() } else { session.layer().colours.clone() };
    let (each, rest) = numbers.as_chunks();
    ensure!(numbers.iter().all(|number| (-1..=255).contains(number)), "red, green and blue go from 0 to 255");
    if let &[r, g, b, last_r, last_g, last_b] = numbers {
        colours.extend(
            states_meant(session, -1, 1)?.map(|state| blend(session, state, [r, g, b], [last_r, last_g, last_b])),
        );
    } else {
        ensure!(rest.is_empty(), "the list must have a state, red, green and blue for each colour");
        for &[state, red, green, blue] in each {
            colours.extend(states_meant(session, state, 1)?.map(|state| [state, red, green, blue]));
        }
    }
    session.layer().colours = colours;
    Ok(())
}
