//! Slips of the hand, and the odd corners of the desktop.

use std::sync::Mutex;

use life_core::Theme;
use life_explorer::preferences::{Appearance, Colours};

use super::*;
use crate::platform::{FileChoice, FileRequest, Platform};
use crate::state::{Action, Source};

#[test]
fn opening_an_empty_clipboard_does_not_make_the_next_paste_replace_the_universe() {
    let mut window = Window::showing(GLIDER);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::O);
    window.wait_for("The clipboard holds no text");
    window.event(Event::Paste("3o!".into()));
    assert!(window.cells() == cells(GLIDER) && window.bench().tab().snapshot.floating.is_some());
}

#[test]
fn copying_an_empty_selection_leaves_the_clipboard_alone() {
    let mut window = Window::showing(GLIDER);
    window.event(Event::Copy);
    window.key(Key::F4);
    window.drag_over(&[(5, 5), (8, 8)], Modifiers::NONE);
    window.event(Event::Copy);
    assert!(cells(&window.clipboard) == cells(GLIDER) && window.shows("no cells to copy"));
}

#[test]
fn an_empty_universe_takes_the_rule_of_a_paste_unasked() {
    let mut window = Window::empty();
    window.event(Event::Paste("x = 3, y = 1, rule = HighLife\n3o!".into()));
    assert!(window.shows("changes the rule to B36/S23") && window.bench().dialog.is_none());
    window.drag_over(&[(0, 0)], Modifiers::NONE);
    assert!(window.shows("Rule B36/S23") && window.shows("Population 3"));
}

#[test]
fn an_r_just_after_the_search_box_has_lost_the_keyboard_replaces_nothing() {
    let mut window = Window::new();
    window.fill("Search patterns", "acorn");
    window.key(Key::Enter);
    window.key(Key::R);
    assert!(window.cells() == preset("acorn").pattern && window.shows("Press R again"));
    window.key(Key::R);
    assert!(window.tab().title().starts_with("Random"));
}

#[test]
fn a_minimised_window_finishes_tasks_and_saves() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Window::launch(Launch { data_folder: Some(data.path().into()), ..Launch::default() });
    let mut window = launch();
    std::fs::write(window.path("late.rle"), GLIDER).unwrap();
    window.ask(Intent::Open(Source::File(window.path("late.rle"), None)));
    let (context, deadline) = (window.harness.ctx.clone(), Instant::now() + PATIENCE);
    let state = || std::fs::read_to_string(data.path().join("workspace-1/state.json")).unwrap_or_default();
    while !state().contains("late.rle") {
        assert!(Instant::now() < deadline);
        eframe::App::logic(window.harness.state_mut(), &context, &mut eframe::Frame::_new_kittest());
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn an_error_about_one_file_goes_when_another_is_opened() {
    let mut window = Window::new();
    window.drop_file("bad.rle", "x = 3, y = 1\n2o?!");
    assert!(window.shows("bad.rle"));
    window.drop_file("good.rle", GLIDER);
    assert!(!window.shows("bad.rle"));
}

#[test]
fn part_of_a_name_narrows_the_list_of_rules() {
    let mut window = Window::new();
    window.press_ctrl(Key::U);
    window.settle();
    window.type_text("Brian");
    assert!(window.shows("Brian's Brain with 3 states") && !window.shows("Day & Night"));
    window.key(Key::Enter);
    assert!(window.shows("Rule /2/3"));
}

#[test]
fn export_remembers_gif_shows_a_preview_and_obeys_the_extension() {
    let mut window = Window::showing("10o!");
    window.press_ctrl(Key::E);
    window.click("Looping GIF");
    window.wait_for("15 frames");
    window.click("Close");
    window.press_ctrl(Key::E);
    window.wait_for("15 frames");
    window.click("PNG picture");
    window.click("Choose a file…");
    window.answer(window.path("a.gif").to_str().unwrap());
    assert!(std::fs::read(window.path("a.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn fit_finds_the_gun_at_any_generation() {
    let mut window = Window::new();
    window.press_ctrl(Key::G);
    window.answer("2^60");
    (0..30).for_each(|_| window.type_text("["));
    window.key(Key::F);
    assert!(window.tab().camera.viewport.scale().cell_pixels() >= 24);
}

#[test]
fn age_colours_follow_a_light_window() {
    let mut window = Window::new();
    let preferences = &mut window.harness.state_mut().bench.preferences;
    preferences.colours = Colours::Age;
    preferences.appearance = Appearance::Light;
    window.settle();
    assert_eq!(window.theme(), Theme::AgeLight);
}

/// A system whose dialog notes the name and the kinds of file that it is offered.
#[derive(Default)]
struct Noting(Mutex<Vec<String>>);

impl Platform for Noting {
    fn copy_text(&self, _: String) {}
    fn request_paste(&self) {}
    fn open_address(&self, _: &str) -> std::io::Result<()> {
        Ok(())
    }

    fn set_title(&self, _: String) {}
    fn set_size(&self, _: [f32; 2]) {}
    fn close(&self) {}

    fn choose_file(&self, request: &FileRequest) -> FileChoice {
        let kinds = request.filters.iter().map(|(_, extensions)| extensions.join(" "));
        *self.0.lock().unwrap() = [request.name.clone()].into_iter().chain(kinds).collect();
        FileChoice::Cancelled
    }
}

#[test]
fn the_system_dialog_offers_the_files_own_format_first_and_shows_gzip() {
    let system = Arc::new(Noting::default());
    let mut window = Window::on(Launch::default(), |_| system.clone());
    window.drop_file("tree.mc", "[M2]\n**$**$\n");
    window.ask(Intent::Do(Action::Save));
    window.settle();
    assert_eq!(*system.0.lock().unwrap(), ["tree.mc", "mc", "rle", "txt", "cells", "lif", "gz"]);
}
