//! What each action does. One that cannot be done now does nothing.

use std::sync::Arc;

use life_core::{Document, Marking, Pattern, Point, Transform};
use life_explorer::editing::{Floating, Lifted, StampMode};
use life_explorer::preferences::Colours;
use life_explorer::recipe::fresh_seed;
use life_explorer::{Command, Edit};

use super::universe::{self, replace, send};
use super::{clipboard, editing, files, links, selection, stamps, tabs};
use crate::platform::Platform;
use crate::state::dialog::Dialog;
use crate::state::done::Destination;
use crate::state::editor::Tool;
use crate::state::purpose::Purpose;
use crate::state::{Action, Page, Workbench};

pub fn perform(bench: &mut Workbench, platform: &Arc<dyn Platform>, action: Action) {
    if !bench.offers(action) {
        return;
    }
    if bench.tab().editor.is_editing() {
        if action == Action::Stop {
            editing::abandon_gesture(bench);
        }
        return;
    }
    if bench.floating.is_some() && perform_on_stamp(bench, action) {
        return;
    }
    if !leaves_it_lifted(action) {
        selection::drop_lifted(bench);
    }
    let tab = &mut bench.tabs[bench.active];
    let (id, speed) = (tab.id, tab.speed);
    match action {
        Action::PlayPause if tab.snapshot.is_playing => universe::pause(bench),
        Action::PlayPause => send(bench, Command::PlayOrPause),
        Action::Stop => stop(bench),
        Action::Step => send(bench, Command::Advance(1.into())),
        Action::Advance => send(bench, Command::Advance(bench.tab().stride())),
        Action::StepSize => bench.open_dialog(Dialog::StepSize),
        Action::Faster => universe::set_speed(bench, speed.faster()),
        Action::Slower => universe::set_speed(bench, speed.slower()),
        Action::GoTo => bench.open_dialog(Dialog::GoTo),
        Action::Identify => {
            bench.preferences.inspector_is_open = true;
            bench.page = Page::Census;
            send(bench, Command::Identify);
        }
        Action::SearchSoups => {
            bench.preferences.inspector_is_open = true;
            bench.page = Page::Search;
        }
        Action::ChooseRule => bench.open_dialog(Dialog::Rule),
        Action::ToggleStopWhenStable => bench.preferences.stop_when_stable ^= true,

        Action::Back => send(bench, Command::Back),
        Action::Forward => send(bench, Command::Forward),
        Action::Rewind => send(bench, Command::GoTo(bench.tab().snapshot.chapter().opening())),
        Action::Reset => send(bench, Command::Reset),
        Action::Undo => send(bench, Command::Undo),
        Action::Redo => send(bench, Command::Redo),
        Action::ClearHistory => bench.open_dialog(Dialog::ClearHistory),

        Action::New => replace(bench, Command::New),
        Action::Open => files::choose(bench, platform, Purpose::Open),
        Action::OpenClipboard => clipboard::request(bench, &**platform, Destination::Open),
        Action::Save => files::save_as(bench, platform),
        Action::CopyLink => links::copy(bench),
        Action::Describe => bench.open_dialog(Dialog::Describe),
        Action::Export => bench.open_dialog(Dialog::Export),
        Action::Reload => reload(bench),
        Action::Random => {
            bench.preferences.recipe.seed = fresh_seed();
            let recipe = bench.preferences.recipe.sized_for(tab.snapshot.rule());
            replace(bench, Command::Random(recipe));
        }
        Action::RandomOptions => bench.open_dialog(Dialog::Random),

        Action::NewTab => {
            let rule = tab.snapshot.rule().clone();
            tabs::open(bench, Document::new(Pattern::empty(), rule));
        }
        Action::OpenInNewTab => files::choose(bench, platform, Purpose::OpenInNewTab),
        Action::CloseTab => tabs::close(bench, id),
        Action::NextTab => tabs::show_neighbour(bench, 1),
        Action::PreviousTab => tabs::show_neighbour(bench, -1),
        Action::MoveTabLeft => tabs::move_to(bench, id, bench.active.saturating_sub(1)),
        Action::MoveTabRight => tabs::move_to(bench, id, bench.active + 1),

        Action::ZoomIn => tab.camera.zoom(1, None),
        Action::ZoomOut => tab.camera.zoom(-1, None),
        Action::Fit if tab.camera.shows_the_action() => tab.camera.fit(tab.cells().clone().bounds(), false),
        Action::Fit => universe::fit_the_action(bench),
        Action::Follow => tab.camera.is_following ^= true,
        Action::PanLeft => tab.camera.nudge(-1, 0),
        Action::PanRight => tab.camera.nudge(1, 0),
        Action::PanUp => tab.camera.nudge(0, -1),
        Action::PanDown => tab.camera.nudge(0, 1),
        Action::NextColours => next_colours(bench),

        Action::DrawTool => take_tool(bench, Tool::Draw),
        Action::LineTool => take_tool(bench, Tool::Line),
        Action::SelectTool => take_tool(bench, Tool::Select),
        Action::PanTool => take_tool(bench, Tool::Pan),
        Action::Toggle => editing::toggle_or_stamp(bench),

        Action::ShowEnvelope => show_envelope(bench),
        Action::ClearEnvelope => send(bench, Command::ClearEnvelope),
        Action::DropMarks => send(bench, Command::SetRule(bench.tab().snapshot.rule().without_marking())),
        Action::NextState => step_state(bench, 1),
        Action::PreviousState => step_state(bench, -1),

        Action::SelectAll => tab.editor.selection = tab.cells().bounds().cloned(),
        Action::Cut if tab.editor.selection.is_none() => {}
        Action::Cut => {
            clipboard::copy(bench);
            selection::edit(bench, |_, selection| Ok(Edit::clear("Cut", selection)));
        }
        Action::Copy => clipboard::copy(bench),
        Action::Paste => clipboard::request(bench, &**platform, Destination::Float),
        Action::Clear => selection::edit(bench, |_, selection| Ok(Edit::clear("Cleared", selection))),
        Action::Crop => selection::edit(bench, |document, selection| Ok(Edit::crop(&document.pattern, selection))),
        Action::Fill => {
            let density = bench.preferences.recipe.density;
            selection::edit(bench, |document, selection| {
                let on_grid = document.rule.grid().and_then(|grid| grid.clip(selection));
                Edit::random_fill(on_grid.as_ref().unwrap_or(selection), density, fresh_seed())
            });
        }
        Action::Shrink => selection::shrink(bench),
        Action::FitSelection if tab.editor.selection.is_none() => {}
        Action::FitSelection => {
            tab.camera.is_following = false;
            tab.camera.fit(tab.editor.selection.as_ref(), false);
        }
        Action::IdentifySelection => selection::identify(bench),
        Action::AdvanceInside => selection::change_lifted(bench, Lifted::advance),
        Action::AdvanceOutside => {
            selection::edit(bench, |document, selection| Ok(Edit::advance_outside(document, selection)?))
        }
        Action::RotateLeft => transform(bench, Transform::RotateAnticlockwise),
        Action::RotateRight => transform(bench, Transform::RotateClockwise),
        Action::FlipLeftRight => transform(bench, Transform::FlipLeftRight),
        Action::FlipTopBottom => transform(bench, Transform::FlipTopBottom),
        Action::MoveLeft => selection::shift(bench, &Point::new(-1, 0)),
        Action::MoveRight => selection::shift(bench, &Point::new(1, 0)),
        Action::MoveUp => selection::shift(bench, &Point::new(0, -1)),
        Action::MoveDown => selection::shift(bench, &Point::new(0, 1)),
        Action::NextStampMode => {
            bench.stamp_mode = match bench.stamp_mode {
                StampMode::Or => StampMode::Xor,
                StampMode::Xor => StampMode::Copy,
                StampMode::Copy => StampMode::Or,
            }
        }

        Action::Library => {
            bench.preferences.library_is_open ^= true;
            bench.library_requests += u64::from(bench.preferences.library_is_open);
        }
        Action::Inspector => bench.preferences.inspector_is_open ^= true,
        Action::Palette => bench.open_dialog(Dialog::Palette),
        Action::Settings => bench.open_dialog(Dialog::Settings),
        Action::Help => bench.open_dialog(Dialog::Help),
        Action::Quit => platform.close(),
    }
}

/// While a stamp floats, the keys that move through space and time are its own. Says whether this was one of them.
fn perform_on_stamp(bench: &mut Workbench, action: Action) -> bool {
    match action {
        Action::Step | Action::AdvanceInside => stamps::advance(bench),
        Action::Back => bench.floating.iter_mut().for_each(Floating::go_back),
        Action::PanLeft | Action::MoveLeft => stamps::nudge(bench, &Point::new(-1, 0)),
        Action::PanRight | Action::MoveRight => stamps::nudge(bench, &Point::new(1, 0)),
        Action::PanUp | Action::MoveUp => stamps::nudge(bench, &Point::new(0, -1)),
        Action::PanDown | Action::MoveDown => stamps::nudge(bench, &Point::new(0, 1)),
        _ => return false,
    }
    true
}

/// A lifted selection stays so while it is moved or looked at.
fn leaves_it_lifted(action: Action) -> bool {
    use Action::*;
    matches!(
        action,
        MoveLeft
            | MoveRight
            | MoveUp
            | MoveDown
            | RotateLeft
            | RotateRight
            | FlipLeftRight
            | FlipTopBottom
            | AdvanceInside
    ) || matches!(action, PanLeft | PanRight | PanUp | PanDown | ZoomIn | ZoomOut | Fit | FitSelection | Palette)
}

/// Turns or flips the stamp, or else the selection.
fn transform(bench: &mut Workbench, transform: Transform) {
    match &mut bench.floating {
        Some(floating) => floating.transform(transform),
        None => selection::change_lifted(bench, |lifted| {
            lifted.transform(transform);
            Ok(())
        }),
    }
}

fn reload(bench: &mut Workbench) {
    if bench.can(Action::Reload) {
        replace(bench, Command::Reload);
    } else {
        bench.notices.info("This universe began empty, so there is nothing to reload");
    }
}

fn show_envelope(bench: &mut Workbench) {
    let rule = bench.tab().snapshot.rule();
    match rule.with_marking(rule.marking().unwrap_or(Marking::History)) {
        Some(marked) => {
            bench.notices.info("The envelope is on: cells that die leave a mark");
            send(bench, Command::SetRule(marked));
        }
        None => bench.notices.info("Only a two-state rule of range 1 can have an envelope"),
    }
}

/// Goes round the states above 0.
fn step_state(bench: &mut Workbench, by: i32) {
    let count = i32::from(bench.tab().snapshot.rule().states()) - 1;
    bench.chosen_state = ((i32::from(bench.drawing_state()) - 1 + by).rem_euclid(count) + 1) as u8;
}

/// Ends one thing at a time, the most pressing first.
fn stop(bench: &mut Workbench) {
    if bench.floating.take().is_some() || universe::cancel_tasks(bench) {
        return;
    }
    let snapshot = bench.tab().snapshot.clone();
    universe::pause(bench);
    if !snapshot.is_playing && !snapshot.is_travelling {
        send(bench, Command::CancelIdentify);
        bench.tab_mut().editor.selection = None;
        bench.tab_mut().highlight = None;
        bench.notices.clear();
    }
}

fn take_tool(bench: &mut Workbench, tool: Tool) {
    bench.tool = tool;
    bench.floating = None;
}

fn next_colours(bench: &mut Workbench) {
    let colours = Colours::ALL[(bench.preferences.colours as usize + 1) % Colours::ALL.len()];
    bench.preferences.colours = colours;
    let (name, meaning) = colours.description();
    bench.notices.info(format!("{name} colours: {meaning}"));
}
