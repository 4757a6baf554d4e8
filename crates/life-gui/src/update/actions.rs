//! What each action does. One that cannot be done now does nothing.

use std::sync::Arc;

use life_core::{Document, Marking, Pattern, Point, Transform};
use life_explorer::editing::{Move, StampMode, StampMove};
use life_explorer::preferences::Colours;
use life_explorer::{Call, Command};
use life_host::recipe::fresh_seed;

use super::commands::{self, call, replace, send};
use super::{clipboard, files, finding, gestures, inspecting, links, stamps, tabs, tour, viewer};
use crate::platform::Platform;
use crate::state::dialog::Dialog;
use crate::state::done::Destination;
use crate::state::editor::Tool;
use crate::state::purpose::Purpose;
use crate::state::{Action, Page, SecondView, Workbench};

pub fn perform(bench: &mut Workbench, platform: &Arc<dyn Platform>, action: Action) {
    if !bench.offers(action) {
        return;
    }
    if bench.tab().editor.is_editing() {
        if action == Action::Stop {
            gestures::abandon_gesture(bench);
        }
        return;
    }
    if let Some(change) = stamp_move(bench, action) {
        return call(bench, Call::MoveStamp(change));
    }
    if let Some(change) = selection_move(action) {
        return call(bench, Call::Move(change));
    }
    if !only_moves_the_view(action) {
        commands::put_down(bench);
    }
    let tab = &mut bench.tabs[bench.active];
    let (id, speed) = (tab.id, tab.speed);
    match action {
        Action::PlayPause if tab.snapshot.is_playing => commands::pause(bench),
        Action::PlayPause => send(bench, Command::PlayOrPause),
        Action::Stop => stop(bench),
        Action::Step => call(bench, Call::Advance(1.into())),
        Action::Advance => call(bench, Call::Advance(bench.tab().stride())),
        Action::StepSize => bench.open_dialog(Dialog::StepSize),
        Action::Faster => commands::set_speed(bench, speed.faster()),
        Action::Slower => commands::set_speed(bench, speed.slower()),
        Action::GoTo => bench.open_dialog(Dialog::GoTo),
        Action::Identify => {
            show_page(bench, Page::Census);
            send(bench, Command::Identify);
        }
        Action::SearchSoups => show_page(bench, Page::Search),
        Action::FindPatterns => show_page(bench, Page::Find),
        Action::RuleChart => show_page(bench, Page::Rule),
        Action::ChooseRule => bench.open_dialog(Dialog::Rule),
        Action::ToggleStopWhenStable => bench.preferences.stop_when_stable ^= true,

        Action::Back => finding::back(bench),
        Action::FindParent => finding::find_parent(bench),
        Action::Forward => call(bench, Call::Forward),
        Action::Rewind => call(bench, Call::GoToGeneration(bench.tab().snapshot.chapter().start().clone())),
        Action::Reset => call(bench, Call::Reset),
        Action::StartHere => call(bench, Call::StartHere),
        Action::Undo => call(bench, Call::Undo),
        Action::Redo => call(bench, Call::Redo),
        Action::ClearHistory => bench.open_dialog(Dialog::ClearHistory),

        Action::New => replace(bench, Call::New),
        Action::Open => files::choose(bench, platform, Purpose::Open),
        Action::OpenClipboard => clipboard::request(bench, &**platform, Destination::Open),
        Action::Save => call(bench, Call::PrepareSave),
        Action::CopyLink => links::copy(bench),
        Action::Describe => bench.open_dialog(Dialog::Describe),
        Action::Export => bench.open_dialog(Dialog::Export),
        Action::Reload => reload(bench),
        Action::Random => {
            bench.preferences.recipe.seed = fresh_seed();
            let recipe = bench.preferences.recipe.sized_for(tab.snapshot.rule());
            replace(bench, Call::Random(recipe));
        }
        Action::RandomOptions => bench.open_dialog(Dialog::Random),

        Action::DownloadEverything => platform.manage_storage("download"),
        Action::RestoreDownload => platform.manage_storage("restore"),
        Action::GatherWork => platform.manage_storage("gather"),

        Action::Scripts => bench.open_dialog(Dialog::Scripts),
        Action::RunClipboard => clipboard::request(bench, &**platform, Destination::Run),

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
        Action::Fit => inspecting::fit_the_action(bench),
        Action::Follow => tab.camera.is_following ^= true,
        Action::TwoViews if tab.second_view.is_some() => tab.second_view = None,
        Action::TwoViews => tab.second_view = Some(SecondView { camera: tab.camera.clone(), is_left: false }),
        Action::PanLeft => tab.camera.nudge(-1, 0),
        Action::PanRight => tab.camera.nudge(1, 0),
        Action::PanUp => tab.camera.nudge(0, -1),
        Action::PanDown => tab.camera.nudge(0, 1),
        Action::NextColours => next_colours(bench),

        Action::AddLabel => bench.open_dialog(Dialog::AddLabel(bench.tab().cursor())),
        Action::NextPlace => viewer::visit_place(bench, true),
        Action::PreviousPlace => viewer::visit_place(bench, false),
        Action::ObeyCommands => tab.viewer.is_off ^= true,

        Action::DrawTool => take_tool(bench, Tool::Draw),
        Action::LineTool => take_tool(bench, Tool::Line),
        Action::SelectTool => take_tool(bench, Tool::Select),
        Action::PanTool => take_tool(bench, Tool::Pan),
        Action::Toggle => gestures::toggle_or_stamp(bench),
        Action::Lettering => bench.open_dialog(Dialog::Lettering),

        Action::ShowEnvelope => show_envelope(bench),
        Action::ClearEnvelope => call(bench, Call::ClearEnvelope),
        Action::DropMarks => call(bench, Call::SetRule(bench.tab().snapshot.rule().without_marking())),
        Action::CopyWithoutMarks => call(bench, Call::CopyWithoutMarks),
        Action::PickState => pick_state(bench),
        Action::NextState => step_state(bench, 1),
        Action::PreviousState => step_state(bench, -1),

        Action::SelectAll => call(bench, Call::SelectAll),
        Action::Cut if tab.snapshot.selection.is_none() && tab.player.is_reflected_in(&tab.snapshot) => {}
        Action::Cut => {
            call(bench, Call::Copy);
            call(bench, Call::Clear("Cut".into()));
        }
        Action::Copy => call(bench, Call::Copy),
        Action::Paste => clipboard::request(bench, &**platform, Destination::Float),
        Action::Clear => call(bench, Call::Clear("Cleared".into())),
        Action::Crop => call(bench, Call::Crop),
        Action::Fill => call(bench, Call::Fill { density: bench.preferences.recipe.density, seed: fresh_seed() }),
        Action::Shrink => call(bench, Call::Shrink),
        Action::FitSelection if tab.snapshot.selection.is_none() => {}
        Action::FitSelection => {
            tab.camera.is_following = false;
            tab.camera.fit(tab.snapshot.selection.as_ref(), false);
        }
        Action::IdentifySelection => inspecting::identify(bench),
        Action::AdvanceOutside => call(bench, Call::AdvanceOutside),
        // These actions move the selection or the stamp, and were handled above.
        Action::AdvanceInside
        | Action::RotateLeft
        | Action::RotateRight
        | Action::FlipLeftRight
        | Action::FlipTopBottom => {}
        Action::MoveLeft | Action::MoveRight | Action::MoveUp | Action::MoveDown => {}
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
        Action::Tour => tour::show(bench, 0),
        Action::Help => bench.open_dialog(Dialog::Help),
        Action::Quit => platform.close(),
    }
}

fn selection_move(action: Action) -> Option<Move> {
    Some(match action {
        Action::MoveLeft => Move::Shift(Point::new(-1, 0)),
        Action::MoveRight => Move::Shift(Point::new(1, 0)),
        Action::MoveUp => Move::Shift(Point::new(0, -1)),
        Action::MoveDown => Move::Shift(Point::new(0, 1)),
        Action::RotateLeft => Move::Transform(Transform::RotateAnticlockwise),
        Action::RotateRight => Move::Transform(Transform::RotateClockwise),
        Action::FlipLeftRight => Move::Transform(Transform::FlipLeftRight),
        Action::FlipTopBottom => Move::Transform(Transform::FlipTopBottom),
        Action::AdvanceInside => Move::Advance,
        _ => return None,
    })
}

/// The stamp move that an action stands for, if a stamp is floating. A floating stamp takes over the keys that would
/// move a selection, pan the view, or step the universe.
fn stamp_move(bench: &Workbench, action: Action) -> Option<StampMove> {
    bench.tab().snapshot.floating.as_ref()?;
    let as_for_selection = match action {
        Action::Back => return Some(StampMove::Back),
        Action::Step => Action::AdvanceInside,
        Action::PanLeft => Action::MoveLeft,
        Action::PanRight => Action::MoveRight,
        Action::PanUp => Action::MoveUp,
        Action::PanDown => Action::MoveDown,
        _ => action,
    };
    Some(match selection_move(as_for_selection)? {
        Move::Shift(by) => StampMove::Nudge { pointer: bench.tab().cursor(), by },
        Move::Transform(transform) => StampMove::Transform(transform),
        Move::Advance => StampMove::Advance,
    })
}

/// Whether an action only changes the view. Such an action does not put a lifted selection down.
fn only_moves_the_view(action: Action) -> bool {
    use Action::*;
    matches!(action, PanLeft | PanRight | PanUp | PanDown | ZoomIn | ZoomOut | Fit | FitSelection | Palette)
}

fn show_page(bench: &mut Workbench, page: Page) {
    (bench.preferences.inspector_is_open, bench.page) = (true, page);
}

fn reload(bench: &mut Workbench) {
    if bench.can(Action::Reload) {
        replace(bench, Call::Reload);
    } else {
        bench.notices.info("This universe began empty, so there is nothing to reload");
    }
}

fn show_envelope(bench: &mut Workbench) {
    let rule = bench.tab().snapshot.rule();
    match rule.with_marking(rule.marking().unwrap_or(Marking::History)) {
        Some(marked) => {
            bench.notices.info("The envelope is on: cells that die leave a mark");
            call(bench, Call::SetRule(marked));
        }
        None => bench.notices.info("Only a two-state rule of range 1 can have an envelope"),
    }
}

fn pick_state(bench: &mut Workbench) {
    match bench.tab().cells().state_at(&bench.tab().cursor()) {
        0 => bench.notices.info("Point at a cell that is not empty, and press the key again"),
        state => bench.chosen_state = state,
    }
}

/// Changes the drawing state by `by`, wrapping around and skipping state 0.
fn step_state(bench: &mut Workbench, by: i32) {
    let count = i32::from(bench.tab().snapshot.rule().states()) - 1;
    bench.chosen_state = ((i32::from(bench.drawing_state()) - 1 + by).rem_euclid(count) + 1) as u8;
}

/// Handles Esc. Each press ends the first of these that applies: a stamp, running tasks, playing or a jump, and lastly
/// Identify together with the selection and the notices.
fn stop(bench: &mut Workbench) {
    if stamps::put_away(bench).is_some() || commands::cancel_tasks(bench) {
        return;
    }
    let snapshot = bench.tab().snapshot.clone();
    commands::pause(bench);
    if !snapshot.is_playing && !snapshot.is_travelling {
        send(bench, Command::CancelIdentify);
        call(bench, Call::Select(None));
        bench.tab_mut().highlight = None;
        bench.notices.clear();
    }
}

fn take_tool(bench: &mut Workbench, tool: Tool) {
    bench.tool = tool;
    stamps::put_away(bench);
}

fn next_colours(bench: &mut Workbench) {
    let colours = Colours::ALL[(bench.preferences.colours as usize + 1) % Colours::ALL.len()];
    bench.preferences.colours = colours;
    let (name, meaning) = colours.description();
    bench.notices.info(format!("{name} colours: {meaning}"));
}
