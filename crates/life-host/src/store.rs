//! Where files are kept: on disk, unless a browser has put its own store in place.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

pub use crate::file_lock::Lock;
use crate::{file_lock, saving};

pub trait Scratch: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Scratch for T {}

pub trait Store: Sync {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Replaces a file with what `write` writes, or else leaves it as it was.
    fn replace(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()>;

    /// A number that is higher for a file that was written later. `None` if nothing is there.
    fn stamp(&self, path: &Path) -> Option<u128>;

    /// The paths of a folder's entries. The list is empty if the folder cannot be read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    fn make_folder(&self, path: &Path) -> io::Result<()>;

    /// Removes a file, or a folder with all that is in it.
    fn remove(&self, path: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Takes the lock at `path`. `None` if another window holds it.
    fn lock(&self, path: &Path) -> io::Result<Option<Lock>>;

    /// What messages call a file or folder, where its path would mean nothing to the user.
    fn name_for_user(&self, _path: &Path) -> Option<String> {
        None
    }

    /// An unnamed temporary file, which is deleted when it is dropped or the program ends.
    fn scratch(&self) -> io::Result<Box<dyn Scratch>>;
}

static STORE: OnceLock<&dyn Store> = OnceLock::new();

pub fn store() -> &'static dyn Store {
    *STORE.get_or_init(|| &Disk)
}

/// Replaces the disk with another store. Call it before any file is used, since it has no effect later.
pub fn use_store(store: &'static dyn Store) {
    STORE.get_or_init(|| store);
}

impl dyn Store {
    pub fn has(&self, path: &Path) -> bool {
        self.stamp(path).is_some()
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Like [`replace`](Store::replace), but returns the result of `write`.
    pub fn save<T>(&self, path: &Path, mut write: impl FnMut(&mut dyn Write) -> Result<T>) -> Result<T> {
        let mut written = None;
        self.replace(path, &mut |sink| write(sink).map(|result| written = Some(result)))?;
        Ok(written.expect("a store that succeeds has called `write`"))
    }
}

struct Disk;

impl Store for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn replace(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()> {
        saving::save(path, |file| write(file))
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        let modified = fs::metadata(path).ok()?.modified().ok();
        Some(modified.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok()).unwrap_or_default().as_nanos())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        saving::rename(from, to)
    }

    fn lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        file_lock::take(path)
    }

    fn scratch(&self) -> io::Result<Box<dyn Scratch>> {
        Ok(Box::new(tempfile::tempfile()?))
    }
}
