//! Replacing a file whole or not at all. The data goes to a draft, which is a hidden temporary file in the same folder,
//! and the draft is then renamed.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

/// The paths of the drafts that exist now. A draft is made, renamed or removed only under this lock.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every draft and calls `end`, which should end the program. No new draft can begin meanwhile. It is for
/// handling signals.
pub fn abandon_drafts(end: impl FnOnce()) {
    let drafts = drafts();
    for draft in drafts.iter() {
        fs::remove_file(draft).ok();
    }
    end();
}

/// Replaces a file with what `write` writes, or else leaves it as it was.
pub fn save<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let save = || match Target::of(path)? {
        Target::Stream => write(&mut File::options().append(true).open(path)?),
        Target::File(path) => replace(&path, write),
    };
    save().with_context(|| cannot_save(path))
}

/// Fails as [`save`] would before it writes anything, so that no work is done in vain.
pub fn check(path: &Path) -> Result<()> {
    let check = || match Target::of(path)? {
        Target::Stream => Ok(()),
        Target::File(path) => with_draft(&path, |_| Ok(()), |draft| draft.close()),
    };
    check().with_context(|| cannot_save(path))
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save {}", life_core::printable(&path.to_string_lossy()))
}

/// The file descriptor that a path such as `/dev/stdout` or `/dev/fd/3` stands for.
pub fn descriptor(path: &Path) -> Option<u32> {
    const MAX_LINKS: usize = 8;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    std::iter::successors(Some(path.to_owned()), follow)
        .take(MAX_LINKS)
        .find(|path| path.parent().and_then(|folder| fs::canonicalize(folder).ok()).as_ref() == Some(&descriptors))
        .and_then(|path| path.file_name()?.to_str()?.parse().ok())
}

enum Target {
    /// A device, a pipe, or a file that the shell has opened. It is written to directly, without a draft.
    Stream,
    /// A file to replace. Symbolic links are resolved, so the link's target is replaced and the link stays.
    File(PathBuf),
}

const NOT_ON_WINDOWS: [char; 7] = [':', '*', '?', '"', '<', '>', '|'];

/// Whether a path starts with `\\.\`, as those of devices and named pipes do.
fn is_windows_device(path: &Path) -> bool {
    matches!(path.components().next(), Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_)))
}

impl Target {
    fn of(path: &Path) -> Result<Self> {
        if is_windows_device(path) {
            return Ok(Self::Stream);
        }
        // Windows would send `con.rle` to the console, and `a.rle:b` to a hidden part of the file `a.rle`.
        ensure!(!is_windows_device(&std::path::absolute(path)?), "Windows reserves this name for a device");
        if cfg!(windows) && path.file_name().unwrap_or_default().to_string_lossy().contains(NOT_ON_WINDOWS) {
            bail!("on Windows a file's name cannot hold any of {}", String::from_iter(NOT_ON_WINDOWS));
        }
        match fs::metadata(path) {
            Ok(folder) if folder.is_dir() => bail!("it is a folder"),
            Ok(found) if !found.is_file() || descriptor(path).is_some() => Ok(Self::Stream),
            Ok(file) if file.permissions().readonly() => bail!("the file is read-only"),
            _ => Ok(Self::File(fs::canonicalize(path).or_else(|_| std::path::absolute(path))?)),
        }
    }
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let fill = |file: &mut File| {
        let written = write(file)?;
        if let Ok(existing) = fs::metadata(path) {
            where_supported(file.set_permissions(existing.permissions()))?;
        }
        where_supported(file.sync_all())?;
        Ok(written)
    };
    // Unlike `NamedTempFile::persist`, `fs::rename` takes paths of more than 260 characters on Windows.
    with_draft(path, fill, |draft| {
        let mut draft = draft.into_temp_path();
        rename(&draft, path).map(|()| draft.disable_cleanup(true))
    })
}

/// Renames a file, and replaces any file at `to`. Windows refuses that while another program has either file open, as
/// a virus scanner briefly does with every new file. So a refusal is followed by further tries, for two seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use =
        |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
    for doublings in 0..11 {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(1 << doublings)),
            outcome => return outcome,
        }
    }
    fs::rename(from, to).map_err(|error| match is_in_use(&error) {
        true => io::Error::other(format!("another program may have the file open: {error}")),
        false => error,
    })
}

/// Makes a draft beside `path`, fills it, and hands it to `finish`. After a failure the draft is deleted.
fn with_draft<T>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<T>,
    finish: impl FnOnce(NamedTempFile) -> io::Result<()>,
) -> Result<T> {
    let folder = path.parent().context("it is not a file name")?;
    if !folder.is_dir() {
        bail!("there is no such folder");
    }
    let mut draft = {
        let mut drafts = drafts();
        let draft = tempfile::Builder::new().prefix(".life-").make_in(folder, |path| File::create_new(path))?;
        drafts.push(draft.path().to_owned());
        draft
    };
    let filled = fill(draft.as_file_mut());

    let mut drafts = drafts();
    drafts.retain(|known| known != draft.path());
    if filled.is_ok() {
        finish(draft)?
    } else {
        drop(draft)
    }
    filled
}

/// Turns an "unsupported" error into success. Some file systems, such as SMB on macOS, can neither flush nor set
/// permissions, but still write the bytes.
fn where_supported(outcome: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    if let Err(error) = &outcome {
        use rustix::io::Errno;
        if Errno::from_io_error(error).is_some_and(|code| [Errno::NOTSUP, Errno::NOTTY].contains(&code)) {
            return Ok(());
        }
    }
    match outcome {
        Err(error) if matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => Ok(()),
        outcome => outcome,
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_flushed_is_saved_but_a_failed_flush_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rle");
        let unflushable = || File::options().write(true).open("/dev/null").unwrap();
        assert!(unflushable().sync_all().is_err());
        let swap_the_file = |file: &mut File| {
            *file = unflushable();
            Ok(())
        };
        assert!(save(&path, swap_the_file).is_ok() && path.exists());
        assert!(where_supported(Err(rustix::io::Errno::NOTSUP.into())).is_ok());
        assert!(where_supported(Err(rustix::io::Errno::NOSPC.into())).is_err());
    }
}
