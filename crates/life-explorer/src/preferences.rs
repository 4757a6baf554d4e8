//! The user's preferences. They are serialised under these field names, so a field may be added but never renamed.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::player::{Settings, Speed};
use life_host::machine;
use life_host::recipe::Recipe;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    #[default]
    #[serde(rename = "system")]
    System,
    #[serde(rename = "dark")]
    Dark,
    #[serde(rename = "light")]
    Light,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colours {
    /// Dark or light, like the window.
    #[default]
    #[serde(rename = "plain")]
    Plain,
    #[serde(rename = "age")]
    Age,
    #[serde(rename = "contrast")]
    Contrast,
    #[serde(rename = "colour-blind")]
    ColourBlind,
}

impl Colours {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Age, Self::Contrast, Self::ColourBlind];

    /// The name, and what the colours mean.
    pub fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("Plain", "dark or light, like the window"),
            Self::Age => ("Age", "newborn cells are golden, old ones blue, and dead ones fade"),
            Self::Contrast => ("High contrast", "white on black"),
            Self::ColourBlind => ("Colour-blind", "yellow and blue"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownScript {
    pub path: PathBuf,
    /// The digit that runs the script together with Alt.
    pub key: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The speed of a new tab.
    pub speed: Speed,
    pub stop_when_stable: bool,
    pub appearance: Appearance,
    pub colours: Colours,
    pub grid_lines: bool,
    pub engine: machine::EngineChoice,
    /// The number of threads. `None` uses every core.
    pub threads: Option<usize>,
    pub max_memory_mib: Option<usize>,
    pub history_mib: usize,
    pub recipe: Recipe,
    pub library_is_open: bool,
    pub inspector_is_open: bool,
    pub hint_was_seen: bool,
    pub window_size: Option<[u16; 2]>,
    /// The files that were opened or saved, the latest first.
    pub recent_files: Vec<PathBuf>,
    pub own_folder: Option<PathBuf>,
    /// Folders that are searched for rule files before the usual ones.
    pub rule_folders: Vec<PathBuf>,
    /// The scripts that have been run, the latest first.
    pub scripts: Vec<KnownScript>,
    /// The program that runs Python scripts, if that is not the usual one.
    pub python: Option<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            speed: Speed::default(),
            stop_when_stable: true,
            appearance: Appearance::default(),
            colours: Colours::default(),
            grid_lines: true,
            engine: machine::EngineChoice::Auto,
            threads: None,
            max_memory_mib: None,
            history_mib: 256,
            recipe: Recipe::default(),
            library_is_open: true,
            inspector_is_open: false,
            hint_was_seen: false,
            window_size: None,
            recent_files: Vec::new(),
            own_folder: None,
            rule_folders: Vec::new(),
            scripts: Vec::new(),
            python: None,
        }
    }
}

impl Preferences {
    pub fn settings(&self) -> Settings {
        Settings {
            engine: machine::engine_settings(self.engine, self.threads, self.max_memory_mib),
            speed: self.speed,
            stop_when_stable: self.stop_when_stable,
            history_bytes: self.history_mib.saturating_mul(1 << 20),
            tabs: 1,
            is_hidden: false,
        }
    }

    pub fn add_recent_file(&mut self, path: &Path) {
        const MAX_COUNT: usize = 8;
        if let Some(path) = storable(path) {
            self.recent_files.retain(|known| *known != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(MAX_COUNT);
        }
    }

    /// Puts a script at the front of the list. Old scripts drop off the end, unless they have a key.
    pub fn add_script(&mut self, path: &Path) {
        const MAX_COUNT: usize = 20;
        if let Some(path) = storable(path) {
            let key = self.scripts.extract_if(.., |known| known.path == path).next().and_then(|known| known.key);
            self.scripts.insert(0, KnownScript { path, key });
            self.scripts.extract_if(MAX_COUNT.min(self.scripts.len()).., |known| known.key.is_none()).for_each(drop);
        }
    }
}

/// The absolute path, or `None` if it is not Unicode, because JSON cannot hold such a path.
fn storable(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
}
