//! The dialogs about scripts, and those that scripts show.

use std::path::Path;

use eframe::egui::{Align, Button, ComboBox, Layout, ScrollArea, Ui};
use life_explorer::preferences::Preferences;
use life_host::files::file_name;
use life_host::words::{clipped, shown};
use life_script::{Question, QuestionKind};
use lucide_icons::Icon;

use super::parts::{Outcome, confirm, labelled_box, list_height, text_box};
use crate::state::purpose::Purpose;
use crate::state::{Action, Intent, Intents, Workbench};
use crate::widgets::{self, style};

/// The scripts that have been run, each with its key.
pub fn list(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, python: &mut String) -> Outcome {
    let (mut preferences, mut chosen) = (bench.preferences.clone(), None);
    ui.label("Golly's scripts run here, in Lua or Python. One Undo takes a whole run back.");
    ui.add_space(4.0);
    ScrollArea::vertical().max_height(list_height(ui, 190.0, 280.0)).show(ui, |ui| {
        for (at, script) in bench.preferences.scripts.iter().enumerate() {
            ui.allocate_ui_with_layout(
                [ui.available_width(), 28.0].into(),
                Layout::right_to_left(Align::Center),
                |ui| {
                    if widgets::small_icon_button(ui, Icon::X, "Take it off this list").clicked() {
                        preferences.scripts.remove(at);
                    }
                    key_chooser(ui, &mut preferences, &script.path, script.key);
                    let row = Button::selectable(false, (style::icon(Icon::Play), file_name(&script.path)))
                        .right_text("")
                        .gap(10.0);
                    if ui.add(row.truncate().min_size(ui.available_size())).on_hover_text(shown(&script.path)).clicked()
                    {
                        chosen = Some(Intent::RunScript(script.path.clone()));
                    }
                },
            );
        }
    });
    ui.add_space(4.0);
    labelled_box(ui, "Python program", python, if cfg!(windows) { "py" } else { "python3" });
    preferences.python = Some(python.trim()).filter(|program| !program.is_empty()).map(Into::into);
    if preferences != bench.preferences {
        intents.push(Intent::Configure(Box::new(preferences)));
    }
    let run_clipboard = |ui: &mut Ui| {
        if ui.button(Action::RunClipboard.label()).clicked() {
            chosen = Some(Intent::Do(Action::RunClipboard));
        }
    };
    if confirm(ui, "Choose a script…", true, run_clipboard) {
        chosen = Some(Intent::ChooseFile(Purpose::RunScript));
    }
    close_with(intents, chosen)
}

/// A key that another script had is taken from that script.
fn key_chooser(ui: &mut Ui, preferences: &mut Preferences, path: &Path, key: Option<u8>) {
    let label = |key: Option<u8>| key.map_or("No key".into(), |digit| format!("Alt+{digit}"));
    let mut chosen = key;
    ComboBox::from_id_salt(path).width(80.0).selected_text(label(key)).show_ui(ui, |ui| {
        for key in [None].into_iter().chain((1..=9).map(Some)) {
            ui.selectable_value(&mut chosen, key, label(key));
        }
    });
    for script in preferences.scripts.iter_mut().filter(|_| chosen != key) {
        script.key = if script.path == path { chosen } else { script.key.filter(|&other| Some(other) != chosen) };
    }
}

/// Enter does not run the script, since that may not be what the user meant by opening the file.
pub fn ask_to_run(ui: &mut Ui, intents: &mut Intents, path: &Path) -> Outcome {
    ui.label(format!(
        "{} is a script. Like any program, it can read and change your files.",
        clipped(&file_name(path), 80)
    ));
    let mut runs = false;
    let is_cancelled = confirm(ui, "Cancel", true, |ui| runs = ui.button("Run the script").clicked());
    close_with(intents, runs.then(|| Intent::RunScript(path.into())).or(is_cancelled.then_some(Intent::CloseDialog)))
}

pub fn question(ui: &mut Ui, intents: &mut Intents, question: &Question, text: &mut String) -> Outcome {
    ScrollArea::vertical()
        .max_height(list_height(ui, 110.0, 420.0))
        .show(ui, |ui| ui.label(clipped(question.text.trim(), 20_000)));
    let mut answer = None;
    if let QuestionKind::Buttons(labels) = &question.kind {
        let others = |ui: &mut Ui| {
            for label in labels.iter().filter(|label| **label != question.default) {
                answer = answer.take().or(ui.button(label).clicked().then(|| label.clone()));
            }
        };
        if confirm(ui, &question.default, true, others) {
            answer = Some(question.default.clone());
        }
    } else {
        text_box(ui, "Answer", text, "");
        answer = confirm(ui, "OK", true, |_| {}).then(|| text.clone());
    }
    close_with(intents, answer.map(Intent::Answer))
}

fn close_with(intents: &mut Intents, chosen: Option<Intent>) -> Outcome {
    let outcome = if chosen.is_some() { Outcome::Closed } else { Outcome::Open };
    intents.extend(chosen);
    outcome
}
