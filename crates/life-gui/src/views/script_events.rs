//! Keys and clicks in the words of Golly's `getevent`, such as `key a ctrlshift` and `click 10 -3 left none`.

use eframe::egui::{Event, Key, Modifiers, PointerButton};
use life_core::Point;

/// Esc is never an event, since it stops the script.
pub fn of_key(event: &Event) -> Option<String> {
    match event {
        // A sign is named as it was typed, whichever keys that took.
        Event::Text(text) if text.len() == 1 && text.contains(|c: char| c.is_ascii_graphic() && !c.is_alphabetic()) => {
            Some(format!("key {text} none"))
        }
        &Event::Key { key, pressed, modifiers, .. } if key != Key::Escape => {
            let name = match key {
                Key::Enter => "return".into(),
                Key::Backspace => "delete".into(),
                Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => key.name().to_lowercase(),
                Key::Minus => "-".into(),
                _ => key.symbol_or_name().to_lowercase(),
            };
            let comes_as_text = !name.starts_with(char::is_alphabetic) && !modifiers.alt && !modifiers.command;
            if pressed {
                (!comes_as_text).then(|| format!("key {name} {}", words_for(modifiers)))
            } else {
                Some(format!("kup {name}"))
            }
        }
        _ => None,
    }
}

/// Without a cell, the button has been released.
pub fn of_click(button: PointerButton, cell: Option<Point>, modifiers: Modifiers) -> String {
    let button = match button {
        PointerButton::Primary => "left",
        PointerButton::Secondary => "right",
        _ => "middle",
    };
    cell.map_or(format!("mup {button}"), |Point { x, y }| format!("click {x} {y} {button} {}", words_for(modifiers)))
}

fn words_for(modifiers: Modifiers) -> String {
    let held =
        [(modifiers.alt, "alt"), (modifiers.mac_cmd, "cmd"), (modifiers.ctrl, "ctrl"), (modifiers.shift, "shift")];
    let words: String = held.into_iter().filter_map(|(is_held, word)| is_held.then_some(word)).collect();
    if words.is_empty() { "none".into() } else { words }
}
