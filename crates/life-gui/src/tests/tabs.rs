//! Several universes side by side, and the tasks beside them.

use life_explorer::Speed;

use super::*;
use crate::state::tasks::Slot;

impl Window {
    fn titles(&self) -> Vec<String> {
        self.bench().tabs.iter().map(Tab::title).collect()
    }

    fn open_in_new_tab(&mut self, name: &str) {
        self.fill("Search patterns", name);
        let row = self.harness.get_by_label(name).rect().center();
        self.drag(&[row], Modifiers::COMMAND);
    }
}

#[test]
fn one_tab_shows_no_strip_and_cannot_be_closed() {
    let mut window = Window::new();
    window.press_ctrl(Key::W);
    assert!(!window.shows("Tab Gosper") && window.titles() == ["Gosper glider gun"]);
    window.press_ctrl(Key::T);
    assert!(window.shows("Tab Gosper glider gun") && window.shows("Tab Untitled") && window.cells().is_empty());
    window.press_ctrl(Key::W);
    assert!(!window.shows("Tab Gosper"));
    assert_eq!(window.cells(), preset("gosper-glider-gun").pattern);
}

#[test]
fn each_tab_has_its_own_history_camera_selection_and_speed() {
    let mut window = Window::new();
    window.open_in_new_tab("Acorn");
    let state = |window: &Window| (window.generation(), window.tab().setup());
    window.click("Tab Gosper glider gun");
    let gun = state(&window);

    window.press(Modifiers::CTRL, Key::Tab);
    window.key(Key::Space);
    window.type_text("]");
    window.type_text("+");
    window.press_ctrl(Key::A);
    let acorn = state(&window);
    assert!(acorn.0 != gun.0 && acorn.1.view != gun.1.view && acorn.1.speed != gun.1.speed);

    window.press(Modifiers::CTRL, Key::Tab);
    assert_eq!(state(&window), gun);
    window.click("Tab Acorn");
    assert_eq!(state(&window), acorn);
}

#[test]
fn a_hidden_tab_pauses_and_the_tabs_share_one_limit() {
    let mut window = Window::new();
    window.click("Play");
    window.wait_until("an engine to run", |window| window.tab().snapshot.engine.is_some());
    window.press_ctrl(Key::T);
    window.wait_until("the gun to pause", |window| !window.bench().tabs[0].snapshot.is_playing);
    assert_eq!(window.bench().tabs[0].snapshot.engine, None);
    assert_eq!(window.bench().settings_of(1).tabs, 2);
}

#[test]
fn cells_are_copied_in_one_tab_and_pasted_in_another() {
    let mut window = Window::showing(GLIDER);
    window.event(Event::Copy);
    window.press_ctrl(Key::T);
    window.event(Event::Paste(window.clipboard.clone()));
    window.drag_over(&[(1, 1)], Modifiers::NONE);
    assert_eq!(window.cells(), cells(GLIDER));
}

#[test]
fn tabs_are_reordered_by_dragging_and_by_key() {
    let mut window = Window::new();
    window.open_in_new_tab("Acorn");
    window.open_in_new_tab("Pulsar");
    let [first, last] =
        ["Tab Gosper glider gun", "Tab Pulsar"].map(|tab| window.harness.get_by_label(tab).rect().center());
    window.drag(&[first, first + vec2(20.0, 0.0), last, last], Modifiers::NONE);
    assert_eq!(window.titles(), ["Acorn", "Pulsar", "Gosper glider gun"]);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::PageUp);
    assert_eq!(window.titles(), ["Acorn", "Gosper glider gun", "Pulsar"]);
    assert_eq!(window.tab().title(), "Gosper glider gun");
}

#[test]
fn a_tab_shows_its_file_and_its_changes_and_asks_before_losing_them() {
    let mut window = Window::new();
    window.press_ctrl(Key::T);
    window.drop_file("ship.rle", GLIDER);
    window.key(Key::Space);
    assert!(window.shows("Tab ship.rle") && !window.shows("changed"));
    window.drag_over(&[(5, 5)], Modifiers::SHIFT);
    assert!(window.shows("Tab ship.rle, changed"));

    window.click("Close ship.rle");
    window.click("Save first…");
    window.answer(window.path("better.rle").to_str().unwrap());
    assert!(window.shows("Tab better.rle") && !window.shows("changed"));

    window.drag_over(&[(6, 6)], Modifiers::SHIFT);
    window.press_ctrl(Key::W);
    window.click("Close without saving");
    assert_eq!(window.titles(), ["Gosper glider gun"]);
}

#[test]
fn edits_stay_unsaved_when_the_history_is_cleared_or_a_format_drops_their_marks() {
    let mut window = Window::new();
    window.press_ctrl(Key::T);
    window.drop_file("ship.rle", GLIDER);
    window.key(Key::E);
    window.drag_over(&[(5, 5)], Modifiers::SHIFT);
    let cells = window.cells();
    window.ask(Intent::ForgetHistory);
    assert!(window.shows("Tab ship.rle, changed") && window.cells() == cells);
    window.press_ctrl(Key::S);
    window.answer(window.path("plain.cells").to_str().unwrap());
    assert!(window.shows("Tab ship.rle, changed"));
}

#[test]
fn every_tab_comes_back_at_the_next_start() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Window::launch(Launch { data_folder: Some(data.path().into()), ..Launch::default() });
    let mut window = launch();
    window.key(Key::Space);
    window.press_ctrl(Key::T);
    window.drop_file("ship.rle", GLIDER);
    window.drag_over(&[(5, 5)], Modifiers::SHIFT);
    window.press_ctrl(Key::A);
    window.ask(Intent::SetSpeed(Speed::TOP));
    let setups = |window: &Window| window.bench().tabs.iter().map(Tab::setup).collect::<Vec<_>>();
    let before = (window.cells(), setups(&window));
    drop(window);

    let mut window = launch();
    assert_eq!((window.cells(), setups(&window)), before);
    assert!(window.shows("Tab ship.rle, changed"));
    window.click("Tab Gosper glider gun");
    assert_eq!(window.cells(), evolved(&preset("gosper-glider-gun"), 1));
}

#[test]
fn a_task_that_panics_shows_an_error() {
    let mut window = Window::new();
    window.harness.state_mut().bench.tasks.start_closure(Slot::Clipboard, "Copying", |_| panic!("on purpose"));
    window.wait_for("Copying failed through a bug: on purpose");
}
