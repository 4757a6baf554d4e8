//! The locks that keep two windows from writing the same files.
//!
//! Some network file systems have no locks. There the lock file names the process that holds it instead. That is not
//! safe against two windows that start in the same instant, but it lets the work be saved.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A lock, which is held until this value is dropped.
pub type Lock = Box<dyn std::any::Any + Send>;

/// `None` if another window has the lock.
pub fn take(path: &Path) -> io::Result<Option<Lock>> {
    take_with(path, File::try_lock)
}

fn take_with(path: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<Option<Lock>> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    match try_lock(&file) {
        Ok(()) => return Ok(Some(Box::new(file))),
        Err(TryLockError::WouldBlock) => return Ok(None),
        Err(TryLockError::Error(_)) => {}
    }
    let mut holder = Vec::new();
    file.read_to_end(&mut holder)?;
    if may_be_running(&String::from_utf8_lossy(&holder)) {
        return Ok(None);
    }
    let mut file = File::create(path)?;
    file.write_all(name_of(std::process::id()).unwrap_or_default().as_bytes())?;
    Ok(Some(Box::new(SignedFile(file))))
}

/// A lock file that holds the name of this process.
struct SignedFile(File);

impl Drop for SignedFile {
    fn drop(&mut self) {
        self.0.set_len(0).ok();
    }
}

/// The format version of the text that `name_of` writes into a lock file.
const VERSION: &str = "1";

/// Identifies a process as `VERSION ID START_TIME HOST`. The start time distinguishes it from a later process with the
/// same id. `None` if the process has ended.
fn name_of(id: u32) -> Option<String> {
    let (mut system, pid) = (System::new().ok()?, Pid::from_u32(id));
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
    Some(format!("{VERSION} {id} {} {}", system.process(pid)?.start_time(), host()))
}

fn host() -> String {
    System::host_name().unwrap_or_default()
}

/// Whether the process named in a lock file may still be running. A process on another machine, or named in a newer
/// format, cannot be looked up, so it counts as running.
fn may_be_running(holder: &str) -> bool {
    match holder.splitn(4, ' ').collect::<Vec<_>>()[..] {
        [VERSION, id, _, its_host] if its_host == host() => {
            id.parse().ok().and_then(name_of).as_deref() == Some(holder)
        }
        _ => !holder.is_empty(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_the_locks_of_a_file_system_one_running_process_has_the_lock() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tabs-1.lock");
        let take = || take_with(&path, |_| Err(TryLockError::Error(io::ErrorKind::Unsupported.into()))).unwrap();
        let held = take();
        assert!(held.is_some() && take().is_none());
        drop(held);
        assert!(take().is_some());

        let crashed = format!("1 {} 5 {}", std::process::id(), host());
        for (holder, is_free) in [(crashed.as_str(), true), ("1 4711 5 another-machine", false)] {
            std::fs::write(&path, holder).unwrap();
            assert_eq!(take().is_some(), is_free, "{holder}");
        }
    }
}
