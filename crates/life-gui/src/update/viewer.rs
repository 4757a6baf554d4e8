//! Obeying the `[[ ]]` commands of the pattern on show.

use life_explorer::{Call, Command, Speed};
use life_host::viewer::{self, Stage};

use super::commands::{self, call, send};
use crate::state::viewer::{Moment, Viewer, absolute, generation_in};
use crate::state::{Tab, Workbench, tour};

/// Starts obeying the commands of a new universe. Call it once the camera has been fitted to that universe.
pub fn start(bench: &mut Workbench) {
    let is_page = bench.abilities.is_page();
    let tab = bench.tab_mut();
    tab.viewer.start_over(&tab.snapshot);
    if tab.viewer.commands.waypoints[0].fits {
        tab.camera.fit(tab.snapshot.cells().bounds(), false);
        tab.camera.is_following = true;
    }
    let (snapshot, commands) = (tab.snapshot.clone(), &tab.viewer.commands);
    let (starts_from, may_play) = (commands.starts_from, is_page || tour::page_of(&snapshot.present).is_some());
    let plays = commands.starts_playing && may_play;
    set_pace(bench);
    set_limit(bench, starts_from.unwrap_or(0));
    // Apply `STARTFROM` and `AUTOSTART` only to a fresh universe, and not to one that Undo has returned to.
    if snapshot.entry().furthest == *snapshot.first_chapter().start() && !snapshot.chapter().is_edit() {
        if let Some(generation) = starts_from {
            call(bench, Call::GoToGeneration(absolute(&snapshot, generation)));
        }
        if plays {
            send(bench, Command::Play);
        }
    }
}

/// Stops the commands from controlling the camera if the user has moved it since the last frame.
pub fn note_user_camera(tab: &mut Tab) {
    tab.viewer.has_the_camera &= tab.viewer.last_frame.as_ref().is_none_or(|last| last.viewport == tab.camera.viewport);
}

/// Updates the camera and the playing from the commands. Call it once a frame, after the camera has its size. `time` is
/// in seconds.
pub fn follow(bench: &mut Workbench, time: f64) {
    /// The most seconds that one frame counts for, so that a long gap, such as a stroke, does not use up a `PAUSE`.
    const LONGEST_FRAME: f64 = 0.5;

    let is_settled = commands::is_up_to_date(bench) && !bench.tab().snapshot.is_travelling && bench.script.is_none();
    let tab = bench.tab_mut();
    tab.viewer.read(&tab.snapshot);
    let (generation, is_playing) = (generation_in(&tab.snapshot), tab.snapshot.is_playing);
    let viewport = tab.camera.viewport.clone();
    let mut now = Moment { time, generation, is_playing, viewport };
    let last = tab.viewer.last_frame.take();
    let last = last.as_ref().unwrap_or(&now);

    let viewer = &mut tab.viewer;
    let played = (is_playing && is_settled).then(|| (time - last.time).min(LONGEST_FRAME));
    let did_fit = viewer.progress.waypoint(&viewer.commands).fits;
    viewer.progress.update(&viewer.commands, generation, played);
    if is_playing && !last.is_playing {
        viewer.has_the_camera |= viewer.commands.waypoints.len() > 1 && viewer.commands.moves_the_camera();
        viewer.place = None;
    }
    if !viewer.is_off {
        viewer.has_the_camera &= did_fit == tab.camera.is_following || is_playing != last.is_playing;
        steer(tab, generation, last.generation);
    }
    now.viewport = tab.camera.viewport.clone();
    tab.viewer.last_frame = Some(now);
    if is_settled {
        direct_playing(bench, generation, is_playing);
    }
}

fn steer(tab: &mut Tab, generation: u64, last_generation: u64) {
    let Viewer { commands, progress, has_the_camera, .. } = &tab.viewer;
    if !has_the_camera {
        commands.track(&mut tab.camera.viewport, last_generation, generation);
    } else if progress.waypoint(commands).fits {
        tab.camera.is_following = true;
    } else if commands.has_camera() {
        let camera = progress.camera(commands, generation);
        look_through(tab, camera);
    }
}

fn look_through(tab: &mut Tab, camera: viewer::Camera) {
    let (snapshot, viewport) = (&tab.snapshot, &tab.camera.viewport);
    let origin =
        || (tab.viewer.commands.middle(snapshot.first_document().pattern.bounds(), snapshot.rule()), viewport.scale());
    let (middle, scale) = tab.viewer.origin.get_or_insert_with(origin).clone();
    let pixels_per_point = tab.camera.pixels_per_point.into();
    let stage = Stage { middle, scale, size: viewport.size(), pixels_per_point, rule: snapshot.rule().clone() };
    tab.camera.look_through(stage.viewport(camera));
}

fn direct_playing(bench: &mut Workbench, generation: u64, is_playing: bool) {
    let Tab { viewer, snapshot, .. } = bench.tab();
    let is_at_limit = viewer.limit.as_ref() == Some(snapshot.generation());
    if let Some(commands) = viewer.obeyed().filter(|_| is_playing) {
        if viewer.progress.is_pausing(commands, generation) {
            (bench.wake)();
        } else if is_at_limit && commands.stop == Some(generation) {
            commands::pause(bench);
        } else if is_at_limit && commands.loop_length == Some(generation) {
            call(bench, Call::GoToGeneration(absolute(snapshot, 0)));
            bench.tab_mut().viewer.progress = Default::default();
            set_limit(bench, 0);
            return send(bench, Command::Play);
        }
        set_pace(bench);
    }
    set_limit(bench, generation);
}

fn set_limit(bench: &mut Workbench, generation: u64) {
    let Tab { viewer, snapshot, player, .. } = bench.tab_mut();
    let limit = viewer.obeyed().and_then(|commands| viewer.progress.limit(commands, generation));
    let limit = limit.map(|limit| absolute(snapshot, limit));
    if viewer.limit != limit {
        viewer.limit.clone_from(&limit);
        player.send(Command::SetLimit(limit));
    }
}

/// Applies the commands' speed, but only when it changes, so a speed that the user has chosen stays until then.
fn set_pace(bench: &mut Workbench) {
    let Tab { viewer, speed, .. } = bench.tab_mut();
    let pace = viewer.progress.waypoint(&viewer.commands).pace();
    if let Some((steps_per_second, step)) = pace.filter(|_| pace != viewer.pace) {
        (viewer.pace, *speed) = (pace, Speed::nearest(steps_per_second));
        commands::set_step(bench, step.into());
    }
}

/// Goes to the next or the previous point of interest, wrapping around at the ends.
pub fn visit_place(bench: &mut Workbench, is_forwards: bool) {
    let tab = bench.tab_mut();
    let count = tab.viewer.commands.places.len();
    let index = match (tab.viewer.place, is_forwards) {
        _ if count == 0 => return,
        (None, true) => 0,
        (Some(last), true) => (last + 1) % count,
        (last, false) => (last.unwrap_or(0) + count - 1) % count,
    };
    let place = tab.viewer.commands.places[index].clone();
    (tab.viewer.place, tab.viewer.has_the_camera) = (Some(index), false);
    look_through(tab, place.camera);
    if place.generation > 0 {
        let generation = absolute(&tab.snapshot, place.generation);
        call(bench, Call::GoToGeneration(generation));
    }
}
