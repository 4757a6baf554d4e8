//! What the page and its workers say to each other.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use life_core::{Document, EngineSettings, SoupSeries};
use life_host::store::store;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::update::Update;
use crate::autosave::{Setup, TabId};
use crate::preferences::Preferences;
use crate::{Command, Reply, Settings};

/// From the page. The first three each give a new worker its job.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Restore the work in a folder, and run its tabs.
    Serve(PathBuf, Vec<File>),
    /// Run the task of this name, which follows in the message.
    Run(String, Vec<File>),
    Search(SoupSeries, Range<u64>, EngineSettings),

    /// A tab that was restored needs no document.
    Start(TabId, Option<Document>, Settings),
    Command(TabId, Command),
    /// The window has taken the tab's last update, so the next may come.
    Taken(TabId),
    Close(TabId),
    /// With the tabs in their order, and the index of the tab on show.
    Save(Box<Preferences>, Vec<(TabId, Setup)>, usize),
}

/// From a worker.
#[derive(Serialize, Deserialize)]
pub enum News {
    Restored {
        preferences: Box<Preferences>,
        tabs: Vec<(Update, Setup)>,
        active: usize,
        errors: Vec<String>,
    },
    Tab(TabId, Box<Update>, Vec<Result<Reply, String>>),
    /// Why saving has begun to fail, or `None` where it works again.
    AutosaveFailure(Option<String>),
    /// Files that the worker has written or removed.
    Files(Vec<File>),
    /// The output of a task or a search follows in the message, as a `Result`.
    Output,
}

/// Each worker has a store of its own, and the page has the one that is kept.
#[derive(Serialize, Deserialize)]
pub struct File {
    path: PathBuf,
    /// `None` for a file that has been removed.
    bytes: Option<ByteBuf>,
}

impl File {
    pub fn new(path: &Path, bytes: Option<&[u8]>) -> Self {
        Self { path: path.into(), bytes: bytes.map(ByteBuf::from) }
    }

    /// The files in a folder, and with `is_deep` also those in its folders.
    pub(super) fn all_in(folder: &Path, is_deep: bool) -> Vec<Self> {
        let files_at = |path: PathBuf| match store().read(&path) {
            Ok(bytes) => vec![Self { path, bytes: Some(bytes.into()) }],
            Err(_) if is_deep => Self::all_in(&path, true),
            Err(_) => Vec::new(),
        };
        store().list(folder).into_iter().flat_map(files_at).collect()
    }

    /// Makes this store agree.
    pub(super) fn apply(&self) -> Result<()> {
        match &self.bytes {
            Some(bytes) => store().save(&self.path, |file| Ok(file.write_all(bytes)?)),
            None => Ok(store().remove(&self.path)?),
        }
    }
}
