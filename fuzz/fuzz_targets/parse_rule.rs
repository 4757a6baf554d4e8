//! Any text is a rule or an error, and a rule reads back from its own spelling and runs.

#![no_main]

use life_core::{EngineSettings, Pattern, Rule, Universe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = text.parse::<Rule>() else { return };
    assert_eq!(rule.to_string().parse::<Rule>().as_ref(), Ok(&rule));
    let settings = EngineSettings::default().with_threads(1).with_max_memory(8 << 20);
    let mut universe = Universe::new(Pattern::from_cells([(0, 0), (-1, 0), (0, -1)]), rule).with_settings(settings);
    universe.advance(2).expect("three cells fit");
});
