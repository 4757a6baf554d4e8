//! Which actions can be done now, and which are switched on.

use life_core::{Marking, Query};
use life_explorer::Speed;

use super::action::Action;
use super::editor::Tool;
use super::workbench::Workbench;

impl Workbench {
    /// Whether an action means anything on this platform.
    pub fn offers(&self, action: Action) -> bool {
        match action {
            Action::CopyLink | Action::DownloadEverything | Action::RestoreDownload | Action::GatherWork => {
                self.abilities.is_page()
            }
            Action::Quit | Action::Scripts | Action::RunClipboard => !self.abilities.is_page(),
            _ => true,
        }
    }

    pub fn can(&self, action: Action) -> bool {
        let tab = self.tab();
        let entry = tab.snapshot.entry();
        let rule = tab.snapshot.rule();
        let has_selection = tab.snapshot.selection.is_some();
        let is_at_start = tab.snapshot.generation() == entry.chapter.start();

        match action {
            _ if self.script.is_some() && !action.leaves_workspaces_alone() => false,
            Action::Back => !is_at_start || entry.chapter.parent.is_some() || self.can(Action::FindParent),
            Action::FindParent => {
                tab.snapshot.generation().is_zero() && !tab.cells().is_empty() && Query::supports(rule)
            }
            Action::Rewind => !is_at_start,
            Action::Undo => !is_at_start || entry.chapter.parent.is_some() || tab.snapshot.lifted.is_some(),
            Action::Redo => tab.snapshot.history.redo_from(&tab.snapshot.position).is_some(),
            Action::Reset => tab.snapshot.history.construction(entry.chapter.id) != tab.snapshot.position,
            Action::ShowEnvelope => rule.marking().is_none() && rule.with_marking(Marking::History).is_some(),
            Action::ClearEnvelope | Action::DropMarks | Action::CopyWithoutMarks => rule.marking().is_some(),
            Action::NextState | Action::PreviousState | Action::PickState => rule.states() > 2,
            Action::StartHere => !tab.snapshot.generation().is_zero(),
            Action::NextPlace | Action::PreviousPlace => !tab.viewer.commands.places.is_empty(),
            Action::Shrink | Action::FitSelection | Action::IdentifySelection => has_selection,
            Action::AdvanceInside | Action::AdvanceOutside => has_selection,
            Action::Reload => tab.snapshot.history[entry.chapter.universe].chapter.can_be_reloaded(),
            Action::Faster => tab.speed < Speed::TOP,
            Action::Slower => tab.speed > Speed::from(0),
            Action::ZoomIn => tab.camera.can_zoom_in(),
            Action::SelectAll => !tab.cells().is_empty(),
            Action::Cut | Action::Clear | Action::Crop | Action::Fill => has_selection,
            Action::MoveLeft | Action::MoveRight | Action::MoveUp | Action::MoveDown => {
                has_selection || tab.snapshot.floating.is_some()
            }
            Action::RotateLeft | Action::RotateRight | Action::FlipLeftRight | Action::FlipTopBottom => {
                has_selection || tab.snapshot.floating.is_some()
            }
            Action::CloseTab | Action::NextTab | Action::PreviousTab => self.tabs.len() > 1,
            Action::MoveTabLeft => self.active > 0,
            Action::MoveTabRight => self.active + 1 < self.tabs.len(),
            _ => self.offers(action),
        }
    }

    /// For an action that switches something on and off, whether it is on.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        Some(match action {
            Action::Library => self.preferences.library_is_open,
            Action::Inspector => self.preferences.inspector_is_open,
            Action::Follow => self.tab().camera.is_following,
            Action::TwoViews => self.tab().second_view.is_some(),
            Action::ObeyCommands => !self.tab().viewer.is_off,
            Action::ToggleStopWhenStable => self.preferences.stop_when_stable,
            Action::PanTool => self.tool == Tool::Pan,
            Action::DrawTool => self.tool == Tool::Draw,
            Action::LineTool => self.tool == Tool::Line,
            Action::SelectTool => self.tool == Tool::Select,
            _ => return None,
        })
    }
}
