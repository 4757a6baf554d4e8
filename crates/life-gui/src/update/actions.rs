//! What each action does. One that cannot be done now does nothing.

use std::sync::Arc;

use life_core::{Document, Format, Pattern, Point, Transform};
use life_explorer::editing::StampMode;
use life_explorer::preferences::Colours;
use life_explorer::recipe::fresh_seed;
use life_explorer::{Command, Edit};

use super::editing::{self, edit_selection};
use super::universe::{self, replace, send};
use super::{clipboard, files, tabs};
use crate::platform::Platform;
use crate::state::dialog::Dialog;
use crate::state::done::Destination;
use crate::state::editor::Tool;
use crate::state::purpose::{Draft, Purpose};
use crate::state::{Action, Page, Workbench};

pub fn perform(bench: &mut Workbench, platform: &Arc<dyn Platform>, action: Action) {
    if bench.tab().editor.is_editing() {
        if action == Action::Stop {
            editing::abandon_gesture(bench);
        }
        return;
    }
    let tab = &mut bench.tabs[bench.active];
    let (id, speed) = (tab.id, tab.speed);
    match action {
        Action::PlayPause => send(bench, Command::PlayOrPause),
        Action::Stop => stop(bench),
        Action::Step if bench.floating.is_some() => editing::advance_floating(bench),
        Action::Step => send(bench, Command::Step),
        Action::Faster => universe::set_speed(bench, speed.faster()),
        Action::Slower => universe::set_speed(bench, speed.slower()),
        Action::GoTo => bench.open_dialog(Dialog::GoTo),
        Action::Identify => {
            bench.preferences.inspector_is_open = true;
            bench.page = Page::Census;
            send(bench, Command::Identify);
        }
        Action::ChooseRule => bench.open_dialog(Dialog::Rule),
        Action::ToggleStopWhenStable => bench.preferences.stop_when_stable ^= true,

        Action::Back => send(bench, Command::Back),
        Action::Forward => send(bench, Command::Forward),
        Action::Rewind => send(bench, Command::GoTo(bench.tab().snapshot.chapter().opening())),
        Action::Undo => send(bench, Command::Undo),
        Action::Redo => send(bench, Command::Redo),
        Action::ClearHistory => bench.open_dialog(Dialog::ClearHistory),

        Action::New => replace(bench, Command::New),
        Action::Open => files::choose(bench, platform, Purpose::Open),
        Action::OpenClipboard => clipboard::request(bench, &**platform, Destination::Open),
        Action::Save => {
            let draft = Draft { document: tab.document(), tab: id, chapter: tab.snapshot.position.chapter };
            files::choose(bench, platform, Purpose::Save(Box::new(draft), Format::Rle));
        }
        Action::Export => bench.open_dialog(Dialog::Export),
        Action::Reload => replace(bench, Command::Reload),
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

        Action::SelectAll => tab.editor.selection = tab.cells().bounds().cloned(),
        Action::Cut if tab.editor.selection.is_none() => {}
        Action::Cut => {
            clipboard::copy(bench);
            edit_selection(bench, |_, selection| Ok((Edit::clear("Cut", selection), selection.clone())));
        }
        Action::Copy => clipboard::copy(bench),
        Action::Paste => clipboard::request(bench, &**platform, Destination::Float),
        Action::Clear => {
            edit_selection(bench, |_, selection| Ok((Edit::clear("Cleared", selection), selection.clone())))
        }
        Action::Crop => edit_selection(bench, |cells, selection| Ok((Edit::crop(cells, selection), selection.clone()))),
        Action::Fill => {
            let density = bench.preferences.recipe.density;
            edit_selection(bench, |_, selection| {
                Ok((Edit::random_fill(selection, density, fresh_seed())?, selection.clone()))
            });
        }
        Action::RotateLeft => editing::transform(bench, Transform::RotateAnticlockwise),
        Action::RotateRight => editing::transform(bench, Transform::RotateClockwise),
        Action::FlipLeftRight => editing::transform(bench, Transform::FlipLeftRight),
        Action::FlipTopBottom => editing::transform(bench, Transform::FlipTopBottom),
        Action::MoveLeft => editing::nudge(bench, &Point::new(-1, 0)),
        Action::MoveRight => editing::nudge(bench, &Point::new(1, 0)),
        Action::MoveUp => editing::nudge(bench, &Point::new(0, -1)),
        Action::MoveDown => editing::nudge(bench, &Point::new(0, 1)),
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

/// Ends one thing at a time, the most pressing first.
fn stop(bench: &mut Workbench) {
    if bench.floating.take().is_some() || bench.tasks.cancel_all() {
        return;
    }
    let snapshot = bench.tab().snapshot.clone();
    send(bench, Command::Pause);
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
