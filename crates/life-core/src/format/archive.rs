//! Zip files as Golly has them: a pattern with the rule files that it needs. Nothing is unpacked to disk, and nothing
//! else in them is looked at.

use std::cell::RefCell;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::kind::MAX_BYTES;
use super::{Format, Loaded, ReadError, Warning, decode};
use crate::rule::RuleSource;
use crate::text::excerpt;

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";
const MAX_FILES: usize = 10_000;

struct Archive(RefCell<ZipArchive<Cursor<Vec<u8>>>>);

impl Archive {
    /// The paths of the files whose names pass `is_wanted`, the least deeply nested first. Hidden files are left out.
    fn paths(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let archive = self.0.borrow();
        let is_shown =
            |path: &String| path.rsplit('/').next().is_some_and(|name| !name.starts_with('.') && is_wanted(name));
        let mut paths: Vec<String> = archive.file_names().flatten().map(String::from).filter(is_shown).collect();
        paths.sort_by_cached_key(|path| (path.matches('/').count(), path.clone()));
        paths
    }

    fn text(&self, path: &str, warnings: &mut Vec<Warning>) -> Result<String, ReadError> {
        let mut archive = self.0.borrow_mut();
        let file = archive.by_name(path).map_err(damaged)?;
        if file.size() > MAX_BYTES {
            return Err(decode::too_large());
        }
        decode::text(file, warnings)
    }
}

impl RuleSource for Archive {
    fn find(&self, name: &str) -> Result<Option<String>, String> {
        self.find_where(name, &|_| true)
    }

    fn find_where(&self, name: &str, is_wanted: &dyn Fn(&str) -> bool) -> Result<Option<String>, String> {
        let text = |path: String| self.text(&path, &mut Vec::new()).map_err(|error| error.to_string());
        let mut texts = self.paths(|file| rule_name(file) == Some(name)).into_iter().map(text);
        texts.find(|text| text.as_deref().map_or(true, is_wanted)).transpose()
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The file name without its extension, if that is the extension of a rule file.
fn rule_name(file: &str) -> Option<&str> {
    [".rule", ".table", ".tree"].iter().find_map(|extension| file.strip_suffix(extension))
}

/// The error for a zip without a pattern, which says what the zip holds instead.
fn without_pattern(archive: &Archive) -> ReadError {
    let has = |extensions: &[&str]| !archive.paths(|file| extensions.iter().any(|end| file.ends_with(end))).is_empty();
    ReadError::new(match () {
        () if has(&[".rle3"]) => "the zip file holds three-dimensional patterns; only two dimensions are supported",
        () if has(&[".lua", ".py", ".pl"]) => "the zip file holds no pattern; a script in a zip is never run",
        () if !archive.paths(|file| rule_name(file).is_some()).is_empty() => {
            "the zip file holds rules, but no pattern; unpack it to use the rules"
        }
        () => "the zip file holds no pattern",
    })
}

fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::new(format!("the zip file cannot be read ({error})"))
}

/// `read_pattern` gets the text and the path of the `chosen` pattern or else of the first, the warnings so far, and the
/// rule files in the zip.
pub(super) fn read(
    source: impl Read,
    chosen: Option<&str>,
    read_pattern: impl FnOnce(&str, &str, Vec<Warning>, &dyn RuleSource) -> Result<Loaded, ReadError>,
) -> Result<Loaded, ReadError> {
    let mut bytes = Vec::new();
    decode::append(source, &mut bytes, |error| error.to_string())?;
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_FILES {
        return Err(ReadError::new(format!("the zip file holds more than {MAX_FILES} files, which is the limit")));
    }
    let archive = Archive(RefCell::new(archive));
    // Skip `.txt` files, which in a zip are taken to be documentation.
    let is_pattern = |name: &str| {
        Format::for_file_name(name).is_some_and(|format| format != Format::Txt)
            || name.to_ascii_lowercase().ends_with(".mcl")
    };
    let patterns = archive.paths(is_pattern);
    let path = chosen.or(patterns.first().map(String::as_str)).ok_or_else(|| without_pattern(&archive))?;

    let mut warnings = Vec::new();
    if patterns.len() > 1 && chosen.is_none() {
        warnings.push(Warning::new(format!(
            "the zip file holds {} patterns; only {} was read",
            patterns.len(),
            excerpt(path)
        )));
    }
    let text = archive.text(path, &mut warnings);
    let loaded = text.and_then(|text| read_pattern(&text, path, warnings, &archive));
    let loaded = loaded.map_err(|error| ReadError::new(format!("{}: {error}", excerpt(path))))?;
    Ok(Loaded { zipped_patterns: patterns, ..loaded })
}
