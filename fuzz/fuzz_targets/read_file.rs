//! Any bytes are read or refused, and what is read survives writing.

#![no_main]

use life_core::{Document, Format, Rule, RuleSource};

/// Macrocell only names its rule, so the rule's file must stand beside it.
struct Beside<'a>(&'a Rule);

impl RuleSource for Beside<'_> {
    fn find(&self, _name: &str) -> Result<Option<String>, String> {
        Ok(self.0.file_text().map(String::from))
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length chooses the name and the format, so that ordinary files serve as seeds.
    let name = ["", "a.rle", "a.cells"][bytes.len() % 3];
    let Ok(loaded) = Document::read(bytes, name, Format::ALL.get(bytes.len() % 29).copied()) else { return };
    let document = loaded.document;
    assert!(!document.comments.contains(|c: char| c.is_control() && c != '\n'));
    if document.pattern.population() > 20_000u32.into() {
        return;
    }
    for format in [Format::Rle, Format::Macrocell] {
        let mut written = Vec::new();
        if document.write(&mut written, format).is_ok() {
            let again = match format {
                Format::Macrocell => Document::read_with(&written[..], "", None, &Beside(&document.rule)),
                _ => Document::read(&written[..], "", None),
            };
            let again = again.expect("what was written can be read").document;
            assert!(
                again.pattern == document.pattern
                    && again.rule == document.rule
                    && again.marks == document.marks
                    && again.generation == document.generation
            );
        }
    }
});
