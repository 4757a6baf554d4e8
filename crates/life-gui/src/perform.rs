//! What each action does, and when it can.

use eframe::egui::ViewportCommand;
use life_core::{Point, Transform};
use life_explorer::editing::StampMode;
use life_explorer::preferences::Colours;
use life_explorer::recipe::fresh_seed;
use life_explorer::{Command, Edit, Speed};

use super::action::Action;
use super::app::App;
use super::dialogs::Dialog;
use super::editor::Tool;
use super::panels::Tab;
use super::tasks::Slot;
use super::{clipboard, disk};

impl App {
    pub fn can(&self, action: Action) -> bool {
        let (entry, has_selection) = (self.snapshot.entry(), self.editor.selection.is_some());
        let is_at_start = self.snapshot.generation() == entry.chapter.start();

        match action {
            Action::Back => !is_at_start || entry.chapter.parent.is_some(),
            Action::Rewind => !is_at_start,
            Action::Undo => entry.chapter.parent.is_some(),
            Action::Redo => entry.last_child.is_some(),
            Action::Reload => self.snapshot.chapters.iter().any(|entry| entry.chapter.can_be_reloaded()),
            Action::Faster => self.preferences.speed < Speed::TOP,
            Action::Slower => self.preferences.speed > Speed::from(0),
            Action::ZoomIn => self.camera.can_zoom_in(),
            Action::SelectAll => !self.cells().is_empty(),
            Action::Cut | Action::Clear | Action::Crop | Action::Fill => has_selection,
            Action::MoveLeft | Action::MoveRight | Action::MoveUp | Action::MoveDown => has_selection,
            Action::RotateLeft | Action::RotateRight | Action::FlipLeftRight | Action::FlipTopBottom => {
                has_selection || self.editor.floating.is_some()
            }
            _ => true,
        }
    }

    /// For an action that switches something on and off, whether it is on.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        match action {
            Action::Library => Some(self.preferences.library_is_open),
            Action::Inspector => Some(self.preferences.inspector_is_open),
            Action::Follow => Some(self.camera.is_following),
            Action::ToggleStopWhenStable => Some(self.preferences.stop_when_stable),
            _ => tool_of(action).map(|tool| tool == self.editor.tool),
        }
    }

    /// An action that cannot be done now does nothing.
    pub fn perform(&mut self, action: Action) {
        self.context.request_repaint();
        if self.editor.is_editing() {
            if action == Action::Stop {
                self.abandon_gesture();
            }
            return;
        }
        let preferences = &mut self.preferences;
        match action {
            Action::PlayPause => self.send(Command::PlayOrPause),
            Action::Stop => self.stop(),
            Action::Step if self.editor.floating.is_some() => self.advance_floating(),
            Action::Step => self.send(Command::Step),
            Action::Faster => preferences.speed = preferences.speed.faster(),
            Action::Slower => preferences.speed = preferences.speed.slower(),
            Action::Identify => {
                (preferences.inspector_is_open, self.inspector.tab) = (true, Tab::Census);
                self.send(Command::Identify);
            }
            Action::ToggleStopWhenStable => preferences.stop_when_stable ^= true,

            Action::Back => self.send(Command::Back),
            Action::Forward => self.send(Command::Forward),
            Action::Rewind => self.send(Command::GoTo(self.snapshot.entry().chapter.opening())),
            Action::Undo => self.send(Command::Undo),
            Action::Redo => self.send(Command::Redo),

            Action::New => self.replace_universe(Command::New),
            Action::Open => disk::choose(self, disk::Purpose::Open),
            Action::Save => disk::choose(self, disk::Purpose::save(self.document())),
            Action::Reload => self.replace_universe(Command::Reload),
            Action::Random => {
                preferences.recipe.seed = fresh_seed();
                let mut recipe = preferences.recipe;
                (recipe.width, recipe.height) = recipe.size_under(self.snapshot.rule());
                self.replace_universe(Command::Random(recipe));
            }

            Action::ZoomIn => self.camera.zoom(1, None),
            Action::ZoomOut => self.camera.zoom(-1, None),
            Action::Fit if self.camera.shows_the_action() => self.camera.fit(self.cells().clone().bounds(), false),
            Action::Fit => self.fit_the_action(),
            Action::Follow => self.camera.is_following ^= true,
            Action::PanLeft => self.camera.nudge(-1, 0),
            Action::PanRight => self.camera.nudge(1, 0),
            Action::PanUp => self.camera.nudge(0, -1),
            Action::PanDown => self.camera.nudge(0, 1),
            Action::NextColours => {
                preferences.colours = Colours::ALL[(preferences.colours as usize + 1) % Colours::ALL.len()];
                let (name, meaning) = preferences.colours.description();
                self.notices.info(format!("{name} colours: {meaning}"));
            }

            Action::DrawTool | Action::LineTool | Action::SelectTool | Action::PanTool => {
                (self.editor.tool, self.editor.floating) = (tool_of(action).unwrap_or_default(), None);
            }
            Action::Toggle => self.toggle_or_stamp(),
            Action::SelectAll => self.editor.selection = self.cells().bounds().cloned(),
            Action::Cut if self.editor.selection.is_none() => {}
            Action::Cut => clipboard::copy(self, true),
            Action::Copy => clipboard::copy(self, false),
            Action::Paste => clipboard::request(self, clipboard::Destination::Float),
            Action::OpenClipboard => clipboard::request(self, clipboard::Destination::Open),
            Action::Clear => {
                self.edit_selection(|_, selection| Ok((Edit::clear("Cleared", selection), selection.clone())))
            }
            Action::Crop => {
                self.edit_selection(|cells, selection| Ok((Edit::crop(cells, selection), selection.clone())))
            }
            Action::Fill => {
                let recipe = preferences.recipe;
                self.edit_selection(|_, selection| Ok((Edit::random_fill(selection, &recipe)?, selection.clone())));
            }
            Action::RotateLeft => self.transform(Transform::RotateAnticlockwise),
            Action::RotateRight => self.transform(Transform::RotateClockwise),
            Action::FlipLeftRight => self.transform(Transform::FlipLeftRight),
            Action::FlipTopBottom => self.transform(Transform::FlipTopBottom),
            Action::MoveLeft => self.move_selection(-1, 0),
            Action::MoveRight => self.move_selection(1, 0),
            Action::MoveUp => self.move_selection(0, -1),
            Action::MoveDown => self.move_selection(0, 1),
            Action::NextStampMode => {
                self.editor.stamp_mode = match self.editor.stamp_mode {
                    StampMode::Or => StampMode::Xor,
                    StampMode::Xor => StampMode::Copy,
                    StampMode::Copy => StampMode::Or,
                }
            }

            Action::Library => {
                preferences.library_is_open ^= true;
                self.library.wants_focus = preferences.library_is_open;
            }
            Action::Inspector => preferences.inspector_is_open ^= true,
            Action::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
            Action::GoTo
            | Action::ChooseRule
            | Action::ClearHistory
            | Action::Export
            | Action::RandomOptions
            | Action::Palette
            | Action::Settings
            | Action::Help => {
                self.dialog = Dialog::for_action(action, self);
            }
        }
    }

    /// Ends one thing at a time, the most pressing first.
    fn stop(&mut self) {
        let snapshot = self.snapshot.clone();
        if self.editor.floating.take().is_some() || self.tasks.cancel_all() {
            return;
        }
        self.send(Command::Pause);
        if !snapshot.is_playing && !snapshot.is_travelling {
            self.send(Command::CancelIdentify);
            (self.editor.selection, self.inspector.highlighted) = (None, None);
            self.notices.clear();
        }
    }

    fn move_selection(&mut self, dx: i64, dy: i64) {
        self.edit_selection(|cells, selection| Ok(Edit::shift(cells, selection, &Point::new(dx, dy))));
    }

    /// Frames all but the spaceships that have escaped.
    pub fn fit_the_action(&mut self) {
        let document = self.document();
        self.tasks.start(Slot::Fit, "Looking for the action", move |_| {
            let bounds = document.bounds_without_spaceships();
            Ok(move |app: &mut Self| app.camera.fit(bounds.as_ref(), true))
        });
    }
}

fn tool_of(action: Action) -> Option<Tool> {
    match action {
        Action::PanTool => Some(Tool::Pan),
        Action::DrawTool => Some(Tool::Draw),
        Action::LineTool => Some(Tool::Line),
        Action::SelectTool => Some(Tool::Select),
        _ => None,
    }
}
