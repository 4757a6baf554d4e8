//! From key presses to actions.

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Context, Event, FocusDirection, Key, Modifiers, Popup};

use super::script_events;
use crate::state::action::Shortcut;
use crate::state::{Action, Intent, Intents, Workbench};

#[derive(Default)]
pub struct Keys {
    /// Whether letters may still be meant for a search box that has lost the keyboard.
    was_just_typing: bool,
    /// The frame in which the clipboard was first seen to be awaited.
    paste_awaited_since: Option<u64>,
}

impl Keys {
    /// Runs before any widget and takes the events it uses, so that Enter and Space never also press a button.
    pub fn take(&mut self, context: &Context, bench: &Workbench, intents: &mut Intents) {
        let before = intents.len();
        if bench.dialog.is_some() {
            self.was_just_typing = false;
        } else if !Popup::is_any_open(context) {
            let is_typing = context.text_edit_focused();
            self.was_just_typing = is_typing || (self.was_just_typing && bench.tab().editor.gesture.is_none());
            let clears_by_backspace = context.os() == OperatingSystem::Mac
                && bench.tab().snapshot.selection.is_some()
                && bench.tab().snapshot.floating.is_none();
            context.input_mut(|input| {
                let modifiers = input.modifiers;
                let mut latin_sign = None;
                input.events.retain(|event| {
                    let as_latin = with_latin_signs(event, &mut latin_sign);
                    let action = action_for(as_latin.as_ref().unwrap_or(event), modifiers, clears_by_backspace);
                    let intent = if bench.script_listens()
                        && !is_typing
                        && action != Some(Action::Stop)
                        && bench.awaited_paste.is_none()
                    {
                        script_events::of_key(event).map(Intent::ScriptEvent)
                    } else {
                        script_for(event, bench).or_else(|| self.intent_for(event, action, is_typing))
                    };
                    let is_unused = intent.is_none();
                    intents.extend(intent);
                    is_unused
                });
            });
        }
        if intents.len() > before {
            context.memory_mut(|memory| {
                memory.stop_text_input();
                // egui has already taken a Tab as a wish to move the focus.
                memory.move_focus(FocusDirection::None);
            });
        }
        if !intents[before..].iter().any(|intent| matches!(intent, Intent::Paste(_))) {
            self.watch_clipboard(context, bench, intents);
        }
    }

    fn intent_for(&mut self, event: &Event, action: Option<Action>, is_typing: bool) -> Option<Intent> {
        match (event, action) {
            (Event::Key { .. }, Some(action)) if is_typing && WHILE_TYPING.contains(&action) => {
                Some(Intent::Do(action))
            }
            _ if is_typing => None,
            (Event::Paste(text), _) => Some(Intent::Paste(text.clone())),
            (_, Some(Action::Random)) if std::mem::take(&mut self.was_just_typing) => {
                Some(Intent::Tell("Press R again for a random universe"))
            }
            (_, action) => action.map(Intent::Do),
        }
    }

    /// The clipboard answers in the next frame, and not at all if it has no text.
    fn watch_clipboard(&mut self, context: &Context, bench: &Workbench, intents: &mut Intents) {
        let now = context.cumulative_frame_nr();
        // A browser answers when it has asked the user.
        if bench.awaited_paste.is_none() || bench.abilities.is_page() {
            self.paste_awaited_since = None;
        } else if *self.paste_awaited_since.get_or_insert(now) < now {
            intents.push(Intent::NothingPasted);
        } else {
            context.request_repaint();
        }
    }
}

/// Under a layout such as the Russian one, the keys of some signs type letters. Returns the text that such a key types
/// under the US layout. egui does the same for the keys of letters. `sign` is kept from a key's event to its text.
fn with_latin_signs(event: &Event, sign: &mut Option<&'static str>) -> Option<Event> {
    match event {
        Event::Key { physical_key, modifiers, pressed: true, .. } => {
            *sign = match (physical_key, modifiers.shift) {
                (Some(Key::OpenBracket), false) => Some("["),
                (Some(Key::OpenBracket), true) => Some("{"),
                (Some(Key::CloseBracket), false) => Some("]"),
                (Some(Key::CloseBracket), true) => Some("}"),
                (Some(Key::Comma), true) => Some("<"),
                (Some(Key::Period), true) => Some(">"),
                _ => None,
            };
            None
        }
        Event::Text(text) if !text.is_ascii() => sign.take().map(|sign| Event::Text(sign.into())),
        _ => None,
    }
}

fn script_for(event: &Event, bench: &Workbench) -> Option<Intent> {
    let Event::Key { key, modifiers: Modifiers::ALT, pressed: true, repeat: false, .. } = event else { return None };
    let digit = key.name().parse().ok()?;
    bench
        .preferences
        .scripts
        .iter()
        .find(|script| script.key == Some(digit))
        .map(|script| Intent::RunScript(script.path.clone()))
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
    Action::Reset,
    Action::Save,
    Action::Settings,
];

fn action_for(event: &Event, held: Modifiers, clears_by_backspace: bool) -> Option<Action> {
    let matches = |shortcut: Shortcut| match (event, shortcut) {
        (Event::Key { key, modifiers, pressed: true, .. }, Shortcut::Key(wanted, wanted_key)) => {
            *key == wanted_key && modifiers.matches_exact(wanted)
        }
        (Event::Text(text), Shortcut::Char(c)) => text.chars().eq([c]),
        _ => false,
    };
    match event {
        // Windows turns Shift+Delete into Cut.
        Event::Cut if held.shift && !held.command => Some(Action::Crop),
        Event::Cut => Some(Action::Cut),
        // That is the key marked delete on a Mac.
        Event::Key { key: Key::Backspace, modifiers: Modifiers::NONE, pressed: true, .. } if clears_by_backspace => {
            Some(Action::Clear)
        }
        Event::Copy => Some(Action::Copy),
        // The system turns these keys into the clipboard's events. A browser sends the key as well.
        _ => Action::all()
            .filter(|action| !matches!(action, Action::Cut | Action::Copy | Action::Paste))
            .find(|action| action.shortcuts().any(matches)),
    }
}
