//! From key presses to actions.

use eframe::egui::{Context, Event, FocusDirection, Popup};

use crate::state::action::Shortcut;
use crate::state::{Action, Intent, Intents, Workbench};

/// Runs before any widget and takes the events it uses, so that Enter and Space never also press a button.
pub fn take(context: &Context, bench: &Workbench, intents: &mut Intents) {
    if bench.dialog.is_some() || Popup::is_any_open(context) {
        return;
    }
    let is_typing = context.text_edit_focused();
    let before = intents.len();
    context.input_mut(|input| {
        input.events.retain(|event| {
            match (event, action_for(event)) {
                (Event::Paste(text), _) if !is_typing => intents.push(Intent::Paste(text.clone())),
                (_, Some(action)) if !is_typing => intents.push(Intent::Do(action)),
                (Event::Key { .. }, Some(action)) if WHILE_TYPING.contains(&action) => intents.push(Intent::Do(action)),
                _ => return true,
            }
            false
        });
    });
    if intents.len() > before {
        context.memory_mut(|memory| {
            memory.stop_text_input();
            // egui has already taken a Tab as a wish to move the focus.
            memory.move_focus(FocusDirection::None);
        });
    }
}

/// Their keys mean nothing to a text box.
const WHILE_TYPING: &[Action] = &[
    Action::Export,
    Action::GoTo,
    Action::Help,
    Action::Identify,
    Action::Inspector,
    Action::Library,
    Action::New,
    Action::NewTab,
    Action::NextTab,
    Action::Open,
    Action::OpenInNewTab,
    Action::Palette,
    Action::PreviousTab,
    Action::Quit,
    Action::Reload,
    Action::Save,
    Action::Settings,
];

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
