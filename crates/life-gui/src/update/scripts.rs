//! Running a script: starting it, following it, and making one edit of its result.
//!
//! The script works on copies of the tabs' workspaces. Meanwhile each tab shows the script's snapshots, and its own
//! workspace stays as it was. At the end one call gives each workspace the result.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use life_core::{Document, Pattern};
use life_explorer::autosave::Work;
use life_explorer::{Call, Command, TabId, job};
use life_host::files::file_name;
use life_host::store::store;
use life_script::{Folders, Layer, LayerState, QuestionKind, Session};

use super::{commands, files, tabs};
use crate::platform::Platform;
use crate::state::dialog::Dialog;
use crate::state::done::Destination;
use crate::state::purpose::Purpose;
use crate::state::script::{Request, Script};
use crate::state::tasks::Slot;
use crate::state::{Action, CanvasInput, Intent, Topic, Workbench, title_of};

/// Runs text as a script. The text is first saved as a file, because error messages name a file. It is taken for Lua if
/// it calls `golly()` or has a line that starts with `local` or `require`, and otherwise for Python.
pub fn run_text(bench: &mut Workbench, text: &str) {
    let is_lua =
        text.contains("golly()") || text.lines().any(|line| line.starts_with("local ") || line.starts_with("require"));
    let path = bench.data_folder.clone().unwrap_or_else(std::env::temp_dir).join(if is_lua {
        "clipboard.lua"
    } else {
        "clipboard.py"
    });
    match store().save(&path, |file| Ok(file.write_all(text.as_bytes())?)) {
        Ok(()) => commands::prepare_script(bench, path),
        Err(error) => bench.notices.error(Topic::Script, format!("{error:#}")),
    }
}

fn start(bench: &mut Workbench, path: PathBuf) {
    let ids = bench.tabs.iter().map(|tab| (tab.id.0, tab.id)).collect();
    let (script, frontend) = Script::new(file_name(&path), ids, bench.wake.clone());
    let (report, wake, cancel) = (frontend.request.clone(), bench.wake.clone(), script.cancel.clone());
    let layers = bench.tabs.iter().map(|tab| {
        (Layer::new(tab.id.0, tab.title(), Some(tab.camera.viewport.clone())), tab.snapshot.contents.clone())
    });
    let folders = Folders::new(bench.data_folder.clone(), bench.preferences.own_folder.iter().cloned().collect());
    let (layers, current, python) = (layers.collect(), bench.active, bench.preferences.python.clone());
    let settings = bench.settings_of(current).for_player();
    bench.script = Some(script);
    tell_script(bench);
    job::once("script", move || {
        let mut session = Session::new(layers, current, Box::new(frontend), folders, settings);
        (session.cancel, session.python) = (cancel, python);
        let outcome = job::catch_panic(|| {
            let outcome = life_script::run(&mut session, &path);
            session.update();
            outcome
        });
        let error = outcome.map_or_else(
            |bug| Some(format!("The script has stopped because of a bug: {bug}")),
            |outcome| outcome.err().map(|error| format!("{error:#}")),
        );
        drop(session);
        report.send(Request::End(error)).ok();
        wake();
    });
}

/// Filters an intent. While a script runs, the user can only move the view, answer the script and stop it. Returns the
/// intent to apply, or `None` if it was handled or refused here.
pub fn restrict(bench: &mut Workbench, intent: Intent) -> Option<Intent> {
    let Some(script) = &mut bench.script else { return Some(intent) };
    match intent {
        Intent::Do(Action::Stop) | Intent::CancelProgress => script.cancel.cancel(),
        Intent::ScriptEvent(event) => script.exchange().events.push_back(event),
        Intent::Answer(text) if script.is_asking => script.answer(Some(text)),
        Intent::Paste(text) if bench.awaited_paste.take().is_some() => script.answer(Some(text)),
        Intent::NothingPasted => bench.awaited_paste = None,
        Intent::Canvas(CanvasInput::Press { .. }) if script.exchange().listens => {}
        Intent::Canvas(CanvasInput::Press { pixel, .. }) => return Some(Intent::Canvas(CanvasInput::Grab(pixel))),
        Intent::Do(action) if action.leaves_workspaces_alone() => return Some(intent),
        Intent::Canvas(_)
        | Intent::Configure(_)
        | Intent::SetDrawingState(_)
        | Intent::UseFile(Purpose::ForScript(_), _) => return Some(intent),
        Intent::ShowPage(_)
        | Intent::CloseDialog
        | Intent::Dismiss(_)
        | Intent::CopyText(_)
        | Intent::OpenAddress(_) => return Some(intent),
        _ => bench.notices.info("A script is running. Esc stops it"),
    }
    None
}

/// Starts a queued script, and handles the running script's requests. Call it once a frame.
pub fn follow(bench: &mut Workbench, platform: &Arc<dyn Platform>) {
    if commands::is_up_to_date(bench)
        && !bench.tab().snapshot.is_travelling
        && let Some(path) = bench.script_to_run.take()
    {
        start(bench, path);
    }
    let is_asked =
        bench.dialog.is_some() || bench.awaited_paste.is_some() || bench.tasks.is_running(Slot::SystemDialog);
    let Some(script) = &mut bench.script else { return };
    if script.is_asking && !is_asked {
        script.answer(None);
    }
    let request = script.requests.try_recv();
    let (message, copied) = {
        let mut exchange = script.exchange();
        (exchange.message.take(), exchange.copied.take())
    };
    copied.into_iter().for_each(|text| platform.copy_text(text));
    if let Some((text, is_error)) = message {
        bench.notices.set_script_message(text.trim(), is_error);
    }
    script.is_asking |= matches!(request, Ok(Request::Ask(_) | Request::ReadClipboard));
    match request {
        Ok(Request::Show(layers, current)) => show(bench, layers, current),
        Ok(Request::Ask(question)) if matches!(question.kind, QuestionKind::Text | QuestionKind::Buttons(_)) => {
            bench.open_dialog(Dialog::Question(question))
        }
        Ok(Request::Ask(question)) => files::choose(bench, platform, Purpose::ForScript(question)),
        Ok(Request::ReadClipboard) => {
            bench.awaited_paste = Some(Destination::Script);
            platform.request_paste();
        }
        Ok(Request::End(error)) => end(bench, error),
        Err(_) => {}
    }
    tell_script(bench);
}

fn tell_script(bench: &Workbench) {
    let Some(script) = &bench.script else { return };
    // A tab that has not been on show has no size yet.
    let viewport_of = |&(layer, tab): &(u64, TabId)| {
        let mut viewport = bench.tabs[bench.index_of(tab)?].camera.viewport.clone();
        viewport.resize(bench.tab().camera.viewport.size());
        Some((layer, viewport))
    };
    let mut exchange = script.exchange();
    exchange.viewports = script.tabs.iter().filter_map(viewport_of).collect();
    (exchange.pointer, exchange.drawing_state) = (bench.tab().editor.pointer.clone(), bench.chosen_state);
}

/// Gives each layer a tab, in the layers' order. A tab that the script has added is removed when its layer is deleted.
fn show(bench: &mut Workbench, layers: Vec<LayerState>, current: usize) {
    let Some(mut script) = bench.script.take() else { return };
    let mut order = Vec::new();
    for layer in &layers {
        let id = script.tabs.iter().find(|(id, _)| *id == layer.id).map(|(_, tab)| *tab).unwrap_or_else(|| {
            let id = tabs::add_hidden(bench, Work::of(Document::new(Pattern::empty(), layer.snapshot.rule().clone())));
            script.tabs.push((layer.id, id));
            id
        });
        order.push(id);
        let Some(tab) = bench.tabs.iter_mut().find(|tab| tab.id == id) else { continue };
        (tab.snapshot, tab.script_title) = (layer.snapshot.clone(), Some(layer.name.clone()));
        layer.viewport.iter().for_each(|viewport| tab.camera.look_through(viewport.clone()));
    }
    let is_added = |id: TabId| script.tabs.iter().any(|&(layer, tab)| tab == id && layer != id.0);
    bench.tabs.retain(|tab| order.contains(&tab.id) || !is_added(tab.id));
    bench.tabs.sort_by_key(|tab| order.iter().position(|&id| id == tab.id).unwrap_or(usize::MAX));
    bench.active = current;
    script.layers = layers;
    bench.script = Some(script);
    tell_script(bench);
    bench.script.iter_mut().for_each(|script| script.answer(None));
}

/// Applies the script's result to the tabs, even after an error. A tab whose layer was deleted is closed as if by the
/// user.
fn end(bench: &mut Workbench, error: Option<String>) {
    let Some(script) = bench.script.take() else { return };
    let mut deleted = Vec::new();
    for &(id, tab_id) in &script.tabs {
        let Some(tab) = bench.tabs.iter_mut().find(|tab| tab.id == tab_id) else { continue };
        let Some(layer) = script.layers.iter().find(|layer| layer.id == id) else {
            (tab.snapshot, tab.script_title) = (tab.player.snapshot(), None);
            deleted.extend(script.layers.first().map(|_| tab_id));
            continue;
        };
        let mut document = layer.snapshot.document();
        if layer.name != title_of(&tab.player.snapshot()) {
            document.name = Some(layer.name.clone());
        }
        if let Some(step) = layer.step.clone() {
            (tab.speed, tab.step) = (tab.speed.step_by_step(), step.clone());
            tab.player.send(Command::SetStep(step));
        }
        tab.is_ahead = true;
        let (title, selection) = (format!("Ran {}", script.name), layer.snapshot.selection.clone());
        commands::call_in(
            bench,
            tab_id,
            Call::Replace { title, document, selection, is_new_universe: layer.is_new_universe },
        );
    }
    deleted.into_iter().for_each(|tab| tabs::close(bench, tab));
    if let Some(error) = error {
        bench.notices.set_script_message(&gist(&error), true);
        bench.notices.offer("Copy the details", Intent::CopyText(error));
    } else if script.cancel.is_cancelled() {
        bench.notices.forget(Topic::Script);
        bench.notices.info(format!("Stopped {}", script.name));
    }
}

/// An error message without its stack trace. Lua prints the trace after the cause, and Python before it.
fn gist(error: &str) -> String {
    let from_last_call = error.rfind("File \"").map_or(error, |at| &error[at..]);
    let lines = from_last_call.lines().take_while(|line| !line.starts_with("stack traceback"));
    lines.filter(|line| !line.starts_with("    ") && !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

/// Stops the script before the window closes, and waits a moment for its result.
pub fn finish(bench: &mut Workbench, platform: &Arc<dyn Platform>) {
    for _ in 0..1000 {
        let Some(script) = &bench.script else { return };
        script.cancel.cancel();
        (bench.dialog, bench.awaited_paste) = (None, None);
        follow(bench, platform);
        std::thread::sleep(Duration::from_millis(1));
    }
}
