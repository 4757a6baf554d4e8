//! Thousands of random commands, with no waiting between them.

use life_explorer::Snapshot;
use life_host::words::shortened;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};

use super::*;
use crate::state::{Action, Source};

const RULES: &[&str] = &[
    "Life",
    "HighLife",
    "LifeSuper",
    "WireWorld",
    "R2,C3,S5-9,B7-8:T40,40",
    "Life:T40,30",
    "Brian's Brain:K33,20",
    "B0123478/S01234678",
    "B2/S34H:P50,50",
    "B03/S23:T32,32",
];

/// The figures must be those of the cells on show.
fn check_figures(window: &Window) {
    let (tab, cells) = (window.tab(), window.cells());
    assert_eq!(tab.snapshot.population, tab.snapshot.cells().population_under(tab.snapshot.rule()));
    assert!(tab.snapshot.generation() >= tab.snapshot.entry().chapter.start());
    assert!(window.shows(&format!("Generation {}", shortened(tab.snapshot.generation()))));
    assert!(window.shows(&format!("Population {}", shortened(cells.population_under(tab.snapshot.rule())))));
}

#[test]
#[ignore = "is slow"]
fn rough_use_breaks_nothing() {
    let config = contextualize_config(Config { rng_seed: RngSeed::Fixed(1970), ..Config::default() });
    let mut random = TestRunner::new(config).new_rng();
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let actions: Vec<_> =
        Action::all().filter(|action| !matches!(action, Action::Quit | Action::ClearHistory)).collect();
    let mut window = Window::new();
    window.harness.state_mut().bench.preferences.max_memory_mib = Some(64);
    window.harness.state_mut().bench.preferences.history_mib = 1;
    let mut seen: Vec<(u64, Arc<Snapshot>)> = Vec::new();

    for _ in 0..4000 {
        let position = Pos2::new(below(1280) as f32, 60.0 + below(620) as f32);
        let shown = window.tab().snapshot.clone();
        match below(40) {
            0..16 => window.ask(Intent::Do(actions[below(actions.len())])),
            16..21 => window.ask(Intent::Do(
                [Action::PlayPause, Action::Back, Action::Step, Action::Undo, Action::Faster][below(5)],
            )),
            21 => window.ask(Intent::Open(Source::Catalog(&CatalogEntry::all()[below(CatalogEntry::all().len())]))),
            22 => window.ask(Intent::SetRule(RULES[below(RULES.len())].parse().unwrap())),
            23 => window.ask(Intent::GoToGeneration(&(shown.generation() + (1 << below(14))) - below(9) as u64)),
            24 => window.ask(Intent::GoTo(shown.history.entries[below(shown.history.entries.len())].chapter.opening())),
            25 => {
                _ = window.harness.set_size(
                    [[0.0, 0.0], [1.0, 700.0], [300.0, 120.0], [800.0, 500.0], [1280.0, 800.0], [1280.0, 800.0]]
                        [below(6)]
                    .into(),
                )
            }
            26 => window
                .harness
                .event(Event::Paste([GLIDER, "words, words", "x = 2, y = 1, rule = /2/3\nAB!"][below(3)].into())),
            27..32 => window.harness.key_press(Key::Escape),
            // A click in a dialog could write a file or change a limit.
            _ if window.bench().dialog.is_some() => window.ask(Intent::CloseDialog),
            32..36 => window.move_to(position),
            _ => {
                let modifiers = if below(2) == 0 { Modifiers::SHIFT } else { Modifiers::NONE };
                window.move_to(position);
                window.button(position, below(2) == 0, modifiers);
            }
        }
        window.harness.run_steps(2);
        check_figures(&window);
        seen.push((window.tab().id.0, window.tab().snapshot.clone()));
    }

    // Whatever was shown of a chapter must be what its earlier generations lead to.
    seen.sort_by_key(|(tab, shown)| (*tab, shown.position.clone()));
    let mut compared = 0;
    for [(tab, earlier), (later_tab, later)] in seen.array_windows() {
        let gap = (later.generation() - earlier.generation())
            .to_u64()
            .filter(|&gap| gap <= 2000 && later.population.bits() < 16);
        if let Some(gap) = gap
            && (tab, earlier.position.chapter) == (later_tab, later.position.chapter)
            && earlier.serial != later.serial
        {
            assert!(evolved(&earlier.present, gap) == later.present.pattern, "{:?}", later.position);
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
    (0..4).for_each(|_| window.ask(Intent::Do(Action::Stop)));
    window.settle();
}
