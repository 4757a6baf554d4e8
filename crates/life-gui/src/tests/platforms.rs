//! What differs from one platform to the next.

use eframe::egui::os::OperatingSystem;
use life_host::link::Link;

use super::*;
use crate::state::Action;
use crate::state::action::Shortcut;

#[test]
fn shift_delete_crops_also_where_it_arrives_as_cut() {
    let mut window = Window::showing("o4bo!");
    window.key(Key::F4);
    window.drag_over(&[(-1, -1), (1, 1)], Modifiers::NONE);
    window.harness.event_modifiers(Event::Cut, Modifiers::SHIFT);
    window.settle();
    assert_eq!(window.cells(), cells("o!"));
}

#[test]
fn on_a_mac_backspace_clears_a_selection_and_otherwise_goes_back() {
    let mut window = Window::showing(GLIDER);
    window.harness.ctx.set_os(OperatingSystem::Mac);
    window.key(Key::Space);
    window.key(Key::Backspace);
    assert_eq!(window.generation(), 0);
    window.press_ctrl(Key::A);
    window.key(Key::Backspace);
    assert!(window.cells().is_empty());
}

#[test]
fn the_keys_of_signs_work_where_they_type_cyrillic_letters() {
    let mut window = Window::showing("3o!");
    window.press_ctrl(Key::A);
    for (letter, width) in [("Ю", 1u8), (":", 1), ("Ю", 3)] {
        let (key, modifiers) = (Key::Period, Modifiers::SHIFT);
        let press = Event::Key { key, physical_key: Some(key), pressed: true, repeat: false, modifiers };
        window.harness.input_mut().events.extend([press, Event::Text(letter.into())]);
        window.settle();
        assert_eq!(window.cells().bounds().unwrap().width(), width.into(), "{letter}");
    }
}

#[test]
fn in_a_browser_no_two_commands_share_a_key() {
    let keys: Vec<Shortcut> = Action::all().flat_map(Action::shortcuts).filter_map(Shortcut::in_browser).collect();
    assert!(keys.iter().all(|key| keys.iter().filter(|other| key == *other).count() == 1));
    assert!(
        keys.contains(&Shortcut::Key(Modifiers::ALT, Key::W))
            && !keys.contains(&Shortcut::Key(Modifiers::COMMAND, Key::W))
    );
}

#[test]
fn a_pasted_link_opens_beside_the_work_and_a_cut_one_is_reported() {
    let mut window = Window::showing(GLIDER);
    let link = format!(
        "https://example.org/#{}",
        Link { document: preset("acorn"), view: None, plays: false }.fragment().unwrap()
    );
    window.event(Event::Paste(link[..link.len() - 9].into()));
    assert!(window.shows("cut short"));
    window.event(Event::Paste(link));
    assert_eq!((window.bench().tabs.len(), window.cells()), (2, preset("acorn").pattern));
}

#[test]
fn on_a_phone_the_library_folds_away() {
    let mut window = Window::new();
    window.harness.set_size(vec2(390.0, 844.0));
    window.settle();
    assert!(!window.shows("Search patterns"));
    window.click("Library");
    window.open_preset("Pulsar");
    assert_eq!(window.cells(), preset("pulsar").pattern);
    assert!(!window.shows("Search patterns"));
}
