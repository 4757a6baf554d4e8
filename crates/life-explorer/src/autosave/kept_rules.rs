//! The autosave's copies of a workspace's rule files. With them the history still opens after an original is moved or
//! changed.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use anyhow::Result;
use life_core::Rule;

use life_host::rules::{self, Kept};
use life_host::store::store;

/// Saves a copy of the rule's file, and returns the hash in the copy's name. `None` if the rule has no file.
pub(super) fn write(rule: &Rule, path_of: impl Fn(u64) -> PathBuf) -> Result<Option<u64>> {
    let Some(text) = rule.file_text() else { return Ok(None) };
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    // 53 bits, which JSON readers that use doubles still read exactly.
    let number = hasher.finish() >> 11;
    if !store().has(&path_of(number)) {
        store().save(&path_of(number), |file| Ok(file.write_all(text.as_bytes())?))?;
    }
    Ok(Some(number))
}

/// Compiles each rule once, however many chapters have it.
#[derive(Default)]
pub(super) struct Reader(HashMap<(String, Option<PathBuf>), Rule>);

impl Reader {
    /// Parses a saved rule. A rule with a file comes back as an inline rule, which is saved together with its patterns,
    /// since the original file may be gone.
    pub fn read(&mut self, spelling: String, file: Option<PathBuf>) -> Result<Rule> {
        let key = (spelling, file);
        if !self.0.contains_key(&key) {
            let rule = match &key.1 {
                Some(path) => Rule::parse_among(&key.0, &Kept(rules::read(path)?), &())?,
                None => key.0.parse()?,
            };
            self.0.insert(key.clone(), rule);
        }
        Ok(self.0[&key].clone())
    }
}
