//! Any text is a rule file or an error, and a rule that is accepted runs alike in both engines.
#![no_main]

use life_core::{Engine, EngineSettings, Pattern, Rule, Universe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = Rule::from_file("Fuzz", text) else { return };
    let cells = Pattern::from_states((0..40).map(|at| (at % 7, at / 7, (at * at % i64::from(rule.states())) as u8)));
    let [dense, hashed] = [Engine::Tiles, Engine::HashLife].map(|engine| {
        let settings = EngineSettings::default().with_engine(Some(engine)).with_threads(1);
        let mut universe = Universe::new(cells.clone(), rule.clone()).with_settings(settings);
        universe.advance(5).expect("five generations fit");
        universe.pattern()
    });
    assert_eq!(dense, hashed);
});
