//! The folders that a script knows by name, and where Golly's packages `gplus` and `glife` are looked for.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Result, bail, ensure};
use life_host::rules::{RuleFolders, golly_folders};
use tempfile::TempDir;

#[derive(Default)]
pub struct Folders {
    /// The script's folder, which relative paths start from.
    pub script: PathBuf,
    /// Where the program keeps the user's files. Without it a temporary folder stands in.
    data: Option<PathBuf>,
    /// Folders that the user has named: each is Golly's own, or holds packages.
    named: Vec<PathBuf>,
    /// What `setdir` has changed.
    changed: Vec<(String, PathBuf)>,
    temporary: Option<TempDir>,
}

impl Folders {
    pub fn new(data: Option<PathBuf>, mut named: Vec<PathBuf>) -> Self {
        named.extend(std::env::var_os("GOLLY_DIR").map(PathBuf::from));
        Self {
            data,
            named: named.iter().filter_map(|folder| std::path::absolute(folder).ok()).collect(),
            ..Self::default()
        }
    }

    /// The folders of Golly that exist: those that hold the script, then the named ones, then an installed one.
    fn of_golly(&self) -> Vec<PathBuf> {
        let near = self.script.ancestors().chain(self.named.iter().flat_map(|folder| folder.ancestors().take(3)));
        let is_gollys = |folder: &PathBuf| {
            ["Scripts/Lua/gplus", "Scripts/Python/glife"].iter().any(|package| folder.join(package).is_dir())
        };
        near.map(Path::to_owned).chain(golly_folders()).filter(is_gollys).collect()
    }

    /// Where to look for the packages of a language, which is `Lua` or `Python`.
    pub fn packages(&self, language: &str) -> Vec<PathBuf> {
        let of_golly = self.of_golly().into_iter().map(|folder| folder.join("Scripts").join(language));
        self.named.iter().cloned().chain(self.own_packages()).chain(of_golly).collect()
    }

    pub fn own_packages(&self) -> Option<PathBuf> {
        self.data.as_ref().map(|data| data.join("scripts"))
    }

    pub fn rules(&mut self) -> Result<RuleFolders> {
        let first = [self.changed_to("rules").unwrap_or_default(), self.script.clone()];
        let of_golly = self.of_golly().into_iter().map(|folder| folder.join("Rules"));
        Ok(RuleFolders::of_user(Some(&self.data()?)).after(&first).before(of_golly))
    }

    fn changed_to(&self, name: &str) -> Option<PathBuf> {
        self.changed.iter().rfind(|(known, _)| known == name).map(|(_, folder)| folder.clone())
    }

    fn temporary(&mut self) -> Result<PathBuf> {
        let folder = self.temporary.take().map_or_else(|| TempDir::with_prefix("life-"), Ok)?;
        Ok(self.temporary.insert(folder).path().into())
    }

    fn data(&mut self) -> Result<PathBuf> {
        self.data.clone().map_or_else(|| self.temporary(), Ok)
    }

    /// Implements `getdir`: creates the named folder if needed, and returns its path with a separator at the end.
    pub fn get(&mut self, name: &str) -> Result<String> {
        let folder = match name {
            _ if let Some(folder) = self.changed_to(name) => folder,
            "app" | "files" | "patterns" | "scripts" => {
                self.of_golly().into_iter().next().map_or_else(|| self.data(), Ok)?
            }
            "data" => self.data()?,
            "rules" | "download" => self.data()?.join(name),
            "temp" => self.temporary()?,
            _ => bail!("there is no folder called {name:?}"),
        };
        std::fs::create_dir_all(&folder)?;
        Ok(with_separator(&folder))
    }

    pub fn set(&mut self, name: &str, folder: &str) -> Result<()> {
        ensure!(["rules", "files", "patterns", "download"].contains(&name), "the folder {name:?} cannot be changed");
        ensure!(self.script.join(folder).is_dir(), "{folder}: there is no such folder");
        self.changed.push((name.into(), self.script.join(folder)));
        Ok(())
    }
}

pub fn with_separator(folder: &Path) -> String {
    format!("{}{MAIN_SEPARATOR}", folder.to_string_lossy().trim_end_matches(MAIN_SEPARATOR))
}
