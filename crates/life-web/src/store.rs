//! The files of the page or of a worker. IndexedDB only answers later, so all are held in memory. A worker hands its
//! changes to the page, and there `site/storage.js` copies each change to IndexedDB.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use life_explorer::remote::File;
use life_gui::Abilities;
use life_host::files::file_name;
use life_host::rules::is_rule_file;
use life_host::store::{Lock, Scratch, Store};
use wasm_bindgen::prelude::*;

/// The folder that outlasts the page.
pub const KEPT: &str = "/saved";
const UPLOADS: &str = "/uploads";

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    /// Without bytes, the file is removed.
    fn keep(path: &str, bytes: Option<&[u8]>);
}

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn download(name: &str, bytes: &[u8]);
}

pub struct Memory(Mutex<BTreeMap<PathBuf, Arc<[u8]>>>);

pub static MEMORY: Memory = Memory(Mutex::new(BTreeMap::new()));

/// In a worker, the changes that the page has yet to get.
static CHANGES: Mutex<Option<Vec<File>>> = Mutex::new(None);

fn changes() -> MutexGuard<'static, Option<Vec<File>>> {
    CHANGES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes this the store of a worker.
pub fn note_changes() {
    *changes() = Some(Vec::new());
}

pub fn take_changes() -> Vec<File> {
    changes().as_mut().map(std::mem::take).unwrap_or_default()
}

/// A file that an earlier visit has left, or that another browser tab has written. Without bytes it has been removed.
#[wasm_bindgen]
pub fn restore(path: &str, bytes: Option<Vec<u8>>) {
    MEMORY.put(&Path::new(KEPT).join(path), bytes.map(Into::into));
}

/// Hands every kept file to `site/storage.js` once more, for a database that may have lost them.
#[wasm_bindgen(js_name = keepAll)]
pub fn keep_all() {
    MEMORY.under(Path::new(KEPT)).into_iter().for_each(|(path, bytes)| MEMORY.set(&path, Some(bytes)));
}

impl Memory {
    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Arc<[u8]>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Is called before new files arrive. An earlier rule file has been installed or refused by now, and would hide the
    /// installed rule of its name. Earlier patterns stay while they are small, to be read again in another format.
    pub fn make_room_for_uploads(&self) {
        const MAX_BYTES: usize = 64 << 20;
        let uploads = self.under(Path::new(UPLOADS));
        let are_large = uploads.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_BYTES;
        for (path, _) in uploads.iter().filter(|(path, _)| are_large || is_rule_file(path)) {
            self.set(path, None);
        }
    }

    pub fn add_upload(&self, name: &Path, bytes: Vec<u8>) -> PathBuf {
        let path = Path::new(UPLOADS).join(name);
        self.set(&path, Some(bytes.into()));
        path
    }

    /// A file itself, or all that a folder holds.
    fn under(&self, path: &Path) -> Vec<(PathBuf, Arc<[u8]>)> {
        let files = self.files();
        let inside = files.range(path.to_owned()..).take_while(|(inner, _)| inner.starts_with(path));
        inside.map(|(path, bytes)| (path.clone(), bytes.clone())).collect()
    }

    fn set(&self, path: &Path, bytes: Option<Arc<[u8]>>) {
        match (changes().as_mut(), &bytes) {
            (Some(changes), _) => changes.push(File::new(path, bytes.as_deref())),
            (None, Some(bytes)) if path.starts_with(Abilities::DOWNLOADS) => return download(&file_name(path), bytes),
            (None, _) => _ = path.strip_prefix(KEPT).map(|inner| keep(&inner.to_string_lossy(), bytes.as_deref())),
        }
        self.put(path, bytes);
    }

    fn put(&self, path: &Path, bytes: Option<Arc<[u8]>>) {
        match bytes {
            Some(bytes) => self.files().insert(path.into(), bytes),
            None => self.files().remove(path),
        };
    }
}

impl Store for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.files().get(path).ok_or(io::ErrorKind::NotFound)?.clone())))
    }

    fn replace(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        self.set(path, Some(bytes.into()));
        Ok(())
    }

    /// A page sees only its own list of tabs, so there is nothing to put in order.
    fn stamp(&self, path: &Path) -> Option<u128> {
        self.files().range(path.to_owned()..).next().filter(|(first, _)| first.starts_with(path)).map(|_| 0)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let child = |(path, _): &(PathBuf, _)| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
        self.under(folder).iter().filter_map(child).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// A folder is there as long as it holds a file.
    fn make_folder(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.under(path).iter().for_each(|(path, _)| self.set(path, None));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        for (path, bytes) in self.under(from) {
            let moved: PathBuf = to.iter().chain(path.iter().skip(from.iter().count())).collect();
            self.set(&moved, Some(bytes));
        }
        self.remove(from)
    }

    /// The page has taken one lock for all its files.
    fn lock(&self, _path: &Path) -> io::Result<Option<Lock>> {
        Ok(Some(Box::new(())))
    }

    /// The folders exist only inside the page.
    fn name_for_user(&self, path: &Path) -> Option<String> {
        let rules = Path::new(KEPT).join("rules");
        Some(if path == Path::new(UPLOADS) {
            "the files that were opened together".into()
        } else if path == rules {
            "the installed rules".into()
        } else if path.starts_with(KEPT) && !path.starts_with(rules) {
            "this browser's storage".into()
        } else {
            path.file_name()?.to_string_lossy().into()
        })
    }

    fn scratch(&self) -> io::Result<Box<dyn Scratch>> {
        Ok(Box::new(Cursor::new(Vec::new())))
    }
}
