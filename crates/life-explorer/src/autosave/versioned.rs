//! JSON files that say which version of their format they are in.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use life_host::files::file_name;
use life_host::store::store;
use life_host::words::shown;

pub(super) trait Record: Serialize + DeserializeOwned {
    /// The format version that is written. All earlier versions can be read too.
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// `None` if there is no such file.
pub(super) fn read<T: Record>(path: &Path) -> Result<Option<T>> {
    let read = || {
        let bytes = match store().read(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
            bytes => bytes?,
        };
        let Versioned { version, .. } =
            serde_json::from_slice::<Versioned<IgnoredAny>>(&bytes).context("it is damaged")?;
        ensure!(version <= T::VERSION, "it is from a newer version of life");
        Ok(Some(serde_json::from_slice::<Versioned<T>>(&bytes).context("it is damaged")?.content))
    };
    read().with_context(|| file_name(path))
}

pub(super) fn write<T: Record>(path: &Path, content: &T) -> Result<()> {
    let bytes = serde_json::to_vec(&Versioned { version: T::VERSION, content })?;
    store().save(path, |file| Ok(file.write_all(&bytes)?))
}

/// Renames an unreadable file or folder so that it is not overwritten, and adds a message to `errors`. Returns whether
/// the renaming worked.
pub(super) fn set_aside(path: &Path, what: &str, cause: &anyhow::Error, errors: &mut Vec<String>) -> bool {
    let mut names = (1..).map(|number| path.with_added_extension(format!("set-aside-{number}")));
    let aside = names.find(|aside| !store().has(aside)).unwrap_or_default();
    let is_moved = store().rename(path, &aside).is_ok();
    let place = shown(if is_moved { &aside } else { path });
    errors.push(format!("The saved {what} could not be read: {cause:#}. It is kept in {place}."));
    is_moved
}
