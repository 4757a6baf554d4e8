//! From key presses to actions.

use eframe::egui::{Context, Event, Popup};

use super::action::{Action, Shortcut};
use super::app::App;
use super::clipboard;

/// Runs before any widget and takes the events it uses, so that Enter and Space never also press a button.
pub fn handle(app: &mut App, context: &Context) {
    if app.dialog.is_some() || Popup::is_any_open(context) {
        return;
    }
    let is_typing = context.text_edit_focused();
    let mut taken = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| match (event, action_for(event)) {
            (Event::Paste(_), _) | (_, Some(_)) if !is_typing || works_while_typing(event) => {
                taken.push(event.clone());
                false
            }
            _ => true,
        });
    });
    if is_typing && !taken.is_empty() {
        context.memory_mut(|memory| memory.stop_text_input());
    }
    for event in taken {
        match (action_for(&event), event) {
            (Some(action), _) => app.perform(action),
            (None, Event::Paste(text)) => clipboard::receive(app, text),
            _ => {}
        }
    }
}

/// Keys that mean nothing to a text box.
fn works_while_typing(event: &Event) -> bool {
    use Action::{Export, GoTo, Help, Identify, Inspector, Library, New, Open, Palette, Quit, Reload, Save, Settings};
    matches!(event, Event::Key { .. })
        && matches!(
            action_for(event),
            Some(
                Export
                    | GoTo
                    | Help
                    | Identify
                    | Inspector
                    | Library
                    | New
                    | Open
                    | Palette
                    | Quit
                    | Reload
                    | Save
                    | Settings
            )
        )
}

fn action_for(event: &Event) -> Option<Action> {
    let matches = |shortcut: &Shortcut| match (event, *shortcut) {
        (Event::Key { key, modifiers, pressed: true, .. }, Shortcut::Key(wanted, wanted_key)) => {
            *key == wanted_key && modifiers.matches_exact(wanted)
        }
        (Event::Text(text), Shortcut::Char(c)) => text.chars().eq([c]),
        _ => false,
    };
    match event {
        Event::Cut => Some(Action::Cut),
        Event::Copy => Some(Action::Copy),
        _ => Action::all().find(|action| action.shortcuts().iter().any(matches)),
    }
}
