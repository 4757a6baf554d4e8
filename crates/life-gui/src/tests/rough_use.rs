//! Thousands of random commands, with no waiting between them.

use life_explorer::words::shortened;
use life_explorer::{Command, Snapshot};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::action::Action;

const RULES: &[&str] = &[
    "Life",
    "HighLife",
    "Life:T40,30",
    "Brian's Brain:K33,20",
    "B0123478/S01234678",
    "B2/S34H:P50,50",
    "B03/S23:T32,32",
];

/// The figures must be those of the cells on show.
fn check_figures(window: &Window) {
    let (app, cells) = (window.app(), window.cells());
    assert_eq!(app.snapshot.population, app.snapshot.pattern.population());
    assert!(app.snapshot.generation() >= app.snapshot.entry().chapter.start());
    assert!(window.shows(&format!("Generation {}", shortened(app.snapshot.generation()))));
    assert!(window.shows(&format!("Population {}", shortened(cells.population()))));
}

#[test]
fn rough_use_breaks_nothing() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let actions: Vec<_> =
        Action::all().filter(|action| !matches!(action, Action::Quit | Action::ClearHistory)).collect();
    let mut window = Window::new();
    window.harness.state_mut().preferences.max_memory_mib = Some(64);
    window.harness.state_mut().preferences.history_mib = 1;
    let mut seen: Vec<Arc<Snapshot>> = Vec::new();

    for _ in 0..4000 {
        let (position, app) = (Pos2::new(below(1280) as f32, 60.0 + below(620) as f32), window.harness.state_mut());
        match below(40) {
            0..16 => app.perform(actions[below(actions.len())]),
            16..21 => {
                app.perform([Action::PlayPause, Action::Back, Action::Step, Action::Undo, Action::Faster][below(5)])
            }
            21 => app.open(CatalogEntry::all()[below(CatalogEntry::all().len())].document()),
            22 => app.send(Command::SetRule(RULES[below(RULES.len())].parse().unwrap())),
            23 => {
                app.send(Command::GoTo(app.snapshot.entry().chapter.at(app.snapshot.generation() + (1 << below(14)))))
            }
            24 => app.send(Command::GoTo(app.snapshot.chapters[below(app.snapshot.chapters.len())].chapter.opening())),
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
            _ if app.dialog.is_some() => app.dialog = None,
            32..36 => window.move_to(position),
            _ => {
                let modifiers = if below(2) == 0 { Modifiers::SHIFT } else { Modifiers::NONE };
                window.move_to(position);
                window.button(position, below(2) == 0, modifiers);
            }
        }
        window.harness.run_steps(2);
        check_figures(&window);
        seen.push(window.app().snapshot.clone());
    }

    // Whatever was shown of a chapter must be what its earlier generations lead to.
    seen.sort_by(|a, b| a.position.cmp(&b.position));
    let mut compared = 0;
    for [earlier, later] in seen.array_windows() {
        let gap = (later.generation() - earlier.generation())
            .to_u64()
            .filter(|&gap| gap <= 2000 && later.population.bits() < 16);
        if let Some(gap) =
            gap.filter(|_| earlier.position.chapter == later.position.chapter && earlier.serial != later.serial)
        {
            assert!(evolved(&earlier.document(), gap) == later.pattern, "{:?}", later.position);
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
    window.harness.state_mut().abandon_gesture();
    window.harness.state_mut().send(Command::Pause);
    window.settle();
}
