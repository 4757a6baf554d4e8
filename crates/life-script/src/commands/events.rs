//! Keys and clicks.

use anyhow::Result;

use super::running::{advance, step};
use super::view::{fit_all, magnification, magnify};
use crate::session::{Session, command_table};

/// The keys that `getkey` gives as control characters, with their names in events.
const NAMED_KEYS: [(&str, &str); 8] = [
    ("space", " "),
    ("delete", "\x08"),
    ("tab", "\t"),
    ("return", "\r"),
    ("left", "\x1c"),
    ("right", "\x1d"),
    ("up", "\x1e"),
    ("down", "\x1f"),
];

command_table! {
    "getevent" => |session, arguments| session.frontend.event(arguments.flag_or(0, true)?).unwrap_or_default(),
    "doevent" => |session, arguments| {
        if let ["key", key, "none"] = arguments.text(0)?.split(' ').collect::<Vec<_>>()[..] {
            press(session, key)?;
        }
    },
    "getxy" => |session, _| session.frontend.pointer().map(|cell| format!("{} {}", cell.x, cell.y)).unwrap_or_default(),
    "getkey" => |session, _| match session.frontend.event(true).unwrap_or_default().split(' ').collect::<Vec<_>>()[..] {
        ["key", key, "shift"] if key.len() == 1 => key.to_uppercase(),
        ["key", key, _] if key.len() == 1 => key.into(),
        ["key", key, _] => NAMED_KEYS.iter().find(|(name, _)| *name == key).map_or("", |(_, character)| character).into(),
        _ => String::new(),
    },
    "dokey" => |session, arguments| {
        let key = arguments.text(0)?;
        press(session, NAMED_KEYS.iter().find(|(_, character)| *character == key).map_or(&key, |(name, _)| name))?
    },
}

/// Does what Golly does by default for the keys that step and move the view. Any other key is ignored.
fn press(session: &mut Session, key: &str) -> Result<()> {
    let zoom = |session: &mut Session, by: i64| {
        let before = magnification(session.viewport().scale());
        magnify(session, before + by);
    };
    let pan = |session: &mut Session, dx: i64, dy: i64| {
        let tenth = i64::from(session.viewport().size()[1] / 10);
        session.layer().viewport.pan(dx * tenth, dy * tenth);
        session.layer().has_moved = true;
    };
    match key {
        "space" => advance(session, 1.into())?,
        "tab" => step(session)?,
        "+" | "=" => session.layer().exponent = session.layer().exponent.saturating_add(1),
        "-" => session.layer().exponent = session.layer().exponent.saturating_sub(1),
        "f" => fit_all(session),
        "]" => zoom(session, 1),
        "[" => zoom(session, -1),
        "left" => pan(session, -1, 0),
        "right" => pan(session, 1, 0),
        "up" => pan(session, 0, -1),
        "down" => pan(session, 0, 1),
        _ => return Ok(()),
    }
    session.update();
    Ok(())
}
