//! Ordinary gestures that must not change or lose work.

use eframe::egui::{TouchDeviceId, TouchId, TouchPhase};
use life_explorer::Speed;

use super::*;
use crate::state::Action;

#[test]
fn a_clipboard_key_that_arrives_beside_its_event_acts_once() {
    let mut window = Window::showing(GLIDER);
    window.press_ctrl(Key::A);
    window.press_ctrl(Key::X);
    window.event(Event::Cut);
    assert!(window.cells().is_empty());
    window.press_ctrl(Key::Z);
    assert_eq!(window.cells(), cells(GLIDER));
}

#[test]
fn the_click_that_closes_a_menu_draws_nothing() {
    let mut window = Window::showing(GLIDER);
    window.key(Key::F2);
    window.click("More");
    window.drag_over(&[(-9, 9)], Modifiers::NONE);
    assert!(window.cells() == cells(GLIDER) && !window.shows("Settings…"));
    window.drag_over(&[(-9, 9)], Modifiers::NONE);
    assert!(window.shows("Population 6"));
}

impl Window {
    /// One finger, with the pointer events that a system adds to its touches.
    fn swipe(&mut self, way: &[Pos2]) {
        let touch = |phase, pos| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let (first, last) = (way[0], way[way.len() - 1]);
        let mut frames = vec![vec![touch(TouchPhase::Start, first), button(first, true)]];
        frames.extend(way[1..].iter().map(|&pos| vec![touch(TouchPhase::Move, pos), Event::PointerMoved(pos)]));
        frames.push(vec![touch(TouchPhase::End, last), button(last, false), Event::PointerGone]);
        for events in frames {
            self.harness.input_mut().events.extend(events);
            self.frame();
        }
        self.settle();
    }
}

#[test]
fn a_swipe_scrolls_the_library_and_stamps_nothing() {
    let mut window = Window::new();
    for section in ["Spaceships", "Guns"] {
        window.swipe(&[window.harness.get_by_label(section).rect().center()]);
    }
    let row = |window: &Window| window.harness.get_by_label("Simkin glider gun").rect().center();
    let before = row(&window);
    window.swipe(&[(100.0, 500.0), (110.0, 450.0), (200.0, 400.0), (400.0, 350.0)].map(Pos2::from));
    assert!(row(&window).y < before.y - 100.0, "the row went from {before} to {}", row(&window));
    assert_eq!(window.cells(), preset("gosper-glider-gun").pattern);
    assert!(window.shows("Pick up "), "a finger cannot hover, so the stamp buttons are always on show");
}

#[test]
fn enter_in_a_question_discards_nothing() {
    let mut window = Window::new();
    window.press_ctrl(Key::T);
    window.drag_over(&[(1, 1)], Modifiers::SHIFT);
    window.ask(Intent::Do(Action::ClearHistory));
    window.settle();
    let first_chapter = window.tab().snapshot.history.entries[0].chapter.clone();
    window.key(Key::Enter);
    assert!(Arc::ptr_eq(&first_chapter, &window.tab().snapshot.history.entries[0].chapter));
    window.press_ctrl(Key::W);
    window.key(Key::Enter);
    assert!(window.bench().tabs.len() == 2 && window.shows("Save the pattern"));
}

#[test]
fn a_universe_that_was_drawn_from_empty_has_nothing_to_reload() {
    let mut window = Window::new();
    window.press_ctrl(Key::N);
    window.drag_over(&[(1, 1)], Modifiers::SHIFT);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::R);
    assert!(window.shows("Population 1") && window.shows("nothing to reload") && !window.bench().can(Action::Reload));
}

#[test]
fn the_next_pattern_plays_every_generation() {
    let mut window = Window::new();
    window.ask(Intent::SetStep(30.into()));
    window.ask(Intent::SetSpeed(Speed::TOP));
    window.click("More");
    window.click("Reload");
    assert!(window.shows("Top speed in steps of 30"));
    window.open_preset("Pulsar");
    assert!(window.shows("30 generations a second"));
    window.ask(Intent::SetSpeed(Speed::TOP));
    window.press_ctrl(Key::T);
    assert!(window.shows("30 generations a second"));
    window.ask(Intent::SetSpeed(1.into()));
    window.open_preset("Block");
    assert!(window.shows("2 generations a second"));
}

#[test]
fn a_dot_inside_a_name_is_kept() {
    let mut window = Window::new();
    window.drop_file("gun v1.2.rle", GLIDER);
    assert_eq!(window.tab().document().name.unwrap(), "gun v1.2");
    window.harness.state_mut().bench.abilities.page = Some("https://example.org/".into());
    window.press_ctrl(Key::S);
    window.fill("File name", "gun v1.2");
    window.click(&life_core::Format::Txt.to_string());
    assert_eq!(window.harness.get_by_label("File name").value().unwrap(), "gun v1.2.txt");
}

#[test]
fn no_two_buttons_of_the_toolbar_overlap_at_any_width() {
    let mut window = Window::showing("x = 1, y = 1, rule = WireWorld\nC!");
    for width in (360..1000).step_by(10) {
        window.harness.set_size(vec2(width as f32, 600.0));
        window.settle();
        let buttons = window.harness.get_all_by_role(egui::Role::Button);
        let mut rects: Vec<_> = buttons.map(|button| button.rect()).filter(|rect| rect.center().y < 40.0).collect();
        rects.sort_by(|a, b| a.left().total_cmp(&b.left()));
        assert!(rects.len() >= 9 && rects.is_sorted_by(|a, b| a.right() <= b.left()), "{width}");
    }
}

#[test]
fn a_click_on_a_census_row_leaves_the_rows_in_place() {
    let mut window = Window::new();
    window.open_preset("R-pentomino");
    window.key(Key::F6);
    window.wait_for("Show generation");
    window.wait_until("the census", |window| !window.tab().snapshot.is_identifying);
    let row = |window: &Window| window.harness.get_by_label("Beehive").rect();
    let before = row(&window);
    window.click("Beehive");
    assert_eq!((window.generation(), row(&window)), (1103, before));
}

#[test]
fn one_loop_of_a_selection_has_the_period_of_the_selected_cells() {
    // A blinker, and far to its right an R-pentomino, which never loops.
    let mut window = Window::showing("3o27b2o$29b2o$30bo!");
    window.press_ctrl(Key::E);
    window.click("Looping GIF");
    window.wait_for("100 frames");
    assert!(window.shows("No loop was found"));
    window.click("Close");

    window.key(Key::F4);
    window.drag_over(&[(-1, -2), (3, 2)], Modifiers::NONE);
    window.press_ctrl(Key::E);
    window.settle();
    assert!(window.shows(", 2 frames") && !window.shows("No loop was found"));
    window.click("Choose a file…");
    window.answer(window.path("a.gif").to_str().unwrap());
    let gif = std::fs::read(window.path("a.gif")).unwrap();
    let frame_header = [0x21, 0xf9, 4];
    assert_eq!(gif.array_windows().filter(|bytes| **bytes == frame_header).count(), 2);
}

#[test]
fn a_fill_beyond_the_limit_is_refused() {
    let mut window = Window::showing("o29998bo17999$o!");
    window.press_ctrl(Key::A);
    window.press_ctrl(Key::Num5);
    assert!(window.shows("30,000 × 18,000") && window.shows("at most") && window.shows("Population 3"));
}

#[test]
fn a_link_opens_after_a_mail_program_has_changed_it() {
    let mut window = Window::new();
    let link = "https://example.org/#pattern=acorn&view=7,8,4,0";
    for (number, text) in [link.replace(',', "%2C"), format!("{link}."), format!("<{link}>,")].iter().enumerate() {
        window.event(Event::Paste(text.clone()));
        assert_eq!((window.bench().tabs.len(), window.cells()), (number + 1, preset("acorn").pattern));
        assert_eq!(window.tab().camera.middle_cell(), Point::new(7, 8));
    }
}
