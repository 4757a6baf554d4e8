//! Which workspace folders are this window's tabs.
//!
//! A window holds a lock on one list of tabs and on each workspace in it, so windows never write each other's files. A
//! workspace is written before it is added to the list, and deleted only after it has been removed from the list.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::records::{STATE, Written, read_workspace};
use super::state::{Restored, TabId, TabState, Work};
use super::versioned::{Record, read, set_aside, write};
use life_host::store::{Lock, store};
use life_host::words::shown;

const LIST: &str = "tabs-";
const WORKSPACE: &str = "workspace-";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct TabList {
    /// The numbers of the tabs' workspace folders, from the left tab to the right.
    workspaces: Vec<u32>,
    active: usize,
}

impl Record for TabList {
    const VERSION: u32 = 1;
}

struct TabFolder {
    tab: TabId,
    number: u32,
    written: Written,
    _lock: Lock,
}

struct Folder(PathBuf);

impl Folder {
    fn list(&self, number: u32) -> PathBuf {
        self.0.join(format!("{LIST}{number}.json"))
    }

    fn workspace(&self, number: u32) -> PathBuf {
        self.0.join(format!("{WORKSPACE}{number}"))
    }

    /// The numbers in the file names that start with `prefix`, ordered by when `file(number)` was written, the latest
    /// first.
    fn numbers(&self, prefix: &str, file: impl Fn(u32) -> PathBuf) -> Vec<u32> {
        let number_of =
            |path: &PathBuf| path.file_name()?.to_str()?.strip_prefix(prefix)?.trim_end_matches(".json").parse().ok();
        let mut numbers: Vec<u32> = store().list(&self.0).iter().filter_map(number_of).collect();
        numbers.sort_by_cached_key(|&number| Reverse(store().stamp(&file(number))));
        numbers
    }

    fn lists(&self) -> Vec<u32> {
        self.numbers(LIST, |number| self.list(number))
    }

    /// The workspaces that any window's list names, whether that window is open or not.
    fn listed(&self) -> Vec<u32> {
        let lists = self.lists().into_iter().filter_map(|number| read::<TabList>(&self.list(number)).ok().flatten());
        lists.flat_map(|list| list.workspaces).collect()
    }

    /// `None` if another window holds the lock. The lock is a separate file, so that `path` can be renamed while
    /// locked.
    fn lock(&self, path: &Path) -> Result<Option<Lock>> {
        store().lock(&path.with_extension("lock")).with_context(|| shown(&self.0))
    }

    /// Finds and locks the lowest number that is not `reserved` and whose path does not exist yet.
    fn claim_unused(&self, path: impl Fn(u32) -> PathBuf, reserved: &[u32]) -> Result<(u32, Lock)> {
        const MOST: u32 = 10_000;
        for number in (1..=MOST).filter(|number| !reserved.contains(number) && !store().has(&path(*number))) {
            if let Some(lock) = self.lock(&path(number))? {
                return Ok((number, lock));
            }
        }
        anyhow::bail!("no lock can be taken in {}", shown(&self.0))
    }

    /// Locks the most recently used tab list that no window holds, or else a new list. Returns its number, its lock and
    /// any contents.
    fn claim_list(&self, errors: &mut Vec<String>) -> Result<(u32, Lock, Option<TabList>)> {
        for number in self.lists() {
            let path = self.list(number);
            let Some(lock) = self.lock(&path)? else { continue };
            match read(&path) {
                Ok(list) => return Ok((number, lock, list)),
                Err(error) => _ = set_aside(&path, "list of tabs", &error, errors),
            }
        }
        let (number, lock) = self.claim_unused(|number| self.list(number), &[])?;
        Ok((number, lock, None))
    }

    /// Deletes the readable tab lists of closed windows. Any window may then take over their workspaces.
    fn give_up_free_lists(&self, own: u32) -> Result<()> {
        for path in self.lists().into_iter().filter(|&number| number != own).map(|number| self.list(number)) {
            if let Some(_lock) = self.lock(&path)?
                && read::<TabList>(&path).is_ok()
            {
                store().remove(&path)?;
            }
        }
        Ok(())
    }
}

pub(super) struct Shelf {
    folder: Folder,
    number: u32,
    list: TabList,
    workspaces: Vec<TabFolder>,
    _lock: Lock,
}

impl Shelf {
    /// Takes over the tabs of all windows that are closed, first those of the one that was used last.
    pub fn claim(root: &Path, restored: &mut Restored) -> Result<Self> {
        store().make_folder(root).with_context(|| shown(root))?;
        let folder = Folder(root.into());
        let (number, lock, list) = folder.claim_list(&mut restored.errors)?;
        let mut shelf = Self { folder, number, list: list.unwrap_or_default(), workspaces: Vec::new(), _lock: lock };
        for number in shelf.list.workspaces.clone() {
            restored.tabs.extend(shelf.take_over(number, &mut restored.errors)?);
        }
        shelf.folder.give_up_free_lists(number)?;
        // Version 1 kept no lists, and a damaged list leaves its workspaces behind too.
        let listed = shelf.folder.listed();
        for number in shelf.folder.numbers(WORKSPACE, |number| shelf.folder.workspace(number).join(STATE)) {
            if !listed.contains(&number) {
                restored.tabs.extend(shelf.take_over(number, &mut restored.errors)?);
            }
        }
        restored.active = shelf.list.active.min(restored.tabs.len().saturating_sub(1));
        Ok(shelf)
    }

    /// Locks and reads a workspace folder. `None` if the folder is in use, empty or damaged.
    fn take_over(&mut self, number: u32, errors: &mut Vec<String>) -> Result<Option<Work>> {
        let path = self.folder.workspace(number);
        let Some(lock) = self.folder.lock(&path)? else { return Ok(None) };
        let found = read_workspace(&path).unwrap_or_else(|error| {
            set_aside(&path, "history", &error, errors);
            None
        });
        let Some((work, written)) = found else { return Ok(None) };
        self.workspaces.push(TabFolder { tab: TabId(self.workspaces.len() as u64), number, written, _lock: lock });
        Ok(Some(work))
    }

    pub fn write(&mut self, tabs: &[TabState], active: usize) -> Result<()> {
        // If one tab cannot be written, the others are still written.
        let outcomes: Vec<_> = tabs.iter().map(|tab| self.write_tab(tab)).collect();
        let number_of = |tab: &TabState| Some(self.workspaces.iter().find(|workspace| workspace.tab == tab.id)?.number);
        let workspaces = tabs.iter().filter_map(number_of).collect();
        self.list = TabList { workspaces, active };
        // Write the list even if it is unchanged, since its modification time tells which window was used last.
        write(&self.folder.list(self.number), &self.list)?;
        for closed in self.workspaces.extract_if(.., |workspace| !self.list.workspaces.contains(&workspace.number)) {
            store().remove(&self.folder.workspace(closed.number))?;
        }
        outcomes.into_iter().collect()
    }

    fn write_tab(&mut self, tab: &TabState) -> Result<()> {
        let index = match self.workspaces.iter().position(|workspace| workspace.tab == tab.id) {
            Some(index) => index,
            None => {
                let (number, lock) =
                    self.folder.claim_unused(|number| self.folder.workspace(number), &self.folder.listed())?;
                store().make_folder(&self.folder.workspace(number)).with_context(|| shown(&self.folder.0))?;
                self.workspaces.push(TabFolder { tab: tab.id, number, written: Written::default(), _lock: lock });
                self.workspaces.len() - 1
            }
        };
        let TabFolder { number, written, .. } = &mut self.workspaces[index];
        written.update(&self.folder.workspace(*number), &tab.snapshot, &tab.setup)
    }
}
