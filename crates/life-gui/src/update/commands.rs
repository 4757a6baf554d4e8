//! Sending commands and calls from the workbench to the players of its tabs.

use std::path::PathBuf;

use life_core::Generation;
use life_explorer::{Call, Command, Speed, TabId};

use crate::state::tasks::Slot;
use crate::state::{Topic, Workbench};

/// Sends a command to the tab on show.
pub fn send(bench: &mut Workbench, command: Command) {
    configure(bench);
    bench.notices.forget(Topic::Command);
    bench.tab_mut().player.send(command);
}

/// Makes a call on the workspace of the tab on show.
pub fn call(bench: &mut Workbench, call: Call) {
    bench.notices.forget(Topic::Command);
    call_in(bench, bench.tab().id, call);
}

/// Makes a call on the workspace of any tab, unless the tab has been closed.
pub fn call_in(bench: &mut Workbench, id: TabId, call: Call) {
    let Some(index) = bench.index_of(id) else { return };
    configure(bench);
    if matches!(call, Call::SetRule(_)) {
        bench.notices.forget(Topic::AssumedRule(id));
    }
    let tab = &mut bench.tabs[index];
    tab.player.send(Command::call(call, &tab.snapshot));
}

/// Whether the snapshot on show takes account of every command so far.
pub fn is_up_to_date(bench: &Workbench) -> bool {
    bench.tab().player.is_reflected_in(&bench.tab().snapshot)
}

/// Puts lifted cells down, if there may be any.
pub fn put_down(bench: &mut Workbench) {
    if bench.tab().snapshot.lifted.is_some() || !is_up_to_date(bench) {
        call(bench, Call::PutDown);
    }
}

/// Pauses the tab on show. A playing universe stops at exactly the cells on show, even if the player has got further.
pub fn pause(bench: &mut Workbench) {
    let tab = bench.tab_mut();
    if tab.snapshot.is_playing {
        tab.snapshot = tab.player.pause_at(&tab.snapshot);
        tab.is_ahead = true;
    } else {
        send(bench, Command::Pause);
    }
}

/// Makes a call that replaces the tab's universe, and cancels any file that is still loading into that tab.
pub fn replace(bench: &mut Workbench, replacement: Call) {
    bench.tasks.cancel(Slot::Load(bench.tab().id));
    bench.notices.leave_universe();
    bench.notices.forget(Topic::Transfer);
    bench.notices.forget_tab(bench.tab().id);
    if !matches!(replacement, Call::Reload) {
        // A speed set by a pattern's viewer commands does not carry over to the next pattern.
        let speed = if bench.tab().viewer.pace.is_some() { bench.preferences.speed } else { bench.tab().speed };
        bench.tab_mut().speed = speed.for_next_pattern();
        set_step(bench, 1.into());
    }
    call(bench, replacement);
}

pub fn configure(bench: &mut Workbench) {
    for index in 0..bench.tabs.len() {
        let settings = bench.settings_of(index);
        bench.tabs[index].player.configure(settings);
    }
}

/// Sets the tab's speed. New tabs start at this speed too, unless it skips generations.
pub fn set_speed(bench: &mut Workbench, speed: Speed) {
    bench.tab_mut().speed = speed;
    bench.preferences.speed = speed;
}

/// Sets the step size, and lowers the speed if needed so that every step is shown.
pub fn set_step(bench: &mut Workbench, step: Generation) {
    let tab = bench.tab_mut();
    tab.speed = tab.speed.step_by_step();
    tab.step = step.clone();
    send(bench, Command::SetStep(step));
}

pub fn set_transitions(bench: &mut Workbench, transitions: &[String], are_on: bool) {
    let transitions: Vec<&str> = transitions.iter().map(String::as_str).collect();
    let (added, removed) = if are_on { (&transitions[..], &[][..]) } else { (&[][..], &transitions[..]) };
    match bench.tab().snapshot.rule().with_transitions(added, removed) {
        Ok(rule) => call(bench, Call::SetRule(rule)),
        Err(error) => bench.notices.error(Topic::Command, error.to_string()),
    }
}

/// Cancels the running tasks. Returns whether there were any.
pub fn cancel_tasks(bench: &mut Workbench) -> bool {
    if bench.tasks.is_running(Slot::Write) {
        bench.notices.warning(Topic::Transfer, "Cancelled, so the file was not saved");
    }
    bench.tasks.cancel_all()
}

pub fn cancel_progress(bench: &mut Workbench) {
    if !cancel_tasks(bench) {
        let is_jumping = bench.tab().snapshot.jump.is_some();
        send(bench, if is_jumping { Command::Pause } else { Command::CancelIdentify });
    }
}

/// Runs a script file, and keeps it in the list of scripts.
pub fn run_script(bench: &mut Workbench, path: PathBuf) {
    bench.preferences.add_script(&path);
    prepare_script(bench, path);
}

/// Pauses the tab and queues a script, which starts once the tab's player has finished all commands.
pub fn prepare_script(bench: &mut Workbench, path: PathBuf) {
    pause(bench);
    call(bench, Call::Float(None));
    put_down(bench);
    bench.tabs.iter().for_each(|tab| bench.tasks.cancel(Slot::Load(tab.id)));
    bench.tasks.cancel(Slot::LoadIntoNewTab);
    bench.notices.forget(Topic::Script);
    bench.script_to_run = Some(path);
}
