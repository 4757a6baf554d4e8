//! Rule files on disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use life_core::{Document, Format, Rule, RuleSource, read_text_file};

use crate::store::store;
use crate::words::shown;

pub const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// Where settings, histories and the user's rules are kept.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "life").map(|folders| folders.data_dir().to_owned())
}

/// Where an installed Golly may keep its own files, or those of its user.
pub fn golly_folders() -> [PathBuf; 5] {
    let home = std::env::home_dir().unwrap_or_default();
    [
        home.join(".golly"),
        home.join("Library/Application Support/Golly"),
        home.join("AppData/Roaming/Golly"),
        "/usr/local/share/golly".into(),
        "/usr/share/golly".into(),
    ]
}

pub fn is_rule_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// The folders that rule files are looked for in.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct RuleFolders {
    /// The folders that are searched first: the pattern's own folder, and those that the user has named.
    first: Vec<PathBuf>,
    /// Where rules are installed.
    own: Option<PathBuf>,
    /// Where the collection that holds the pattern may keep its rules.
    of_collection: Vec<PathBuf>,
    golly: Vec<PathBuf>,
}

impl RuleFolders {
    /// The user's rule folder under `data_folder`, followed by the rule folders of an installed Golly.
    pub fn of_user(data_folder: Option<&Path>) -> Self {
        let golly = golly_folders().into_iter().map(|folder| folder.join("Rules")).filter(|folder| folder.is_dir());
        Self { own: data_folder.map(|folder| folder.join("rules")), golly: golly.collect(), ..Self::default() }
    }

    /// Adds `folders` at the start of the search order.
    pub fn after(mut self, folders: &[PathBuf]) -> Self {
        self.first.splice(..0, folders.iter().cloned());
        self
    }

    /// Adds `folders` to the search order, just before those of an installed Golly.
    pub fn before(mut self, folders: impl Iterator<Item = PathBuf>) -> Self {
        self.golly.splice(..0, folders);
        self
    }

    /// Adds the folders near a pattern file. The pattern's folder is searched first. After the user's own rule folder
    /// come the parent of the pattern's folder, and a `Rules` folder beside any `Patterns` folder that holds the
    /// pattern.
    pub fn beside(&self, pattern: &Path) -> Self {
        let folder = pattern.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let whole_path = dunce::canonicalize(folder).unwrap_or_default();
        let rules_beside = |patterns: &Path| match patterns.file_name()?.to_str()? {
            "Patterns" => Some(patterns.with_file_name("Rules")),
            "patterns" => Some(patterns.with_file_name("rules")),
            _ => None,
        };
        let above = whole_path.parent().map(Path::to_owned);
        let of_collection = above.into_iter().chain(whole_path.ancestors().filter_map(rules_beside)).collect();
        Self { of_collection, ..self.clone() }.after(&[folder.into()])
    }

    /// All the folders, in the order in which they are searched.
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.first.iter().chain(&self.own).chain(&self.of_collection).chain(&self.golly)
    }

    /// The sorted names of all rules in these folders.
    pub fn names(&self) -> Vec<String> {
        let paths = self.all().flat_map(|folder| store().list(folder));
        let mut names: Vec<String> = paths
            .filter(|path| is_rule_file(path))
            .filter_map(|path| Some(path.file_stem()?.to_str()?.into()))
            .collect();
        names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
        names.dedup();
        names
    }

    /// Checks a rule file, and puts it into the user's folder. A different file for the same rule is renamed to end in
    /// `.old-N`, and not overwritten.
    pub fn install(&self, name: &str, text: &str) -> Result<Rule> {
        let rule = Rule::from_file(name, text)?;
        let folder = self.own.as_ref().context("there is no folder to keep rules in")?;
        store().make_folder(folder).with_context(|| shown(folder))?;
        let extension = match () {
            () if text.contains("@TABLE") || text.contains("@TREE") => "rule",
            () if text.contains("num_states") => "tree",
            () => "table",
        };
        let path = folder.join(format!("{rule}.{extension}"));
        for old in EXTENSIONS.map(|extension| folder.join(format!("{rule}.{extension}"))) {
            if store().read(&old).is_ok_and(|bytes| old != path || bytes != text.as_bytes()) {
                let aside = (1..)
                    .map(|number| old.with_added_extension(format!("old-{number}")))
                    .find(|aside| !store().has(aside));
                store().rename(&old, &aside.unwrap_or_default()).with_context(|| shown(&old))?;
            }
        }
        store().save(&path, |file| Ok(file.write_all(text.as_bytes())?))?;
        Ok(rule)
    }
}

pub fn read(path: &Path) -> Result<String> {
    let read = || -> Result<String> { Ok(read_text_file(store().open(path)?)?) };
    read().with_context(|| shown(path))
}

impl RuleSource for RuleFolders {
    fn find(&self, name: &str) -> Result<Option<String>, String> {
        self.find_where(name, &|_| true)
    }

    fn find_where(&self, name: &str, is_wanted: &dyn Fn(&str) -> bool) -> Result<Option<String>, String> {
        let paths =
            self.all().flat_map(|folder| EXTENSIONS.map(|extension| folder.join(format!("{name}.{extension}"))));
        let mut texts =
            paths.filter(|path| store().has(path)).map(|path| read(&path).map_err(|error| format!("{error:#}")));
        texts.find(|text| text.as_deref().map_or(true, is_wanted)).transpose()
    }

    fn places(&self) -> Vec<String> {
        self.all().map(|folder| shown(folder)).collect()
    }
}

/// Writes a pattern followed by its rule file, for a reader who may not have that file.
pub fn self_contained(document: &Document, format: Format) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    document.write(&mut text, format)?;
    let has_it_already = format == Format::Rle && document.rule.is_inline();
    if let Some(file) = document.rule.to_rule_file().filter(|_| !has_it_already) {
        text.extend(file.as_bytes());
    }
    Ok(text)
}

/// A rule source that returns the same rule file for every name.
pub struct Kept(pub String);

impl RuleSource for Kept {
    fn find(&self, _name: &str) -> Result<Option<String>, String> {
        Ok(Some(self.0.clone()))
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}
