//! The tabs, and all that they share.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use life_core::{Analysis, CatalogEntry, Profile, Rect};
use life_explorer::editing::{Floating, StampMode};
use life_explorer::preferences::Preferences;
use life_explorer::searcher::Searches;
use life_explorer::{Settings, TabId, Wake};
use life_host::rules::RuleFolders;
use life_host::verdict::{headline, object_name};

use super::dialog::Dialog;
use super::done::Destination;
use super::editor::Tool;
use super::finding::Finding;
use super::intent::Page;
use super::notices::Notices;
use super::preview::Preview;
use super::script::Script;
use super::tab::Tab;
use super::tasks::Tasks;
use crate::platform::Abilities;

pub struct Workbench {
    /// Never empty, once the window has started.
    pub tabs: Vec<Tab>,
    pub active: usize,
    pub next_tab_id: TabId,
    /// The tab with the welcome pattern, which is opened if there was no saved work to restore.
    pub greeting: Option<TabId>,
    pub preferences: Preferences,

    /// Where the user's files are kept, if anywhere.
    pub data_folder: Option<PathBuf>,
    pub tool: Tool,
    /// The library's entry that is being dragged to the canvas.
    pub dragged: Option<&'static CatalogEntry>,
    pub stamp_mode: StampMode,
    /// The last few stamps in their last orientation and phase, the most recent at the end.
    pub earlier_stamps: Vec<Arc<Floating>>,
    /// The state that the pencil draws. If the rule lacks this state, the pencil draws state 1.
    pub chosen_state: u8,
    /// Set while waiting for the clipboard's text: what to do with that text.
    pub awaited_paste: Option<Destination>,
    /// What to say once a browser has confirmed a copy.
    pub copy_confirmation: Option<String>,
    /// The preview of an export. The export dialog holds a clone of the `Rc`, by which it notices a new preview.
    pub preview: Option<Rc<Preview>>,

    pub script: Option<Script>,
    pub script_to_run: Option<PathBuf>,
    pub searches: Searches,
    pub finding: Option<Finding>,
    /// The analysis that the census page has shown last, and its profile once that is known.
    pub profiled: Option<(Arc<Analysis>, Option<Box<Profile>>)>,
    /// Whether the canvas colours the cells of an oscillator by their periods, while the census page is open.
    pub shows_periods: bool,
    pub page: Page,
    /// Counts how often the library was asked for. Each time, its search box takes the keyboard.
    pub library_requests: u64,
    /// The open dialog. Its view holds a clone of the `Rc`, by which it notices that another dialog has been opened.
    pub dialog: Option<Rc<Dialog>>,
    pub abilities: Abilities,
    pub has_system_dialogs: bool,
    pub notices: Notices,
    pub tasks: Tasks,
    /// Asks for another frame.
    pub wake: Wake,
}

impl Workbench {
    /// The number of tabs is limited, because each tab has its own job and autosave folder.
    pub const MAX_TABS: usize = 50;

    pub fn new(preferences: Preferences, wake: Wake) -> Self {
        Self {
            tabs: Vec::new(),
            active: 0,
            next_tab_id: TabId(0),
            greeting: None,
            preferences,
            data_folder: None,
            tool: Tool::default(),
            dragged: None,
            stamp_mode: StampMode::default(),
            earlier_stamps: Vec::new(),
            chosen_state: 1,
            awaited_paste: None,
            copy_confirmation: None,
            preview: None,
            script: None,
            script_to_run: None,
            searches: Searches::default(),
            finding: None,
            profiled: None,
            shows_periods: false,
            page: Page::default(),
            library_requests: 0,
            dialog: None,
            abilities: Abilities::default(),
            has_system_dialogs: true,
            notices: Notices::default(),
            tasks: Tasks::new(wake.clone()),
            wake,
        }
    }

    /// The tab on show.
    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    pub fn index_of(&self, id: TabId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.id == id)
    }

    pub fn settings_of(&self, index: usize) -> Settings {
        Settings {
            speed: self.tabs[index].speed,
            tabs: self.tabs.len(),
            is_hidden: index != self.active,
            ..self.preferences.settings()
        }
    }

    pub fn rules(&self) -> RuleFolders {
        RuleFolders::of_user(self.data_folder.as_deref()).after(&self.preferences.rule_folders)
    }

    /// The selection, if it has handles now.
    pub fn resizable_selection(&self) -> Option<&Rect> {
        let snapshot = &self.tab().snapshot;
        let has_handles =
            matches!(self.tool, Tool::Select | Tool::Pan) && snapshot.floating.is_none() && self.script.is_none();
        snapshot.selection.as_ref().filter(|_| has_handles)
    }

    /// The analysis on the census page, if that page is open.
    pub fn analysis_on_show(&self) -> Option<&Arc<Analysis>> {
        self.tab().snapshot.analysis().filter(|_| self.page == Page::Census && self.preferences.inspector_is_open)
    }

    /// The profile of the analysis on show.
    pub fn profile(&self) -> Option<&Profile> {
        let (analysis, profile) = self.profiled.as_ref()?;
        if Arc::ptr_eq(analysis, self.analysis_on_show()?) { profile.as_deref() } else { None }
    }

    pub fn drawing_state(&self) -> u8 {
        if u16::from(self.chosen_state) < self.tab().snapshot.rule().states() { self.chosen_state } else { 1 }
    }

    /// A description of what is on show, for screen readers, with one fact on each line.
    pub fn status(&self) -> String {
        let snapshot = &self.tab().snapshot;
        let mut lines = vec![
            format!("Tab {} of {}: {}", self.active + 1, self.tabs.len(), self.tab().title()),
            format!(
                "Generation {}, population {}, rule {}",
                snapshot.generation(),
                snapshot.population,
                snapshot.rule()
            ),
            match &snapshot.jump {
                Some((goal, _)) => format!("Going to generation {goal}"),
                None => if snapshot.is_playing { "Playing" } else { "Paused" }.into(),
            },
        ];
        if let Some((analysis, _)) = snapshot.settlement() {
            lines.push(headline(analysis, snapshot.chapter().start()));
            lines.extend(
                analysis.census.iter().take(20).map(|tally| format!("{} × {}", tally.count(), object_name(tally))),
            );
        }
        lines.extend(Some(self.tab().viewer.caption().to_owned()).filter(|caption| !caption.is_empty()));
        lines.extend(self.notices.all().iter().map(|notice| notice.text.clone()));
        lines.join("\n")
    }

    /// Whether keys and clicks go to a script.
    pub fn script_listens(&self) -> bool {
        self.script.as_ref().is_some_and(|script| script.exchange().listens)
    }

    pub fn open_dialog(&mut self, dialog: Dialog) {
        self.dialog = Some(Rc::new(dialog));
    }
}
